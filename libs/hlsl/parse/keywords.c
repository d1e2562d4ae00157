/* The names that mean something before the source declares anything. */

#include "hlsl/parse/parser.h"
#include "hlsl/parse/grammar.h"

/* In the order of strcmp(). */
/* clang-format off */
const struct keyword hlsl_keywords[] = {
    {"AppendStructuredBuffer", KEYWORD_TEMPLATE, ABI_APPEND, 0, 0},
    {"Asm", KEYWORD_ASSEMBLY, 0, 0, 0},
    {"BlendState", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"Buffer", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_BUFFER, 0},
    {"ByteAddressBuffer", KEYWORD_OBJECT, ABI_RAW, 0, 0},
    {"CompileShader", KEYWORD_TOKEN, YY_COMPILE_SHADER, 0, 0},
    {"ComputeShader", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"ConstantBuffer", KEYWORD_TEMPLATE, ABI_CONSTANT_BUFFER, 0, 0},
    {"ConstructGSWithSO", KEYWORD_TOKEN, YY_STREAM_OUTPUT, 0, 0},
    {"ConsumeStructuredBuffer", KEYWORD_TEMPLATE, ABI_CONSUME, 0, 0},
    {"DWORD", KEYWORD_SCALAR, ABI_UINT, 0, 0},
    {"DepthStencilState", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"DepthStencilView", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"DomainShader", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"FLOAT", KEYWORD_SCALAR, ABI_FLOAT, 0, 0},
    {"GeometryShader", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"HullShader", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"InputPatch", KEYWORD_TEMPLATE, ABI_INPUT_PATCH, 0, 0},
    {"LineStream", KEYWORD_TEMPLATE, ABI_LINE_STREAM, 0, 0},
    {"Matrix", KEYWORD_SCALAR, ABI_FLOAT, ABI_MATRIX, 0},
    {"NULL", KEYWORD_TOKEN, YY_NULL_OBJECT, 0, 0},
    {"OutputPatch", KEYWORD_TEMPLATE, ABI_OUTPUT_PATCH, 0, 0},
    {"PIXELSHADER", KEYWORD_SOFT_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"Pass", KEYWORD_TOKEN, YY_PASS, 0, 0},
    {"PixelShader", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"PointStream", KEYWORD_TEMPLATE, ABI_POINT_STREAM, 0, 0},
    {"RWBuffer", KEYWORD_TEMPLATE, ABI_RW_TEXTURE, ABI_BUFFER, 0},
    {"RWByteAddressBuffer", KEYWORD_OBJECT, ABI_RW_RAW, 0, 0},
    {"RWStructuredBuffer", KEYWORD_TEMPLATE, ABI_RW_STRUCTURED, 0, 0},
    {"RWTexture1D", KEYWORD_TEMPLATE, ABI_RW_TEXTURE, ABI_1D, 0},
    {"RWTexture1DArray", KEYWORD_TEMPLATE, ABI_RW_TEXTURE, ABI_1D_ARRAY, 0},
    {"RWTexture2D", KEYWORD_TEMPLATE, ABI_RW_TEXTURE, ABI_2D, 0},
    {"RWTexture2DArray", KEYWORD_TEMPLATE, ABI_RW_TEXTURE, ABI_2D_ARRAY, 0},
    {"RWTexture3D", KEYWORD_TEMPLATE, ABI_RW_TEXTURE, ABI_3D, 0},
    {"RasterizerOrderedBuffer", KEYWORD_TEMPLATE, ABI_RW_TEXTURE, ABI_BUFFER, ABI_RASTERIZER_ORDERED},
    {"RasterizerOrderedByteAddressBuffer", KEYWORD_OBJECT, ABI_RW_RAW, 0, ABI_RASTERIZER_ORDERED},
    {"RasterizerOrderedStructuredBuffer", KEYWORD_TEMPLATE, ABI_RW_STRUCTURED, 0, ABI_RASTERIZER_ORDERED},
    {"RasterizerOrderedTexture1D", KEYWORD_TEMPLATE, ABI_RW_TEXTURE, ABI_1D, ABI_RASTERIZER_ORDERED},
    {"RasterizerOrderedTexture1DArray", KEYWORD_TEMPLATE, ABI_RW_TEXTURE, ABI_1D_ARRAY, ABI_RASTERIZER_ORDERED},
    {"RasterizerOrderedTexture2D", KEYWORD_TEMPLATE, ABI_RW_TEXTURE, ABI_2D, ABI_RASTERIZER_ORDERED},
    {"RasterizerOrderedTexture2DArray", KEYWORD_TEMPLATE, ABI_RW_TEXTURE, ABI_2D_ARRAY, ABI_RASTERIZER_ORDERED},
    {"RasterizerOrderedTexture3D", KEYWORD_TEMPLATE, ABI_RW_TEXTURE, ABI_3D, ABI_RASTERIZER_ORDERED},
    {"RasterizerState", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"RenderTargetView", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"SamplerComparisonState", KEYWORD_OBJECT, ABI_COMPARISON_SAMPLER, 0, 0},
    {"SamplerState", KEYWORD_OBJECT, ABI_SAMPLER, 0, 0},
    {"String", KEYWORD_OBJECT, ABI_STRING, 0, 0},
    {"StructuredBuffer", KEYWORD_TEMPLATE, ABI_STRUCTURED, 0, 0},
    {"Technique", KEYWORD_TOKEN, YY_TECHNIQUE, 0, 0},
    {"Texture", KEYWORD_SOFT_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"Texture1D", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_1D, 0},
    {"Texture1DArray", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_1D_ARRAY, 0},
    {"Texture2D", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_2D, 0},
    {"Texture2DArray", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_2D_ARRAY, 0},
    {"Texture2DMS", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_2DMS, 0},
    {"Texture2DMSArray", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_2DMS_ARRAY, 0},
    {"Texture3D", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_3D, 0},
    {"TextureBuffer", KEYWORD_TEMPLATE, ABI_TEXTURE_BUFFER, 0, 0},
    {"TextureCUBE", KEYWORD_SOFT_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"TextureCube", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_CUBE, 0},
    {"TextureCubeArray", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_CUBE_ARRAY, 0},
    {"TriangleStream", KEYWORD_TEMPLATE, ABI_TRIANGLE_STREAM, 0, 0},
    {"VERTEXSHADER", KEYWORD_SOFT_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"Vector", KEYWORD_SCALAR, ABI_FLOAT, ABI_VECTOR, 0},
    {"VertexShader", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"asm", KEYWORD_ASSEMBLY, 0, 0, 0},
    {"asm_fragment", KEYWORD_ASSEMBLY, 0, 0, 0},
    {"auto", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"break", KEYWORD_TOKEN, YY_BREAK, 0, 0},
    {"case", KEYWORD_TOKEN, YY_CASE, 0, 0},
    {"catch", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"cbuffer", KEYWORD_TOKEN, YY_BUFFER, 0, 0},
    {"centroid", KEYWORD_SOFT_MODIFIER, ABI_CENTROID, 0, 0},
    {"char", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"class", KEYWORD_TOKEN, YY_STRUCT, 0, 0},
    {"column_major", KEYWORD_MODIFIER, MODIFIER_COLUMN_MAJOR, 0, 0},
    {"compile", KEYWORD_TOKEN, YY_COMPILE, 0, 0},
    {"compile_fragment", KEYWORD_TOKEN, YY_COMPILE, 0, 0},
    {"const", KEYWORD_MODIFIER, MODIFIER_CONST, 0, 0},
    {"const_cast", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"continue", KEYWORD_TOKEN, YY_CONTINUE, 0, 0},
    {"decl", KEYWORD_ASSEMBLY, 0, 0, 0},
    {"default", KEYWORD_TOKEN, YY_DEFAULT, 0, 0},
    {"delete", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"discard", KEYWORD_TOKEN, YY_DISCARD, 0, 0},
    {"do", KEYWORD_TOKEN, YY_DO, 0, 0},
    {"dynamic_cast", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"else", KEYWORD_TOKEN, YY_ELSE, 0, 0},
    {"enum", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"explicit", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"export", KEYWORD_SOFT_MODIFIER, MODIFIER_EXPORT, 0, 0},
    {"extern", KEYWORD_MODIFIER, MODIFIER_EXTERN, 0, 0},
    {"false", KEYWORD_TOKEN, YY_BOOLEAN, 0, 0},
    {"for", KEYWORD_TOKEN, YY_FOR, 0, 0},
    {"friend", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"fxgroup", KEYWORD_TOKEN, YY_GROUP, 0, 0},
    {"globallycoherent", KEYWORD_SOFT_MODIFIER, MODIFIER_COHERENT, 0, 0},
    {"goto", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"groupshared", KEYWORD_MODIFIER, MODIFIER_GROUPSHARED, 0, 0},
    {"if", KEYWORD_TOKEN, YY_IF, 0, 0},
    {"in", KEYWORD_MODIFIER, MODIFIER_IN, 0, 0},
    {"inline", KEYWORD_MODIFIER, MODIFIER_INLINE, 0, 0},
    {"inout", KEYWORD_MODIFIER, MODIFIER_IN | MODIFIER_OUT, 0, 0},
    {"interface", KEYWORD_TOKEN, YY_INTERFACE, 0, 0},
    {"line", KEYWORD_MODIFIER, 2 << MODIFIER_PRIMITIVE_SHIFT, 0, 0},
    {"lineadj", KEYWORD_MODIFIER, 6 << MODIFIER_PRIMITIVE_SHIFT, 0, 0},
    {"linear", KEYWORD_MODIFIER, ABI_LINEAR, 0, 0},
    {"long", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"matrix", KEYWORD_TEMPLATE, ABI_NOT_OBJECT, ABI_MATRIX, 0},
    {"mutable", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"namespace", KEYWORD_TOKEN, YY_NAMESPACE, 0, 0},
    {"new", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"nointerpolation", KEYWORD_MODIFIER, ABI_NOINTERPOLATION, 0, 0},
    {"noperspective", KEYWORD_SOFT_MODIFIER, ABI_NOPERSPECTIVE, 0, 0},
    {"operator", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"out", KEYWORD_MODIFIER, MODIFIER_OUT, 0, 0},
    {"packoffset", KEYWORD_TOKEN, YY_PACKOFFSET, 0, 0},
    {"pixelfragment", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"pixelshader", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"point", KEYWORD_MODIFIER, 1 << MODIFIER_PRIMITIVE_SHIFT, 0, 0},
    {"precise", KEYWORD_SOFT_MODIFIER, MODIFIER_PRECISE, 0, 0},
    {"private", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"protected", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"public", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"register", KEYWORD_TOKEN, YY_REGISTER, 0, 0},
    {"reinterpret_cast", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"return", KEYWORD_TOKEN, YY_RETURN, 0, 0},
    {"row_major", KEYWORD_MODIFIER, MODIFIER_ROW_MAJOR, 0, 0},
    {"sample", KEYWORD_SOFT_MODIFIER, ABI_SAMPLE, 0, 0},
    {"sampler", KEYWORD_OBJECT, ABI_SAMPLER, 0, 0},
    {"sampler1D", KEYWORD_OBJECT, ABI_SAMPLER, ABI_1D, 0},
    {"sampler2D", KEYWORD_OBJECT, ABI_SAMPLER, ABI_2D, 0},
    {"sampler3D", KEYWORD_OBJECT, ABI_SAMPLER, ABI_3D, 0},
    {"samplerCUBE", KEYWORD_OBJECT, ABI_SAMPLER, ABI_CUBE, 0},
    {"sampler_state", KEYWORD_TOKEN, YY_STATE_BLOCK, 0, 0},
    {"shared", KEYWORD_MODIFIER, MODIFIER_SHARED, 0, 0},
    {"short", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"signed", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"single", KEYWORD_SOFT_MODIFIER, 0, 0, 0},
    {"sizeof", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"snorm", KEYWORD_MODIFIER, MODIFIER_SNORM, 0, 0},
    {"stateblock", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"stateblock_state", KEYWORD_TOKEN, YY_STATE_BLOCK, 0, 0},
    {"static", KEYWORD_MODIFIER, MODIFIER_STATIC, 0, 0},
    {"static_cast", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"string", KEYWORD_OBJECT, ABI_STRING, 0, 0},
    {"struct", KEYWORD_TOKEN, YY_STRUCT, 0, 0},
    {"switch", KEYWORD_TOKEN, YY_SWITCH, 0, 0},
    {"tbuffer", KEYWORD_TOKEN, YY_BUFFER, 1, 0},
    {"technique", KEYWORD_TOKEN, YY_TECHNIQUE, 0, 0},
    {"technique10", KEYWORD_TOKEN, YY_TECHNIQUE, 1, 0},
    {"technique11", KEYWORD_TOKEN, YY_TECHNIQUE, 1, 0},
    {"template", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"texture", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"texture1D", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_1D, 0},
    {"texture2D", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_2D, 0},
    {"texture3D", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_3D, 0},
    {"textureCUBE", KEYWORD_TEMPLATE, ABI_TEXTURE, ABI_CUBE, 0},
    {"throw", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"triangle", KEYWORD_MODIFIER, 3 << MODIFIER_PRIMITIVE_SHIFT, 0, 0},
    {"triangleadj", KEYWORD_MODIFIER, 7 << MODIFIER_PRIMITIVE_SHIFT, 0, 0},
    {"true", KEYWORD_TOKEN, YY_BOOLEAN, 1, 0},
    {"try", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"typedef", KEYWORD_MODIFIER, MODIFIER_TYPEDEF, 0, 0},
    {"typename", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"uniform", KEYWORD_MODIFIER, MODIFIER_UNIFORM, 0, 0},
    {"union", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"unorm", KEYWORD_MODIFIER, MODIFIER_UNORM, 0, 0},
    {"unsigned", KEYWORD_UNSIGNED, 0, 0, 0},
    {"using", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"vector", KEYWORD_TEMPLATE, ABI_NOT_OBJECT, ABI_VECTOR, 0},
    {"vertexfragment", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"vertexshader", KEYWORD_OBJECT, ABI_EFFECT_OBJECT, 0, 0},
    {"virtual", KEYWORD_TOKEN, YY_RESERVED, 0, 0},
    {"void", KEYWORD_VOID, 0, 0, 0},
    {"volatile", KEYWORD_MODIFIER, MODIFIER_VOLATILE, 0, 0},
    {"while", KEYWORD_TOKEN, YY_WHILE, 0, 0},
};
/* clang-format on */

