#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"

/* Above what the compiler takes, so that only an endless stream meets it. */
#define FILE_LIMIT ((size_t)256 << 20)
#define FIRST_READ_SIZE ((size_t)64 << 10)

void *require_memory(void *memory)
{
    if (!memory)
    {
        fputs("decant: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static bool read_all(int descriptor, struct decant_bytes *contents)
{
    size_t size = 0, capacity = 0;
    char *data = NULL;
    ssize_t got = 0;

    do
    {
        size += (size_t)got;
        if (size == FILE_LIMIT)
        {
            errno = EFBIG;
            break;
        }
        if (size == capacity)
            data = require_memory(realloc(data, capacity = capacity ? capacity * 2 : FIRST_READ_SIZE));
    } while ((got = read(descriptor, data + size, capacity - size)) > 0);

    if (got)
    {
        free(data);
        return false;
    }
    *contents = (struct decant_bytes){require_memory(realloc(data, size + 1)), size};
    return true;
}

bool read_file(const char *path, struct decant_bytes *contents)
{
    int descriptor = path ? open(path, O_RDONLY) : STDIN_FILENO;
    bool done = descriptor >= 0 && read_all(descriptor, contents);

    if (path && descriptor >= 0)
        close(descriptor);
    return done;
}

void release_file(struct decant_bytes *contents)
{
    free((void *)contents->data);
    *contents = (struct decant_bytes){0};
}

static bool write_all(int descriptor, const char *data, size_t size)
{
    for (ssize_t written; size; data += written, size -= (size_t)written)
    {
        if ((written = write(descriptor, data, size)) < 0)
            return false;
    }
    return true;
}

static bool write_and_close(int descriptor, const void *data, size_t size)
{
    bool done = descriptor >= 0 && write_all(descriptor, data, size);

    return descriptor >= 0 && !close(descriptor) && done;
}

static bool replace_file(const char *path, mode_t mode, const void *data, size_t size)
{
    size_t length = strlen(path) + sizeof(".XXXXXX");
    char *temporary = require_memory(malloc(length));
    int descriptor, error;
    bool done;

    snprintf(temporary, length, "%s.XXXXXX", path);
    if ((descriptor = mkstemp(temporary)) >= 0)
        fchmod(descriptor, mode);
    done = write_and_close(descriptor, data, size) && !rename(temporary, path);
    error = errno;
    if (!done && descriptor >= 0)
        unlink(temporary);
    free(temporary);
    errno = error;
    return done;
}

bool write_file(const char *path, const void *data, size_t size)
{
    struct stat status;
    char *resolved;
    bool done;

    if (!path)
        return write_all(STDOUT_FILENO, data, size);
    if (stat(path, &status))
    {
        mode_t mask = umask(0);

        umask(mask);
        return replace_file(path, 0666 & ~mask, data, size);
    }
    if (!S_ISREG(status.st_mode))
        return write_and_close(open(path, O_WRONLY), data, size);

    /* A symbolic link stays, and the file that it names is replaced. */
    if (access(path, W_OK) || !(resolved = realpath(path, NULL)))
        return false;
    done = replace_file(resolved, status.st_mode & 0777, data, size);
    free(resolved);
    return done;
}

bool is_same_regular_file(const char *first, const char *second)
{
    struct stat a, b;

    return !stat(first, &a) && !stat(second, &b) && S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
