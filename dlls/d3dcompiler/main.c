#include "d3dcompiler_private.h"

BOOL WINAPI DllMain(HINSTANCE instance, DWORD reason, void *process_is_ending)
{
    if (reason == DLL_PROCESS_ATTACH)
        DisableThreadLibraryCalls(instance);
    else if (reason == DLL_PROCESS_DETACH && !process_is_ending)
        decant_trim_memory();
    return TRUE;
}
