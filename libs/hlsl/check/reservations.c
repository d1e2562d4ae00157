/* register() and packoffset(), and the uniforms that they place. */

#include "hlsl/parse/parser.h"

#define MAX_NUMBER 0x7fffffff
/* As an offset: the clause is like register(ps[5], c1), which applies to no profile. */
#define INDEXED_PROFILE 0x80000000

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
        reservation->offset = evaluate_number(unit, offset, &number) && number > -MAX_NUMBER && number < MAX_NUMBER
                ? (uint32_t)(int32_t)number
                : 0;
    else if (reservation->count < COUNT_OF(reservation->words))
        reservation->words[reservation->count++] = word;
    else
        syntax_error(unit, "')'");
    if (!offset && reservation->offset && abi_names_profiles(reservation->words[0].name->text)
            && reservation->count == 2)
        reservation->offset = INDEXED_PROFILE;
    return reservation;
}

struct declarator *add_reservation(
        struct hlsl_unit *unit, struct declarator *declarator, struct reservation *reservation, bool is_packoffset)
{
    if (is_packoffset && (!unit->buffer || unit->scope->kind != SCOPE_GLOBAL))
        hlsl_error(unit, reservation->span, X_MISPLACED_PACKOFFSET,
                "packoffset applies only to the variables of a cbuffer or tbuffer");
    reservation->is_packoffset = is_packoffset;
    reservation->next = declarator->reservations;
    declarator->reservations = reservation;
    return declarator;
}

/* Returns what follows the number. */
static const char *read_number(const char *digits, uint32_t *number)
{
    for (*number = 0; *digits >= '0' && *digits <= '9' && *number < MAX_NUMBER / 10; ++digits)
        *number = *number * 10 + (uint32_t)(*digits - '0');
    return digits;
}

struct clause
{
    char letter; /* 0 for a packoffset. */
    bool applies;
    const struct name *profile;
    struct abi_request request;
};

static bool names_space(const char *text)
{
    for (const char *prefix = "space"; *prefix; ++prefix)
    {
        if (ascii_lower(*text++) != *prefix)
            return false;
    }
    return true;
}

static void read_register(
        struct hlsl_unit *unit, const struct reservation *reservation, const char *text, struct clause *clause)
{
    const char *rest = read_number(text + 1, &clause->request.slot);

    clause->letter = ascii_lower(text[0]);
    clause->request.has_slot = true;
    clause->request.slot += reservation->offset;
    /* FXC takes a malformed b register for one that no target has, and ignores letters behind the others. */
    if (*rest && clause->letter == 'b')
        clause->request.slot = MAX_NUMBER;
    else if (*rest && (rest == text + 1 || (*rest >= '0' && *rest <= '9')))
        hlsl_error(unit, reservation->span, X_BAD_REGISTER, "'%s' is not a register", text);
}

static struct clause read_clause(struct hlsl_unit *unit, const struct reservation *reservation)
{
    const struct abi_profile *profile = unit->shader->profile;
    struct clause clause = {.applies = !reservation->is_packoffset};
    uint32_t count = reservation->count;
    const char *text = reservation->words[count - 1].name->text;

    if (reservation->is_packoffset)
        return clause;
    if (names_space(text))
    {
        if (*read_number(text + 5, &clause.request.space))
            hlsl_error(unit, reservation->span, X_BAD_REGISTER, "'%s' is not a register space", text);
        if (profile->model < 51)
            hlsl_error(unit, reservation->span, X_SPACE_NEEDS_5_1, "register spaces need model 5.1, but this is %s",
                    profile->name);
        if (!--count)
            hlsl_error(unit, reservation->span, X_BAD_BINDING, "'%s' needs a register before it, such as t0", text);
    }
    read_register(unit, reservation, reservation->words[count - 1].name->text, &clause);
    if (count == 1)
        return clause;
    clause.profile = reservation->words[0].name;
    if (!abi_names_profiles(clause.profile->text))
        hlsl_error(unit, reservation->span, X_UNKNOWN_REGISTER_PROFILE,
                "'%s' is neither a profile, such as ps_5_0, nor a stage, such as ps", clause.profile->text);
    clause.applies = reservation->offset != INDEXED_PROFILE
            && (profile->model >= 51 || abi_covers_profile(clause.profile->text, profile));
    return clause;
}

