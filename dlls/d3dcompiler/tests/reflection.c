#include "sample.h"

#include <d3d12shader.h>

#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)

static const GUID iid_11 = {0x8d536ca1, 0x0cca, 0x4956, {0xa8, 0x37, 0x78, 0x69, 0x63, 0x75, 0x55, 0x84}};
static const GUID iid_12 = {0x5a58797d, 0xa72c, 0x478d, {0x8b, 0xa2, 0xef, 0xc6, 0xb0, 0xef, 0xe8, 0x8e}};

static void test_shader(ID3D11ShaderReflection *reflection)
{
    D3D12_SHADER_INPUT_BIND_DESC binding = {.uID = 99};
    D3D11_SIGNATURE_PARAMETER_DESC output;
    D3D_FEATURE_LEVEL level;
    D3D11_SHADER_DESC desc;
    HRESULT hr;

    hr = CALL(reflection, GetDesc, &desc);
    ok(hr == S_OK && desc.Version == 0x51 && !strncmp(desc.Creator, "Decant", 6), "Got hr %#lx.\n", hr);
    ok(desc.ConstantBuffers == 1 && desc.BoundResources == 1 && !desc.InputParameters && desc.OutputParameters == 1,
            "Wrong counts.\n");
    ok(desc.InstructionCount == 2 && desc.FloatInstructionCount == 1 && desc.DclCount == 1, "Wrong statistics.\n");
    hr = CALL(reflection, GetMinFeatureLevel, &level);
    ok(hr == S_OK && level == D3D_FEATURE_LEVEL_11_0, "Got hr %#lx, level %#x.\n", hr, level);

    hr = CALL(reflection, GetOutputParameterDesc, 0, &output);
    ok(hr == S_OK && output.SystemValueType == D3D_NAME_TARGET && output.ReadWriteMask == 0xe, "Got hr %#lx.\n", hr);
    hr = CALL(reflection, GetInputParameterDesc, 0, &output);
    ok(hr == E_INVALIDARG, "Got hr %#lx.\n", hr);
    hr = CALL(reflection, GetResourceBindingDescByName, "Scene", (D3D11_SHADER_INPUT_BIND_DESC *)&binding);
    ok(hr == S_OK && binding.BindPoint == 3 && binding.uID == 99, "Got hr %#lx.\n", hr);
}

static void test_variables(ID3D11ShaderReflection *reflection)
{
    ID3D11ShaderReflectionConstantBuffer *buffer = CALL(reflection, GetConstantBufferByName, "Scene");
    ID3D11ShaderReflectionVariable *lamp = CALL(reflection, GetVariableByName, "lamp");
    ID3D11ShaderReflectionType *type = CALL(lamp, GetType), *cells = CALL(type, GetMemberTypeByName, "cells");
    ID3D11ShaderReflectionVariable *gain = CALL(buffer, GetVariableByIndex, 0);
    D3D11_SHADER_VARIABLE_DESC variable;
    D3D11_SHADER_TYPE_DESC desc;
    HRESULT hr;

    ok(lamp == CALL(buffer, GetVariableByName, "lamp") && CALL(lamp, GetBuffer) == buffer, "The objects differ.\n");
    hr = CALL(gain, GetDesc, &variable);
    ok(hr == S_OK && variable.uFlags == D3D_SVF_USED && *(float *)variable.DefaultValue == 2, "Got hr %#lx.\n", hr);
    hr = CALL(cells, GetDesc, &desc);
    ok(hr == S_OK && desc.Type == D3D_SVT_INT && desc.Columns == 2 && desc.Elements == 2 && desc.Offset == 16,
            "Got hr %#lx.\n", hr);
    ok(!strcmp(CALL(type, GetMemberTypeName, 0), "color") && !CALL(type, GetMemberTypeName, 2), "Wrong names.\n");
    ok(CALL(type, IsEqual, type) == S_OK && CALL(type, IsOfType, cells) == S_FALSE, "Wrong relations.\n");
    ok(!CALL(type, GetBaseClass) && CALL(lamp, GetInterfaceSlot, 0) == ~0u, "It is taken for a class.\n");

    buffer = CALL(reflection, GetConstantBufferByIndex, 1);
    lamp = CALL(buffer, GetVariableByName, "lamp");
    type = CALL(lamp, GetType);
    ok(CALL(lamp, GetDesc, &variable) == E_FAIL && CALL(type, GetDesc, &desc) == E_FAIL, "An absent object answers.\n");
}

static void test_direct3d12(void)
{
    D3D12_SHADER_INPUT_BIND_DESC binding = {.uID = 99};
    ID3D12ShaderReflection *reflection;
    void *other;
    HRESULT hr;

    D3DReflect(SAMPLE, &iid_12, (void **)&reflection);
    hr = CALL(reflection, GetResourceBindingDesc, 0, &binding);
    ok(hr == S_OK && binding.Space == 2 && !binding.uID, "Got hr %#lx.\n", hr);
    hr = CALL(reflection, QueryInterface, &iid_11, &other);
    ok(hr == S_OK && other == reflection, "Got hr %#lx.\n", hr);
    ok(CALL(reflection, Release) == 1, "Wrong reference count.\n");
    ok(!CALL(reflection, Release), "Wrong reference count.\n");
}

static void test_failures(void)
{
    ID3DBlob *signature;
    void *object;

    ok(D3DReflect(SAMPLE, &IID_IUnknown, &object) == E_INVALIDARG, "IUnknown is accepted.\n");
    ok(D3DReflect(sample, 8, &iid_11, &object) == HRESULT_INVALID_CALL, "A fragment is accepted.\n");
    D3DGetOutputSignatureBlob(SAMPLE, &signature);
    ok(D3DReflect(BYTES(signature), &iid_11, &object) == E_INVALIDARG, "A signature is accepted.\n");
    release_blob(signature);
}

START_TEST(reflection)
{
    ID3D11ShaderReflection *reflection;
    DWORD copy[ARRAYSIZE(sample)];

    /* The reflection outlives the bytecode. */
    D3DReflect(memcpy(copy, SAMPLE), sizeof(copy), &iid_11, (void **)&reflection);
    SecureZeroMemory(copy, sizeof(copy));
    test_shader(reflection);
    test_variables(reflection);
    CALL(reflection, Release);
    test_direct3d12();
    test_failures();
}
