/* The calls that an application's ID3DInclude receives. */

#include "utils.h"

static const struct
{
    const char *name, *text;
} files[] = {
        {"outer.h", "before\n#include <inner.h>\nafter\n"},
        {"inner.h", "inside"},
        {"a\\b.h", "odd"},
        {"holds-error.h", "#include \"error.h\"\n"},
        {"error.h", "\n#error stop\n"},
        {"null.h", NULL},
};

static char calls[512];

static const char *name_of(const void *data)
{
    for (size_t i = 0; data && i < ARRAY_SIZE(files); ++i)
    {
        if (files[i].text == data)
            return files[i].name;
    }
    return data ? "unknown" : "NULL";
}

static HRESULT WINAPI include_Open(
        ID3DInclude *iface, D3D_INCLUDE_TYPE type, const char *name, const void *parent, const void **data, UINT *size)
{
    (void)iface;
    sprintf(calls + strlen(calls), type == D3D_INCLUDE_SYSTEM ? "<%s> in %s; " : "'%s' in %s; ", name, name_of(parent));
    for (size_t i = 0; i < ARRAY_SIZE(files); ++i)
    {
        if (!strcmp(files[i].name, name))
        {
            *data = files[i].text;
            *size = files[i].text ? (UINT)strlen(files[i].text) : 0;
            return S_OK;
        }
    }
    return E_ACCESSDENIED;
}

static HRESULT WINAPI include_Close(ID3DInclude *iface, const void *data)
{
    (void)iface;
    sprintf(calls + strlen(calls), "close %s; ", name_of(data));
    return S_OK;
}

static struct outcome preprocess_including(const char *source)
{
    static const ID3DIncludeVtbl vtbl = {include_Open, include_Close};
    ID3DInclude include = {&vtbl};

    calls[0] = 0;
    return preprocess(source, "main.hlsl", NULL, &include);
}

#define check_calls(expected) ok(!strcmp(calls, expected), "Got calls \"%s\".\n", calls)

START_TEST(includes)
{
    struct outcome o;

    check_tokens(preprocess_including("#include \"outer.h\"\nend"), "beforeinsideafterend");
    check_calls("'outer.h' in NULL; <inner.h> in outer.h; close inner.h; close outer.h; ");

    check_tokens(preprocess_including("#include <inner.h>\n#include \"inner.h\"\n"), "insideinside");
    check_calls("<inner.h> in NULL; close inner.h; 'inner.h' in NULL; close inner.h; ");

    check_tokens(preprocess_including("#include \"a\\b.h\"\n"), "odd");
    check_calls("'a\\b.h' in NULL; close a\\b.h; ");

    /* Microsoft's D3DPreprocess refuses an empty file, which its D3DCompile takes. */
    if (!broken(TRUE))
    {
        check_tokens(preprocess_including("#include \"null.h\"\nend"), "end");
        check_calls("'null.h' in NULL; ");
    }

    check_outcome(preprocess_including("#include \"absent.h\"\n"), E_FAIL, "error X1507: ");
    check_calls("'absent.h' in NULL; ");

    o = preprocess_including("#include \"holds-error.h\"\n");
    ok(!strncmp(blob_text(o.messages), "error.h(2,", 10), "Got \"%s\".\n", blob_text(o.messages));
    check_outcome(o, E_FAIL, "error: stop");
    ok(strstr(calls, "close error.h; close holds-error.h; ")
                    || broken(!!strstr(calls, "close holds-error.h; close error.h; ")),
            "Got calls \"%s\".\n", calls);

    check_outcome(preprocess("#include \"inner.h\"\n", NULL, NULL, NULL), E_FAIL, "error X1505: ");
}
