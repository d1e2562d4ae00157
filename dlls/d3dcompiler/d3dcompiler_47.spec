1 stub D3DAssemble
2 stub DebugSetMute
3 stdcall D3DCompile2(ptr long str ptr ptr str str long long long ptr long ptr ptr)
4 stdcall D3DCompile(ptr long str ptr ptr str str long long ptr ptr)
5 stdcall D3DCompileFromFile(wstr ptr ptr str str long long ptr ptr)
6 stdcall D3DCompressShaders(long ptr long ptr)
7 stdcall D3DCreateBlob(long ptr)
8 stub D3DCreateFunctionLinkingGraph
9 stub D3DCreateLinker
10 stdcall D3DDecompressShaders(ptr long long long ptr long ptr ptr)
11 stub D3DDisassemble10Effect
12 stub D3DDisassemble11Trace
13 stdcall D3DDisassemble(ptr long long str ptr)
14 stdcall D3DDisassembleRegion(ptr long long str long long ptr ptr)
15 stdcall D3DGetBlobPart(ptr long long long ptr)
16 stdcall D3DGetDebugInfo(ptr long ptr)
17 stdcall D3DGetInputAndOutputSignatureBlob(ptr long ptr)
18 stdcall D3DGetInputSignatureBlob(ptr long ptr)
19 stdcall D3DGetOutputSignatureBlob(ptr long ptr)
20 stdcall D3DGetTraceInstructionOffsets(ptr long long long long ptr ptr)
21 stub D3DLoadModule
22 stdcall D3DPreprocess(ptr long str ptr ptr ptr ptr)
23 stdcall D3DReadFileToBlob(wstr ptr)
24 stdcall D3DReflect(ptr long ptr ptr)
25 stub D3DReflectLibrary
26 stub D3DReturnFailure1
27 stdcall D3DSetBlobPart(ptr long long long ptr long ptr)
28 stdcall D3DStripShader(ptr long long ptr)
29 stdcall D3DWriteBlobToFile(ptr wstr long)
