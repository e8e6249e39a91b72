/* Writes the defaults in NAME.re, with no designated initializers, so that they compile as C++. */
#include "layout.h"

#include <inttypes.h>
#include <stdlib.h>

static bool has_default(const cli_field_layout *each) {
    return each->field.default_value.kind != ELICIT_VALUE_ABSENT;
}

static bool keeps_default_text(const cli_field_layout *each) {
    return has_default(each) &&
           (each->field.kind == ELICIT_FIELD_STRING || each->field.kind == ELICIT_FIELD_NUMBER);
}

static void add_default_text(cli_buffer *out, const cli_field_layout *each) {
    cli_buffer_printf(out, "{%s, %zu}", has_default(each) ? each->default_bytes : "NULL",
                      each->field.default_value.text.len);
}

static void add_default_number(cli_buffer *out, const cli_field_layout *each) {
    const elicit_value *const value = &each->field.default_value;
    cli_buffer_printf(out, "{%s, ",
                      has_default(each) ? "ELICIT_VALUE_NUMBER, false, true"
                                        : "ELICIT_VALUE_ABSENT, false, false");
    add_default_text(out, each);
    cli_buffer_printf(out, ", ");
    cli_add_integer(out, value->integer);
    if (value->option != ELICIT_NO_INDEX || !has_default(each)) {
        cli_buffer_printf(out, ", %" PRIu32, has_default(each) ? value->option : 0);
    } else {
        cli_buffer_printf(out, ", ELICIT_NO_INDEX");
    }
    cli_buffer_printf(out, ", 0, NULL, {0, 0}}");
}

static void add_default_choices(cli_buffer *out, const elicit_field *field) {
    bool *const chosen = cli_allocate(field->option_count, sizeof *chosen);
    for (uint32_t i = 0; i < field->default_value.choice_count; i++) {
        chosen[field->default_value.choices[i]] = true;
    }
    for (uint32_t i = 0; i < field->option_count; i++) {
        const char *const gap = i % 12 == 0 ? ",\n     " : ", ";
        cli_buffer_printf(out, "%s%s", i == 0 ? "{" : gap, chosen[i] ? "true" : "false");
    }
    cli_buffer_printf(out, "}");
    free(chosen);
}

static void add_default(cli_buffer *out, const cli_field_layout *each) {
    const elicit_value *const value = &each->field.default_value;
    switch (each->field.kind) {
    case ELICIT_FIELD_STRING: add_default_text(out, each); break;
    case ELICIT_FIELD_NUMBER: add_default_number(out, each); break;
    case ELICIT_FIELD_INTEGER: cli_add_integer(out, value->integer); break;
    case ELICIT_FIELD_BOOLEAN:
        cli_buffer_printf(out, "%s", value->boolean ? "true" : "false");
        break;
    case ELICIT_FIELD_CHOICE:
        cli_buffer_printf(out, "%s",
                          has_default(each) ? each->enumerators[value->option] : each->spare);
        break;
    case ELICIT_FIELD_MULTIPLE_CHOICE: add_default_choices(out, &each->field); break;
    }
}

static void add_defaults_struct(cli_buffer *out, const cli_layout *layout) {
    cli_add_template(out, layout, "\nconst @ @_defaults = {\n");
    for (uint32_t i = 0; i < layout->field_count; i++) {
        cli_buffer_printf(out, "    ");
        add_default(out, &layout->fields[i]);
        cli_buffer_printf(out, ", /* %s */\n", layout->fields[i].member);
    }
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const cli_field_layout *const each = &layout->fields[i];
        if (each->presence != NULL) {
            cli_buffer_printf(out, "    %s, /* %s */\n", has_default(each) ? "true" : "false",
                              each->presence);
        }
    }
    cli_buffer_printf(out, "%s};\n", layout->field_count == 0 ? "    false,\n" : "");
}

/* This includes no <string.h> for memcpy, since a form may have the name of one of its functions.
 */
static void add_filling(cli_buffer *out, const cli_layout *layout, const cli_field_layout *each) {
    const bool is_list = each->field.kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    const elicit_value *const value = &each->field.default_value;
    cli_add_template(out, layout, "    if (!$answer->");
    cli_buffer_printf(out, "%s) {\n", each->presence);
    for (uint32_t i = 0; i < (is_list ? value->choice_count : 1); i++) {
        cli_add_template(out, layout, "        $answer->");
        if (is_list) {
            cli_buffer_printf(out, "%s[%s] = true;\n", each->member,
                              each->enumerators[value->choices[i]]);
        } else {
            cli_buffer_printf(out, "%s = %s_defaults.%s;\n", each->member, layout->name,
                              each->member);
        }
    }
    cli_buffer_printf(out, "    }\n");
}

static void add_fill_function(cli_buffer *out, const cli_layout *layout) {
    cli_add_template(out, layout, "\nvoid @_fill_defaults(@ *$answer) {\n    (void)$answer;\n");
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].presence != NULL && has_default(&layout->fields[i])) {
            add_filling(out, layout, &layout->fields[i]);
        }
    }
    cli_buffer_printf(out, "}\n");
}

void cli_write_defaults(cli_buffer *out, const cli_layout *layout) {
    cli_buffer_printf(out, "\n/* ---- Defaults ---- */\n");
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const cli_field_layout *const each = &layout->fields[i];
        if (keeps_default_text(each)) {
            cli_buffer_printf(out, "\nstatic const char %s[] =", each->default_bytes);
            cli_add_array_literal(out, each->field.default_value.text);
            cli_buffer_printf(out, ";\n");
        }
    }
    add_defaults_struct(out, layout);
    add_fill_function(out, layout);
}
