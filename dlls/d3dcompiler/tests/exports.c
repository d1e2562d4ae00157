#include "sample.h"

static void test_ordinals(void)
{
    static const char *const names[] = {"D3DAssemble", "DebugSetMute", "D3DCompile2", "D3DCompile",
            "D3DCompileFromFile", "D3DCompressShaders", "D3DCreateBlob", "D3DCreateFunctionLinkingGraph",
            "D3DCreateLinker", "D3DDecompressShaders", "D3DDisassemble10Effect", "D3DDisassemble11Trace",
            "D3DDisassemble", "D3DDisassembleRegion", "D3DGetBlobPart", "D3DGetDebugInfo",
            "D3DGetInputAndOutputSignatureBlob", "D3DGetInputSignatureBlob", "D3DGetOutputSignatureBlob",
            "D3DGetTraceInstructionOffsets", "D3DLoadModule", "D3DPreprocess", "D3DReadFileToBlob", "D3DReflect",
            "D3DReflectLibrary", "D3DReturnFailure1", "D3DSetBlobPart", "D3DStripShader", "D3DWriteBlobToFile"};

    for (UINT i = 0; i < ARRAYSIZE(names); ++i)
        ok(find_export(names[i]) && find_export(names[i]) == find_export(MAKEINTRESOURCEA(i + 1)),
                "%s is not ordinal %u.\n", names[i], i + 1);
}

static void test_unsupported(void)
{
    HRESULT(WINAPI * assemble)(const void *, SIZE_T, const char *, void *, void *, UINT, ID3DBlob **, ID3DBlob **);
    struct outcome o = {0, UNWRITTEN, UNWRITTEN};

    assemble = find_export("D3DAssemble");
    o.hr = assemble("ps_1_1\nmov r0, v0\n", 18, NULL, NULL, NULL, 0, &o.output, &o.messages);
    if (!broken(o.hr == S_OK))
        check_outcome(o, E_NOTIMPL, "models 1 to 3");
}

START_TEST(exports)
{
    test_ordinals();
    test_unsupported();
}
