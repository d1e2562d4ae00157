/* The DLL only converts between Windows' conventions and the C API. As in all of Wine, declarations come before
 * statements. */

#ifndef D3DCOMPILER_PRIVATE_H
#define D3DCOMPILER_PRIVATE_H

#include <stdlib.h>
#include <string.h>

#define COBJMACROS
#define CONST_VTABLE
#include <windows.h>
#include <d3dcompiler.h>

#include "decant_bytecode.h"

#define HRESULT_INVALID_CALL ((HRESULT)0x8876086c) /* D3DERR_INVALIDCALL */
#define HRESULT_INVALID_DATA ((HRESULT)0x88760b59) /* D3DXERR_INVALIDDATA */

/* blob.c */

/* Takes over "data", even if it fails. */
HRESULT blob_adopt(void *data, SIZE_T size, void (*free_data)(void *data), ID3DBlob **blob);

HRESULT hresult_from_status(enum decant_status status);

/* Clears the outputs that are not NULL, and returns "hr". */
HRESULT return_nothing(HRESULT hr, ID3DBlob **data, ID3DBlob **messages);

/* Moves a result into blobs and releases it. Either pointer may be NULL, and one that is not is always written. The
 * blob of text counts its terminator. */
HRESULT return_binary(enum decant_status status, struct decant_result *result, ID3DBlob **data, ID3DBlob **messages);
HRESULT return_text(enum decant_status status, struct decant_result *result, ID3DBlob **text, ID3DBlob **messages);

/* The same for an export that has no messages, and leaves its output alone when it fails. */
HRESULT return_on_success(enum decant_status status, struct decant_result *result, ID3DBlob **data);

/* file.c */

/* Each returns memory for free(), or NULL. Narrow strings are in the ANSI code page. */
WCHAR *wide_from_narrow(const char *text);
char *narrow_from_wide(const WCHAR *text);

/* The data is never NULL, and is for free(). */
HRESULT read_file(const WCHAR *path, struct decant_bytes *contents);

/* source.c */

/* A source description whose callbacks reach an ID3DInclude and Windows' files. It must not move. */
struct source
{
    struct decant_source description;
    ID3DInclude *include;
    const WCHAR *path; /* Instead of the name, where the application gave a wide one. */
    char *display_name;
};

void source_init(struct source *source, const void *data, SIZE_T size, const char *name,
        const D3D_SHADER_MACRO *defines, ID3DInclude *include);
void source_release(struct source *source);

#endif /* D3DCOMPILER_PRIVATE_H */
