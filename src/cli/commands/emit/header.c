/* Writes NAME.h. */
#include "layout.h"

#include <inttypes.h>

static const char opening[] =
    CLI_EMITTED_MARK " Change the form, not this file. */\n"
                     "#ifndef ^_EMITTED_H\n"
                     "#define ^_EMITTED_H\n"
                     "\n"
                     "#ifdef ELICIT_AMALGAMATED\n"
                     "#include \"elicit.h\"\n"
                     "#else\n"
                     "#include <elicit/emitted.h>\n"
                     "#endif\n"
                     "\n"
                     "#if ELICIT_VERSION_MAJOR == 1 && ELICIT_VERSION_MINOR < 2\n"
                     "#error \"@.h needs libelicit 1.2 or later\"\n"
                     "#endif\n"
                     "\n"
                     "#ifdef __cplusplus\n"
                     "extern \"C\" {\n"
                     "#endif\n";

static const char schema_declaration[] =
    "\n"
    "/* The requestedSchema to send, compact and terminated. Diagnostics point into this text. */\n"
    "extern const elicit_text @_schema;\n";

static const char message_declaration[] = "\n"
                                          "/* The request's message, decoded and terminated. */\n"
                                          "extern const elicit_text @_message;\n"
                                          "\n"
                                          "/* The params of elicitation/create, with the message "
                                          "and the schema, compact and terminated. */\n"
                                          "extern const elicit_text @_request;\n";

static const char defaults_declaration[] =
    "\n"
    "/* The form's defaults, as an answer that gave just those. */\n"
    "extern const @ @_defaults;\n"
    "\n"
    "/* Gives each field that was left out its default, if it has one. Its flag stays false. Call "
    "this\n"
    " * only after an accept. */\n"
    "void @_fill_defaults(@ *$answer);\n";

static const char closing[] =
    "\n"
    "/* Reads an ElicitResult, as elicit_read_result does, except that a valid integer past 64 "
    "bits\n"
    " * is ELICIT_LIMIT. `*out` is all zero unless `*action` is ELICIT_ACTION_ACCEPT. Its texts "
    "are\n"
    " * kept in the arena, and it does not borrow `result`. `report` may be NULL. */\n"
    "elicit_status @_read(\n"
    "    elicit_action *$action, @ *$out, elicit_text $result,\n"
    "    elicit_arena *$arena, elicit_report *$report);\n"
    "\n"
    "/* The same for bare content, which is accepted with ELICIT_OK or ELICIT_UNCHECKED. */\n"
    "elicit_status @_read_content(\n"
    "    @ *$out, elicit_text $content,\n"
    "    elicit_arena *$arena, elicit_report *$report);\n"
    "\n"
    "/* Both again, with options: a pattern engine, ELICIT_CLOSED, ELICIT_NULL_IS_ABSENT, and "
    "lower\n"
    " * limits on the answer's bytes and depth. */\n"
    "elicit_status @_read_with(\n"
    "    elicit_action *$action, @ *$out, elicit_text $result,\n"
    "    const elicit_options *$options, elicit_arena *$arena, elicit_report *$report);\n"
    "elicit_status @_read_content_with(\n"
    "    @ *$out, elicit_text $content,\n"
    "    const elicit_options *$options, elicit_arena *$arena, elicit_report *$report);\n"
    "\n"
    "/* Reads the result in a JSON-RPC reply. An error is well formed too: it gives ELICIT_OK and\n"
    " * ELICIT_ACTION_NONE. `options` may be NULL. For this function and the next,\n"
    " * ELICIT_ARENA_SIZE(0, message_bytes) always suffices. */\n"
    "elicit_status @_read_reply(\n"
    "    elicit_action *$action, @ *$out, elicit_text $reply,\n"
    "    const elicit_options *$options, elicit_arena *$arena, elicit_report *$report);\n"
    "\n"
    "/* Reads the result under `key` in a retry. With none, it gives ELICIT_UNCHECKED and\n"
    " * ELICIT_ACTION_NONE. It does not check the state. `options` may be NULL. */\n"
    "elicit_status @_read_retry(\n"
    "    elicit_action *$action, @ *$out, elicit_text $call, elicit_text $key,\n"
    "    const elicit_options *$options, elicit_arena *$arena, elicit_report *$report);\n"
    "\n"
    "#ifdef __cplusplus\n"
    "}\n"
    "#endif\n"
    "\n"
    "#endif\n";

