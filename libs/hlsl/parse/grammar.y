/* The grammar of HLSL. The rules of the language are in the constructors that the actions call. */

%require "3.6"
%expect 0
%define api.prefix {grammar_}
%define api.pure full
%define api.token.prefix {YY_}
%define api.location.type {source_span}
%define parse.error custom
%locations
%param {struct hlsl_unit *unit}

%code requires
{
#include "hlsl/parse/parser.h"
}

%code
{
#define YYLLOC_DEFAULT(result, parts, count) \
    ((result) = (count) ? span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) : YYRHSLOC(parts, 0))
#define YYMALLOC(size) arena_alloc(unit->arena, size)
#define YYFREE(memory) ((void)(memory))
#define YYINITDEPTH 64
#define YYMAXDEPTH (10 * HLSL_MAX_DEPTH)

static void grammar_error(const source_span *span, struct hlsl_unit *unit, const char *message)
{
    (void)message;
    diag_error(unit->diagnostics, *span, X_SYNTAX, "the source is nested more than %u deep", HLSL_MAX_DEPTH);
}

#define BINARY(op, a, b, span) make_binary(unit, OPERATOR_##op, a, b, span)
}

%union
{
    uint32_t number;
    struct word word;
    const struct keyword *keyword;
    struct specifier specifier;
    struct expr *expr;
    struct expr_list exprs;
    struct statement *statement;
    struct statement_list statements;
    struct array_size *sizes;
    struct declarator *declarator;
    struct declaration *declaration;
    struct reservation *reservation;
    struct attribute *attribute;
    struct function *function;
}

%token <word> NAME "a name" TYPE_NAME "a type"
%token <keyword> TEMPLATE "a template type"
%token <expr> LITERAL "a literal"
%token <number> MODIFIER "a modifier" BUFFER "'cbuffer'" BOOLEAN "'true'" ASSIGN_WITH "an assignment"
%token <number> TECHNIQUE "'technique'"
%token GROUP "'fxgroup'" PASS "'pass'" STATE_BLOCK "'sampler_state'" NULL_OBJECT "'NULL'" ASSEMBLY "'asm'"
%token COMPILE "'compile'" COMPILE_SHADER "'CompileShader'" STREAM_OUTPUT "'ConstructGSWithSO'"
%token RESERVED "a reserved word"
%token BREAK "'break'" CASE "'case'" CONTINUE "'continue'" DEFAULT "'default'" DISCARD "'discard'" DO "'do'"
%token ELSE "'else'" FOR "'for'" IF "'if'" INTERFACE "'interface'" NAMESPACE "'namespace'" PACKOFFSET "'packoffset'"
%token REGISTER "'register'" RETURN "'return'" STRUCT "'struct'" SWITCH "'switch'" WHILE "'while'"
%token INCREMENT "'++'" DECREMENT "'--'" AND "'&&'" OR "'||'" EQUAL "'=='" NOT_EQUAL "'!='" LESS_EQUAL "'<='"
%token GREATER_EQUAL "'>='" SHIFT_LEFT "'<<'" SHIFT_RIGHT "'>>'"

%type <number> modifiers loop_start buffer state_blocks
%type <word> any_name
%type <specifier> type modified_type specifier record record_definition
%type <expr> expression optional_expression operand term template_size effect_value
%type <exprs> arguments argument_list items item_list item template_sizes
%type <statement> block control body
%type <statements> statements statement bare_statement for_start declaration
%type <sizes> sizes
%type <declarator> declarator function_suffixes
%type <declaration> variables variable
%type <reservation> reservation
%type <attribute> attributes attribute
%type <function> function

%precedence THEN
%precedence ELSE
%right '=' ASSIGN_WITH '?' ':'
%left OR
%left AND
%left '|'
%left '^'
%left '&'
%left EQUAL NOT_EQUAL
%left '<' '>' LESS_EQUAL GREATER_EQUAL
%left SHIFT_LEFT SHIFT_RIGHT
%left '+' '-'
%left '*' '/' '%'
%precedence PREFIX
%precedence INCREMENT DECREMENT '[' '.'

%%

