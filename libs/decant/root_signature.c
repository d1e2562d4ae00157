#include "abi/codes.h"
#include "decant/root_signature.h"
#include "hlsl/preproc/preproc.h"

#define FORCE_ROOT_SIGNATURE_1_0 0x10

const struct dxbc_root_signature *read_root_attribute(struct job *job, const struct abi_shader *shader)
{
    if (!shader->root_signature)
        return NULL;
    if (shader->profile->model < 50)
        diag_error(&job->diagnostics, shader->root_signature_span, X_ROOT_SIGNATURE_PROFILE,
                "[RootSignature] needs shader model 5.0, but this is %s", shader->profile->name);
    return dxbc_parse_root_signature(&job->diagnostics, shader->entry_span, shader->root_signature_span,
            shader->root_signature,
            job->source->effect_flags & FORCE_ROOT_SIGNATURE_1_0 ? DXBC_ROOT_1_0 : DXBC_ROOT_1_1);
}

void check_root_coverage(struct job *job, const struct abi_shader *shader, const struct dxbc_root_signature *root,
        const struct dxbc_rdef *rdef)
{
    const char *problem = dxbc_check_root_coverage(&job->arena, root, rdef);

    if (!problem)
        return;
    job->status = DECANT_INVALID_DATA;
    diag_error(&job->diagnostics, shader->root_signature_span, X_ROOT_SIGNATURE_INVALID, "%s", problem);
}

/* The string literals that the macro expands to, joined. */
static const char *expand_macro(struct job *job, const char *name)
{
    struct buffer text = {.arena = &job->arena};
    struct token token;

    preproc_start(job->preproc, &(struct preproc_input){.name = job->source->name, .file = {name, strlen(name)}});
    preproc_next(job->preproc, &token);
    do
    {
        if (token.kind != TOKEN_STRING)
            diag_error(&job->diagnostics, 0, token.kind == TOKEN_NAME ? X_UNDECLARED : X_SYNTAX,
                    "'%s' must be a macro that holds the root signature as a string", name);
        token_string(&token, &text);
        preproc_next(job->preproc, &token);
    } while (token.kind != TOKEN_END);
    return buffer_string(&text);
}

void write_root_container(struct job *job, const struct abi_profile *profile, struct buffer *out)
{
    const char *text = expand_macro(job, job->source->entry_point);
    const struct dxbc_root_signature *root = dxbc_parse_root_signature(
            &job->diagnostics, 0, 0, text, profile->model == 10 ? DXBC_ROOT_1_0 : DXBC_ROOT_1_1);
    struct dxbc_writer writer;

    dxbc_begin(&writer, out, 1);
    dxbc_write_root_signature(&writer, root);
    dxbc_end(&writer, DXBC_CHECKSUM_RETAIL);
}
