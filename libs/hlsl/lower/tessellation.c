#include "hlsl/lower/lowerer.h"
void lower_tess_factors(struct lowerer *l, const struct expr *call, const struct value *arguments)
{
    (void)arguments;
    hlsl_error(l->unit, call->span, X_NOT_IN_PROFILE, "%s is not supported yet", call->call.builtin->name);
}
