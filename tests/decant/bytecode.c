#include <stdlib.h>

#include "../listing/samples.h"
#include "../unit.h"
#include "decant_bytecode.h"
#include "decant_reflection.h"

static struct decant_bytes bytes_of(const struct decant_result *result)
{
    return (struct decant_bytes){result->data, result->size};
}

static struct decant_result assemble(const char *text)
{
    struct decant_source source = {sizeof(source), DECANT_FORMAT_D3D_ASM, .code = {text, strlen(text)}};
    struct decant_target target = {sizeof(target), .format = DECANT_FORMAT_DXBC};
    struct decant_result result;

    CHECK(decant_compile(&source, &target, &result) == DECANT_OK);
    return result;
}

/* Checks and releases a container. */
static void check_tags(struct decant_result *code, const char *expected)
{
    struct decant_result list;
    char tags[64] = "";

    CHECK(decant_list_chunks(bytes_of(code), &list) == DECANT_OK);
    for (size_t i = 0; i < list.size / sizeof(struct decant_chunk); ++i)
        strncat(tags, ((const struct decant_chunk *)list.data)[i].tag, 4);
    CHECK_TEXT(tags, expected);
    decant_result_release(&list);
    decant_result_release(code);
}

static void test_parts(void)
{
    struct decant_result code = assemble(hull_sample), marked, result;

    decant_get_part(bytes_of(&code), DECANT_PART_ALL_SIGNATURES, &result);
    check_tags(&result, "ISG1OSG1PSG1");
    CHECK(decant_get_part(bytes_of(&code), DECANT_PART_PRIVATE_DATA, &result) == DECANT_FAILED);
    CHECK_TEXT(result.messages, "error: the bytecode has no such part\n");
    decant_result_release(&result);

    decant_set_part(bytes_of(&code), DECANT_PART_PRIVATE_DATA, (struct decant_bytes){"mine", 3}, &marked);
    decant_get_part(bytes_of(&marked), DECANT_PART_PRIVATE_DATA, &result);
    CHECK_TEXT(result.data, "min");
    decant_result_release(&result);

    /* The checksum keeps its debug form. */
    decant_strip(bytes_of(&marked), DECANT_STRIP_PRIVATE_DATA, &result);
    CHECK(result.size == code.size && !memcmp(result.data, code.data, code.size));
    decant_result_release(&result);
    decant_strip(bytes_of(&marked), DECANT_STRIP_REFLECTION, &result);
    check_tags(&result, "ISG1OSG1PSG1SHEXSFI0PRIV");

    decant_result_release(&marked);
    decant_list_chunks(bytes_of(&code), &marked);
    decant_join_chunks(marked.data, marked.size / sizeof(struct decant_chunk), &result);
    CHECK(result.size == code.size && !memcmp(result.data, code.data, code.size));
    decant_result_release(&result);
    decant_result_release(&marked);
    decant_result_release(&code);
}

static void test_reflection(void)
{
    struct decant_result code = assemble(pixel_sample);
    const struct decant_variable *lamp;
    struct decant_reflection *shader;

    CHECK(decant_reflect(bytes_of(&code), &shader) == DECANT_OK);
    decant_result_release(&code);
    CHECK(shader->stage == DECANT_STAGE_PIXEL && shader->major_version == 5 && shader->feature_level == 0xb000);
    CHECK(shader->required_features == 0x802 && shader->interface_slots == 2 && shader->statistics.instructions == 5);
    CHECK_TEXT(shader->inputs.elements[1].semantic, "CELL");
    CHECK(shader->outputs.elements[1].system_value == 66 && shader->outputs.elements[1].register_index == DECANT_NONE);
    CHECK(shader->binding_count == 4 && shader->bindings[1].samples == 4 && shader->bindings[2].samples == 12);
    CHECK(shader->buffer_count == 3 && shader->buffers[1].size == 96 && shader->variable_count == 5);
    CHECK(*(const float *)shader->buffers[1].variables[0].default_value == 1);

    lamp = &shader->buffers[1].variables[1];
    CHECK(lamp == &shader->variables[3] && lamp->first_texture == 4 && lamp->type->columns == 7);
    CHECK(lamp->type->members[1].offset == 16 && lamp->type->base_class == lamp->type->members[0].type);
    CHECK_TEXT(lamp->type->members[1].type->name, "int2");
    decant_free(shader);
}

/* Returns whether both readers accept the chunks. The sanitizers watch them either way. */
static bool is_readable(const struct decant_chunk *chunks, size_t count)
{
    struct decant_reflection *shader;
    struct decant_result code;
    bool listed, reflected;

    decant_join_chunks(chunks, count, &code);
    listed = decant_disassemble(bytes_of(&code), DECANT_LIST_OFFSETS, NULL, NULL, NULL) == DECANT_OK;
    reflected = decant_reflect(bytes_of(&code), &shader) == DECANT_OK;
    decant_free(shader);
    decant_result_release(&code);
    return listed && reflected;
}

static void test_damage(const char *sample)
{
    static const uint32_t values[] = {0, 0x3c, 0x7fffffff, UINT32_MAX};
    struct decant_result code = assemble(sample), list;
    unsigned int outcomes[2] = {0};
    size_t count;

    decant_list_chunks(bytes_of(&code), &list);
    count = list.size / sizeof(struct decant_chunk);
    for (size_t i = 0; i < count; ++i)
    {
        struct decant_bytes contents = ((const struct decant_chunk *)list.data)[i].contents;

        for (uint32_t *word = (uint32_t *)contents.data; (char *)word < (const char *)contents.data + contents.size;
                ++word)
        {
            uint32_t original = *word;

            for (size_t j = 0; j < sizeof(values) / sizeof(values[0]); ++j)
            {
                *word = values[j];
                ++outcomes[is_readable(list.data, count)];
            }
            *word = original;
        }
    }
    CHECK(outcomes[false] > 100 && outcomes[true] > 100);
    decant_result_release(&list);
    decant_result_release(&code);
}

int main(void)
{
    test_parts();
    test_reflection();
    test_damage(pixel_sample);
    test_damage(hull_sample);
    return unit_report();
}