globals
    : %empty
    | globals member
    | globals technique
    | globals GROUP any_name optional_annotations '{' { begin_group(unit, $3.name, @3); } techniques '}'
        { close_scope(unit); }
    | globals buffer declarator '{' { begin_buffer(unit, $2, $3); } globals '}' { unit->buffer = unit->buffer->outer; }
    | globals NAMESPACE any_name '{' { open_namespace(unit, $3, @3); } globals '}' { close_scope(unit); }
    ;

buffer
    : BUFFER
    | modifiers BUFFER { $$ = $2; }
    ;

members
    : %empty
    | members member
    ;

member
    : ';'
    | declaration
    | function
    | attributes function { if (!$2->is_redeclared) $2->attributes = $1; }
    ;

any_name
    : NAME
    | TYPE_NAME
    ;

attributes
    : attribute
    | attributes attribute { $$ = join_attributes(unit, $1, $2); }
    ;

attribute
    : '[' any_name ']' { $$ = make_attribute(unit, $2.name, NULL, @2); }
    | '[' any_name '(' argument_list ')' ']' { $$ = make_attribute(unit, $2.name, $4.first, @2); }
    ;

modifiers
    : MODIFIER
    | modifiers MODIFIER { $$ = add_modifier(unit, $1, $2, @2); }
    ;

type
    : TYPE_NAME { $$ = named_type(unit, $1.symbol, @1); }
    | TEMPLATE { $$ = template_type(unit, $1, NULL, NULL, @1); }
    | TEMPLATE '<' specifier template_sizes '>' { $$ = template_type(unit, $1, &$3, $4.first, @$); }
    ;

template_sizes
    : %empty { $$ = one_expr(NULL); }
    | template_sizes ',' template_size { $$ = append_exprs($1, one_expr($3)); }
    ;

template_size
    : term
    | template_size '+' template_size { $$ = BINARY(ADD, $1, $3, @$); }
    | template_size '-' template_size { $$ = BINARY(SUBTRACT, $1, $3, @$); }
    | template_size '*' template_size { $$ = BINARY(MULTIPLY, $1, $3, @$); }
    | template_size '/' template_size { $$ = BINARY(DIVIDE, $1, $3, @$); }
    ;

modified_type
    : type
    | modifiers type { $$ = modified_type(unit, $2, $1, @$); }
    ;

specifier
    : modified_type
    | record
    | modifiers record { $$ = modified_type(unit, $2, $1, @$); }
    ;

record
    : record_definition
    | STRUCT TYPE_NAME { $$ = struct_type(unit, $2, @2); }
    | INTERFACE TYPE_NAME { $$ = named_type(unit, $2.symbol, @2); }
    ;

/* The bodies of the methods come again after the struct. */
record_definition
    : record_head '{' members '}' { $$ = end_record(unit); }
    | record_definition '{' { resume_method(unit, $1.type->owner); } statements '}'
        { end_function(unit, make_block(unit, $4.first, @5)); $$ = $1; }
    ;

record_head
    : STRUCT { begin_record(unit, NULL, false, @1); }
    | INTERFACE NAME { begin_record(unit, $2.name, true, @2); }
    | INTERFACE TYPE_NAME { begin_record(unit, $2.name, true, @2); }
    | record_name
    | record_bases
    ;

record_name
    : STRUCT NAME { begin_record(unit, $2.name, false, @2); }
    | STRUCT TYPE_NAME { begin_record(unit, $2.name, false, @2); }
    ;

record_bases
    : record_name ':' TYPE_NAME { add_base(unit, $3.symbol, @3); }
    | record_bases ',' TYPE_NAME { add_base(unit, $3.symbol, @3); }
    ;

sizes
    : %empty { $$ = NULL; }
    | sizes '[' optional_expression ']' { $$ = add_array_size(unit, $1, $3, @3); }
    ;

declarator
    : any_name sizes { $$ = new_declarator(unit, $1, $2, @1); }
    | declarator ':' any_name { $$ = add_semantic(unit, $1, $3.name); }
    | declarator ':' REGISTER '(' reservation ')' { $$ = add_reservation(unit, $1, $5, false); }
    | declarator ':' PACKOFFSET '(' reservation ')' { $$ = add_reservation(unit, $1, $5, true); }
    | declarator annotations { $$ = annotate(unit, $1, @2); }
    ;

