#include "../unit.h"
#include "base/diagnostics.h"

static struct arena arena;
static struct diagnostics diagnostics;

int main(void)
{
    static const char text[] = "one\r\ntwo words\n#line\nrenamed";
    uint32_t start;

    diag_init(&diagnostics, &arena);
    source_map_add(&diagnostics.sources, "other", "\n\n", 2);
    start = source_map_add(&diagnostics.sources, "a.hlsl", text, strlen(text));
    source_map_renumber(&diagnostics.sources, start + 21, 100, "b.hlsl");
    diag_treat(&diagnostics, 2, DIAG_DISABLED);
    diag_treat(&diagnostics, 4, DIAG_PROMOTED);

    if (!setjmp(arena.abandon))
    {
        diag_warning(&diagnostics, span_make(start + 22, 1), 1, "after #line");
        diag_warning(&diagnostics, span_make(start + 9, 40), 1, "to the line's %s", "end");
        diag_warning(&diagnostics, span_make(start + 9, 40), 1, "repeated");
        diag_warning(&diagnostics, span_make(start, 3), 2, "disabled");
        diag_warning(&diagnostics, 0, 0, "bare");
        diag_warning(&diagnostics, span_make(start, 3), 4, "promoted");
        diag_error(&diagnostics, 0, 5, "not reached");
    }
    CHECK_TEXT(buffer_string(&diagnostics.text),
            "b.hlsl(100,2): warning X1: after #line\n"
            "a.hlsl(2,5-9): warning X1: to the line's end\n"
            "warning: bare\n"
            "a.hlsl(1,1-3): error X4: promoted\n");
    CHECK(diagnostics.error_code == 4 && diagnostics.promoted);
    arena_release(&arena);
    return unit_report();
}
