#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bindings.h"
#include "files.h"
#include "options.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The codes of options without a letter. Those of the switches follow OPTION_FIRST_SWITCH. */
enum
{
    OPTION_FLAGS = 256,
    OPTION_SECONDARY,
    OPTION_SHIFT,
    OPTION_BIND,
    OPTION_FIRST_LISTING_SWITCH,
    OPTION_FIRST_SWITCH = OPTION_FIRST_LISTING_SWITCH + 32,
};

static const struct
{
    const char *name, *argument;
    int code;
    const char *help;
} general_options[] = {
        {"profile", "PROFILE", 'p', "the shader profile, such as ps_5_0; HLSL needs one"},
        {"entry", "NAME", 'e', "the entry point (default: main)"},
        {"output", "FILE", 'o', "write to FILE instead of the standard output"},
        {"source-type", "TYPE", 'x', "what FILE holds (default: told from its contents)"},
        {"target-type", "TYPE", 'b', "what to write (default: dxbc, or d3d-asm from dxbc)"},
        {"preprocess", NULL, 'E', "only preprocess"},
        {"define", "NAME[=VALUE]", 'D', "define a macro (default value: 1)"},
        {"include", "FOLDER", 'I', "look for included files in FOLDER too"},
        {"optimize", "LEVEL", 'O', "the optimization level, 0 to 3 (default: 1)"},
        {"flags", "HEX", OPTION_FLAGS, "add D3DCOMPILE_* flags by value"},
        {"secondary", "FILE", OPTION_SECONDARY, "the compiled shader for the three UAV options"},
        {"shift", "CLASS=N,...", OPTION_SHIFT, "in SPIR-V, bind registers b, t, u, s and counters c at slot + N"},
        {"bind", "REGISTER=SET:BINDING", OPTION_BIND, "in SPIR-V, place one register, such as t3=0:7"},
        {"help", NULL, 'h', "show this text"},
        {"version", NULL, 'V', "show the version"},
};

static const struct
{
    const char *name;
    uint32_t flags, secondary_flags;
    const char *help;
} switches[] = {
        {"debug", DECANT_DEBUG, 0, "mark the shader as a debug build (/Zi)"},
        {"skip-validation", DECANT_SKIP_VALIDATION, 0, "do not validate the result (/Vd)"},
        {"skip-optimization", DECANT_SKIP_OPTIMIZATION, 0, "mark the shader as not to be optimized (/Od)"},
        {"row-major", DECANT_PACK_MATRIX_ROW_MAJOR, 0, "store matrices by rows (/Zpr)"},
        {"column-major", DECANT_PACK_MATRIX_COLUMN_MAJOR, 0, "store matrices by columns, the default (/Zpc)"},
        {"partial-precision", DECANT_PARTIAL_PRECISION, 0, "allow partial precision (/Gpp)"},
        {"no-preshader", DECANT_NO_PRESHADER, 0, "make no preshaders (/Op)"},
        {"avoid-flow-control", DECANT_AVOID_FLOW_CONTROL, 0, "flatten branches and unroll loops (/Gfa)"},
        {"prefer-flow-control", DECANT_PREFER_FLOW_CONTROL, 0, "keep branches and loops (/Gfp)"},
        {"strict", DECANT_ENABLE_STRICTNESS, 0, "refuse old syntax (/Ges)"},
        {"backwards-compatible", DECANT_ENABLE_BACKWARDS_COMPATIBILITY, 0, "accept Direct3D 9 shaders (/Gec)"},
        {"ieee-strict", DECANT_IEEE_STRICTNESS, 0, "make no inexact simplification (/Gis)"},
        {"warnings-are-errors", DECANT_WARNINGS_ARE_ERRORS, 0, "fail at a warning (/WX)"},
        {"resources-may-alias", DECANT_RESOURCES_MAY_ALIAS, 0, "assume that views overlap (/res_may_alias)"},
        {"unbounded-descriptor-tables", DECANT_ENABLE_UNBOUNDED_DESCRIPTOR_TABLES, 0,
                "allow resource arrays without a size"},
        {"all-resources-bound", DECANT_ALL_RESOURCES_BOUND, 0, "promise that every resource is bound"},
        {"merge-uav-slots", 0, DECANT_MERGE_UAV_SLOTS, "declare every UAV of the secondary shader"},
        {"preserve-template-slots", 0, DECANT_PRESERVE_TEMPLATE_SLOTS, "when merging, keep them in their slots"},
        {"require-template-match", 0, DECANT_REQUIRE_TEMPLATE_MATCH, "when merging, refuse any other UAV"},
};

