#include "grammar.h"

#include "automaton.h"
#include "quote.h"
#include "tables.h"

#include <inttypes.h>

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

static void add_option_values(cli_buffer *out, const cli_layout *layout, uint32_t index) {
    const cli_field_layout *const each = &layout->fields[index];
    const bool single = each->field.kind == ELICIT_FIELD_CHOICE;
    cli_buffer_printf(
        out, "\n/* ---- The options of %s ---- */\n\nconst elicit_text %s[%" PRIu32 "] = {\n%s",
        each->member, each->values, each->field.option_count + single,
        single ? "    {\"\", 0},\n" : "");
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
    cli_write_automaton_support(out, layout);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].automaton != NULL) {
            add_option_values(out, layout, i);
            cli_write_options_automaton(out, layout, i);
        }
    }
    cli_write_fields(out, layout, keywords);
    cli_write_names_automaton(out, layout);
    cli_write_form(out, layout, keywords);
    cli_add_template(out, layout, functions);
    add_long_text(out, layout->name, "schema", elicit_schema_text(layout->schema));
    if (layout->message.ptr != NULL) {
        add_long_text(out, layout->name, "message", layout->message);
    }
}
