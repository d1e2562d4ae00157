/* The timing half of tools/bench: "bench PROGRAM REPEATS VERBOSE", with the jobs on the standard input. */

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>

#include "../programs/decant/files.h"
#include "../programs/decant/includes.h"

extern char **environ;

struct bench_job
{
    const char *id;
    struct decant_source source;
    struct includes includes;
    char **command;
};

/* In microseconds, one for each job that compiled. */
struct times
{
    double *items;
    size_t count;
};

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static char *next_field(char **cursor, const char *separators)
{
    char *field = *cursor, *end = field + strcspn(field, separators);

    *cursor = *end ? end + 1 : end;
    *end = 0;
    return field;
}

static char *copy(const char *text)
{
    return require_memory(strdup(text));
}

static void add_option(char ***next, const char *name, const char *value)
{
    *(*next)++ = copy(name);
    *(*next)++ = copy(value);
}

static void parse_job(struct bench_job *job, char *line, const char *program)
{
    size_t most = strlen(line) + 16;
    struct decant_define *defines = require_memory(calloc(most, sizeof(*defines)));
    char **next = require_memory(calloc(2 * most, sizeof(*next)));
    char *fields[7];

    for (size_t i = 0; i < 7; ++i)
        fields[i] = next_field(&line, "\t\r\n");
    *job = (struct bench_job){.id = fields[0], .includes.source_path = fields[1], .command = next};
    job->includes.folders = require_memory(calloc(most, sizeof(*job->includes.folders)));
    job->source = (struct decant_source){sizeof(job->source), .name = fields[1], .defines = defines,
            .context = &job->includes, .open_include = includes_open, .entry_point = *fields[2] ? fields[2] : NULL,
            .profile = fields[3], .flags = (uint32_t)strtoul(fields[4], NULL, 16)};

    add_option(&next, program, fields[1]);
    if (*fields[2])
        add_option(&next, "-e", fields[2]);
    add_option(&next, "-p", fields[3]);
    add_option(&next, "--flags", fields[4]);
    while (*fields[5])
    {
        char *text = next_field(&fields[5], ";");
        struct decant_define *define = &defines[job->source.define_count++];

        add_option(&next, "-D", text);
        define->value = strchr(text, '=') ? strchr(text, '=') + 1 : "1";
        define->name = next_field(&text, "=");
    }
    while (*fields[6])
        add_option(&next, "-I", job->includes.folders[job->includes.folder_count++] = next_field(&fields[6], ";"));
}

static void release_job(struct bench_job *job)
{
    for (char **argument = job->command; *argument; ++argument)
        free(*argument);
    free(job->command);
    free((void *)job->source.defines);
    free(job->includes.folders);
    includes_release(&job->includes);
    release_file(&job->source.code);
}

static bool call_library(const struct bench_job *job)
{
    static const struct decant_target target = {.struct_size = sizeof(target), .format = DECANT_FORMAT_DXBC};
    struct decant_result result;
    enum decant_status status = decant_compile(&job->source, &target, &result);

    decant_result_release(&result);
    return status == DECANT_OK;
}

static bool run_program(const struct bench_job *job)
{
    posix_spawn_file_actions_t actions;
    int status = -1;
    pid_t child;

    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, 1, 2);
    if (!posix_spawn(&child, job->command[0], &actions, NULL, job->command, environ))
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return !status;
}

/* Negative if the job fails. */
static double best_time(bool (*run)(const struct bench_job *job), const struct bench_job *job, unsigned long repeats)
{
    double best = INFINITY;

    while (repeats--)
    {
        double start = now();

        if (!run(job))
            return -1;
        best = fmin(best, now() - start);
    }
    return best;
}

static void add_time(struct times *times, double time)
{
    times->items = require_memory(realloc(times->items, (times->count + 1) * sizeof(time)));
    times->items[times->count++] = time;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_summary(const char *name, struct times *times)
{
    double total = 0, logarithms = 0;

    qsort(times->items, times->count, sizeof(double), compare_times);
    for (size_t i = 0; i < times->count; ++i)
    {
        total += times->items[i];
        logarithms += log(times->items[i]);
    }
    printf("%-14s %10.1f %10.1f %10.1f %10.1f %12.1f\n", name, times->items[0], times->items[times->count / 2],
            exp(logarithms / (double)times->count), times->items[times->count - 1], total);
}

int main(int argc, char **argv)
{
    struct times library = {0}, program = {0};
    size_t job_count = 0, capacity = 0;
    unsigned long repeats;
    char *line = NULL;

    if (argc != 4 || !(repeats = strtoul(argv[2], NULL, 10)))
    {
        fputs("This program is run by tools/bench.\n", stderr);
        return 2;
    }
    for (struct bench_job job; getline(&line, &capacity, stdin) > 0; release_job(&job), ++job_count)
    {
        double in_library, in_program;

        parse_job(&job, line, argv[1]);
        if (!read_file(job.source.name, &job.source.code))
        {
            perror(job.source.name);
            exit(1);
        }
        if ((in_library = best_time(call_library, &job, repeats)) < 0)
            continue;
        if ((in_program = best_time(run_program, &job, repeats)) < 0)
        {
            fprintf(stderr, "%s: the library compiles it, but the program fails\n", job.id);
            exit(1);
        }
        add_time(&library, in_library);
        add_time(&program, in_program);
        if (*argv[3] == '1')
            printf("%10.1f %10.1f  %s\n", in_library, in_program, job.id);
    }

    printf("%zu of %zu jobs compile.\n", library.count, job_count);
    if (library.count)
    {
        printf("%-14s %10s %10s %10s %10s %12s\n", "microseconds", "least", "median", "geomean", "most", "total");
        print_summary("C API", &library);
        print_summary("command line", &program);
    }
    free(library.items);
    free(program.items);
    free(line);
    return !library.count;
}