static const struct
{
    const char *name;
    uint32_t flag;
    const char *help;
} listing_switches[] = {
        {"hex-literals", DECANT_LIST_HEX_LITERALS, "list literals exactly, for assembling again (/Lx)"},
        {"numbers", DECANT_LIST_NUMBERS, "number the instructions (/Ni)"},
        {"offsets", DECANT_LIST_OFFSETS, "show each instruction's offset in bytes (/No)"},
        {"html", DECANT_LIST_HTML, "write colored HTML (/Cc)"},
};

static const char *const format_names[] = {
        [DECANT_FORMAT_HLSL] = "hlsl",
        [DECANT_FORMAT_DXBC] = "dxbc",
        [DECANT_FORMAT_D3D_ASM] = "d3d-asm",
        [DECANT_FORMAT_GENIR] = "genir",
        [DECANT_FORMAT_SPIRV] = "spirv",
        [DECANT_FORMAT_SPIRV_TEXT] = "spirv-text",
};

static _Noreturn void suggest_help(void)
{
    fputs("Try 'decant --help'.\n", stderr);
    exit(EXIT_USAGE);
}

void usage_error(const char *format, ...)
{
    va_list arguments;

    fputs("decant: ", stderr);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    suggest_help();
}

static void print_option(int code, const char *name, const char *argument, const char *help)
{
    int width = code < OPTION_FLAGS ? printf("  -%c, ", code) : printf("      ");

    width += printf("--%s%s%s", name, argument ? "=" : "", argument ? argument : "");
    printf("%*s%s\n", 37 - width, "", help);
}

static void print_help(void)
{
    puts("Usage: decant [OPTION]... FILE\n"
         "Compiles a shader. FILE may be - for the standard input.\n\n"
         "  decant -p ps_5_0 -o shader.dxbc shader.hlsl\n"
         "  decant -p vs_4_0 -e vs_main -b d3d-asm shader.hlsl\n");
    for (size_t i = 0; i < COUNT_OF(general_options); ++i)
        print_option(
                general_options[i].code, general_options[i].name, general_options[i].argument, general_options[i].help);
    puts("\nCompiler flags, with the equivalent options of fxc:");
    for (size_t i = 0; i < COUNT_OF(switches); ++i)
        print_option(OPTION_FIRST_SWITCH, switches[i].name, NULL, switches[i].help);
    puts("\nListings:");
    for (size_t i = 0; i < COUNT_OF(listing_switches); ++i)
        print_option(OPTION_FIRST_SWITCH, listing_switches[i].name, NULL, listing_switches[i].help);
    fputs("\nTypes:", stdout);
    for (size_t i = 0; i < COUNT_OF(format_names); ++i)
        printf(" %s", format_names[i]);
    puts("\nExit status: 0 for success, 1 for an error in the shader or a file, 2 for one in the command.");
}

static enum decant_format parse_format(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(format_names); ++i)
    {
        if (!strcmp(name, format_names[i]))
            return (enum decant_format)i;
    }
    usage_error("unknown type '%s'", name);
}

static struct decant_define parse_define(char *text)
{
    char *equals = strchr(text, '=');

    if (!*text || equals == text)
        usage_error("-D needs the name of a macro");
    if (equals)
        *equals = 0;
    return (struct decant_define){text, equals ? equals + 1 : "1"};
}

static uint32_t parse_level(const char *text)
{
    static const uint32_t levels[] = {DECANT_OPTIMIZATION_LEVEL0, DECANT_OPTIMIZATION_LEVEL1,
            DECANT_OPTIMIZATION_LEVEL2, DECANT_OPTIMIZATION_LEVEL3};

    if (text[0] < '0' || text[0] > '3' || text[1])
        usage_error("the optimization level must be 0, 1, 2 or 3");
    return levels[text[0] - '0'];
}

static uint32_t parse_flags(const char *text)
{
    char *end;
    unsigned long long flags = strtoull(text, &end, 16);

    if (end == text || *end || flags > UINT32_MAX)
        usage_error("'%s' is not a 32-bit hexadecimal number", text);
    return (uint32_t)flags;
}

static const char *path_or_stream(const char *path)
{
    return strcmp(path, "-") != 0 ? path : NULL;
}

