/* What the parts that read a file share. Back ends need only runner.h. */

#ifndef TESTS_RUNNER_SCRIPT_H
#define TESTS_RUNNER_SCRIPT_H

#include "runner.h"

struct options
{
    enum model lowest_model; /* The compile pass leaves out those below. */
    bool without_effects;
    uint32_t extra_flags;
};

struct tally
{
    unsigned int passed, failed, excused, skipped;
};

/* One pass over one file. */
struct script
{
    const struct backend *backend;
    const struct options *options;
    const char *name;
    const char *excused; /* Lines that may fail, as in "12,34@4.0". */
    struct tally tally;

    const char *next_line;
    struct bytes line;
    const char *at; /* In "line". */
    unsigned int line_number;

    /* From [require]. */
    int min_model, max_model;
    bool lacks_capability;
    uint32_t flags;

    struct state state;
    const struct shader *last_shader;
    bool last_run_failed;
};

/* text.c */

/* Reports a fault of the file or the machine, not of the compiler, and exits. "script" may be NULL. */
_Noreturn void fatal(const struct script *script, const char *format, ...) __attribute__((format(gnu_printf, 2, 3)));
struct bytes read_file(const char *path);
/* These move to the next line that is neither empty nor a comment, if it is of the kind wanted. */
bool next_header(struct script *script);
bool next_body_line(struct script *script);
/* Takes words or a punctuation mark, after any white space. */
bool accept_text(struct script *script, const char *text);
void expect_text(struct script *script, const char *text);
/* The index of the longest choice that comes next, or -1. */
int accept_choice(struct script *script, const char *const *choices, size_t count);
int expect_choice(struct script *script, const char *const *choices, size_t count);
#define ACCEPT_CHOICE(script, choices) accept_choice(script, choices, COUNT_OF(choices))
#define EXPECT_CHOICE(script, choices) expect_choice(script, choices, COUNT_OF(choices))
void read_word(struct script *script, char *word, size_t size);
bool at_number(struct script *script);
/* A comma after a number is taken too. */
uint64_t read_integer(struct script *script);
uint32_t read_below(struct script *script, uint32_t limit);
double read_double(struct script *script);
float read_float(struct script *script);
/* The first model from the version that comes next on, or MODEL_COUNT. */
int read_model(struct script *script);
/* A qualifier's optional condition, as a mask of the models for which it holds. */
uint32_t read_condition(struct script *script);
extern const char *const model_names[MODEL_COUNT];

/* script.c */

void run_script(struct script *script, const char *text);
bool requirements_are_met(const struct script *script);
/* Counts a check. "model" is MODEL_COUNT unless the line is checked for several. */
void check(struct script *script, bool holds, unsigned int line, int model, const char *format, ...)
        __attribute__((format(gnu_printf, 5, 6)));

/* shaders.c */

void read_shader(struct script *script, enum stage stage);
void read_preproc(struct script *script);
/* Compiles a stage of the state for a draw or dispatch. Counts a failure. */
bool build_shader(struct script *script, enum stage stage, struct bytes *code);

/* resources.c */

enum format read_format(struct script *script);
enum comparison read_comparison(struct script *script);
/* Takes "srv 3" or the like, if it comes next. Returns its place in the state, or NULL. */
struct resource **accept_resource(struct script *script, enum resource_kind *kind);
struct resource *new_resource(enum resource_kind kind);
/* Replaces what is at "place" with a resource from new_resource(), or with NULL. */
void set_resource(struct script *script, struct resource **place, struct resource *resource);
void read_resource(struct script *script, struct resource **place, enum resource_kind kind);
void read_sampler(struct script *script);
void read_layout(struct script *script);

/* directives.c */

void read_test(struct script *script);
const struct resource *expect_declared(struct script *script, struct resource *const *place);

/* probes.c */

void run_probe(struct script *script);

/* host.c and compiler.c, of which Windows and Vulkan each have their own. */

#define SECONDS_PER_FILE 60

extern const struct backend *const backends[]; /* Ends with NULL. */

/* Ends the process unless it is called again in time. */
void start_file(void);

bool load_compiler(const char *path);
enum outcome compile(
        const struct bytes *source, const char *profile, uint32_t flags, struct bytes *code, struct bytes *messages);
enum outcome preprocess(const struct bytes *source, struct bytes *text, struct bytes *messages);

#endif /* TESTS_RUNNER_SCRIPT_H */