/* Ends a line with a name or a value, and with its title if it has one of its own. */
static void add_remark(cli_buffer *out, elicit_text name, elicit_text title) {
    cli_buffer_printf(out, " /* \"");
    cli_add_comment_text(out, name);
    cli_buffer_printf(out, "\"");
    if (title.len != 0 && !cli_same_text(name, title)) {
        cli_buffer_printf(out, ": ");
        cli_add_comment_text(out, title);
    }
    cli_buffer_printf(out, " */\n");
}

static void add_enum(cli_buffer *out, const cli_layout *layout, uint32_t index) {
    const cli_field_layout *const each = &layout->fields[index];
    const bool multiple = each->field.kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    cli_buffer_printf(out, "\ntypedef enum %s {\n", each->type);
    if (!multiple) {
        cli_buffer_printf(out, "    %s,\n", each->spare);
    }
    for (uint32_t i = 0; i < each->field.option_count; i++) {
        const elicit_option option = cli_layout_option(layout, index, i);
        const bool is_last = !multiple && i + 1 == each->field.option_count;
        cli_buffer_printf(out, "    %s%s", each->enumerators[i], is_last ? "" : ",");
        add_remark(out, option.value, option.label);
    }
    if (multiple) {
        cli_buffer_printf(out, "    %s\n", each->spare);
    }
    cli_buffer_printf(out,
                      "} %s;\n"
                      "\n"
                      "/* The value of each option, terminated, by its enumerator. */\n"
                      "extern const elicit_text %s[%" PRIu32 "];\n",
                      each->type, each->options.texts, each->field.option_count + !multiple);
}

static void add_struct(cli_buffer *out, const cli_layout *layout) {
    cli_add_template(out, layout,
                     "\n"
                     "/* An accepted answer. Text is decoded UTF-8, is terminated, and may hold a "
                     "NUL before its\n"
                     " * end. A field that was left out is all zero, whatever its default is. */\n"
                     "typedef struct @ {\n");
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const cli_field_layout *const each = &layout->fields[i];
        cli_buffer_printf(out, "    %s %s", cli_member_type(each), each->member);
        if (each->field.kind == ELICIT_FIELD_MULTIPLE_CHOICE) {
            cli_buffer_printf(out, "[%s]", each->spare);
        }
        cli_buffer_printf(out, ";");
        add_remark(out, each->field.name, each->field.title);
    }
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].presence != NULL) {
            cli_buffer_printf(out, "    bool %s;\n", layout->fields[i].presence);
        }
    }
    if (layout->field_count == 0) {
        cli_buffer_printf(out, "    bool no_fields;\n");
    }
    cli_add_template(out, layout, "} @;\n");
}

static void add_arena_size(cli_buffer *out, const cli_layout *layout) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const elicit_field_kind kind = layout->fields[i].field.kind;
        kept += kind == ELICIT_FIELD_STRING || kind == ELICIT_FIELD_NUMBER ||
                (kind == ELICIT_FIELD_CHOICE && layout->fields[i].has_constraint);
    }
    cli_add_template(out, layout,
                     "\n"
                     "/* An arena of this size suffices to read any answer of that many bytes. */\n"
                     "#define ^_ARENA_SIZE(answer_bytes) ");
    cli_buffer_printf(out, "ELICIT_EMITTED_ARENA_SIZE(%" PRIu32 ", answer_bytes)\n", kept);
}

void cli_write_header(cli_buffer *out, const cli_layout *layout) {
    cli_add_template(out, layout, opening);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].type != NULL) {
            add_enum(out, layout, i);
        }
    }
    add_struct(out, layout);
    cli_add_template(out, layout, schema_declaration);
    if (layout->message.ptr != NULL) {
        cli_add_template(out, layout, message_declaration);
    }
    cli_add_template(out, layout, defaults_declaration);
    add_arena_size(out, layout);
    cli_add_template(out, layout, closing);
}
