/* register() and packoffset(), and the uniforms that they place. */

#include "hlsl/parse/parser.h"

#define MAX_NUMBER 0x7fffffff

struct reservation *extend_reservation(struct hlsl_unit *unit, struct reservation *reservation, struct word word,
        struct expr *offset, source_span span)
{
    double number;

    if (!reservation)
    {
        reservation = ARENA_NEW(unit->arena, struct reservation);
        reservation->span = span;
    }
    if (offset)
        reservation->offset =
                evaluate_number(unit, offset, &number) && number > 0 && number < MAX_NUMBER ? (uint32_t)number : 0;
    else if (reservation->count < COUNT_OF(reservation->words))
        reservation->words[reservation->count++] = word;
    else
        syntax_error(unit, "')'");
    return reservation;
}

struct declarator *add_reservation(struct declarator *declarator, struct reservation *reservation, bool is_packoffset)
{
    reservation->is_packoffset = is_packoffset;
    reservation->next = declarator->reservations;
    declarator->reservations = reservation;
    return declarator;
}

static bool read_number(const char *digits, uint32_t *number)
{
    for (*number = 0; *digits >= '0' && *digits <= '9' && *number < MAX_NUMBER / 10; ++digits)
        *number = *number * 10 + (uint32_t)(*digits - '0');
    return !*digits;
}

struct clause
{
    char letter;
    unsigned int affinity; /* 0 if it is for another profile. */
    struct abi_request request;
};

static struct clause read_clause(struct hlsl_unit *unit, const struct reservation *reservation)
{
    struct clause clause = {.affinity = 1};
    uint32_t count = reservation->count;
    const char *text = reservation->words[count - 1].name->text;

    if (!strncmp(text, "space", 5))
    {
        if (!read_number(text + 5, &clause.request.space))
            hlsl_error(unit, reservation->span, X_BAD_REGISTER, "'%s' is not a register space", text);
        if (unit->shader->profile->model < 51)
            hlsl_error(unit, reservation->span, X_SPACE_NEEDS_5_1, "register spaces need model 5.1, but this is %s",
                    unit->shader->profile->name);
        if (!--count)
            hlsl_error(unit, reservation->span, X_BAD_BINDING, "'%s' needs a register before it, such as t0", text);
        text = reservation->words[count - 1].name->text;
    }
    if (count > 1 && (clause.affinity = abi_profile_affinity(unit->shader->profile, reservation->words[0].name->text)))
        ++clause.affinity;
    clause.letter = ascii_lower(text[0]);
    clause.request.has_slot = true;
    if (!read_number(text + 1, &clause.request.slot))
        hlsl_error(unit, reservation->span, X_BAD_REGISTER, "'%s' is not a register", text);
    clause.request.slot += reservation->offset;
    return clause;
}

static struct abi_request find_request(
        struct hlsl_unit *unit, const struct reservation *reservation, char letter, const char *name)
{
    struct clause found = {0};

    for (; reservation; reservation = reservation->next)
    {
        struct clause clause = reservation->is_packoffset ? (struct clause){0} : read_clause(unit, reservation);

        if (!clause.affinity || clause.letter != letter)
            continue;
        if (found.affinity && clause.request.slot != found.request.slot)
            hlsl_error(unit, reservation->span,
                    clause.affinity == found.affinity ? X_CONFLICTING_REGISTERS : X_TWO_REGISTERS,
                    "'%s' asks for both %c%u and %c%u", name, letter, clause.request.slot, letter, found.request.slot);
        found = clause;
    }
    return found.request;
}

/* The letter of a clause that applies and is not among "letters", or 0. */
static char find_other_letter(struct hlsl_unit *unit, const struct reservation *reservation, const char *letters)
{
    for (; reservation; reservation = reservation->next)
    {
        struct clause clause = reservation->is_packoffset ? (struct clause){0} : read_clause(unit, reservation);

        if (clause.affinity && !strchr(letters, clause.letter))
            return clause.letter;
    }
    return 0;
}

static const char *register_letters(const struct abi_type *type)
{
    enum abi_register_class class = abi_register_class(type);

    if (type->object >= ABI_CONSTANT_BUFFER)
        return type->object == ABI_CONSTANT_BUFFER ? "b" : "t";
    if (class == ABI_NO_REGISTER)
        return "stubci";
    if (class == ABI_UAV_REGISTER)
        return "u";
    return class == ABI_TEXTURE_REGISTER && type->dimension <= ABI_BUFFER ? "t" : "st";
}

