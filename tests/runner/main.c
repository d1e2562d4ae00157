/* The command line, the baseline and the totals. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script.h"

static const char usage[] = "usage: shader_runner [OPTION]... COMPILER FILE...\n"
                            "  COMPILER          on Windows a DLL; on Linux the route to SPIR-V, 'hlsl' or 'dxbc'\n"
                            "  --pass NAME       only the pass 'compile' or 'd3d11'\n"
                            "  --baseline FILE   excuse the lines that failed in this table\n"
                            "  --sm4             leave out effects, and the models below 4.0\n"
                            "  --flags HEX       add these D3DCOMPILE flags";

static bool field_is(const char *field, const char *text)
{
    return strcspn(field, "\t\r\n") == strlen(text) && !strncmp(field, text, strlen(text));
}

/* Copies a cell of a table with tabs, whose first row names the columns and whose first column names the rows. */
static void find_cell(const char *table, const char *row_name, const char *column_name, struct bytes *cell)
{
    const char *row = table;

    while (*row && !field_is(row, row_name))
        row += strcspn(row, "\n") + (strchr(row, '\n') != NULL);
    while (!field_is(table, column_name))
    {
        table += strcspn(table, "\t\n");
        row += strcspn(row, "\t\n");
        if (*table++ != '\t' || *row++ != '\t')
        {
            row = "";
            break;
        }
    }
    bytes_append(cell, row, strcspn(row, "\t\r\n"));
}

static void add_tally(struct tally *total, const struct tally *tally)
{
    total->passed += tally->passed;
    total->failed += tally->failed;
    total->excused += tally->excused;
    total->skipped += tally->skipped;
}

static void run_pass(const struct backend *backend, const struct options *options, const char *baseline,
        const char *name, const char *text, struct tally *total)
{
    struct script *script = allocate(sizeof(*script));
    struct bytes status = {0}, excused = {0};
    char column[64];

    snprintf(column, sizeof(column), "%s_failed_lines", backend->name);
    find_cell(baseline, name, backend->name, &status);
    find_cell(baseline, name, column, &excused);
    script->backend = backend;
    script->options = options;
    script->name = name;
    script->excused = excused.data;
    if (strcmp(status.data, "crash") != 0)
        run_script(script, text);
    else
        ++script->tally.skipped;
    add_tally(total, &script->tally);
    bytes_clear(&status);
    bytes_clear(&excused);
    free(script);
}

static const char *file_name(const char *path)
{
    const char *name = path + strlen(path);

    while (name > path && !strchr("/\\", name[-1]))
        --name;
    return name;
}

/* Returns a mask of the back ends. */
static uint32_t choose_pass(const char *name)
{
    for (size_t i = 0; backends[i]; ++i)
    {
        if (!strcmp(name, backends[i]->name))
            return 1u << i;
    }
    fatal(NULL, "there is no pass '%s'\n%s", name, usage);
}

int main(int argc, char **argv)
{
    struct options options = {0};
    struct bytes baseline = {0};
    struct tally total = {0};
    uint32_t passes = UINT32_MAX;
    char **argument = argv + 1, **end = argv + argc;

    for (; end - argument > 2 && **argument == '-'; ++argument)
    {
        if (!strcmp(*argument, "--pass"))
            passes = choose_pass(*++argument);
        else if (!strcmp(*argument, "--baseline"))
            baseline = read_file(*++argument);
        else if (!strcmp(*argument, "--flags"))
            options.extra_flags = (uint32_t)strtoul(*++argument, NULL, 16);
        else if (!strcmp(*argument, "--sm4"))
            options = (struct options){MODEL_4_0, true, options.extra_flags};
        else
            break;
    }
    if (end - argument < 2 || **argument == '-')
        fatal(NULL, "%s", usage);
    if (!load_compiler(*argument))
        fatal(NULL, "cannot load a compiler from %s", *argument);
    for (size_t i = 0; backends[i]; ++i)
    {
        if (passes >> i & 1 && backends[i]->start && !backends[i]->start())
            fatal(NULL, "cannot create a device for the pass '%s'", backends[i]->name);
    }

    while (++argument < end)
    {
        struct bytes text = read_file(*argument);
        const char *name = file_name(*argument);
        struct tally tally = {0};

        start_file();
        for (size_t i = 0; backends[i]; ++i)
        {
            if (passes >> i & 1)
                run_pass(backends[i], &options, baseline.data ? baseline.data : "", name, text.data, &tally);
        }
        printf("%s: done: %u right, %u wrong, %u excused, %u tests skipped\n", name, tally.passed, tally.failed,
                tally.excused, tally.skipped);
        fflush(stdout);
        add_tally(&total, &tally);
        bytes_clear(&text);
    }
    printf("%u passed, %u failed\n", total.passed, total.failed);
    return total.failed != 0;
}
