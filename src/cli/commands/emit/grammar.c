#include "grammar.h"

#include "quote.h"
#include "tables.h"

#include <inttypes.h>

enum {
    ACTION_COLUMN = 44
};

static const char opening[] = CLI_EMITTED_MARK
    " Change the form, not this file.\n"
    " * Compile it with re2c 3 or later: re2c @.re -o @.c */\n"
    "#include \"@.h\"\n"
    "\n"
    "/*!re2c\n"
    "    // An automaton reads a JSON string from after its opening quote. The closing quote ends\n"
    "    // every rule, so none needs a bound, and none is the start of another.\n"
    "    re2c:api = custom;\n"
    "    re2c:api:style = free-form;\n"
    "    re2c:yyfill:enable = 0;\n"
    "    re2c:indent:string = \"    \";\n"
    "    re2c:define:YYCTYPE   = \"unsigned char\";\n"
    "    re2c:define:YYPEEK    = \"*at\";\n"
    "    re2c:define:YYSKIP    = \"++at;\";\n"
    "    re2c:define:YYBACKUP  = \"\";\n"
    "    re2c:define:YYRESTORE = \"\";\n"
    "\n"
    "    end = [\"];\n"
    "*/\n";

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
    "}\n";

/* ---- Automata ---- */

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

static void end_automaton(cli_buffer *out) {
    start_rule(out, (elicit_text){0});
    cli_buffer_printf(out, "ELICIT_NO_INDEX; }\n    */\n}\n");
}

static void add_names_automaton(cli_buffer *out, const cli_layout *layout) {
    cli_add_template(out, layout,
                     "\n"
                     "/* ---- Names and options ---- */\n"
                     "\n"
                     "static uint32_t @_names(const unsigned char *at) {\n");
    if (layout->field_count == 0) {
        cli_buffer_printf(out, "    (void)at;\n    return ELICIT_NO_INDEX;\n}\n");
        return;
    }
    cli_buffer_printf(out, "    /*!re2c\n");
    for (uint32_t i = 0; i < layout->field_count; i++) {
        start_rule(out, layout->fields[i].field.name);
        cli_buffer_printf(out, "%" PRIu32 "; }\n", i);
    }
    end_automaton(out);
}

static void add_options_automaton(cli_buffer *out, const cli_layout *layout, uint32_t index) {
    const cli_field_layout *const each = &layout->fields[index];
    cli_buffer_printf(out, "\nstatic uint32_t %s(const unsigned char *at) {\n    /*!re2c\n",
                      each->automaton);
    for (uint32_t i = 0; i < each->field.option_count; i++) {
        start_rule(out, cli_layout_option(layout, index, i).value);
        cli_buffer_printf(out, "%s; }\n", each->enumerators[i]);
    }
    end_automaton(out);
}

/* ---- Text ---- */

static void add_option_values(cli_buffer *out, const cli_layout *layout, uint32_t index) {
    const cli_field_layout *const each = &layout->fields[index];
    const bool single = each->field.kind == ELICIT_FIELD_CHOICE;
    cli_buffer_printf(out, "\nconst elicit_text %s[%" PRIu32 "] = {\n%s", each->values,
                      each->field.option_count + single, single ? "    {\"\", 0},\n" : "");
    for (uint32_t i = 0; i < each->field.option_count; i++) {
        cli_buffer_printf(out, "    ");
        cli_add_text_literal(out, cli_layout_option(layout, index, i).value);
        cli_buffer_printf(out, ",\n");
    }
    cli_buffer_printf(out, "};\n");
}

/* An array of its own, so that a program that does not use the text does not link it. */
static void add_long_text(cli_buffer *out, const char *name, const char *what, elicit_text text) {
    cli_buffer_printf(out, "\nstatic const char %s_%s_bytes[] =", name, what);
    cli_add_array_literal(out, text);
    cli_buffer_printf(out, ";\nconst elicit_text %s_%s = {%s_%s_bytes, %zu};\n", name, what, name,
                      what, text.len);
}

void cli_write_grammar(cli_buffer *out, const cli_layout *layout, const cli_keywords *keywords) {
    cli_add_template(out, layout, opening);
    add_names_automaton(out, layout);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].automaton != NULL) {
            add_options_automaton(out, layout, i);
        }
    }
    cli_write_tables(out, layout, keywords);
    cli_add_template(out, layout, functions);

    cli_buffer_printf(out, "\n/* ---- The form's text ---- */\n");
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].values != NULL) {
            add_option_values(out, layout, i);
        }
    }
    add_long_text(out, layout->name, "schema", elicit_schema_text(layout->schema));
    if (layout->message.ptr != NULL) {
        add_long_text(out, layout->name, "message", layout->message);
    }
}
