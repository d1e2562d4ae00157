/* The arguments that every function on source text shares: its name, its macros and its includes. */

#include <stdio.h>
#include <wchar.h>

#include "d3dcompiler_private.h"

_Static_assert(sizeof(struct decant_define) == sizeof(D3D_SHADER_MACRO), "macros are passed on as they are");

/* For free(). A source without a name is given one, and so lies in the current folder. */
static WCHAR *source_path(const struct source *source)
{
    char unnamed[32];

    if (source->path)
        return _wcsdup(source->path);
    if (source->description.name)
        return wide_from_narrow(source->description.name);
    snprintf(unnamed, sizeof(unnamed), "Shader@0x%0*llX", (int)sizeof(void *) * 2,
            (unsigned long long)(UINT_PTR)source->description.code.data);
    return wide_from_narrow(unnamed);
}

static const char *display_name(void *context)
{
    struct source *source = context;
    WCHAR *path = source_path(source), *absolute = path ? _wfullpath(NULL, path, 0) : NULL;

    if (absolute)
        source->display_name = narrow_from_wide(absolute);
    free(absolute);
    free(path);
    return source->display_name;
}

static bool open_application_include(
        void *context, const char *name, bool system, const void *parent, struct decant_bytes *file)
{
    ID3DInclude *include = ((struct source *)context)->include;
    D3D_INCLUDE_TYPE type = system ? D3D_INCLUDE_SYSTEM : D3D_INCLUDE_LOCAL;
    UINT size = 0;
    HRESULT hr = include->lpVtbl->Open(include, type, name, parent, &file->data, &size);

    file->size = size;
    return SUCCEEDED(hr);
}

static void close_application_include(void *context, const void *data)
{
    ID3DInclude *include = ((struct source *)context)->include;

    include->lpVtbl->Close(include, data);
}

static bool is_separator(WCHAR c)
{
    return c == '\\' || c == '/' || c == ':';
}

static bool read_beside_source(const struct source *source, const WCHAR *name, struct decant_bytes *file)
{
    WCHAR *sibling = source_path(source), *path = NULL;
    size_t folder_length = sibling ? wcslen(sibling) : 0, name_size = (wcslen(name) + 1) * sizeof(*name);
    bool done = false;

    while (folder_length && !is_separator(sibling[folder_length - 1]))
        --folder_length;
    if (folder_length && (path = malloc(folder_length * sizeof(*path) + name_size)))
    {
        memcpy(path, sibling, folder_length * sizeof(*path));
        memcpy(path + folder_length, name, name_size);
        done = SUCCEEDED(read_file(path, file));
    }
    free(path);
    free(sibling);
    return done;
}

/* Like FXC, this does not look beside an including file other than the source. */
static bool open_standard_include(
        void *context, const char *name, bool system, const void *parent, struct decant_bytes *file)
{
    WCHAR *wide = wide_from_narrow(name);
    bool is_absolute = is_separator(name[0]) || (name[0] && name[1] == ':');
    bool done = wide && ((!is_absolute && read_beside_source(context, wide, file)) || SUCCEEDED(read_file(wide, file)));

    (void)system, (void)parent;
    free(wide);
    return done;
}

static void close_standard_include(void *context, const void *data)
{
    (void)context;
    free((void *)data);
}

void source_init(struct source *source, const void *data, SIZE_T size, const char *name,
        const D3D_SHADER_MACRO *defines, ID3DInclude *include)
{
    struct decant_source *description = &source->description;

    *source = (struct source){.include = include};
    description->struct_size = sizeof(*description);
    description->name = name;
    description->code = (struct decant_bytes){data, size};
    description->context = source;
    description->display_name = display_name;

    description->defines = (const struct decant_define *)defines;
    while (defines && defines[description->define_count].Name)
        ++description->define_count;

    if (include == D3D_COMPILE_STANDARD_FILE_INCLUDE)
    {
        description->open_include = open_standard_include;
        description->close_include = close_standard_include;
    }
    else if (include)
    {
        description->open_include = open_application_include;
        description->close_include = close_application_include;
    }
}

void source_release(struct source *source)
{
    free(source->display_name);
}
