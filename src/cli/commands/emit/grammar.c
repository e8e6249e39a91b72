/* Writes NAME.re. */
#include "layout.h"

#include <elicit/write.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    ACTION_COLUMN = 44,
    GUESSES_ON_A_LINE = 16,
    SEEDS_TRIED = 256
};

static const char support[] =
    "\n"
    "/*!re2c\n"
    "    // An automaton reads a JSON string from after its opening quote. The closing quote ends\n"
    "    // every rule, so none needs a bound, and none is the start of another.\n"
    "    re2c:api = custom;\n"
    "    re2c:api:style = free-form;\n"
    "    re2c:yyfill:enable = 0;\n"
    "    re2c:sentinel = 255; // Not NUL, which a rule may hold\n"
    "    re2c:indent:string = \"    \";\n"
    "    re2c:define:YYCTYPE   = \"unsigned char\";\n"
    "    re2c:define:YYPEEK    = \"*at\";\n"
    "    re2c:define:YYSKIP    = \"++at;\";\n"
    "    re2c:define:YYBACKUP  = \"\";\n"
    "    re2c:define:YYRESTORE = \"\";\n"
    "\n"
    "    end = [\"];\n"
    "*/\n"
    "\n"
    "/* The library may guess a result from a hash before it asks an automaton. A build for size\n"
    " * leaves out the tables for that. */\n"
    "#ifdef __OPTIMIZE_SIZE__\n"
    "#define ^_FOR_SPEED(table) (0 ? (table) : NULL)\n"
    "#else\n"
    "#define ^_FOR_SPEED(table) (table)\n"
    "#endif\n";

/* What one automaton recognises. */
typedef struct rule_list {
    const cli_word_tables *tables;
    elicit_text *texts;
    uint32_t count;
    uint32_t first_result;          /* Each rule gives one more than the rule before it */
    const char *const *enumerators; /* The names of those results; NULL for the names of fields */
} rule_list;

/* ---- Guesses ---- */

typedef struct guess_table {
    uint16_t *slots;
    uint16_t seed;
    uint16_t bits;
} guess_table;

/* Gives each rule its slot, unless that is taken, and counts those that have one. */
static uint32_t fill_guesses(const guess_table *table, const rule_list *rules) {
    uint32_t placed = 0;
    memset(table->slots, 0xFF, sizeof *table->slots << table->bits);
    for (uint32_t i = 0; i < rules->count; i++) {
        uint16_t *const slot =
            &table->slots[elicit_emitted_slot(rules->texts[i], table->seed, table->bits)];
        if (*slot == UINT16_MAX) {
            *slot = (uint16_t)(rules->first_result + i);
            placed++;
        }
    }
    return placed;
}

/* The caller frees the table's slots. */
static guess_table best_guesses(const rule_list *rules) {
    guess_table table = {.bits = 1};
    while (UINT32_C(1) << table.bits < (rules->count <= 16 ? 2 : 4) * rules->count) {
        table.bits++;
    }
    table.slots = cli_allocate((size_t)1 << table.bits, sizeof *table.slots);
    guess_table best = table;
    for (uint32_t most = 0; table.seed < SEEDS_TRIED && most < rules->count; table.seed++) {
        const uint32_t placed = fill_guesses(&table, rules);
        best = placed > most ? table : best;
        most = placed > most ? placed : most;
    }
    (void)fill_guesses(&best, rules);
    return best;
}

/* A slot that no rule has guesses the first rule. */
static void add_words(cli_buffer *out, const cli_layout *layout, const rule_list *rules) {
    const cli_word_tables *const tables = rules->tables;
    const guess_table guesses = best_guesses(rules);
    cli_buffer_printf(out, "\nstatic const uint16_t %s[] = {", tables->guesses);
    for (uint32_t i = 0; i < UINT32_C(1) << guesses.bits; i++) {
        cli_buffer_printf(out, "%s%" PRIu32 ",", i % GUESSES_ON_A_LINE == 0 ? "\n    " : " ",
                          guesses.slots[i] != UINT16_MAX ? guesses.slots[i] : rules->first_result);
    }
    cli_buffer_printf(out, "\n};\n\nstatic const elicit_emitted_words %s = {\n    %s, ",
                      tables->words, tables->automaton);
    /* Every build needs the names of fields, to tell which one an unknown name looks like. */
    cli_add_template(out, layout, rules->enumerators != NULL ? "^_FOR_SPEED(" : "");
    cli_buffer_printf(out, "%s%s,\n    ", tables->texts, rules->enumerators != NULL ? ")" : "");
    cli_add_template(out, layout, "^_FOR_SPEED(");
    cli_buffer_printf(out, "%s), %d, %d\n};\n", tables->guesses, guesses.seed, guesses.bits);
    free(guesses.slots);
}

