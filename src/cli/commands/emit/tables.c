/* Writes the tables of NAME.re. They have no designated initializers, so that they compile as C++.
 */
#include "layout.h"

#include <inttypes.h>

/* ---- Bounds ---- */

typedef struct value_range {
    int64_t least;
    int64_t most;
} value_range;

static const value_range no_values = {1, 0};

/* Moves one end of a range to a bound, in units of so many decimals. `inward` is 1 for the lower
 * end and -1 for the upper. False if the bound is not a whole number of units. */
static bool narrow_end(int64_t *end, int inward, elicit_text bound, bool exclusive,
                       uint32_t decimals) {
    if (bound.ptr == NULL) {
        return true;
    }
    const elicit_value number = {.kind = ELICIT_VALUE_NUMBER, .text = bound};
    int64_t units = 0;
    const elicit_status status = elicit_value_fixed(&units, &number, decimals);
    if (status == ELICIT_OK && units != INT64_MIN && units != INT64_MAX) {
        *end = units + (exclusive ? inward : 0);
        return true;
    }
    /* A bound that lies outside 64 bits on its own side leaves that side open. */
    return status == ELICIT_LIMIT && (bound.ptr[0] == '-') == (inward > 0);
}

/* A range in which every number is valid. It is empty unless bounds alone decide. */
static value_range valid_numbers(const elicit_field *field) {
    const uint32_t decimals = field->kind == ELICIT_FIELD_NUMBER ? 6 : 0;
    value_range range = {INT64_MIN, INT64_MAX};
    const bool is_known =
        field->option_count == 0 && field->multiple_of.ptr == NULL &&
        narrow_end(&range.least, 1, field->minimum, field->exclusive_minimum, decimals) &&
        narrow_end(&range.most, -1, field->maximum, field->exclusive_maximum, decimals);
    return is_known ? range : no_values;
}

static value_range range_of(const elicit_field *field) {
    switch (field->kind) {
    case ELICIT_FIELD_NUMBER:
    case ELICIT_FIELD_INTEGER: return valid_numbers(field);
    case ELICIT_FIELD_BOOLEAN: return field->option_count == 0 ? (value_range){0, 1} : no_values;
    case ELICIT_FIELD_MULTIPLE_CHOICE: return (value_range){field->min_items, field->max_items};
    case ELICIT_FIELD_STRING:
    case ELICIT_FIELD_CHOICE: break;
    }
    return (value_range){field->min_length, field->max_length};
}

static void add_end(cli_buffer *out, int64_t end) {
    if (end == ELICIT_UNBOUNDED) {
        cli_buffer_printf(out, "ELICIT_UNBOUNDED");
    } else {
        cli_add_integer(out, end);
    }
}

/* ---- Tables ---- */

/* The end of each enumerator's name. In small letters, it ends the name of a function too. */
static const char *const kind_names[] = {
#define KIND(enumerator, name, type, cause) [ELICIT_FIELD_##enumerator] = #enumerator,
#include "report/kinds.def"
#undef KIND
};

static const char *const format_names[] = {
    [ELICIT_FORMAT_NONE] = "NONE",
#define FORMAT(enumerator, name, cause, reason) [ELICIT_FORMAT_##enumerator] = #enumerator,
#include "report/formats.def"
#undef FORMAT
};

static void add_function(cli_buffer *out, const char *enumerator) {
    cli_buffer_printf(out, "elicit_emitted_");
    cli_add_words(out, elicit_string(enumerator));
}

ASSERT_KNOWS_UP_TO(ITEMS, CONSTRAINT_KEYWORDS,
                   "name a function that checks it, and heed it in range_of");

static const char *check_name(const elicit_field *field) {
    if (field->pattern.ptr != NULL) {
        return "elicit_emitted_pattern";
    }
    return field->multiple_of.ptr != NULL ? "elicit_emitted_multiple_of" : "NULL";
}

