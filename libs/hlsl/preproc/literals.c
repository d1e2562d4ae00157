/* The values of literal tokens, whose spellings the scanner has checked. */

#include "base/decimal.h"
#include "hlsl/preproc/preproc_private.h"

/* Above every base for a character that is no digit. */
static unsigned int digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return (unsigned int)(c - '0');
    c = ascii_lower(c);
    return c >= 'a' && c <= 'f' ? (unsigned int)(c - 'a' + 10) : UINT8_MAX;
}

/* Reads one character or escape sequence. The closing quote stops it. */
static uint32_t read_character(const char **text)
{
    static const char letters[] = "abfnrtv", controls[] = "\a\b\f\n\r\t\v";
    const char *at = *text, *letter;
    uint32_t value = 0;

    if (*at != '\\')
    {
        value = (uint8_t)*at++;
    }
    else if (digit_value(*++at) < 8)
    {
        for (unsigned int i = 0; i < 3 && digit_value(*at) < 8; ++i)
            value = value * 8 + digit_value(*at++);
    }
    else if (*at == 'x' && digit_value(at[1]) < 16)
    {
        while (digit_value(*++at) < 16)
            value = value * 16 + digit_value(*at);
    }
    else
    {
        letter = strchr(letters, *at);
        value = (uint8_t)(letter ? controls[letter - letters] : *at);
        ++at;
    }
    *text = at;
    return value;
}

static unsigned int suffix_of(char letter)
{
    switch (ascii_lower(letter))
    {
        case 'u': return SUFFIX_UNSIGNED;
        case 'l': return SUFFIX_LONG;
        case 'f': return SUFFIX_FLOAT;
        case 'h': return SUFFIX_HALF;
        default: return 0;
    }
}

diag_code integer_value(const struct token *token, uint32_t *value, unsigned int *suffix)
{
    const char *at = token->text, *end = at + token->length;
    unsigned int base = 10;
    bool overflow = false;
    uint64_t wide = 0;

    *suffix = 0;
    if (*at == '\'')
    {
        ++at;
        *value = read_character(&at);
        return 0;
    }

    if (*at == '0' && token->length > 1)
    {
        base = at[1] == 'x' ? 16 : 8;
        at += base == 16 ? 2 : 1;
    }
    for (; at < end && digit_value(*at) < base; ++at)
    {
        overflow |= wide >> 59 && wide > (UINT64_MAX - digit_value(*at)) / base;
        wide = wide * base + digit_value(*at);
    }
    for (; at < end && suffix_of(*at); ++at)
        *suffix |= suffix_of(*at);

    *value = (uint32_t)wide;
    if (overflow)
        return base == 16 ? X_HEX_TOO_LARGE : base == 8 ? X_OCTAL_TOO_LARGE : X_DECIMAL_TOO_LARGE;
    return at < end || (wide > UINT32_MAX && !*suffix) ? X_INTEGER_SYNTAX : 0;
}

uint64_t token_integer(struct diagnostics *diagnostics, const struct token *token, unsigned int *suffix)
{
    uint32_t value;
    diag_code error = integer_value(token, &value, suffix);

    if (error)
        diag_error(diagnostics, token->span, error, "expected an integer of 32 bits, but found '%.*s'",
                (int)token->length, token->text);
    return value;
}

double token_float(struct diagnostics *diagnostics, const struct token *token, unsigned int *suffix)
{
    const char *text = token->text;
    uint64_t bits;
    double value;

    (void)diagnostics;
    *suffix = suffix_of(text[token->length - 1]);
    if (token->length < strlen("1.#INF") || text[2] != '#')
        return decimal_to_double(text, token->length);

    /* 1.#QNAN and 1.#SNAN, 1.#IND, 1.#INF. */
    bits = text[3] != 'I' ? 0x7ffc000000000000 : text[5] == 'D' ? 0xfff8000000000000 : 0x7ff0000000000000;
    if (token->length == strlen("1.#INF"))
        *suffix = 0;
    memcpy(&value, &bits, sizeof(value));
    return value;
}

void token_string(const struct token *token, struct buffer *text)
{
    for (const char *at = token->text + 1, *end = token->text + token->length - 1; at < end;)
    {
        if (*at == '\\' && at[1 + (at[1] == '\r')] == '\n')
            at += 2 + (at[1] == '\r');
        else
            buffer_char(text, (char)read_character(&at));
    }
}

void append_escaped(struct buffer *text, const char *characters, size_t length)
{
    for (size_t i = 0; i < length; ++i)
    {
        if (characters[i] == '"' || characters[i] == '\\')
            buffer_char(text, '\\');
        buffer_char(text, characters[i]);
    }
}
