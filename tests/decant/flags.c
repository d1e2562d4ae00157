/* What the compiler's flags do to the interface. */

#include "../unit.h"
#include "decant.h"

static bool listing_has(const char *text, uint32_t flags, const char *part)
{
    const struct decant_target target = {.struct_size = sizeof(target), .format = DECANT_FORMAT_D3D_ASM};
    const struct decant_source source = {
            sizeof(source), .code = {text, strlen(text)}, .entry_point = "main", .profile = "ps_5_0", .flags = flags};
    struct decant_result result;
    bool found = CHECK(decant_compile(&source, &target, &result) == DECANT_OK) && strstr(result.data, part);

    decant_result_release(&result);
    return found;
}

static void test_skip_optimization(void)
{
    static const char times_zero[] = "Texture2D a; float4 main() : SV_Target { return a.Load(0) * 0; }";
    static const char never_read[] = "Texture2D a; float4 main() : SV_Target { float4 b = a.Load(0); return 0; }";

    CHECK(!listing_has(times_zero, 0, "dcl_resource"));
    CHECK(listing_has(times_zero, DECANT_SKIP_OPTIMIZATION, "dcl_resource"));
    CHECK(!listing_has(never_read, DECANT_SKIP_OPTIMIZATION, "dcl_resource"));
}

int main(void)
{
    test_skip_optimization();
    return unit_report();
}
