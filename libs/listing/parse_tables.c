#include "base/names.h"
#include "listing/header_parser.h"

bool header_next_row(struct sm4_scanner *scanner)
{
    const char *start = scanner->next;

    if (scan_next_line(scanner) && scan_accept(scanner, "//") && *scan_spaces(scanner) && *scanner->next != '\n')
        return true;
    scanner->next = start;
    return false;
}

void header_find_table(struct sm4_scanner *scanner)
{
    const char *heading = scanner->next;

    do
    {
        if (!scan_next_line(scanner) || !scan_accept(scanner, "//"))
            SCAN_ERROR(scanner, heading, "this heading has no table under it");
    } while (!scan_accept(scanner, "--") && !scan_accept(scanner, "+--"));
}

const char *header_word(struct sm4_scanner *scanner, const char *stops)
{
    const char *start = scan_spaces(scanner);

    while ((uint8_t)*scanner->next > ' ' && !strchr(stops, *scanner->next))
        ++scanner->next;
    if (scanner->next == start)
        SCAN_ERROR(scanner, start, "expected a name");
    return arena_string(scanner->diagnostics->arena, start, (size_t)(scanner->next - start));
}

static uint8_t parse_lanes(struct sm4_scanner *scanner)
{
    static const char *const lanes[] = {"x", "y", "z", "w"};
    uint8_t mask = 0;

    for (unsigned int i = 0; i < COUNT_OF(lanes); ++i)
        mask |= (uint8_t)(scan_accept(scanner, lanes[i]) << i);
    return mask;
}

static void parse_format(struct sm4_scanner *scanner, struct dxbc_element *element)
{
    if (!scan_accept_name(scanner, &sm4_precision_names, &element->precision))
        element->component_type = scan_name(scanner, &listing_component_types, "a format such as float");
    else if (element->precision == SM4_MIN16_INT)
        element->component_type = DXBC_COMPONENT_INT;
    else
        element->component_type = element->precision == SM4_MIN16_UINT ? DXBC_COMPONENT_UINT : DXBC_COMPONENT_FLOAT;
}

/* The usage is left as listed: the lanes that are used. */
static struct dxbc_element parse_element(struct sm4_scanner *scanner)
{
    const char *start = scanner->next;
    struct dxbc_element element = {0};

    if (start[0] == 'm' && scan_is_digit(start[1]) && start[2] == ':')
    {
        element.stream = (uint32_t)(start[1] - '0');
        scanner->next += 3;
    }
    element.name = header_word(scanner, "");
    element.semantic_index = scan_unsigned(scanner, UINT32_MAX);
    if (scan_accept(scanner, "N/A"))
    {
        element.mask = 1;
        element.register_index = DXBC_NO_REGISTER;
        header_word(scanner, "");
    }
    else
    {
        element.mask = parse_lanes(scanner);
        element.register_index = scan_unsigned(scanner, UINT32_MAX);
    }
    element.system_value = scan_name(scanner, &listing_system_values, "a system value such as NONE");
    if (element.system_value >= DXBC_SV_TARGET)
        element.system_value = DXBC_SV_NONE;
    parse_format(scanner, &element);
    element.usage = scan_accept(scanner, "YES") ? 1 : parse_lanes(scanner);
    return element;
}

void header_parse_signature(struct sm4_scanner *scanner, struct dxbc_signature *signature)
{
    VECTOR(struct dxbc_element) elements = {0};

    header_find_table(scanner);
    while (header_next_row(scanner) && !scan_adjacent(scanner, "no Input") && !scan_adjacent(scanner, "no Output")
            && !scan_adjacent(scanner, "no Patch"))
        VECTOR_PUSH(scanner->diagnostics->arena, elements, parse_element(scanner));
    signature->count = elements.count;
    signature->elements = elements.items;
}

static bool is_word(const char *expected, const char *word)
{
    return !strcmp(expected, word);
}

static void parse_view(struct sm4_scanner *scanner, struct dxbc_binding *binding)
{
    binding->return_type = scan_name(scanner, &sm4_return_type_names, "a format such as float4");
    if (scan_is_digit(*scanner->next))
        binding->flags |= ((scan_unsigned(scanner, 4) - 1) & 3) << DXBC_BINDING_COMPONENTS_SHIFT;
    binding->dimension = scan_name(scanner, &listing_dimensions, "a dimension such as 2d");
    if (binding->dimension != DXBC_DIMENSION_2D_MS && binding->dimension != DXBC_DIMENSION_2D_MS_ARRAY)
        binding->samples = UINT32_MAX;
    else if (scan_is_digit(*scanner->next))
        binding->samples = scan_unsigned(scanner, UINT32_MAX);
}

static void parse_binding_type(struct sm4_scanner *scanner, struct dxbc_binding *binding)
{
    const char *start = scan_spaces(scanner), *type = header_word(scanner, ""), *after_type = scanner->next;
    const char *format = header_word(scanner, ""), *dimension = header_word(scanner, "");

    if (is_word("sampler_c", type))
    {
        binding->flags = DXBC_BINDING_COMPARISON;
        type = "sampler";
    }
    for (; binding->type < LISTING_BINDING_TYPES; ++binding->type)
    {
        const struct binding_words *words = &listing_binding_words[binding->type];

        if (words->format && is_word(words->type, type) && is_word(words->format, format)
                && is_word(words->dimension, dimension))
            return;
    }
    if (!is_word("texture", type) && !is_word("UAV", type))
        SCAN_ERROR(scanner, start, "unknown type of binding");
    binding->type = is_word("UAV", type) ? DXBC_BIND_UAV_TYPED : DXBC_BIND_TEXTURE;
    scanner->next = after_type;
    parse_view(scanner, binding);
}