reservation
    : any_name { $$ = extend_reservation(unit, NULL, $1, NULL, @1); }
    | reservation ',' any_name { $$ = extend_reservation(unit, $1, $3, NULL, @3); }
    | reservation '.' any_name { $$ = extend_reservation(unit, $1, $3, NULL, @3); }
    | reservation '[' expression ']' { $$ = extend_reservation(unit, $1, (struct word){0}, $3, @3); }
    ;

declaration
    : record_definition ';' { require_record_name(unit, $1.type); $$ = one_statement(NULL); }
    | variables ';' { $$ = $1->statements; }
    ;

variable
    : specifier declarator { $$ = declare(unit, begin_declaration(unit, $1), $2); }
    | variables ',' declarator { $$ = declare(unit, $1, $3); }
    ;

variables
    : variable { $$ = initialise(unit, $1, NULL, false); }
    | variable states_start states '}' { $$ = attach_state_blocks(unit, $1, 1); }
    | variable states_start state_blocks '}' { $$ = attach_state_blocks(unit, $1, $3); }
    | variable '=' operand { $$ = initialise(unit, $1, $3, false); }
    | variable '=' '{' items '}' { $$ = initialise(unit, $1, $4.first, true); }
    ;

items
    : %empty { $$ = one_expr(NULL); }
    | item_list
    | item_list ',' { $$ = $1; }
    ;

item_list
    : item
    | item_list ',' item { $$ = append_exprs($1, $3); }
    ;

item
    : operand { $$ = one_expr($1); }
    | '{' items '}' { $$ = $2; }
    ;

function
    : function_head function_suffixes ';' { declare_function(unit, $2, false); $$ = end_function(unit, NULL); }
    | function_head function_suffixes '{' { declare_function(unit, $2, true); } statements '}'
        { $$ = end_function(unit, make_block(unit, $5.first, @6)); }
    ;

function_head
    : function_name ')'
    | function_name parameters ')'
    | function_name TYPE_NAME ')' { if ($2.symbol->type != &abi_void_type) syntax_error(unit, "a name"); }
    ;

function_name
    : specifier any_name '(' { begin_function(unit, $1, $2, @2); }
    ;

function_suffixes
    : %empty { $$ = new_declarator(unit, (struct word){0}, NULL, @$); }
    | function_suffixes ':' any_name { $$ = add_semantic(unit, $1, $3.name); }
    | function_suffixes annotations { $$ = annotate(unit, $1, @2); }
    ;

parameters
    : parameter
    | parameters ',' parameter
    ;

parameter
    : specifier declarator { add_parameter(unit, $1, $2, NULL, false); }
    | specifier declarator '=' operand { add_parameter(unit, $1, $2, $4, false); }
    | specifier declarator '=' '{' items '}' { add_parameter(unit, $1, $2, $5.first, true); }
    ;

statements
    : %empty { $$ = one_statement(NULL); }
    | statements statement { $$ = append_statements($1, $2); }
    ;

statement
    : bare_statement
    | attributes bare_statement { $$ = $2; apply_attributes(unit, $2.last, $1); }
    ;

bare_statement
    : for_start
    | block { $$ = one_statement($1); }
    | control { $$ = one_statement($1); }
    | FOR '(' { unit->is_in_loop_head = true; } for_start loop_start optional_expression ';' optional_expression ')' body
        { $$ = append_statements($4, one_statement(make_loop(unit, $5, $6, $10, $8, false, @1))); }
    ;

for_start
    : declaration
    | ';' { $$ = one_statement(NULL); }
    | expression ';' { $$ = one_statement(make_statement(unit, STATEMENT_EXPRESSION, $1, @1)); }
    ;

block
    : '{' { open_scope(unit); } statements '}' { close_scope(unit); $$ = make_block(unit, $3.first, @1); }
    ;

loop_start
    : %empty { $$ = begin_loop(unit); }
    ;

body
    : statement { $$ = $1.first; }
    ;

