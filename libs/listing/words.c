#include "listing/words.h"

const char *const listing_signature_titles[DXBC_SIGNATURE_KINDS] = {"Input", "Output", "Patch Constant"};

SM4_SPELLING(listing_system_values, "NONE", "NONE", "POS", "CLIPDST", "CULLDST", "RTINDEX", "VPINDEX", "VERTID",
        "PRIMID", "INSTID", "FFACE", "SAMPLE", "QUADEDGE", "QUADINT", "TRIEDGE", "TRIINT", "LINEDET",
        "LINEDEN", [DXBC_SV_TARGET] = "TARGET", "DEPTH", "COVERAGE", "DEPTHGE", "DEPTHLE", "STENCILREF", "INNERCOV");

SM4_SPELLING(listing_component_types, "unknown", NULL, "uint", "int", "float");

SM4_SPELLING(listing_base_types, "UNKNOWN", "void", "bool", "int", "float", "string", "Texture", "Texture1D",
        "Texture2D", "Texture3D", "TextureCube", "SamplerState", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE",
        "PixelShader", "VertexShader", "pixelfragment", "vertexfragment", "uint", "byte", "GeometryShader",
        "RasterizerState", "DepthStencilState", "BlendState", "Buffer", NULL, NULL, "Texture1DArray", "Texture2DArray",
        "RenderTargetView", "DepthStencilView", "Texture2DMS", "Texture2DMSArray", "TextureCubeArray", "HullShader",
        "DomainShader", "interface", "ComputeShader", "double", [DXBC_MIN8_FLOAT] = "min8float", "min10float",
        "min16float", "min12int", "min16int", "min16uint");

SM4_SPELLING(listing_buffer_types, "buffer", "cbuffer", "tbuffer", "interfaces", "Resource bind info for");

SM4_SPELLING(listing_dimensions, "NA", NULL, "buf", "1d", "1darray", "2d", "2darray", "2dMS", "2darrayMS", "3d", "cube",
        "cubearray");

SM4_SPELLING(listing_feature_names, NULL, "Double-precision floating point", "Early depth-stencil",
        "UAVs at every shader stage", "64 UAV slots", "Minimum-precision data types",
        "Double-precision extensions for 11.1", "Shader extensions for 11.1",
        "Comparison filtering for feature level 9", "Tiled resources", "PS Output Stencil Ref", "PS Inner Coverage",
        "Typed UAV Load Additional Formats", "Raster Ordered UAVs",
        "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer");

const struct binding_words listing_binding_words[] = {
        [DXBC_BIND_CBUFFER] = {"cbuffer", "NA", "NA"},
        [DXBC_BIND_TBUFFER] = {"tbuffer", "NA", "NA"},
        [DXBC_BIND_TEXTURE] = {"texture", NULL, NULL},
        [DXBC_BIND_SAMPLER] = {"sampler", "NA", "NA"},
        [DXBC_BIND_UAV_TYPED] = {"UAV", NULL, NULL},
        [DXBC_BIND_STRUCTURED] = {"texture", "struct", "r/o"},
        [DXBC_BIND_UAV_STRUCTURED] = {"UAV", "struct", "r/w"},
        [DXBC_BIND_RAW] = {"texture", "byte", "r/o"},
        [DXBC_BIND_UAV_RAW] = {"UAV", "byte", "r/w"},
        [DXBC_BIND_UAV_APPEND] = {"UAV", "struct", "append"},
        [DXBC_BIND_UAV_CONSUME] = {"UAV", "struct", "consume"},
        [DXBC_BIND_UAV_COUNTED] = {"UAV", "struct", "r/w+cnt"},
        {"void", "NA", "NA"},
};
