/* What the runner needs of Windows. */

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

#include "script.h"

const struct backend *const backends[] = {&compile_backend, &d3d11_backend, NULL};

static HANDLE file_started;

static DWORD WINAPI watch_for_hang(void *unused)
{
    (void)unused;
    while (WaitForSingleObject(file_started, SECONDS_PER_FILE * 1000) == WAIT_OBJECT_0)
        ;
    return TerminateProcess(GetCurrentProcess(), 3);
}

void start_file(void)
{
    if (!file_started)
    {
        _setmode(_fileno(stdout), _O_BINARY);
        file_started = CreateEventA(NULL, FALSE, FALSE, NULL);
        CreateThread(NULL, 0, watch_for_hang, NULL, 0, NULL);
    }
    SetEvent(file_started);
}
