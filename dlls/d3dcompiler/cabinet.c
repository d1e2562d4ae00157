#include <fcntl.h>
#include <stdio.h>

#include "cabinet.h"

#include <fci.h>
#include <fdi.h>

/* A reader that wants one file decompresses its folder from the start. */
#define FOLDER_SIZE 0x10000
#define MAX_SIZE 0x40000000

/* cabinet.dll names its files, temporary ones too. Here a name is the address of one of these. */
struct memory_file
{
    char *data;
    SIZE_T size, capacity;
    BOOL is_fixed; /* The data is not ours to grow. */
};

struct stream
{
    struct memory_file *file;
    SIZE_T position;
};

/* Loaded only here, so that the other exports do not wait for it. */
static void *cabinet_function(const char *name)
{
    HMODULE module = GetModuleHandleW(L"cabinet.dll");

    return (void *)GetProcAddress(module ? module : LoadLibraryW(L"cabinet.dll"), name);
}

#define CABINET(function) ((__typeof__(function) *)cabinet_function(#function))

static void name_file(char *name, const struct memory_file *file)
{
    sprintf(name, "%08lx%08lx", (ULONG)((UINT64)(UINT_PTR)file >> 32), (ULONG)(UINT_PTR)file);
}

static struct memory_file *file_named(const char *name)
{
    return (struct memory_file *)(UINT_PTR)_strtoui64(name, NULL, 16);
}

static FNALLOC(allocate)
{
    return malloc(cb);
}

static FNFREE(release)
{
    free(pv);
}

static INT_PTR open_stream(struct memory_file *file)
{
    struct stream *stream = calloc(1, sizeof(*stream));

    if (!stream)
        return -1;
    stream->file = file;
    return (INT_PTR)stream;
}

static FNOPEN(stream_open)
{
    (void)oflag, (void)pmode;
    return open_stream(file_named(pszFile));
}

static FNREAD(stream_read)
{
    struct stream *stream = (struct stream *)hf;
    SIZE_T size = min(cb, stream->file->size - stream->position);

    if (size)
        memcpy(pv, stream->file->data + stream->position, size);
    stream->position += size;
    return (UINT)size;
}

static FNWRITE(stream_write)
{
    struct stream *stream = (struct stream *)hf;
    struct memory_file *file = stream->file;
    SIZE_T end = stream->position + cb;

    if (end > file->capacity)
    {
        char *data = file->is_fixed || end > MAX_SIZE ? NULL : realloc(file->data, end * 2);

        if (!data)
            return (UINT)-1;
        file->data = data;
        file->capacity = end * 2;
    }
    if (cb)
        memcpy(file->data + stream->position, pv, cb);
    stream->position = end;
    file->size = max(file->size, end);
    return cb;
}

static FNCLOSE(stream_close)
{
    free((struct stream *)hf);
    return 0;
}

static FNSEEK(stream_seek)
{
    struct stream *stream = (struct stream *)hf;
    SIZE_T position = dist + (seektype == SEEK_SET ? 0 : seektype == SEEK_CUR ? stream->position : stream->file->size);

    if (position > stream->file->size)
        return -1;
    stream->position = position;
    return (LONG)position;
}

/* The compressor's callbacks are the same with two more arguments. */
#define FOR_COMPRESSOR(type, name, arguments, ...) \
    static type DIAMONDAPI compressor_##name(__VA_ARGS__, int *error, void *context) \
    { \
        (void)error, (void)context; \
        return stream_##name arguments; \
    }

FOR_COMPRESSOR(INT_PTR, open, (name, flags, mode), char *name, int flags, int mode)
FOR_COMPRESSOR(UINT, read, (stream, data, size), INT_PTR stream, void *data, UINT size)
FOR_COMPRESSOR(UINT, write, (stream, data, size), INT_PTR stream, void *data, UINT size)
FOR_COMPRESSOR(int, close, (stream), INT_PTR stream)
FOR_COMPRESSOR(LONG, seek, (stream, distance, origin), INT_PTR stream, LONG distance, int origin)

static FNFCIGETTEMPFILE(create_temporary_file)
{
    struct memory_file *file = calloc(1, sizeof(*file));

    (void)cbTempName, (void)pv;
    name_file(pszTempName, file);
    return file != NULL;
}

/* The context is the archive, which the compressor tries to delete after a failure. */
static FNFCIDELETE(delete_temporary_file)
{
    struct memory_file *file = file_named(pszFile);

    (void)err;
    if (file != pv)
    {
        free(file->data);
        free(file);
    }
    return 0;
}

