/* The state of the calling application changes nothing in the code, and the call changes nothing in that state. */

#include <locale.h>
#include <xmmintrin.h>

#include "utils.h"

#define THREAD_COUNT 16
#define CALLS_PER_THREAD 20

/* The constants are inexact, denormal, infinite, or need double precision. */
static const char folded[] =
        "float4 v;\n"
        "float4 main() : SV_Target\n"
        "{\n"
        "    const float third = 1.0f / 3.0f, tiny = 1e-30f, huge = 3e38f;\n"
        "    float4 a = float4(third * 0.7f, tiny * 1e-10f, huge * 10.0f, (1.0 + 1e-12 - 1.0) * 1e12);\n"
        "    return v * a + float4(sin(third), pow(third, 2.5), (float)4000000001u, 0.1234567891);\n"
        "}\n";

static ID3DBlob *reference;

static BOOL compiles_to_reference(void)
{
    struct outcome o = compile(folded, NULL, "ps_4_0", 0);
    BOOL same = o.hr == S_OK && same_bytes(o.output, reference);

    release_blob(o.output);
    release_blob(o.messages);
    return same;
}

static DWORD WINAPI compile_repeatedly(void *start)
{
    DWORD failures = 0;

    WaitForSingleObject(start, INFINITE);
    for (unsigned int i = 0; i < CALLS_PER_THREAD; ++i)
    {
        struct outcome o = compile("float4 main() : SV_Target { return absent; }", NULL, "ps_4_0", 0);

        failures += o.hr != E_FAIL || !strstr(blob_text(o.messages), "X3004");
        release_blob(o.messages);
        failures += !compiles_to_reference();
    }
    return failures;
}

static void test_threads(void)
{
    HANDLE threads[THREAD_COUNT], start = CreateEventA(NULL, TRUE, FALSE, NULL);

    for (unsigned int i = 0; i < THREAD_COUNT; ++i)
        threads[i] = CreateThread(NULL, 0x20000, compile_repeatedly, start, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    SetEvent(start);
    for (unsigned int i = 0; i < THREAD_COUNT; ++i)
    {
        DWORD failures = ~0u;

        WaitForSingleObject(threads[i], INFINITE);
        GetExitCodeThread(threads[i], &failures);
        ok(!failures, "Thread %u had %lu failures.\n", i, failures);
        CloseHandle(threads[i]);
    }
    CloseHandle(start);
}

static WORD get_x87_control(void)
{
    WORD control;

    __asm__ volatile("fwait; fnstcw %0" : "=m"(control) : : "memory");
    return control;
}

static void set_float_state(WORD x87_control, unsigned int mxcsr)
{
    __asm__ volatile("fnclex; fldcw %0" : : "m"(x87_control) : "memory");
    _mm_setcsr(mxcsr);
}

static void test_float_state(void)
{
    static const struct
    {
        const char *name;
        WORD x87_control;
        unsigned int mxcsr;
    } states[] = {
            {"single precision", 0x007f, 0x1f80},
            {"rounding down", 0x067f, 0x3f80},
            {"rounding up", 0x0a7f, 0x5f80},
            {"flush to zero", 0x027f, 0x9fc0},
            {"unmasked exceptions", 0x0240, 0x0000},
    };
    const WORD usual_control = get_x87_control();
    const unsigned int usual_mxcsr = _mm_getcsr();

    for (size_t i = 0; i < ARRAY_SIZE(states); ++i)
    {
        unsigned int mxcsr;
        WORD control;
        BOOL same;

        /* Microsoft's DLL leaves SSE as it finds it, and so traps. */
        if (broken(!states[i].mxcsr))
            continue;
        set_float_state(states[i].x87_control, states[i].mxcsr);
        same = compiles_to_reference();
        control = get_x87_control();
        mxcsr = _mm_getcsr();
        set_float_state(usual_control, usual_mxcsr);

        ok(same || broken(states[i].mxcsr != 0x1f80), "%s: The code differs.\n", states[i].name);
        ok(control == states[i].x87_control, "%s: Got control word %#x.\n", states[i].name, control);
        ok(mxcsr == states[i].mxcsr || broken((mxcsr & ~0x3fu) == states[i].mxcsr), "%s: Got MXCSR %#x.\n",
                states[i].name, mxcsr);
    }
}

static void test_locale(void)
{
    ok(!!setlocale(LC_ALL, "German"), "There is no German locale.\n");
    ok(compiles_to_reference(), "The code differs.\n");
    ok(!strcmp(localeconv()->decimal_point, ","), "The locale has changed.\n");
    setlocale(LC_ALL, "C");
}

#ifdef __i386__
/* Other compilers keep the stack aligned only to 4 bytes. */
static void test_stack_alignment(void)
{
    for (UINT_PTR offset = 0; offset < 16; offset += 4)
    {
        ID3DBlob *code = NULL;
        const UINT_PTR arguments[] = {(UINT_PTR)folded, sizeof(folded) - 1, 0, 0, 0, (UINT_PTR) "main",
                (UINT_PTR) "ps_4_0", 0, 0, (UINT_PTR)&code, 0};
        UINT_PTR function = (UINT_PTR)D3DCompile, count = ARRAY_SIZE(arguments), from = (UINT_PTR)arguments;
        UINT_PTR shift = offset;

        __asm__ volatile("mov %%esp, %%edi; sub %%edx, %%esp\n"
                         "1: pushl -4(%%esi, %%ecx, 4); loop 1b\n"
                         "call *%%eax; mov %%edi, %%esp"
                         : "+a"(function), "+c"(count), "+d"(shift), "+S"(from)
                         :
                         : "edi", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "cc", "memory");
        ok(same_bytes(code, reference), "Offset %Iu: The code differs.\n", offset);
        release_blob(code);
    }
}
#endif

START_TEST(host)
{
    struct outcome o = compile(folded, NULL, "ps_4_0", 0);

    ok(o.hr == S_OK, "Got hr %#lx. %s\n", o.hr, blob_text(o.messages));
    reference = o.output;

    test_threads();
    test_float_state();
    test_locale();
#ifdef __i386__
    test_stack_alignment();
#endif
    release_blob(o.output);
    release_blob(o.messages);
}
