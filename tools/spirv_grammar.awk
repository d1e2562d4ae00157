# Turns two grammar files of SPIRV-Headers, the core's and then GLSL.std.450's, into the tables of
# libs/spirvir/grammar.c. The tables hold offsets, since pointers would be relocated whenever a program starts.

function add_text(text) {
    if (!(text in text_offsets)) {
        text_offsets[text] = text_size + 0
        text_size += length(text) + 1
        texts = texts "    \"" text "\\0\"\n"
    }
    return text_offsets[text]
}

function finish_list(    start) {
    if (!(list in list_offsets)) {
        list_offsets[list] = list_size + 0
        list_size += list_length + 1
        lists = lists "    " list "0,\n"
    }
    start = list_offsets[list]
    list = ""
    list_length = 0
    return start
}

function word(value, name, extension,    text) {
    text = "    {" value ", " add_text(name)
    text = text ", " add_text(extension)
    return text ", " finish_list() "},\n"
}

function close_object(path,    version, category) {
    if (path ~ /\/(operands|parameters)$/) {
        list = list "KIND_" member[path, "kind"] (member[path, "quantifier"] == "*" ? " | SPV_REPEATED" : "") ", "
        ++list_length
        member[path, "quantifier"] = ""
    } else if (path == "/instructions") {
        instructions[file] = instructions[file] word(member[path, "opcode"], member[path, "opname"], "")
    } else if (path == "/operand_kinds/enumerants") {
        # What SPIR-V 1.3 has needs no extension.
        version = member[path, "version"]
        enumerants = enumerants word(member[path, "value"], member[path, "enumerant"],
            version ~ /^1\.[0-3]$/ ? "" : member[path, "extensions"])
        ++enumerant_count
        member[path, "version"] = member[path, "extensions"] = ""
    } else if (path == "/operand_kinds") {
        category = member[path, "category"]
        kind_names = kind_names "    KIND_" member[path, "kind"] ",\n"
        kinds = kinds "    {FORM_" (category ~ /Enum/ ? category : member[path, "kind"]) ", " (first_enumerant + 0) \
            ", " (enumerant_count - first_enumerant) "},\n"
        first_enumerant = enumerant_count
    }
}

BEGIN { add_text("") }
FNR == 1 { ++file; depth = 0 }

{
    for (rest = $0; match(rest, /"([^"\\]|\\.)*" *:?|[0-9]+|[{}]/); rest = substr(rest, skipped)) {
        token = substr(rest, RSTART, RLENGTH)
        skipped = RSTART + RLENGTH
        if (token == "{") {
            paths[depth + 1] = depth ? paths[depth] "/" keys[depth] : ""
            ++depth
        } else if (token == "}") {
            close_object(paths[depth--])
        } else if (sub(/" *:$/, "", token)) {
            keys[depth] = substr(token, 2)
            member[paths[depth], keys[depth]] = ""
        } else if (member[paths[depth], keys[depth]] == "") {
            gsub(/^"|" *$/, "", token)
            member[paths[depth], keys[depth]] = token
        }
    }
}

END {
    printf "enum\n{\n    KIND_NONE,\n%s};\n", kind_names
    printf "static const char texts[] =\n%s;\n", texts
    printf "static const uint8_t operand_lists[] = {\n%s};\n", lists
    printf "static const struct kind kinds[] = {\n    {0},\n%s};\n", kinds
    printf "static const struct term core_instructions[] = {\n%s};\n", instructions[1]
    printf "static const struct term glsl_instructions[] = {\n%s};\n", instructions[2]
    printf "static const struct term enumerants[] = {\n%s};\n", enumerants
}