static FNFCIGETOPENINFO(open_input)
{
    (void)err, (void)pv;
    *pdate = *ptime = *pattribs = 0;
    return open_stream(file_named(pszName));
}

static FNFCIFILEPLACED(ignore_placement)
{
    (void)pccab, (void)pszFile, (void)cbFile, (void)fContinuation, (void)pv;
    return 0;
}

static FNFCISTATUS(ignore_progress)
{
    (void)typeStatus, (void)cb1, (void)cb2, (void)pv;
    return 0;
}

static FNFCIGETNEXTCABINET(refuse_second_cabinet)
{
    (void)pccab, (void)cbPrevCab, (void)pv;
    return FALSE;
}

static BOOL add_files(HFCI compressor, const struct cabinet_file *files, UINT count)
{
    __typeof__(FCIAddFile) *add_file = CABINET(FCIAddFile);

    for (UINT i = 0; i < count; ++i)
    {
        struct memory_file input = {.data = (char *)files[i].contents.data, .size = files[i].contents.size};
        char path[CB_MAX_FILENAME];

        name_file(path, &input);
        if (!add_file(compressor, path, (char *)files[i].name, FALSE, refuse_second_cabinet, ignore_progress,
                    open_input, tcompTYPE_MSZIP))
            return FALSE;
    }
    return CABINET(FCIFlushCabinet)(compressor, FALSE, refuse_second_cabinet, ignore_progress);
}

HRESULT cabinet_create(const struct cabinet_file *files, UINT count, SIZE_T header_size, struct decant_bytes *archive)
{
    CCAB settings = {.cb = MAX_SIZE, .cbFolderThresh = FOLDER_SIZE};
    struct memory_file output = {0};
    char *data = NULL;
    HFCI compressor;
    ERF error;

    name_file(settings.szCab, &output);
    if (count > CABINET_MAX_FILES || !CABINET(FCICreate)
            || !(compressor = CABINET(FCICreate)(&error, ignore_placement, allocate, release, compressor_open,
                         compressor_read, compressor_write, compressor_close, compressor_seek, delete_temporary_file,
                         create_temporary_file, &settings, &output)))
        return E_FAIL;
    if (add_files(compressor, files, count) && (data = calloc(header_size + output.size, 1)))
        memcpy(data + header_size, output.data, output.size);
    CABINET(FCIDestroy)(compressor);
    free(output.data);
    *archive = (struct decant_bytes){data, header_size + output.size};
    return data ? S_OK : E_FAIL;
}

struct extraction
{
    cabinet_receiver *receive;
    void *context;
    struct memory_file file;
};

static FNFDINOTIFY(handle_notification)
{
    struct extraction *extraction = pfdin->pv;

    switch (fdint)
    {
        case fdintCOPY_FILE:
            if ((ULONG)pfdin->cb > MAX_SIZE)
                return -1;
            extraction->file = (struct memory_file){
                    extraction->receive(extraction->context, pfdin->psz1, pfdin->cb), 0, pfdin->cb, TRUE};
            return extraction->file.data ? open_stream(&extraction->file) : 0;
        case fdintCLOSE_FILE_INFO: stream_close(pfdin->hf); return extraction->file.size == extraction->file.capacity;
        /* The name of another cabinet would come from the archive, and must never be taken for an address. */
        case fdintPARTIAL_FILE:
        case fdintNEXT_CABINET: return -1;
        case fdintCABINET_INFO: return *pfdin->psz1 ? -1 : 0;
        default: return 0;
    }
}

HRESULT cabinet_extract(struct decant_bytes archive, cabinet_receiver *receive, void *context)
{
    struct memory_file input = {.data = (char *)archive.data, .size = archive.size};
    struct extraction extraction = {.receive = receive, .context = context};
    char name[CB_MAX_CABINET_NAME], folder[CB_MAX_CAB_PATH] = "";
    HFDI decompressor;
    ERF error;
    BOOL done;

    name_file(name, &input);
    if (!CABINET(FDICreate)
            || !(decompressor = CABINET(FDICreate)(allocate, release, stream_open, stream_read, stream_write,
                         stream_close, stream_seek, cpuUNKNOWN, &error)))
        return E_FAIL;
    done = CABINET(FDICopy)(decompressor, name, folder, 0, handle_notification, NULL, &extraction);
    CABINET(FDIDestroy)(decompressor);
    return done ? S_OK : E_FAIL;
}