/* The list runs backwards. In model 5.1 the first clause in the source holds, whatever its profile. */
static struct abi_request find_request(
        struct hlsl_unit *unit, const struct reservation *reservation, char letter, const char *name)
{
    struct clause found = {0}, previous = {0};

    for (; reservation; reservation = reservation->next)
    {
        struct clause clause = read_clause(unit, reservation);

        if (clause.letter != letter)
            continue;
        if (previous.letter && clause.profile == previous.profile && clause.request.slot != previous.request.slot)
            hlsl_error(unit, reservation->span, X_CONFLICTING_REGISTERS, "'%s' asks for both %c%u and %c%u", name,
                    letter, clause.request.slot, letter, previous.request.slot);
        previous = clause;
        if (!clause.applies || (found.letter && letter == 'c'))
            continue;
        if (found.letter && clause.request.slot != found.request.slot && unit->shader->profile->model < 51)
            hlsl_error(unit, reservation->span, X_TWO_REGISTERS, "in %s, '%s' asks for both %c%u and %c%u",
                    unit->shader->profile->name, name, letter, clause.request.slot, letter, found.request.slot);
        found = clause;
    }
    return found.request;
}

/* The letter of a clause that applies and is not among "letters", or 0. */
static char find_other_letter(struct hlsl_unit *unit, const struct reservation *reservation, const char *letters)
{
    for (; reservation; reservation = reservation->next)
    {
        struct clause clause = read_clause(unit, reservation);

        if (clause.applies && !strchr(letters, clause.letter))
            return clause.letter;
    }
    return 0;
}

static void check_letters(struct hlsl_unit *unit, const struct reservation *reservations, const char *letters,
        const char *name, diag_code code)
{
    char other = find_other_letter(unit, reservations, letters);

    if (other)
        hlsl_error(
                unit, reservations->span, code, "'%s' takes a %c register, not a %c register", name, *letters, other);
}

static const char *register_letters(const struct abi_type *type, bool is_strict)
{
    enum abi_register_class class = abi_register_class(type);

    if (type->object >= ABI_CONSTANT_BUFFER)
        return type->object == ABI_CONSTANT_BUFFER ? "b" : "t";
    /* FXC does not look into arrays and structs. */
    if (class == ABI_NO_REGISTER)
        return "stubci";
    if (class == ABI_UAV_REGISTER)
        return "u";
    if (class == ABI_SAMPLER_REGISTER)
        return is_strict ? "s" : "st";
    return is_strict || type->dimension <= ABI_BUFFER ? "t" : "ts";
}

static void apply_packoffset(struct hlsl_unit *unit, struct abi_uniform *uniform, const struct reservation *reservation)
{
    const char *text = reservation->words[0].name->text,
               *lane = reservation->count > 1 ? reservation->words[1].name->text : "x";
    const char *found = strchr("xyzwrgba", lane[0]);
    uint32_t number;

    if (ascii_lower(text[0]) != 'c')
        hlsl_error(unit, reservation->span, X_BAD_PACKOFFSET, "packoffset takes a c register, not '%s'", text);
    if (*read_number(text + 1, &number) || number >= ABI_MAX_COMPONENTS || !found || lane[1])
        hlsl_error(unit, reservation->span, X_BAD_REGISTER, "packoffset takes a place such as c2 or c2.y");
    uniform->has_offset = true;
    uniform->offset = number * 16 + (uint32_t)(strchr("xyzwrgba", lane[0]) - "xyzwrgba") % 4 * 4;
    if (abi_place_in_buffer(uniform->type, uniform->offset) != uniform->offset
            || (uniform->type->class == ABI_MATRIX && uniform->offset % 16))
        hlsl_error(unit, reservation->span, X_BAD_REGISTER, "'%s' cannot start in the middle of register %s",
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
        check_letters(unit, reservations, register_letters(uniform->type, false), name, X_BAD_REGISTER);
        if (unit->shader->profile->model >= 51)
            check_letters(unit, reservations, register_letters(uniform->type, true), name, X_BAD_BINDING);
    }
    if (buffer == unit->globals_buffer && (request = find_request(unit, reservations, 'c', name)).has_slot)
    {
        uniform->has_offset = true;
        uniform->offset = min_u32(request.slot, ABI_MAX_COMPONENTS) * 16;
    }
    while (reservations && !reservations->is_packoffset)
        reservations = reservations->next;
    if (reservations)
        apply_packoffset(unit, uniform, reservations);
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
    if (shader->profile->model < 50 && type->flags & ABI_HAS_OBJECTS && abi_without_arrays(type)->class == ABI_STRUCT)
        hlsl_error(unit, variable->span, X_OBJECT_IN_STRUCT,
                "'%s' is a struct that holds objects, which a uniform can be only from shader model 5.0 on",
                variable->name->text);
    if (abi_is_numeric(type) && type->scalar == ABI_HALF && buffer != unit->parameters_buffer
            && !is_compatible_mode(unit))
        hlsl_error(unit, variable->span, X_HALF_UNIFORM,
                "the global '%s' cannot be half without the compatibility flag", variable->name->text);
}