control
    : IF '(' expression ')' body %prec THEN { $$ = make_if(unit, $3, $5, NULL, @1); }
    | IF '(' expression ')' body ELSE body { $$ = make_if(unit, $3, $5, $7, @1); }
    | WHILE '(' loop_start expression ')' body { $$ = make_loop(unit, $3, $4, $6, NULL, false, @1); }
    | DO loop_start body WHILE '(' expression ')' ';' { $$ = make_loop(unit, $2, $6, $3, NULL, true, @1); }
    | SWITCH '(' expression ')' '{' { open_scope(unit); } statements '}'
        { close_scope(unit); $$ = make_switch(unit, $3, $7.first, @1); }
    | CASE expression ':' { $$ = make_case(unit, $2, @$); }
    | DEFAULT ':' { $$ = make_case(unit, NULL, @$); }
    | BREAK ';' { $$ = make_jump(unit, STATEMENT_BREAK, NULL, @1); }
    | CONTINUE ';' { $$ = make_jump(unit, STATEMENT_CONTINUE, NULL, @1); }
    | DISCARD ';' { $$ = make_jump(unit, STATEMENT_DISCARD, NULL, @1); }
    | RETURN optional_expression ';' { $$ = make_jump(unit, STATEMENT_RETURN, $2, @$); }
    ;

optional_expression
    : %empty { $$ = NULL; }
    | expression
    ;

expression
    : operand
    | expression ',' operand { $$ = make_comma(unit, $1, $3, @$); }
    ;

arguments
    : %empty { $$ = one_expr(NULL); }
    | argument_list
    ;

argument_list
    : operand { $$ = one_expr($1); }
    | argument_list ',' operand { $$ = append_exprs($1, one_expr($3)); }
    ;

term
    : LITERAL
    | BOOLEAN { $$ = make_literal(unit, ABI_BOOL, $1 ? UINT32_MAX : 0, @1); }
    | NAME { $$ = make_reference(unit, $1, @1); }
    | '(' expression ')' { $$ = $2; }
    ;

/* One flat rule, so that an operand does not climb through a level for each precedence. */
operand
    : term
    | effect_value
    | NAME '(' arguments ')' { $$ = make_call(unit, $1, $3.first, @$); }
    | type '(' arguments ')' { $$ = make_constructor(unit, $1.type, $3.first, @$); }
    | operand '.' any_name { $$ = make_member(unit, $1, $3.name, @$); }
    | operand '.' any_name '(' arguments ')' { $$ = make_method_call(unit, $1, $3.name, $5.first, @$); }
    | operand '[' expression ']' { $$ = make_index(unit, $1, $3, @$); }
    | operand INCREMENT { $$ = make_increment(unit, OPERATOR_ADD, $1, true, @$); }
    | operand DECREMENT { $$ = make_increment(unit, OPERATOR_SUBTRACT, $1, true, @$); }
    | INCREMENT operand %prec PREFIX { $$ = make_increment(unit, OPERATOR_ADD, $2, false, @$); }
    | DECREMENT operand %prec PREFIX { $$ = make_increment(unit, OPERATOR_SUBTRACT, $2, false, @$); }
    | '-' operand %prec PREFIX { $$ = make_unary(unit, OPERATOR_NEGATE, $2, @$); }
    | '+' operand %prec PREFIX { $$ = make_unary(unit, OPERATOR_PLUS, $2, @$); }
    | '!' operand %prec PREFIX { $$ = make_unary(unit, OPERATOR_NOT, $2, @$); }
    | '~' operand %prec PREFIX { $$ = make_unary(unit, OPERATOR_BIT_NOT, $2, @$); }
    | '(' modified_type sizes ')' operand %prec PREFIX { $$ = make_cast(unit, $5, array_type(unit, $2.type, $3), @$); }
    | '(' STRUCT TYPE_NAME sizes ')' operand %prec PREFIX
        { $$ = make_cast(unit, $6, array_type(unit, struct_type(unit, $3, @3).type, $4), @$); }
    | operand '*' operand { $$ = BINARY(MULTIPLY, $1, $3, @$); }
    | operand '/' operand { $$ = BINARY(DIVIDE, $1, $3, @$); }
    | operand '%' operand { $$ = BINARY(MODULO, $1, $3, @$); }
    | operand '+' operand { $$ = BINARY(ADD, $1, $3, @$); }
    | operand '-' operand { $$ = BINARY(SUBTRACT, $1, $3, @$); }
    | operand SHIFT_LEFT operand { $$ = BINARY(SHIFT_LEFT, $1, $3, @$); }
    | operand SHIFT_RIGHT operand { $$ = BINARY(SHIFT_RIGHT, $1, $3, @$); }
    | operand '<' operand { $$ = BINARY(LESS, $1, $3, @$); }
    | operand '>' operand { $$ = BINARY(GREATER, $1, $3, @$); }
    | operand LESS_EQUAL operand { $$ = BINARY(LESS_EQUAL, $1, $3, @$); }
    | operand GREATER_EQUAL operand { $$ = BINARY(GREATER_EQUAL, $1, $3, @$); }
    | operand EQUAL operand { $$ = BINARY(EQUAL, $1, $3, @$); }
    | operand NOT_EQUAL operand { $$ = BINARY(NOT_EQUAL, $1, $3, @$); }
    | operand '&' operand { $$ = BINARY(BIT_AND, $1, $3, @$); }
    | operand '^' operand { $$ = BINARY(BIT_XOR, $1, $3, @$); }
    | operand '|' operand { $$ = BINARY(BIT_OR, $1, $3, @$); }
    | operand AND operand { $$ = BINARY(AND, $1, $3, @$); }
    | operand OR operand { $$ = BINARY(OR, $1, $3, @$); }
    | operand '?' expression ':' operand { $$ = make_conditional(unit, $1, $3, $5, @$); }
    | operand '=' operand { $$ = make_assignment(unit, OPERATOR_NONE, $1, $3, @$); }
    | operand ASSIGN_WITH operand { $$ = make_assignment(unit, $2, $1, $3, @$); }
    ;

