/* What the DLL's tests share. Microsoft's DLL passes them too, with broken() where Decant differs on purpose. */

#ifndef D3DCOMPILER_TESTS_UTILS_H
#define D3DCOMPILER_TESTS_UTILS_H

#include <stdio.h>
#include <string.h>

#define COBJMACROS
#define CONST_VTABLE
#include <windows.h>
#include <d3dcompiler.h>

#include "wine/test.h"

#define HRESULT_INVALID_CALL ((HRESULT)0x8876086c)
#define HRESULT_INVALID_DATA ((HRESULT)0x88760b59)

#define UNWRITTEN ((ID3DBlob *)(UINT_PTR)0xdeadbeef)
#define VALID_SHADER "float4 main() : SV_Target { return 1; }\n"

struct outcome
{
    HRESULT hr;
    ID3DBlob *output, *messages;
};

static inline const char *blob_text(ID3DBlob *blob)
{
    return blob && blob != UNWRITTEN ? ID3D10Blob_GetBufferPointer(blob) : "";
}

static inline void release_blob(ID3DBlob *blob)
{
    if (blob && blob != UNWRITTEN)
        ID3D10Blob_Release(blob);
}

static inline BOOL same_bytes(ID3DBlob *a, ID3DBlob *b)
{
    return a && b && ID3D10Blob_GetBufferSize(a) == ID3D10Blob_GetBufferSize(b)
            && !memcmp(blob_text(a), blob_text(b), ID3D10Blob_GetBufferSize(a));
}

static inline struct outcome compile(const char *source, const char *name, const char *profile, UINT flags)
{
    struct outcome o = {0, UNWRITTEN, UNWRITTEN};

    o.hr = D3DCompile(source, strlen(source), name, NULL, NULL, "main", profile, flags, 0, &o.output, &o.messages);
    return o;
}

static inline struct outcome preprocess(
        const char *source, const char *name, const D3D_SHADER_MACRO *defines, ID3DInclude *include)
{
    struct outcome o = {0, NULL, UNWRITTEN};

    o.hr = D3DPreprocess(source, strlen(source), name, defines, include, &o.output, &o.messages);
    return o;
}

/* Checks and releases an outcome. "message" is a part of the messages, or NULL if there must be none. */
#define check_outcome(outcome, hr, message) check_outcome_(__FILE__, __LINE__, outcome, hr, message)
static inline void check_outcome_(const char *file, int line, struct outcome o, HRESULT hr, const char *message)
{
    const char *text = blob_text(o.messages);

    ok_(file, line)(o.hr == hr, "Got hr %#lx, expected %#lx. %s\n", o.hr, hr, text);
    ok_(file, line)(o.output != UNWRITTEN && !o.output == FAILED(hr), "Got output %p.\n", (void *)o.output);
    if (message)
    {
        ok_(file, line)(*text && strstr(text, message), "Expected \"%s\" in \"%s\".\n", message, text);
        ok_(file, line)(
                *text && ID3D10Blob_GetBufferSize(o.messages) == strlen(text) + 1 && text[strlen(text) - 1] == '\n',
                "The messages do not end in a line feed and a counted NUL.\n");
    }
    else
    {
        ok_(file, line)(!o.messages, "Got messages %p \"%s\".\n", (void *)o.messages, text);
    }
    release_blob(o.output);
    release_blob(o.messages);
}

/* The same for a clean success of D3DPreprocess, whose text without blanks and #line directives is "expected". */
#define check_tokens(outcome, expected) check_tokens_(__FILE__, __LINE__, outcome, expected)
static inline void check_tokens_(const char *file, int line, struct outcome o, const char *expected)
{
    char tokens[1024];
    size_t length = 0;

    for (const char *c = blob_text(o.output); *c && length < sizeof(tokens) - 1; ++c)
    {
        if (!strncmp(c, "#line", 5))
            c += strcspn(c, "\n") - 1;
        else if (*c != ' ' && *c != '\n')
            tokens[length++] = *c;
    }
    tokens[length] = 0;
    ok_(file, line)(!strcmp(tokens, expected), "Got \"%s\", expected \"%s\".\n", tokens, expected);
    check_outcome_(file, line, o, S_OK, NULL);
}

/* "name" in the current folder. The result lasts until the next call. */
static inline const char *absolute(const char *name)
{
    static char path[2 * MAX_PATH];
    DWORD length = GetCurrentDirectoryA(MAX_PATH, path);

    sprintf(path + length, "%s%s", path[length - 1] == '\\' ? "" : "\\", name);
    return path;
}

#endif /* D3DCOMPILER_TESTS_UTILS_H */
