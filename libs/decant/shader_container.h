#ifndef DECANT_SHADER_CONTAINER_H
#define DECANT_SHADER_CONTAINER_H

#include "abi/shader.h"
#include "decant/job.h"
#include "sm4ir/program.h"

/* Appends the container of a compiled shader, with its chunks in FXC's order. */
void write_shader_container(
        struct job *job, struct abi_shader *shader, const struct sm4_program *program, struct buffer *out);

#endif /* DECANT_SHADER_CONTAINER_H */
