/* The checks of a unit test program, which ends with "return unit_report();". */

#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static unsigned int unit_passed, unit_failed;

static inline bool unit_check(bool holds, const char *file, int line, const char *what)
{
    if (!holds)
        printf("%s:%d: failed: %s\n", file, line, what);
    ++*(holds ? &unit_passed : &unit_failed);
    return holds;
}

static inline void unit_check_text(const char *found, const char *expected, const char *file, int line)
{
    if (!unit_check(found && !strcmp(found, expected), file, line, "the texts differ"))
        printf("--- expected\n%s\n--- found\n%s\n", expected, found ? found : "(null)");
}

static inline int unit_report(void)
{
    printf("%u passed, %u failed\n", unit_passed, unit_failed);
    return unit_failed != 0;
}

#define CHECK(condition) unit_check(condition, __FILE__, __LINE__, #condition)
#define CHECK_TEXT(found, expected) unit_check_text(found, expected, __FILE__, __LINE__)

#endif /* TESTS_UNIT_H */