/* ---- Rules ---- */

/* A rule, up to the value that it returns. Absent text stands for any other string. */
static void start_rule(cli_buffer *out, elicit_text text) {
    const size_t start = out->length;
    cli_buffer_printf(out, "        ");
    if (text.ptr != NULL) {
        cli_add_re2c_literal(out, text);
    }
    cli_buffer_printf(out, "%s", text.ptr != NULL ? " end" : "*");
    const size_t width = out->length - start;
    cli_buffer_printf(out, "%*s { return ",
                      width < ACTION_COLUMN ? (int)(ACTION_COLUMN - width) : 0, "");
}

static void add_automaton(cli_buffer *out, const rule_list *rules) {
    cli_buffer_printf(out, "\nstatic uint32_t %s(const unsigned char *at) {\n    /*!re2c\n",
                      rules->tables->automaton);
    for (uint32_t i = 0; i < rules->count; i++) {
        start_rule(out, rules->texts[i]);
        if (rules->enumerators != NULL) {
            cli_buffer_printf(out, "%s; }\n", rules->enumerators[i]);
        } else {
            cli_buffer_printf(out, "%" PRIu32 "; }\n", i);
        }
    }
    start_rule(out, (elicit_text){0});
    cli_buffer_printf(out, "ELICIT_NO_INDEX; }\n    */\n}\n");
}

/* ---- The tables together ---- */

static void add_texts(cli_buffer *out, const rule_list *rules) {
    cli_buffer_printf(out, "\n%sconst elicit_text %s[%" PRIu32 "] = {\n%s",
                      rules->enumerators == NULL ? "static " : "", rules->tables->texts,
                      rules->first_result + rules->count,
                      rules->first_result != 0 ? "    {\"\", 0},\n" : "");
    for (uint32_t i = 0; i < rules->count; i++) {
        cli_buffer_printf(out, "    ");
        cli_add_text_literal(out, rules->texts[i]);
        cli_buffer_printf(out, ",\n");
    }
    cli_buffer_printf(out, "};\n");
}

/* This function frees the list's texts. */
static void add_rule_list(cli_buffer *out, const cli_layout *layout, const rule_list *rules) {
    add_automaton(out, rules);
    add_texts(out, rules);
    add_words(out, layout, rules);
    free(rules->texts);
}

static void write_options(cli_buffer *out, const cli_layout *layout, uint32_t field) {
    const cli_field_layout *const each = &layout->fields[field];
    const rule_list rules = {.tables = &each->options,
                             .texts = cli_allocate(each->field.option_count, sizeof(elicit_text)),
                             .count = each->field.option_count,
                             .first_result = each->field.kind == ELICIT_FIELD_CHOICE,
                             .enumerators = each->enumerators};
    for (uint32_t i = 0; i < rules.count; i++) {
        rules.texts[i] = cli_layout_option(layout, field, i).value;
    }
    cli_buffer_printf(out, "\n/* ---- The options of %s ---- */\n", each->member);
    add_rule_list(out, layout, &rules);
}

static void write_names(cli_buffer *out, const cli_layout *layout) {
    cli_buffer_printf(out, "\n/* ---- The names of fields ---- */\n");
    if (layout->field_count == 0) {
        cli_add_template(out, layout,
                         "\nstatic uint32_t @_names_automaton(const unsigned char *at) {\n"
                         "    (void)at;\n"
                         "    return ELICIT_NO_INDEX;\n"
                         "}\n"
                         "\n"
                         "static const elicit_emitted_words @_names_words = {@_names_automaton, "
                         "NULL, NULL, 0, 0};\n");
        return;
    }
    const rule_list rules = {.tables = &layout->names,
                             .texts = cli_allocate(layout->field_count, sizeof(elicit_text)),
                             .count = layout->field_count};
    for (uint32_t i = 0; i < rules.count; i++) {
        rules.texts[i] = layout->fields[i].field.name;
    }
    add_rule_list(out, layout, &rules);
}

