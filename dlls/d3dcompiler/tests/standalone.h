/* What Wine's build gives wine/test.h. The Makefile includes this first, and so makes each test a program. */

#ifndef D3DCOMPILER_TESTS_STANDALONE_H
#define D3DCOMPILER_TESTS_STANDALONE_H

#define STANDALONE
#define __USE_MINGW_ANSI_STDIO 0

#include <string.h>

#pragma GCC system_header

const char *__cdecl __wine_dbg_strdup(const char *text)
{
    return _strdup(text);
}

#endif /* D3DCOMPILER_TESTS_STANDALONE_H */
