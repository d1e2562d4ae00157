/* The lines, words and numbers of a file. */

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script.h"

const char *const model_names[MODEL_COUNT] = {"2.0", "3.0", "4.0", "4.1", "5.0", "5.1"};

void fatal(const struct script *script, const char *format, ...)
{
    va_list arguments;

    if (script)
        fprintf(stderr, "%s:%u: ", script->name, script->line_number);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(2);
}

static void *checked(void *memory)
{
    if (!memory)
        fatal(NULL, "out of memory");
    return memory;
}

void *allocate(size_t size)
{
    return checked(calloc(1, size));
}

void bytes_append(struct bytes *bytes, const void *data, size_t size)
{
    bytes->data = checked(realloc(bytes->data, bytes->size + size + 1));
    memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
    bytes->data[bytes->size] = 0;
}

void bytes_clear(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
}

struct bytes read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    struct bytes contents = {0};
    char block[4096];

    while (file && !feof(file) && !ferror(file))
        bytes_append(&contents, block, fread(block, 1, sizeof(block), file));
    if (!file || ferror(file))
        fatal(NULL, "cannot read %s", path);
    fclose(file);
    return contents;
}

static bool next_line(struct script *script, bool header)
{
    for (const char *start; *(start = script->next_line);)
    {
        size_t length = strcspn(start, "\n"), kept = length - (length && start[length - 1] == '\r');
        bool dropped = !kept || *start == '%';

        if (!dropped && !header && *start == '[')
            return false;
        script->next_line += length + (start[length] == '\n');
        ++script->line_number;
        if (dropped || (header && *start != '['))
            continue;
        script->line.size = 0;
        bytes_append(&script->line, start, kept);
        script->at = script->line.data + header;
        return true;
    }
    return false;
}

bool next_header(struct script *script)
{
    return next_line(script, true);
}

bool next_body_line(struct script *script)
{
    return next_line(script, false);
}

static const char *skip_spaces(struct script *script)
{
    return script->at += strspn(script->at, " \t");
}

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '-';
}

static bool comes_next(struct script *script, const char *text)
{
    size_t length = strlen(text);

    return !strncmp(skip_spaces(script), text, length)
            && !(is_word_character(text[length - 1]) && is_word_character(script->at[length]));
}

int accept_choice(struct script *script, const char *const *choices, size_t count)
{
    size_t longest = 0;
    int found = -1;

    for (size_t i = 0; i < count; ++i)
    {
        if (strlen(choices[i]) > longest && comes_next(script, choices[i]))
        {
            longest = strlen(choices[i]);
            found = (int)i;
        }
    }
    script->at += longest;
    return found;
}

int expect_choice(struct script *script, const char *const *choices, size_t count)
{
    int found = accept_choice(script, choices, count);

    if (found < 0)
        fatal(script, "expected '%s'%s, but found '%s'", choices[0], count > 1 ? " or the like" : "", script->at);
    return found;
}

bool accept_text(struct script *script, const char *text)
{
    return !accept_choice(script, &text, 1);
}

void expect_text(struct script *script, const char *text)
{
    expect_choice(script, &text, 1);
}

void read_word(struct script *script, char *word, size_t size)
{
    size_t length = strcspn(skip_spaces(script), " \t&|)");

    if (!length || length >= size)
        fatal(script, "expected a word, but found '%s'", script->at);
    memcpy(word, script->at, length);
    word[length] = 0;
    script->at += length;
}

bool at_number(struct script *script)
{
    return *skip_spaces(script) && strchr("+-.0123456789", *script->at);
}

static void end_number(struct script *script, const char *end)
{
    if (end == script->at)
        fatal(script, "expected a number, but found '%s'", script->at);
    script->at = end;
    accept_text(script, ",");
}

uint64_t read_integer(struct script *script)
{
    char *end;
    uint64_t value = strtoull(script->at, &end, 0);

    end_number(script, end);
    return value;
}

uint32_t read_below(struct script *script, uint32_t limit)
{
    uint64_t value = read_integer(script);

    if (value >= limit)
        fatal(script, "expected a number below %u", limit);
    return (uint32_t)value;
}

double read_double(struct script *script)
{
    char *end;
    double value = strtod(script->at, &end);

    end_number(script, end);
    return value;
}

float read_float(struct script *script)
{
    char *end;
    float value = strtof(script->at, &end);

    end_number(script, end);
    return value;
}

int read_model(struct script *script)
{
    float version = read_float(script);
    int model = 0;

    while (model < MODEL_COUNT && strtof(model_names[model], NULL) < version)
        ++model;
    return model;
}

static uint32_t read_term(struct script *script)
{
    bool negated = accept_text(script, "!");
    char tag[32];

    if (accept_text(script, "sm>="))
        return UINT32_MAX << read_model(script);
    if (accept_text(script, "sm<"))
        return ~(UINT32_MAX << read_model(script));
    /* Tags name other devices and compilers. */
    read_word(script, tag, sizeof(tag));
    return negated ? UINT32_MAX : 0;
}

uint32_t read_condition(struct script *script)
{
    uint32_t any = 0;

    if (*script->at != '(')
        return UINT32_MAX;
    ++script->at;
    do
    {
        uint32_t all = read_term(script);

        while (accept_text(script, "&"))
            all &= read_term(script);
        any |= all;
    } while (accept_text(script, "|"));
    expect_text(script, ")");
    return any;
}