static void add_keywords(cli_buffer *out, const cli_field_layout *each) {
    cli_buffer words = {0};
    cli_buffer_printf(out, "\nstatic const elicit_emitted_keyword %s[] = {\n", each->keyword_table);
    for (uint32_t i = 0; i < each->keyword_count; i++) {
        const elicit_emitted_keyword *const entry = &each->keywords[i];
        words.length = 0;
        cli_add_words(&words, elicit_string(elicit_keyword_name(entry->keyword)));
        cli_buffer_printf(out, "    {ELICIT_KEYWORD_");
        cli_add_capitals(out, words.bytes);
        cli_buffer_printf(out, ", %" PRIu32 ", %" PRIu32 ", ", entry->offset, entry->length);
        cli_add_text_literal(out, entry->value);
        cli_buffer_printf(out, "},\n");
    }
    cli_buffer_printf(out, "};\n");
    cli_buffer_free(&words);
}

static void add_field(cli_buffer *out, const char *name, const cli_field_layout *each) {
    const value_range range = range_of(&each->field);
    cli_buffer_printf(out,
                      "    {%" PRIu32
                      ", ELICIT_FIELD_%s, ELICIT_FORMAT_%s,\n     sizeof(%s), offsetof(%s, %s), ",
                      each->name_offset, kind_names[each->field.kind],
                      format_names[each->field.format], cli_member_type(each), name, each->member);
    if (each->presence != NULL) {
        cli_buffer_printf(out, "offsetof(%s, %s),\n     ", name, each->presence);
    } else {
        cli_buffer_printf(out, "ELICIT_NO_INDEX,\n     ");
    }
    const bool is_read_as_text = each->field.kind == ELICIT_FIELD_CHOICE && each->has_constraint;
    add_function(out, kind_names[is_read_as_text ? ELICIT_FIELD_STRING : each->field.kind]);
    cli_buffer_printf(out, ", %s%s, ", each->type != NULL ? "&" : "",
                      each->type != NULL ? each->options.words : "NULL");
    if (each->field.format != ELICIT_FORMAT_NONE) {
        add_function(out, format_names[each->field.format]);
    } else {
        cli_buffer_printf(out, "NULL");
    }
    cli_buffer_printf(out, ", %s,\n     %s, ", check_name(&each->field), each->keyword_table);
    add_end(out, range.least);
    cli_buffer_printf(out, ", ");
    add_end(out, range.most);
    cli_buffer_printf(out, "},\n");
}

static void add_form(cli_buffer *out, const cli_layout *layout) {
    uint32_t required = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        required += layout->fields[i].field.required;
    }
    cli_add_template(out, layout,
                     "\n"
                     "static const elicit_emitted_form @_form = {\n"
                     "    1, /* The version of these tables */\n"
                     "    sizeof(@), &@_names_words, ");
    cli_add_template(out, layout, layout->field_count != 0 ? "@_fields,\n" : "NULL,\n");
    cli_buffer_printf(out,
                      "    %" PRIu32 ", %" PRIu32 ", /* All the fields, and the required ones */\n"
                      "    %" PRIu32 ", %" PRIu32 ", /* Where \"required\" is */\n"
                      "    %s /* Whether other fields are refused */\n"
                      "};\n",
                      layout->field_count, required, layout->required.offset,
                      layout->required.length,
                      elicit_schema_is_closed(layout->schema) ? "true" : "false");
}

void cli_write_tables(cli_buffer *out, const cli_layout *layout) {
    cli_add_template(
        out, layout,
        "\n/* ---- Keywords: the offset and length of each in @_schema, and its value ---- */\n");
    for (uint32_t i = 0; i < layout->field_count; i++) {
        add_keywords(out, &layout->fields[i]);
    }
    cli_buffer_printf(out, "\n/* ---- Fields ---- */\n");
    if (layout->field_count != 0) {
        cli_add_template(
            out, layout,
            "\n"
            "/* The lines of a field are its kind, its member, its functions, and its keywords "
            "and\n"
            " * bounds: of a length, of a count, of an integer, or of a number in millionths. */\n"
            "static const elicit_emitted_field @_fields[] = {\n");
        for (uint32_t i = 0; i < layout->field_count; i++) {
            add_field(out, layout->name, &layout->fields[i]);
        }
        cli_buffer_printf(out, "};\n");
    }
    add_form(out, layout);
}