static uint32_t parse_register(struct sm4_scanner *scanner)
{
    header_word(scanner, "0123456789");
    return scan_unsigned(scanner, UINT32_MAX);
}

static struct dxbc_binding parse_binding(struct sm4_scanner *scanner)
{
    struct dxbc_binding binding = {.name = header_word(scanner, "")};

    parse_binding_type(scanner, &binding);
    binding.range_id = binding.slot = parse_register(scanner);
    if (scan_is_letter(*scan_spaces(scanner)) && strncmp(scanner->next, "un", 2) != 0)
        binding.slot = parse_register(scanner);
    if (scan_adjacent(scanner, ",space"))
        binding.space = scan_unsigned(scanner, UINT32_MAX);
    if (!scan_accept(scanner, "unbounded"))
        binding.count = scan_unsigned(scanner, UINT32_MAX);
    if (scan_accept(scanner, "[unused]"))
        binding.flags |= DXBC_BINDING_UNUSED;
    return binding;
}

void header_parse_bindings(struct sm4_scanner *scanner, struct dxbc_rdef *rdef)
{
    struct name_table strides = {.arena = scanner->diagnostics->arena};
    VECTOR(struct dxbc_binding) bindings = {0};

    for (uint32_t i = 0; i < rdef->buffer_count; ++i)
    {
        if (rdef->buffers[i].type == DXBC_STRUCTURED_ELEMENT)
            name_intern(&strides, rdef->buffers[i].name, strcspn(rdef->buffers[i].name, "["))->tag =
                    rdef->buffers[i].size;
    }
    for (header_find_table(scanner); header_next_row(scanner);)
    {
        struct dxbc_binding binding = parse_binding(scanner);

        if (binding.type >= DXBC_BIND_STRUCTURED)
        {
            binding.return_type = SM4_RETURN_MIXED;
            binding.dimension = DXBC_DIMENSION_BUFFER;
            binding.samples = name_intern(&strides, binding.name, strcspn(binding.name, "["))->tag;
        }
        VECTOR_PUSH(strides.arena, bindings, binding);
    }
    rdef->binding_count = bindings.count;
    rdef->bindings = bindings.items;
}

static uint16_t parse_short(struct sm4_scanner *scanner)
{
    return scan_accept(scanner, "-") ? DXBC_INSTANCE_NO_SLOT : (uint16_t)scan_unsigned(scanner, UINT16_MAX);
}

void header_parse_class_types(struct sm4_scanner *scanner, struct dxbc_interfaces *interfaces)
{
    VECTOR(struct dxbc_class_type) types = {0};

    for (header_find_table(scanner); header_next_row(scanner);)
    {
        struct dxbc_class_type *type = VECTOR_ADD(scanner->diagnostics->arena, types);

        type->name = header_word(scanner, "");
        if (parse_short(scanner) != types.count - 1)
            SCAN_ERROR(scanner, scanner->next - 1, "the types must be listed in the order of their IDs");
        type->buffer_stride = parse_short(scanner);
        type->texture_count = parse_short(scanner);
        type->sampler_count = parse_short(scanner);
    }
    interfaces->type_count = types.count;
    interfaces->types = types.items;
}

void header_parse_class_instances(struct sm4_scanner *scanner, struct dxbc_interfaces *interfaces)
{
    VECTOR(struct dxbc_class_instance) instances = {0};

    for (header_find_table(scanner); header_next_row(scanner);)
    {
        struct dxbc_class_instance *instance = VECTOR_ADD(scanner->diagnostics->arena, instances);

        instance->name = header_word(scanner, "[");
        instance->count = scan_adjacent(scanner, "[") ? parse_short(scanner) : 1;
        scan_adjacent(scanner, "]");
        instance->type = parse_short(scanner);
        instance->buffer = parse_short(scanner);
        instance->buffer_offset = parse_short(scanner);
        instance->texture = parse_short(scanner);
        instance->sampler = parse_short(scanner);
    }
    interfaces->instance_count = instances.count;
    interfaces->instances = instances.items;
}

static struct dxbc_interface_slots parse_slots(struct sm4_scanner *scanner)
{
    struct arena *arena = scanner->diagnostics->arena;
    struct dxbc_interface_slots range = {.span = 1};
    VECTOR(uint16_t) types = {0};
    uint32_t first;

    scan_expect(scanner, "|");
    first = scan_unsigned(scanner, UINT16_MAX);
    if (scan_accept(scanner, "-"))
        range.span += scan_unsigned(scanner, UINT16_MAX) - first;
    for (scan_expect(scanner, "|"); scan_is_digit(*scan_spaces(scanner));)
        VECTOR_PUSH(arena, types, parse_short(scanner));
    range.class_count = types.count;
    range.types = types.items;
    range.tables = ARENA_ARRAY(arena, uint32_t, types.count);

    header_next_row(scanner);
    scan_expect(scanner, "| Table ID |");
    scan_expect(scanner, "|");
    for (uint32_t i = 0; i < types.count; ++i)
        range.tables[i] = scan_unsigned(scanner, UINT32_MAX);
    return range;
}

void header_parse_interface_slots(struct sm4_scanner *scanner, struct dxbc_interfaces *interfaces)
{
    VECTOR(struct dxbc_interface_slots) ranges = {0};

    for (header_find_table(scanner); header_next_row(scanner) && scan_adjacent(scanner, "| Type ID");
            header_find_table(scanner))
        VECTOR_PUSH(scanner->diagnostics->arena, ranges, parse_slots(scanner));
    interfaces->range_count = ranges.count;
    interfaces->ranges = ranges.items;
}
