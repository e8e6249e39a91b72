#include "grammar.h"

#include "automaton.h"
#include "quote.h"
#include "tables.h"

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
    "}\n";

/* An array of its own, so that a program that does not use the text does not link it. */
static void add_long_text(cli_buffer *out, const char *name, const char *what, elicit_text text) {
    cli_buffer_printf(out, "\nstatic const char %s_%s_bytes[] =", name, what);
    cli_add_array_literal(out, text);
    cli_buffer_printf(out, ";\nconst elicit_text %s_%s = {%s_%s_bytes, %zu};\n", name, what, name,
                      what, text.len);
}

void cli_write_grammar(cli_buffer *out, const cli_layout *layout, const cli_keywords *keywords) {
    cli_add_template(out, layout, opening);
    cli_write_automaton_support(out, layout);
    cli_write_names(out, layout);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].type != NULL) {
            cli_write_options(out, layout, i);
        }
    }
    cli_write_tables(out, layout, keywords);
    cli_add_template(out, layout, functions);
    add_long_text(out, layout->name, "schema", elicit_schema_text(layout->schema));
    if (layout->message.ptr != NULL) {
        add_long_text(out, layout->name, "message", layout->message);
    }
}
