#include "../unit.h"
#include "listing/listing.h"
#include "samples.h"

static struct arena arena;
static struct diagnostics diagnostics;
static struct dxbc_container container;

/* Gives the listing of what the text assembles to, or the error. */
static const char *relist(const char *text, uint32_t flags, const char *comment)
{
    struct buffer code = {.arena = &arena}, out = {.arena = &arena};

    if (setjmp(arena.abandon))
        return buffer_string(&diagnostics.text);
    diag_init(&diagnostics, &arena);
    listing_assemble(&diagnostics, "a", text, strlen(text), &code);
    if (dxbc_read(&container, code.items, code.count) != DXBC_VALID
            || !listing_print(&container, &(struct listing_options){flags, comment, NULL}, &out))
        return "unreadable";
    return buffer_string(&out);
}

static const char *chunk_tags(void)
{
    struct buffer tags = {.arena = &arena};

    for (uint32_t i = 0; i < container.chunk_count; ++i)
        buffer_u32(&tags, dxbc_chunk_at(&container, i).tag);
    return buffer_string(&tags);
}

static void test_samples(void)
{
    CHECK_TEXT(relist(pixel_sample, 0, NULL), pixel_sample);
    CHECK_TEXT(chunk_tags(), "RDEFISGNOSGNIFCESHEXSFI0STAT");
    CHECK_TEXT(relist(hull_sample, 0, NULL), hull_sample);
    CHECK_TEXT(chunk_tags(), "RDEFISG1OSG1PSG1SHEXSFI0STAT");
    CHECK_TEXT(relist(geometry_sample, 0, NULL), geometry_sample);
    CHECK_TEXT(chunk_tags(), "RDEFISGNOSG5SHEXSTAT");
    CHECK_TEXT(relist("vs_4_1\nret", LISTING_CODE_ONLY, "left out"), "vs_4_1\nret \n");
    CHECK_TEXT(chunk_tags(), "RDEFISGNOSGNSHDRSTAT");
}

static void test_line_ends(void)
{
    struct buffer text = {.arena = &arena};

    for (const char *c = pixel_sample; *c; ++c)
        buffer_append(&text, *c == '\n' ? "\r\n" : c, *c == '\n' ? 2 : 1);
    CHECK_TEXT(relist(buffer_string(&text), 0, NULL), pixel_sample);
}

static void test_html(void)
{
    const char *html = relist(pixel_sample, SM4_TEXT_HTML, "<i>");

    CHECK(!strncmp(html, "<pre>", 5) && !strcmp(html + strlen(html) - 6, "</pre>"));
    CHECK(strstr(html, "struct &lt;unnamed&gt;\n") && strstr(html, "//\n&lt;i&gt;//\n"));
}

static void test_errors(void)
{
    CHECK(strstr(relist("ps_4_0\ndcl_output o1.x\nret", 0, NULL), "register 1, which no 'Output signature' table"));
    CHECK(strstr(relist("ps_5_0\ndcl_interface fp0[1][1] = {ft0}\nret", 0, NULL), "no interface slots"));
    CHECK(strstr(relist("// Input signature:\nps_4_0\n", 0, NULL), "a(1,20): error X2000: this heading has no table"));
    CHECK(strstr(
            relist(SIGNATURE_TABLE("Input") "// A 0 x 0 NONE real x\nps_4_0\n", 0, NULL), "a(6,17-20): error X2000"));
    CHECK(strstr(relist("// Buffer Definitions:\n//\n// cbuffer a\n// {\nps_4_0\n", 0, NULL), "not closed"));
}

/* Whatever an edit does to a listing, it gives an error or a container that can be listed. */
static void test_every_cut(const char *sample)
{
    unsigned int unreadable = 0;

    for (size_t i = 0, length = strlen(sample); i < length; i += 3)
    {
        char *text;

        arena_release(&arena);
        text = arena_string(&arena, sample, length);
        memmove(text + i, text + i + 1, length - i);
        unreadable += !strcmp(relist(text, 0, NULL), "unreadable");
        text[i] = 0;
        unreadable += !strcmp(relist(text, 0, NULL), "unreadable");
    }
    CHECK(!unreadable);
}

int main(void)
{
    test_samples();
    test_line_ends();
    test_html();
    test_errors();
    test_every_cut(pixel_sample);
    test_every_cut(hull_sample);
    arena_release(&arena);
    return unit_report();
}
