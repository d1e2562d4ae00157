#include "decant/float_state.h"

#if defined(__i386__) || defined(__x86_64__)

#define EXCEPTION_FLAGS 0x3fu
#define MXCSR_DEFAULT 0x1f80u
#define X87_CONTROL_DEFAULT 0x37f

/* What fnstenv writes. */
struct x87_environment
{
    uint32_t control, status, rest[5];
};

static struct float_state read_state(void)
{
    struct float_state state;

    __asm__ volatile("stmxcsr %0; fnstcw %1; fnstsw %2"
                     : "=m"(state.mxcsr), "=m"(state.x87_control), "=m"(state.x87_status)
                     :
                     : "memory");
    return state;
}

/* Reading is cheap and writing is not, so only what differs is written. */
static void change_state(const struct float_state *from, const struct float_state *to)
{
    if (from->mxcsr != to->mxcsr)
        __asm__ volatile("ldmxcsr %0" : : "m"(to->mxcsr) : "memory");

    /* A flag that we left behind would trap as soon as the caller's control word unmasks it. */
    if ((from->x87_status ^ to->x87_status) & EXCEPTION_FLAGS)
    {
        struct x87_environment environment;

        __asm__ volatile("fnstenv %0" : "=m"(environment));
        environment.control = to->x87_control;
        environment.status = to->x87_status;
        __asm__ volatile("fldenv %0" : : "m"(environment) : "memory");
    }
    else if (from->x87_control != to->x87_control)
    {
        __asm__ volatile("fldcw %0" : : "m"(to->x87_control) : "memory");
    }
}

void float_state_enter(struct float_state *saved)
{
    struct float_state ours = *saved = read_state();

    ours.mxcsr = MXCSR_DEFAULT | (saved->mxcsr & EXCEPTION_FLAGS);
    ours.x87_control = X87_CONTROL_DEFAULT;
    change_state(saved, &ours);
}

void float_state_leave(const struct float_state *saved)
{
    struct float_state ours = read_state();

    change_state(&ours, saved);
}

#else

void float_state_enter(struct float_state *saved)
{
    fegetenv(&saved->environment);
    fesetenv(FE_DFL_ENV);
}

void float_state_leave(const struct float_state *saved)
{
    fesetenv(&saved->environment);
}

#endif
