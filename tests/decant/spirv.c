#include "../unit.h"
#include "decant.h"

#define SIZE 512

static const char shader[] = "float4 tint; Texture2D image; SamplerState filter; AppendStructuredBuffer<uint> list;\n"
                             "float4 main(float2 at : AT) : SV_Target\n"
                             "{ list.Append(1); return tint * image.Sample(filter, at); }";

static void describe(void *context, const struct decant_descriptor *descriptor)
{
    static const char letters[] = "btusc";
    const struct decant_placement *place = &descriptor->place;
    char *text = context;

    snprintf(text + strlen(text), SIZE - strlen(text), "%s %c%u=%u:%u type %u; ", descriptor->name,
            letters[place->register_class], place->slot, place->set, place->binding, descriptor->type);
}

static void check_mapping(struct decant_target target, enum decant_status status, const char *expected)
{
    struct decant_source source = {
            sizeof(source), .code = {shader, strlen(shader)}, .entry_point = "main", .profile = "ps_5_0"};
    struct decant_result result;
    char text[SIZE] = "";

    target.struct_size = target.struct_size ? target.struct_size : sizeof(target);
    target.format = DECANT_FORMAT_SPIRV;
    target.report_descriptor = describe;
    target.context = text;
    CHECK(decant_compile(&source, &target, &result) == status);
    CHECK_TEXT(result.messages ? result.messages : text, expected);
    decant_result_release(&result);
}

int main(void)
{
    const struct decant_placement table[] = {
            {DECANT_REGISTER_TEXTURE, 0, 0, 3, 9}, {DECANT_REGISTER_TEXTURE, 0, 0, 1, 1}};

    check_mapping((struct decant_target){0}, DECANT_OK,
            "filter s0=0:3 type 0; image t0=0:1 type 2; list u1=0:7 type 7; list c1=0:9 type 7; "
            "$Globals b0=0:0 type 6; ");
    check_mapping(
            (struct decant_target){
                    .binding_shifts = (uint32_t[]){0, 10, 20, 30, 40}, .bindings = table, .binding_count = 1},
            DECANT_OK,
            "filter s0=0:30 type 0; image t0=3:9 type 2; list u1=0:21 type 7; list c1=0:41 type 7; "
            "$Globals b0=0:0 type 6; ");
    check_mapping((struct decant_target){.binding_shifts = (uint32_t[]){0, 10, 20, 10, 40}}, DECANT_FAILED,
            "error: s0 in space 0 and t0 in space 0 both get binding 10 of set 0\n");
    check_mapping((struct decant_target){.bindings = table, .binding_count = 2}, DECANT_INVALID_ARGUMENT,
            "error: the table of bindings has t0 in space 0 twice\n");
    /* A program that knows none of the members for SPIR-V. */
    check_mapping((struct decant_target){.struct_size = offsetof(struct decant_target, bindings)}, DECANT_OK, "");
    return unit_report();
}