static void apply_packoffset(struct hlsl_unit *unit, struct abi_uniform *uniform, const struct reservation *reservation)
{
    const char *text = reservation->words[0].name->text,
               *lane = reservation->count > 1 ? reservation->words[1].name->text : "x";
    const char *found = strchr("xyzwrgba", lane[0]);
    uint32_t number;

    if (!uniform->buffer)
        return;
    if (uniform->buffer->is_implicit)
        hlsl_error(unit, reservation->span, X_BAD_REGISTER, "packoffset applies only within a cbuffer or tbuffer");
    if (ascii_lower(text[0]) != 'c' || !read_number(text + 1, &number) || number >= ABI_MAX_COMPONENTS || !found
            || lane[1])
        hlsl_error(unit, reservation->span, X_BAD_REGISTER, "packoffset takes a place such as c2 or c2.y");
    uniform->has_offset = true;
    uniform->offset = number * 16 + (uint32_t)(strchr("xyzwrgba", lane[0]) - "xyzwrgba") % 4 * 4;
    if (abi_place_in_buffer(uniform->type, uniform->offset) != uniform->offset)
        hlsl_error(unit, reservation->span, X_BAD_REGISTER, "'%s' does not fit in the rest of register %s",
                uniform->name, text);
}

static void apply_reservations(
        struct hlsl_unit *unit, struct abi_uniform *uniform, const struct reservation *reservations)
{
    const struct abi_buffer *buffer = uniform->buffer;
    const char *name = uniform->name;
    struct abi_request request;

    if (uniform->type->flags & ABI_HAS_OBJECTS || (buffer && buffer->is_template))
    {
        for (unsigned int class = 0; class < ABI_REGISTER_CLASS_COUNT; ++class)
            uniform->requests[class] = find_request(unit, reservations, "stub"[class], name);
        uniform->foreign_letter =
                find_other_letter(unit, reservations, register_letters(abi_without_arrays(uniform->type)));
    }
    if (buffer && buffer->is_implicit && (request = find_request(unit, reservations, 'c', name)).has_slot)
    {
        uniform->has_offset = true;
        uniform->offset = min_u32(request.slot, ABI_MAX_COMPONENTS) * 16;
    }
    for (; reservations; reservations = reservations->next)
    {
        if (reservations->is_packoffset)
            apply_packoffset(unit, uniform, reservations);
    }
}

static void check_uniform(struct hlsl_unit *unit, const struct variable *variable, const struct abi_buffer *buffer)
{
    const struct abi_type *type = variable->type;
    const struct abi_shader *shader = unit->shader;

    if (type->class == ABI_ARRAY && !type->count
            && (shader->profile->model < 51 || !(shader->flags & ABI_FLAG_UNBOUNDED_TABLES)))
        hlsl_error(unit, variable->span, shader->profile->model < 51 ? X_IMPLICIT_SIZE : X_UNBOUNDED_ARRAY,
                "the unbounded array '%s' needs model 5.1 and the flag for unbounded descriptor tables",
                variable->name->text);
    if (abi_is_numeric(type) && type->scalar == ABI_HALF && buffer != unit->parameters_buffer
            && !is_compatible_mode(unit))
        hlsl_error(unit, variable->span, X_HALF_UNIFORM,
                "the global '%s' cannot be half without the compatibility flag", variable->name->text);
}

void declare_uniform(struct hlsl_unit *unit, struct variable *variable, const char *name, struct abi_buffer *buffer,
        const struct reservation *reservations)
{
    enum abi_object object = abi_without_arrays(variable->type)->object;
    struct abi_uniform *uniform, *first;

    check_uniform(unit, variable, buffer);
    if (object >= ABI_CONSTANT_BUFFER)
    {
        buffer = abi_add_buffer(unit->shader, name, variable->span);
        buffer->is_template = true;
        buffer->is_texture = object == ABI_TEXTURE_BUFFER;
    }
    uniform = variable->uniform = abi_add_uniform(unit->shader, name, variable->type, variable->span, buffer);
    uniform->globally_coherent = variable->modifiers & MODIFIER_COHERENT;
    if (reservations)
        apply_reservations(unit, uniform, reservations);
    if (uniform->buffer && !buffer->is_implicit
            && uniform->has_offset != (first = buffer->variables.items[0])->has_offset)
        hlsl_error(unit, (uniform->has_offset ? first : uniform)->span, X_BAD_REGISTER,
                "'%s' has no packoffset, but either all variables of '%s' have one or none has",
                (uniform->has_offset ? first : uniform)->name, buffer->name);
}

void reserve_buffer(struct hlsl_unit *unit, struct abi_buffer *buffer, const struct reservation *reservations)
{
    const char *letter = buffer->is_texture ? "t" : "b";
    char other = find_other_letter(unit, reservations, letter);

    if (other)
        hlsl_error(unit, reservations->span, unit->shader->profile->model < 51 ? X_BAD_REGISTER : X_BAD_BINDING,
                "'%s' takes a %s register, not a %c register", buffer->name, letter, other);
    buffer->request = find_request(unit, reservations, *letter, buffer->name);
}
