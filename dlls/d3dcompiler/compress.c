/* D3DCompressShaders and D3DDecompressShaders, in Microsoft's format: a header, then a cabinet with a file for each
 * chunk. A file's name is "S", the chunk's tag, and the shader's number in base 64 from '!', lowest digit first. A
 * shader that is no container is one file with the tag "0000". */

#include "cabinet.h"

#define KEEP_ALL_PARTS 0x1 /* D3D_COMPRESS_SHADER_KEEP_ALL_PARTS */

#define ARCHIVE_VERSION 0x10001
#define WHOLE_SHADER_TAG "0000"
#define TAG_SIZE 4
#define NUMBER_START (1 + TAG_SIZE)
#define DIGIT_ZERO '!'
#define DIGIT_BITS 6

struct header
{
    char magic[4];
    UINT32 version, flags, shader_count, reserved[4];
};

struct file_list
{
    struct cabinet_file *files;
    UINT count;
};

static BOOL add_file(struct file_list *list, const char *tag, UINT shader, struct decant_bytes contents)
{
    struct cabinet_file *file = &list->files[list->count];
    char *digit;

    if (list->count == CABINET_MAX_FILES || memchr(tag, 0, TAG_SIZE))
        return FALSE;
    ++list->count;
    *file = (struct cabinet_file){"S", contents};
    memcpy(file->name + 1, tag, TAG_SIZE);
    digit = file->name + NUMBER_START;
    do
        *digit++ = (char)(DIGIT_ZERO + shader % (1 << DIGIT_BITS));
    while (shader >>= DIGIT_BITS);
    return TRUE;
}

static BOOL is_reflection(const char *tag)
{
    return !memcmp(tag, "RDEF", TAG_SIZE) || !memcmp(tag, "STAT", TAG_SIZE);
}

static HRESULT add_shader(struct file_list *list, UINT number, struct decant_bytes code, UINT flags)
{
    struct decant_result result;
    enum decant_status status = decant_list_chunks(code, &result);
    const struct decant_chunk *chunks = result.data;
    BOOL done = status == DECANT_OK;

    if (status == DECANT_INVALID_CALL && code.data)
        done = add_file(list, WHOLE_SHADER_TAG, number, code);
    for (SIZE_T i = 0; done && i < result.size / sizeof(*chunks); ++i)
    {
        if (flags & KEEP_ALL_PARTS || !is_reflection(chunks[i].tag))
            done = add_file(list, chunks[i].tag, number, chunks[i].contents);
    }
    decant_result_release(&result);
    return done ? S_OK : E_FAIL;
}

/* D3D_SHADER_DATA is the same pair as struct decant_bytes. */
HRESULT WINAPI D3DCompressShaders(UINT count, const struct decant_bytes *shaders, UINT flags, ID3DBlob **blob)
{
    struct header header = {"BSCD", ARCHIVE_VERSION, 0, count, {0}};
    struct file_list list = {0};
    struct decant_bytes archive;
    HRESULT hr = S_OK;

    if (!blob || (count && !shaders) || flags & ~KEEP_ALL_PARTS)
        return E_FAIL;
    *blob = NULL;
    if (!(list.files = malloc(CABINET_MAX_FILES * sizeof(*list.files))))
        return E_OUTOFMEMORY;
    for (UINT i = 0; i < count && SUCCEEDED(hr); ++i)
        hr = add_shader(&list, i, shaders[i], flags);
    if (SUCCEEDED(hr) && SUCCEEDED(hr = cabinet_create(list.files, list.count, sizeof(header), &archive)))
        hr = blob_adopt(memcpy((void *)archive.data, &header, sizeof(header)), archive.size, free, blob);
    free(list.files);
    return hr;
}

struct extracted_shader
{
    BOOL is_wanted;
    UINT chunk_count;
    struct decant_chunk *chunks;
};

struct extraction
{
    struct extracted_shader *shaders;
    UINT shader_count;
    HRESULT hr;
};

static struct decant_chunk *add_chunk(struct extracted_shader *shader, const char *tag, SIZE_T size)
{
    struct decant_chunk *chunks = realloc(shader->chunks, (shader->chunk_count + 1) * sizeof(*chunks)), *chunk;

    if (!chunks)
        return NULL;
    shader->chunks = chunks;
    chunk = &chunks[shader->chunk_count];
    memcpy(chunk->tag, tag, TAG_SIZE);
    chunk->contents = (struct decant_bytes){calloc(size + 1, 1), size};
    shader->chunk_count += chunk->contents.data != NULL;
    return chunk->contents.data ? chunk : NULL;
}

