/* The floating-point environment. The caller's may have exceptions unmasked, another rounding mode, denormals flushed
 * or the x87 unit in single precision, and none of that may change a compiled constant. */

#ifndef DECANT_FLOAT_STATE_H
#define DECANT_FLOAT_STATE_H

#include <stdint.h>

#if defined(__i386__) || defined(__x86_64__)

/* fegetenv() and fesetenv() take ten times as long, and not every C library's cover both units. */
struct float_state
{
    uint32_t mxcsr;
    uint16_t x87_control, x87_status;
};

#else

#include <fenv.h>

struct float_state
{
    fenv_t environment;
};

#endif

/* Saves the current environment and sets the default one. */
void float_state_enter(struct float_state *saved);

/* Restores it, with the exception flags that it had. */
void float_state_leave(const struct float_state *saved);

#endif /* DECANT_FLOAT_STATE_H */