static void apply_option(struct options *options, struct decant_define *defines, int code, char *argument)
{
    struct decant_source *source = &options->source;

    switch (code)
    {
        case 'p': source->profile = argument; break;
        case 'e': source->entry_point = argument; break;
        case 'o': options->output = path_or_stream(argument); break;
        case 'x': source->format = parse_format(argument), options->has_source_format = true; break;
        case 'b': options->target.format = parse_format(argument), options->has_target_format = true; break;
        case 'E': options->preprocess = true; break;
        case 'D': defines[source->define_count++] = parse_define(argument); break;
        case 'I': options->includes.folders[options->includes.folder_count++] = argument; break;
        case 'O': source->flags = (source->flags & ~DECANT_OPTIMIZATION_LEVEL_MASK) | parse_level(argument); break;
        case OPTION_FLAGS: source->flags |= parse_flags(argument); break;
        case OPTION_SECONDARY: options->secondary_path = argument; break;
        case OPTION_SHIFT:
            parse_shifts(argument, options->shifts), options->target.binding_shifts = options->shifts;
            break;
        case OPTION_BIND: options->bindings[options->target.binding_count++] = parse_binding(argument); break;
        case 'h': print_help(); exit(EXIT_SUCCESS);
        case 'V': printf("decant %s\n", decant_version()); exit(EXIT_SUCCESS);
        case '?': suggest_help();
        default:
            if (code < OPTION_FIRST_SWITCH)
            {
                options->target.listing_flags |= listing_switches[code - OPTION_FIRST_LISTING_SWITCH].flag;
                break;
            }
            source->flags |= switches[code - OPTION_FIRST_SWITCH].flags;
            source->secondary_flags |= switches[code - OPTION_FIRST_SWITCH].secondary_flags;
    }
}

static void read_options(struct options *options, struct decant_define *defines, int argc, char **argv)
{
    struct option long_options[COUNT_OF(general_options) + COUNT_OF(listing_switches) + COUNT_OF(switches)
            + 1] = {{0}},
              *next = long_options;
    char letters[COUNT_OF(general_options) * 2 + 1] = "", *letter = letters;

    for (size_t i = 0; i < COUNT_OF(general_options); ++i)
    {
        bool has_argument = general_options[i].argument;

        *next++ = (struct option){general_options[i].name, has_argument, NULL, general_options[i].code};
        if (general_options[i].code >= OPTION_FLAGS)
            continue;
        *letter++ = (char)general_options[i].code;
        if (has_argument)
            *letter++ = ':';
    }
    for (size_t i = 0; i < COUNT_OF(listing_switches); ++i)
        *next++ = (struct option){listing_switches[i].name, no_argument, NULL, OPTION_FIRST_LISTING_SWITCH + (int)i};
    for (size_t i = 0; i < COUNT_OF(switches); ++i)
        *next++ = (struct option){switches[i].name, no_argument, NULL, OPTION_FIRST_SWITCH + (int)i};

    for (int code; (code = getopt_long(argc, argv, letters, long_options, NULL)) != -1;)
        apply_option(options, defines, code, optarg);
}

/* Effects and libraries hold many functions. */
static bool has_entry_point(const char *profile)
{
    return profile && strncmp(profile, "fx_", 3) != 0 && strncmp(profile, "lib_", 4) != 0;
}

void options_parse(struct options *options, int argc, char **argv)
{
    struct decant_define *defines = require_memory(calloc((size_t)argc, sizeof(*defines)));
    struct decant_source *source = &options->source;

    *options = (struct options){
            .source = {sizeof(*source), .defines = defines, .context = &options->includes,
                    .open_include = includes_open},
            .target = {.struct_size = sizeof(options->target), .format = DECANT_FORMAT_DXBC},
            .includes.folders = require_memory(calloc((size_t)argc, sizeof(const char *))),
    };
    options->target.bindings = options->bindings = require_memory(calloc((size_t)argc, sizeof(*options->bindings)));
    read_options(options, defines, argc, argv);

    if (argc - optind != 1)
        usage_error(optind == argc ? "no input file" : "more than one input file");
    if (options->secondary_path && !source->secondary_flags)
        usage_error("--secondary has no effect without --merge-uav-slots");
    options->input = path_or_stream(argv[optind]);
    source->name = options->includes.source_path = options->input ? options->input : "<stdin>";
    if (!source->entry_point && has_entry_point(source->profile))
        source->entry_point = "main";
}

void options_release(struct options *options)
{
    includes_release(&options->includes);
    free(options->includes.folders);
    free(options->bindings);
    free((void *)options->source.defines);
}
