/* The metadata chunks of a compiled shader, from its description in abi. */

#ifndef DXBC_FROM_ABI_H
#define DXBC_FROM_ABI_H

#include "abi/shader.h"
#include "dxbc/interfaces.h"
#include "dxbc/rdef.h"
#include "dxbc/signature.h"

void dxbc_rdef_from_abi(struct abi_shader *shader, struct dxbc_rdef *rdef);
void dxbc_interfaces_from_abi(struct abi_shader *shader, struct dxbc_interfaces *interfaces);
void dxbc_signature_from_abi(
        struct abi_shader *shader, enum dxbc_signature_kind kind, struct dxbc_signature *signature);

#endif /* DXBC_FROM_ABI_H */
