/* The functions of the API that run no job. */

#include <stdlib.h>

#include "base/arena.h"
#include "decant.h"

void decant_result_release(struct decant_result *result)
{
    decant_free(result->data);
    decant_free(result->messages);
    *result = (struct decant_result){0};
}

void decant_free(void *member)
{
    free(member);
}

void decant_trim_memory(void)
{
    arena_drain_pool();
}

const char *decant_status_text(enum decant_status status)
{
    switch (status)
    {
        case DECANT_OK: return "success";
        case DECANT_FAILED: return "the input has an error";
        case DECANT_INVALID_DATA: return "invalid data";
        case DECANT_INVALID_CALL: return "invalid call";
        case DECANT_INVALID_ARGUMENT: return "invalid argument";
        case DECANT_NOT_IMPLEMENTED: return "not implemented";
        case DECANT_OUT_OF_MEMORY: return "out of memory";
    }
    return "unknown status";
}

const char *decant_version(void)
{
    return DECANT_VERSION;
}
