#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#include "formats.h"

static bool starts_with(const char *text, const char *end, const char *prefix)
{
    return (size_t)(end - text) >= strlen(prefix) && !memcmp(text, prefix, strlen(prefix));
}

/* Skips a byte order mark, comment lines, spaces, and the offset that may stand before a profile. */
static const char *first_statement(const char *text, const char *end)
{
    if (starts_with(text, end, "\xef\xbb\xbf"))
        text += 3;
    while (text < end)
    {
        const char *line_end;

        if (starts_with(text, end, "//"))
            text = (line_end = memchr(text, '\n', (size_t)(end - text))) ? line_end : end;
        else if (starts_with(text, end, "0x00000000:"))
            text += strlen("0x00000000:");
        else if (isspace((unsigned char)*text))
            ++text;
        else
            break;
    }
    return text;
}

enum decant_format recognise_format(struct decant_bytes contents)
{
    const char *text = contents.data, *end = text + contents.size;
    char profile[sizeof("ps_5_0\n")] = "";

    /* The size field of a container has a zero byte, which HLSL that starts with these letters does not. */
    if (starts_with(text, end, "DXBC") && memchr(text, 0, contents.size))
        return DECANT_FORMAT_DXBC;
    if (starts_with(text, end, "\x03\x02\x23\x07"))
        return DECANT_FORMAT_SPIRV;
    text = first_statement(text, end);
    if ((size_t)(end - text) >= sizeof(profile) - 1)
        memcpy(profile, text, sizeof(profile) - 1);
    return fnmatch("[vpghdc]s_[45]_[01][\r\n]", profile, 0) ? DECANT_FORMAT_HLSL : DECANT_FORMAT_D3D_ASM;
}
