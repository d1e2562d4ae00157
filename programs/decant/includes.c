#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "includes.h"

struct included_file
{
    struct included_file *next;
    const void *parent;
    struct decant_bytes contents;
    char *name, *path;
};

/* Looks in the folder that the first "length" characters of "folder" name. */
static bool read_in(const char *folder, size_t length, struct included_file *file)
{
    size_t size = length + strlen(file->name) + 2;

    if (file->name[0] == '/')
        length = 0;
    file->path = require_memory(realloc(file->path, size));
    snprintf(file->path, size, "%.*s%s%s", (int)length, folder, length ? "/" : "", file->name);
    /* Shaders are mostly written on Windows. */
    for (char *c = file->path + length; (c = strchr(c, '\\'));)
        *c = '/';
    return read_file(file->path, &file->contents);
}

static bool read_beside(const char *sibling, struct included_file *file)
{
    const char *slash = strrchr(sibling, '/');

    if (slash == sibling)
        return read_in("/", 1, file);
    return read_in(sibling, slash ? (size_t)(slash - sibling) : 0, file);
}

static bool search(const struct includes *includes, struct included_file *file)
{
    const struct included_file *parent = includes->files;

    while (parent && parent->contents.data != file->parent)
        parent = parent->next;
    if ((parent && read_beside(parent->path, file)) || read_beside(includes->source_path, file))
        return true;
    for (size_t i = 0; i < includes->folder_count; ++i)
    {
        if (read_in(includes->folders[i], strlen(includes->folders[i]), file))
            return true;
    }
    return read_in("", 0, file);
}

static void release(struct included_file *file)
{
    release_file(&file->contents);
    free(file->name);
    free(file->path);
    free(file);
}

bool includes_open(void *context, const char *name, bool system, const void *parent, struct decant_bytes *contents)
{
    struct includes *includes = context;
    struct included_file *file = includes->files;

    (void)system;
    while (file && (file->parent != parent || strcmp(file->name, name) != 0))
        file = file->next;
    if (!file)
    {
        file = require_memory(malloc(sizeof(*file)));
        *file = (struct included_file){includes->files, parent, .name = require_memory(strdup(name))};
        if (!search(includes, file))
        {
            release(file);
            return false;
        }
        includes->files = file;
    }
    *contents = file->contents;
    return true;
}

void includes_release(struct includes *includes)
{
    for (struct included_file *file; (file = includes->files); release(file))
        includes->files = file->next;
}