/* Any register() but one of the letter c counts as a packoffset here. */
static void check_mixing(struct hlsl_unit *unit, struct abi_buffer *buffer, const struct abi_uniform *uniform,
        const struct reservation *reservations)
{
    bool is_placed = find_other_letter(unit, reservations, "c");

    for (; reservations; reservations = reservations->next)
        is_placed |= reservations->is_packoffset;
    buffer->has_placed |= is_placed;
    if (!is_placed && !buffer->first_unplaced)
        buffer->first_unplaced = uniform;
    if (buffer->has_placed && buffer->first_unplaced)
        hlsl_error(unit, buffer->first_unplaced->span, X_BAD_REGISTER,
                "'%s' has no packoffset, but another variable of '%s' has a packoffset or a register",
                buffer->first_unplaced->name, buffer->name);
}

void declare_uniform(struct hlsl_unit *unit, struct variable *variable, const char *name, struct abi_buffer *buffer,
        const struct reservation *reservations)
{
    enum abi_object object = abi_without_arrays(variable->type)->object;
    struct abi_uniform *uniform;

    check_uniform(unit, variable, buffer);
    if (object >= ABI_CONSTANT_BUFFER)
    {
        buffer = abi_add_buffer(unit->shader, name, variable->span);
        buffer->is_template = true;
        buffer->is_texture = object == ABI_TEXTURE_BUFFER;
    }
    uniform = variable->uniform = abi_add_uniform(unit->shader, name, variable->type, variable->span, buffer);
    uniform->is_parameter = buffer == unit->parameters_buffer;
    uniform->globally_coherent = variable->modifiers & MODIFIER_COHERENT;
    if (reservations)
        apply_reservations(unit, uniform, reservations);
    /* An array of objects takes no room, but like any other array starts a register, unless it has one of its own. */
    if (uniform->buffer ? uniform->follows_gap && uniform->has_offset
                        : abi_is_aggregate(variable->type) && object != ABI_INTERFACE
                            && !find_other_letter(unit, reservations, ""))
        buffer->has_gap = true;
    if (unit->buffer == buffer && object == ABI_INTERFACE)
        hlsl_error(unit, variable->span, X_INTERFACE_IN_BUFFER, "the interface '%s' cannot be in a buffer", name);
    if (unit->buffer == buffer)
        check_mixing(unit, buffer, uniform, reservations);
    if (abi_is_stream(abi_without_arrays(variable->type)))
        hlsl_error(unit, variable->span, X_GEOMETRY_DECLARATION, "the stream '%s' must be a parameter", name);
}

void reserve_buffer(struct hlsl_unit *unit, struct abi_buffer *buffer, const struct reservation *reservations)
{
    const char *letter = buffer->is_texture ? "t" : "b";

    check_letters(unit, reservations, letter, buffer->name,
            unit->shader->profile->model < 51 ? X_BAD_REGISTER : X_BAD_BINDING);
    buffer->request = find_request(unit, reservations, *letter, buffer->name);
}
