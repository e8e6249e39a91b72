#include "tables.h"

#include "header.h"
#include "quote.h"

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
    default: return (value_range){field->min_length, field->max_length};
    }
}

static void add_end(cli_buffer *out, int64_t end) {
    if (end == INT64_MIN || end == INT64_MAX) {
        cli_buffer_printf(out, "%s", end < 0 ? "INT64_MIN" : "INT64_MAX");
    } else if (end == ELICIT_UNBOUNDED) {
        cli_buffer_printf(out, "ELICIT_UNBOUNDED");
    } else {
        cli_buffer_printf(out, "%" PRId64, end);
    }
}

/* ---- Tables ---- */

/* The enumerator of each kind of field and of each format, and its function. */
typedef struct runtime_names {
    const char *enumerator;
    const char *function;
} runtime_names;

static const runtime_names kinds[] = {
    [ELICIT_FIELD_STRING] = {"ELICIT_FIELD_STRING", "elicit_emitted_string"},
    [ELICIT_FIELD_NUMBER] = {"ELICIT_FIELD_NUMBER", "elicit_emitted_number"},
    [ELICIT_FIELD_INTEGER] = {"ELICIT_FIELD_INTEGER", "elicit_emitted_integer"},
    [ELICIT_FIELD_BOOLEAN] = {"ELICIT_FIELD_BOOLEAN", "elicit_emitted_boolean"},
    [ELICIT_FIELD_CHOICE] = {"ELICIT_FIELD_CHOICE", "elicit_emitted_choice"},
    [ELICIT_FIELD_MULTIPLE_CHOICE] = {"ELICIT_FIELD_MULTIPLE_CHOICE",
                                      "elicit_emitted_multiple_choice"}};

static const runtime_names formats[] = {
    [ELICIT_FORMAT_NONE] = {"ELICIT_FORMAT_NONE", "NULL"},
    [ELICIT_FORMAT_EMAIL] = {"ELICIT_FORMAT_EMAIL", "elicit_emitted_email"},
    [ELICIT_FORMAT_URI] = {"ELICIT_FORMAT_URI", "elicit_emitted_uri"},
    [ELICIT_FORMAT_DATE] = {"ELICIT_FORMAT_DATE", "elicit_emitted_date"},
    [ELICIT_FORMAT_DATE_TIME] = {"ELICIT_FORMAT_DATE_TIME", "elicit_emitted_date_time"}};

static const char *reader_name(const elicit_field *field, const cli_field_keywords *keywords) {
    const bool is_read_as_text = field->kind == ELICIT_FIELD_CHOICE && cli_has_constraint(keywords);
    return kinds[is_read_as_text ? ELICIT_FIELD_STRING : field->kind].function;
}

static const char *check_name(const elicit_field *field) {
    if (field->pattern.ptr != NULL) {
        return "elicit_emitted_pattern";
    }
    return field->multiple_of.ptr != NULL ? "elicit_emitted_multiple_of" : "NULL";
}

static void add_keywords(cli_buffer *out, const char *table, const cli_field_keywords *keywords) {
    cli_buffer words = {0};
    cli_buffer_printf(out, "\nstatic const elicit_emitted_keyword %s[] = {\n", table);
    for (uint32_t i = 0; i < keywords->count; i++) {
        const elicit_emitted_keyword *const entry = &keywords->entries[i];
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

static void add_field(cli_buffer *out, const char *name, const cli_field_layout *each,
                      const cli_field_keywords *keywords) {
    const value_range range = range_of(&each->field);
    cli_buffer_printf(out, "    {%" PRIu32 ", %s, %s,\n     sizeof(%s), offsetof(%s, %s), ",
                      keywords->name_offset, kinds[each->field.kind].enumerator,
                      formats[each->field.format].enumerator, cli_member_type(each), name,
                      each->member);
    if (each->presence != NULL) {
        cli_buffer_printf(out, "offsetof(%s, %s),\n", name, each->presence);
    } else {
        cli_buffer_printf(out, "ELICIT_NO_INDEX,\n");
    }
    cli_buffer_printf(
        out, "     %s, %s%s, %s, %s,\n     %s, ", reader_name(&each->field, keywords),
        each->type != NULL ? "&" : "", each->type != NULL ? each->options.words : "NULL",
        formats[each->field.format].function, check_name(&each->field), each->keywords);
    add_end(out, range.least);
    cli_buffer_printf(out, ", ");
    add_end(out, range.most);
    cli_buffer_printf(out, "},\n");
}

static void add_form(cli_buffer *out, const cli_layout *layout, const cli_keywords *keywords) {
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
                      layout->field_count, required, keywords->required.offset,
                      keywords->required.length,
                      elicit_schema_is_closed(layout->schema) ? "true" : "false");
}

void cli_write_tables(cli_buffer *out, const cli_layout *layout, const cli_keywords *keywords) {
    cli_add_template(
        out, layout,
        "\n/* ---- Keywords: the offset and length of each in @_schema, and its value ---- */\n");
    for (uint32_t i = 0; i < layout->field_count; i++) {
        add_keywords(out, layout->fields[i].keywords, &keywords->fields[i]);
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
            add_field(out, layout->name, &layout->fields[i], &keywords->fields[i]);
        }
        cli_buffer_printf(out, "};\n");
    }
    add_form(out, layout, keywords);
}
