1 stub D3DAssemble
2 stub DebugSetMute
3 stdcall D3DCompile2(ptr long str ptr ptr str str long long long ptr long ptr ptr)
4 stdcall D3DCompile(ptr long str ptr ptr str str long long ptr ptr)
5 stdcall D3DCompileFromFile(wstr ptr ptr str str long long ptr ptr)
6 stub D3DCompressShaders
7 stdcall D3DCreateBlob(long ptr)
8 stub D3DCreateFunctionLinkingGraph
9 stub D3DCreateLinker
10 stub D3DDecompressShaders
11 stub D3DDisassemble10Effect
12 stub D3DDisassemble11Trace
13 stub D3DDisassemble
14 stub D3DDisassembleRegion
15 stub D3DGetBlobPart
16 stub D3DGetDebugInfo
17 stub D3DGetInputAndOutputSignatureBlob
18 stub D3DGetInputSignatureBlob
19 stub D3DGetOutputSignatureBlob
20 stub D3DGetTraceInstructionOffsets
21 stub D3DLoadModule
22 stdcall D3DPreprocess(ptr long str ptr ptr ptr ptr)
23 stdcall D3DReadFileToBlob(wstr ptr)
24 stub D3DReflect
25 stub D3DReflectLibrary
26 stub D3DReturnFailure1
27 stub D3DSetBlobPart
28 stub D3DStripShader
29 stdcall D3DWriteBlobToFile(ptr wstr long)