/* ---- The file ---- */

static const char opening[] =
    CLI_EMITTED_MARK " Change the form, not this file.\n"
                     " * Compile it with re2c 3 or later: re2c @.re -o @.c */\n"
                     "#include \"@.h\"\n";

static const char functions[] =
    "\n"
    "/* ---- Reading ---- */\n"
    "\n"
    "elicit_status @_read(\n"
    "    elicit_action *$action, @ *$out, elicit_text $result,\n"
    "    elicit_arena *$arena, elicit_report *$report) {\n"
    "    return elicit_emitted_result($action, $out, $result, $arena, $report, &@_form);\n"
    "}\n"
    "\n"
    "elicit_status @_read_content(\n"
    "    @ *$out, elicit_text $content,\n"
    "    elicit_arena *$arena, elicit_report *$report) {\n"
    "    return elicit_emitted_content($out, $content, $arena, $report, &@_form);\n"
    "}\n"
    "\n"
    "elicit_status @_read_with(\n"
    "    elicit_action *$action, @ *$out, elicit_text $result,\n"
    "    const elicit_options *$options, elicit_arena *$arena, elicit_report *$report) {\n"
    "    return elicit_emitted_result_with(\n"
    "        $action, $out, $result, $options, $arena, $report, &@_form);\n"
    "}\n"
    "\n"
    "elicit_status @_read_content_with(\n"
    "    @ *$out, elicit_text $content,\n"
    "    const elicit_options *$options, elicit_arena *$arena, elicit_report *$report) {\n"
    "    return elicit_emitted_content_with($out, $content, $options, $arena, $report, &@_form);\n"
    "}\n"
    "\n"
    "elicit_status @_read_reply(\n"
    "    elicit_action *$action, @ *$out, elicit_text $reply,\n"
    "    const elicit_options *$options, elicit_arena *$arena, elicit_report *$report) {\n"
    "    return elicit_emitted_reply($action, $out, $reply, $options, $arena, $report, &@_form);\n"
    "}\n"
    "\n"
    "elicit_status @_read_retry(\n"
    "    elicit_action *$action, @ *$out, elicit_text $call, elicit_text $key,\n"
    "    const elicit_options *$options, elicit_arena *$arena, elicit_report *$report) {\n"
    "    return elicit_emitted_retry(\n"
    "        $action, $out, $call, $key, $options, $arena, $report, &@_form);\n"
    "}\n";

/* The text gets an array of its own, so that a program that does not use the text does not link it.
 */
static void add_long_text(cli_buffer *out, const char *name, const char *what, elicit_text text) {
    cli_buffer_printf(out, "\nstatic const char %s_%s_bytes[] =", name, what);
    cli_add_array_literal(out, text);
    cli_buffer_printf(out, ";\nconst elicit_text %s_%s = {%s_%s_bytes, %zu};\n", name, what, name,
                      what, text.len);
}

/* With no `mode`, it suits every revision. */
static void add_request(cli_buffer *out, const cli_layout *layout) {
    size_t size = 0;
    (void)elicit_quote(layout->message, NULL, 0, &size);
    char *const message = cli_allocate(size, 1);
    (void)elicit_quote(layout->message, message, size, NULL);
    cli_buffer request = {0};
    cli_buffer_printf(&request, "{\"message\":%s,\"requestedSchema\":", message);
    cli_buffer_add(&request, elicit_schema_text(layout->schema));
    cli_buffer_printf(&request, "}");
    add_long_text(out, layout->name, "request", cli_buffer_text(&request));
    cli_buffer_free(&request);
    free(message);
}

void cli_write_grammar(cli_buffer *out, const cli_layout *layout) {
    cli_add_template(out, layout, opening);
    cli_add_template(out, layout, support);
    write_names(out, layout);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].type != NULL) {
            write_options(out, layout, i);
        }
    }
    cli_write_tables(out, layout);
    cli_add_template(out, layout, functions);
    cli_write_defaults(out, layout);
    cli_buffer_printf(out, "\n/* ---- What is sent ---- */\n");
    add_long_text(out, layout->name, "schema", elicit_schema_text(layout->schema));
    if (layout->message.ptr != NULL) {
        add_long_text(out, layout->name, "message", layout->message);
        add_request(out, layout);
    }
}
