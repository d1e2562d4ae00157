/* The decant program: one translation per run. */

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "files.h"
#include "formats.h"
#include "options.h"

static bool report_file_error(const char *verb, const char *name)
{
    fprintf(stderr, "decant: cannot %s %s: %s\n", verb, name, strerror(errno));
    return false;
}

static void choose_formats(struct options *options)
{
    if (!options->has_source_format && !options->preprocess)
        options->source.format = recognise_format(options->source.code);
    if (!options->has_target_format && options->source.format == DECANT_FORMAT_DXBC)
        options->target.format = DECANT_FORMAT_D3D_ASM;
    if (!options->has_target_format && options->source.format == DECANT_FORMAT_SPIRV)
        options->target.format = DECANT_FORMAT_SPIRV_TEXT;
}

static void check_request(const struct options *options)
{
    if (options->input && options->output && is_same_regular_file(options->input, options->output))
        usage_error("the output would replace the input, %s", options->input);
    if (options->preprocess)
        return;
    if (options->source.format == DECANT_FORMAT_HLSL && !options->source.profile)
        usage_error("no profile: give one such as -p ps_5_0");
    if (options->target.format == DECANT_FORMAT_DXBC && !options->output && isatty(STDOUT_FILENO))
        usage_error("not writing bytecode to a terminal: use -o FILE, or -b d3d-asm for a listing");
    if (options->target.format == DECANT_FORMAT_SPIRV && !options->output && isatty(STDOUT_FILENO))
        usage_error("not writing SPIR-V to a terminal: use -o FILE, or -b spirv-text");
}

static bool read_inputs(struct options *options)
{
    if (!read_file(options->input, &options->source.code))
        return report_file_error("read", options->source.name);
    if (options->secondary_path && !read_file(options->secondary_path, &options->source.secondary_code))
        return report_file_error("read", options->secondary_path);
    return true;
}

static bool translate(const struct options *options)
{
    struct decant_result result;
    enum decant_status status = options->preprocess ? decant_preprocess(&options->source, &result)
                                                    : decant_compile(&options->source, &options->target, &result);
    bool done = status == DECANT_OK;

    if (result.messages)
        fputs(result.messages, stderr);
    else if (!done)
        fprintf(stderr, "decant: %s: %s\n", options->source.name, decant_status_text(status));
    if (done && !write_file(options->output, result.data, result.size))
        done = report_file_error("write", options->output ? options->output : "the standard output");
    decant_result_release(&result);
    return done;
}

int main(int argc, char **argv)
{
    struct options options;
    bool done;

    options_parse(&options, argc, argv);
    if ((done = read_inputs(&options)))
    {
        choose_formats(&options);
        check_request(&options);
        done = translate(&options);
    }

    release_file(&options.source.code);
    release_file(&options.source.secondary_code);
    options_release(&options);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