effect_value
    : NULL_OBJECT { $$ = make_null(unit, @1); }
    | ASSEMBLY { $$ = make_assembled_shader(unit, @1); }
    | STATE_BLOCK state_block { $$ = make_state_block(unit, @1); }
    | COMPILE any_name NAME '(' arguments ')' { $$ = make_compiled_shader(unit, $2.name, $3, $5.first, @$); }
    | COMPILE_SHADER '(' any_name ',' NAME '(' arguments ')' ')'
        { $$ = make_compiled_shader(unit, $3.name, $5, $7.first, @$); }
    | COMPILE_SHADER '(' any_name ',' compile_flags ',' NAME '(' arguments ')' ')'
        { $$ = make_compiled_shader(unit, $3.name, $7, $9.first, @$); }
    | STREAM_OUTPUT '(' arguments ')' { $$ = make_stream_output_shader(unit, $3.first, @$); }
    ;

compile_flags
    : NAME { check_compile_flag(unit, $1.name, @1); }
    | '(' compile_flags ')'
    | compile_flags '|' compile_flags
    ;

techniques
    : technique
    | techniques technique
    ;

technique
    : technique_name optional_annotations '{' passes '}'
    ;

technique_name
    : TECHNIQUE { declare_technique(unit, NULL, $1, @1); }
    | TECHNIQUE any_name { declare_technique(unit, $2.name, $1, @2); }
    ;

passes
    : %empty
    | passes PASS optional_annotations state_block
    | passes PASS any_name optional_annotations state_block
    ;

optional_annotations
    : %empty
    | annotations
    ;

annotations
    : '<' { begin_annotations(unit); } annotation_list '>' { close_scope(unit); }
    ;

annotation_list
    : %empty
    | annotation_list declaration
    ;

states_start
    : '{' { begin_states(unit); }
    ;

state_block
    : states_start states '}' { end_states(unit); }
    ;

state_blocks
    : state_block { $$ = 1; }
    | state_blocks ',' state_block { $$ = $1 + 1; }
    ;

states
    : %empty
    | states state_name '=' state_value ';'
    | states state_name '=' '<' operand '>' ';'
    | states any_name '(' arguments ')' ';' { check_state_call(unit, $2.name, $4.first, @2); }
    ;

state_name
    : any_name
    | any_name '[' LITERAL ']' { check_state_index(unit, $3); }
    ;

state_value
    : expression
    | '{' items '}'
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, struct hlsl_unit *unit)
{
    struct buffer text = {.arena = unit->arena};
    yysymbol_kind_t expected[5];
    int count = yypcontext_expected_tokens(context, expected, COUNT_OF(expected));

    for (int i = 0; i < count; ++i)
        buffer_printf(&text, "%s%s", !i ? "" : i + 1 < count ? ", " : " or ", yysymbol_name(expected[i]));
    syntax_error(unit, count > 0 ? buffer_string(&text) : NULL);
}