static const struct keyword *find_exactly(const char *name)
{
    uint32_t low = 0, high = COUNT_OF(hlsl_keywords);

    while (low < high)
    {
        uint32_t middle = (low + high) / 2;
        int order = compare_names(name, hlsl_keywords[middle].name);

        if (!order)
            return &hlsl_keywords[middle];
        if (order > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const struct keyword *find_keyword(const char *name)
{
    /* These come from Direct3D 9's effects, and may be spelled in any case. */
    static const char caseless[][10] = {"Asm", "Matrix", "Pass", "String", "Technique", "Texture", "Vector"};
    const struct keyword *keyword = find_exactly(name);

    for (size_t i = 0; !keyword && i < COUNT_OF(caseless); ++i)
    {
        if ((name[0] & ~0x20) == caseless[i][0] && (name[1] | 0x20) == caseless[i][1]
                && ascii_equal_nocase(name, caseless[i]))
            keyword = find_exactly(caseless[i]);
    }
    return keyword;
}

static bool is_size(char c)
{
    return c >= '1' && c <= '4';
}

/* What follows the scalar in a name such as float4x3. */
static const struct abi_type *shaped(enum abi_scalar scalar, const char *suffix)
{
    if (!suffix[0])
        return abi_scalar_type(scalar);
    if (!is_size(suffix[0]))
        return NULL;
    if (!suffix[1])
        return abi_vector_type(scalar, (unsigned int)(suffix[0] - '0'));
    if (suffix[1] != 'x' || !is_size(suffix[2]) || suffix[3])
        return NULL;
    return abi_matrix_type(scalar, (unsigned int)(suffix[0] - '0'), (unsigned int)(suffix[2] - '0'), ABI_ORDER_DEFAULT);
}

const struct abi_type *find_numeric_type(const char *name)
{
    static const struct
    {
        char name[11];
        uint8_t scalar;
    } scalars[] = {{"float", ABI_FLOAT}, {"int", ABI_INT}, {"uint", ABI_UINT}, {"bool", ABI_BOOL}, {"half", ABI_HALF},
            {"double", ABI_DOUBLE}, {"dword", ABI_UINT}, {"min16float", ABI_MIN16FLOAT}, {"min10float", ABI_MIN10FLOAT},
            {"min16int", ABI_MIN16INT}, {"min12int", ABI_MIN12INT}, {"min16uint", ABI_MIN16UINT}};

    /* Most names fail on their first letter. */
    if (name[0] < 'b' || name[0] > 'u')
        return NULL;
    for (size_t i = 0; i < COUNT_OF(scalars); ++i)
    {
        size_t length = 0;

        while (scalars[i].name[length] && scalars[i].name[length] == name[length])
            ++length;
        if (!scalars[i].name[length])
            return shaped(scalars[i].scalar, name + length);
    }
    return NULL;
}
