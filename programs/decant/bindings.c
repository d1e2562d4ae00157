/* The arguments of the options that place SPIR-V's descriptors. */

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "bindings.h"
#include "options.h"

static bool take(const char **text, char expected)
{
    return **text == expected && ++*text;
}

static bool take_class(const char **text, enum decant_register_class *class)
{
    static const char letters[] = "btusc";
    const char *found = **text ? strchr(letters, **text) : NULL;

    if (found)
        *class = (enum decant_register_class)(found - letters);
    return found && ++*text;
}

static bool take_number(const char **text, uint32_t *number)
{
    unsigned long long value;
    char *end;

    if (!isdigit((unsigned char)**text) || (value = strtoull(*text, &end, 10)) > UINT32_MAX)
        return false;
    *number = (uint32_t)value;
    *text = end;
    return true;
}

void parse_shifts(const char *text, uint32_t shifts[DECANT_REGISTER_CLASS_COUNT])
{
    enum decant_register_class class;

    for (const char *at = text; take_class(&at, &class) && take(&at, '=') && take_number(&at, &shifts[class]);)
    {
        if (!*at)
            return;
        if (!take(&at, ','))
            break;
    }
    usage_error("'%s' is not a list of shifts such as b=0,s=16,t=32,u=160,c=224", text);
}

struct decant_placement parse_binding(const char *text)
{
    struct decant_placement binding = {0};
    const char *at = text;

    if (!take_class(&at, &binding.register_class) || !take_number(&at, &binding.slot)
            || (take(&at, ':') && !take_number(&at, &binding.space)) || !take(&at, '=')
            || !take_number(&at, &binding.set) || !take(&at, ':') || !take_number(&at, &binding.binding) || *at)
        usage_error("'%s' is not REGISTER[:SPACE]=SET:BINDING, such as t3=0:7", text);
    return binding;
}
