/* The compiler under test: Decant's library, by the route "hlsl" or "dxbc". */

#include <string.h>

#include "backend.h"

static bool goes_through_bytecode;

bool load_compiler(const char *path)
{
    goes_through_bytecode = !strcmp(path, "dxbc");
    return goes_through_bytecode || !strcmp(path, "hlsl");
}

static void add_descriptor(void *context, const struct decant_descriptor *descriptor)
{
    struct module_header *header = context;

    if (header->descriptor_count == MAX_DESCRIPTORS)
        fatal(NULL, "a shader has more than %u descriptors", MAX_DESCRIPTORS);
    header->descriptors[header->descriptor_count++] = *descriptor;
}

static enum outcome take_result(
        enum decant_status status, struct decant_result *result, struct bytes *output, struct bytes *messages)
{
    if (result->data)
        bytes_append(output, result->data, result->size);
    if (result->messages)
        bytes_append(messages, result->messages, strlen(result->messages));
    decant_result_release(result);
    return status == DECANT_OK                 ? OUTCOME_SUCCESS
            : status == DECANT_NOT_IMPLEMENTED ? OUTCOME_NOT_IMPLEMENTED
                                               : OUTCOME_FAILURE;
}

static enum outcome translate(
        const struct decant_source *source, enum decant_format format, struct bytes *code, struct bytes *messages)
{
    struct module_header header = {0};
    struct decant_target target = {sizeof(target), format, .report_descriptor = add_descriptor, .context = &header};
    struct decant_result result;
    enum decant_status status = decant_compile(source, &target, &result);

    bytes_clear(code);
    if (status == DECANT_OK && format == DECANT_FORMAT_SPIRV)
        bytes_append(code, &header, sizeof(header));
    return take_result(status, &result, code, messages);
}

bool translate_bytecode(struct bytes *code, struct bytes *messages)
{
    struct decant_source source = {sizeof(source), DECANT_FORMAT_DXBC, .code = {code->data, code->size}};

    return code->size < 4 || memcmp(code->data, "DXBC", 4) != 0
            || translate(&source, DECANT_FORMAT_SPIRV, code, messages) == OUTCOME_SUCCESS;
}

enum outcome compile(
        const struct bytes *source, const char *profile, uint32_t flags, struct bytes *code, struct bytes *messages)
{
    struct decant_source hlsl = {sizeof(hlsl), .code = {source->data, source->size}, .entry_point = "main",
            .profile = profile, .flags = flags};

    return translate(&hlsl, goes_through_bytecode ? DECANT_FORMAT_DXBC : DECANT_FORMAT_SPIRV, code, messages);
}

enum outcome preprocess(const struct bytes *source, struct bytes *text, struct bytes *messages)
{
    struct decant_source hlsl = {sizeof(hlsl), .code = {source->data, source->size}};
    struct decant_result result;

    return take_result(decant_preprocess(&hlsl, &result), &result, text, messages);
}
