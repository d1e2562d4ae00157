#ifndef TESTS_RUNNER_D3D11_BACKEND_H
#define TESTS_RUNNER_D3D11_BACKEND_H

#define COBJMACROS
#include <d3d11_3.h>

#include "runner.h"

struct d3d11_resource
{
    ID3D11Resource *resource;
    ID3D11View *view; /* Of the resource's kind. A vertex buffer has none. */
};

extern ID3D11Device *d3d11_device;
extern ID3D11DeviceContext *d3d11_context;

DXGI_FORMAT d3d11_format(enum format format);
/* Takes any interface, or NULL. */
void d3d11_release(void *object);
void *d3d11_create_resource(const struct resource *resource);
void d3d11_destroy_resource(void *native);
void d3d11_clear(const struct resource *target, const float values[4]);
void d3d11_copy(const struct resource *from, const struct resource *to);
bool d3d11_read(const struct resource *resource, uint32_t layer, uint32_t top, uint32_t count, struct bytes *rows);

#endif /* TESTS_RUNNER_D3D11_BACKEND_H */