static void *receive_chunk(void *context, const char *name, SIZE_T size)
{
    struct extraction *extraction = context;
    struct decant_chunk *chunk;
    UINT64 number = 0;

    for (SIZE_T i = strlen(name); i > NUMBER_START && number < extraction->shader_count; --i)
        number = number << DIGIT_BITS | (BYTE)(name[i - 1] - DIGIT_ZERO);
    if (strlen(name) <= NUMBER_START || number >= extraction->shader_count)
        extraction->hr = E_FAIL;
    if (FAILED(extraction->hr) || !extraction->shaders[number].is_wanted)
        return NULL;
    if ((chunk = add_chunk(&extraction->shaders[number], name + 1, size)))
        return (void *)chunk->contents.data;
    extraction->hr = E_OUTOFMEMORY;
    return NULL;
}

static BOOL has_chunk(const struct extracted_shader *shader, const char *start_of_tag)
{
    for (UINT i = 0; i < shader->chunk_count; ++i)
    {
        if (!memcmp(shader->chunks[i].tag, start_of_tag, strlen(start_of_tag)))
            return TRUE;
    }
    return FALSE;
}

/* Microsoft's DLL leaves a shader's empty signatures out of the archive. */
static BOOL restore_signature(struct extracted_shader *shader, const char *start_of_tag, const char *tag)
{
    static const UINT32 empty[] = {0, 2 * sizeof(UINT32)};
    struct decant_chunk *chunk;

    if (!has_chunk(shader, "SH") || has_chunk(shader, start_of_tag))
        return TRUE;
    if ((chunk = add_chunk(shader, tag, sizeof(empty))))
        memcpy((void *)chunk->contents.data, empty, sizeof(empty));
    return chunk != NULL;
}

static HRESULT rebuild_shader(struct extracted_shader *shader, ID3DBlob **blob)
{
    struct decant_result result;
    HRESULT hr;

    if (shader->chunk_count == 1 && has_chunk(shader, WHOLE_SHADER_TAG))
    {
        if (SUCCEEDED(hr = D3DCreateBlob(shader->chunks->contents.size, blob)))
            memcpy(ID3D10Blob_GetBufferPointer(*blob), shader->chunks->contents.data, shader->chunks->contents.size);
        return hr;
    }
    if (!restore_signature(shader, "ISG", "ISGN") || !restore_signature(shader, "OSG", "OSGN"))
        return E_OUTOFMEMORY;
    return return_on_success(decant_join_chunks(shader->chunks, shader->chunk_count, &result), &result, blob);
}

static void release_extraction(struct extraction *extraction)
{
    for (UINT i = 0; i < extraction->shader_count; ++i)
    {
        for (UINT j = 0; j < extraction->shaders[i].chunk_count; ++j)
            free((void *)extraction->shaders[i].chunks[j].contents.data);
        free(extraction->shaders[i].chunks);
    }
    free(extraction->shaders);
}

/* NULL for a number beyond the archive's. */
static struct extracted_shader *requested_shader(
        const struct extraction *extraction, UINT first, const UINT *numbers, UINT i)
{
    UINT64 number = numbers ? numbers[i] : (UINT64)first + i;

    return number < extraction->shader_count ? &extraction->shaders[number] : NULL;
}

HRESULT WINAPI D3DDecompressShaders(const void *data, SIZE_T size, UINT count, UINT first, const UINT *numbers,
        UINT flags, ID3DBlob **blobs, UINT *total)
{
    struct extracted_shader *shader;
    struct extraction extraction;
    struct header header;
    HRESULT hr = S_OK;

    if (!data || size < sizeof(header) || flags || (count && !blobs))
        return E_FAIL;
    memcpy(&header, data, sizeof(header));
    if (memcmp(header.magic, "BSCD", sizeof(header.magic)) != 0 || header.version != ARCHIVE_VERSION
            || header.shader_count > size)
        return E_FAIL;
    extraction =
            (struct extraction){calloc((SIZE_T)header.shader_count + 1, sizeof(*shader)), header.shader_count, S_OK};
    if (!extraction.shaders)
        return E_OUTOFMEMORY;

    for (UINT i = 0; i < count; ++i)
    {
        blobs[i] = NULL;
        if ((shader = requested_shader(&extraction, first, numbers, i)))
            shader->is_wanted = TRUE;
    }
    if (count && header.shader_count)
        hr = cabinet_extract((struct decant_bytes){(const char *)data + sizeof(header), size - sizeof(header)},
                receive_chunk, &extraction);
    if (FAILED(extraction.hr))
        hr = extraction.hr;
    for (UINT i = 0; i < count && SUCCEEDED(hr); ++i)
    {
        if ((shader = requested_shader(&extraction, first, numbers, i)))
            hr = rebuild_shader(shader, &blobs[i]);
    }
    release_extraction(&extraction);

    for (UINT i = 0; i < count && FAILED(hr); ++i)
    {
        if (blobs[i])
            ID3D10Blob_Release(blobs[i]);
        blobs[i] = NULL;
    }
    if (total && SUCCEEDED(hr))
        *total = header.shader_count;
    return hr;
}
