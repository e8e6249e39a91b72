#include "layout.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

elicit_option cli_layout_option(const cli_layout *layout, uint32_t field, uint32_t option) {
    elicit_option out;
    (void)elicit_option_get(&out, layout->schema, field, option);
    return out;
}

void cli_add_template(cli_buffer *out, const cli_layout *layout, const char *text) {
    const size_t length = strlen(layout->name);
    for (; *text != '\0'; text++) {
        if (*text == '@') {
            cli_buffer_printf(out, "%s", layout->name);
        } else if (*text == '^') {
            cli_add_capitals(out, layout->name);
        } else if (*text != '$') {
            cli_buffer_printf(out, "%c", *text);
        } else if (strncmp(text + 1, layout->name, length) == 0) {
            cli_buffer_printf(out, "the_");
        }
    }
}

static cli_word_tables name_word_tables(cli_layout *layout, const char *stem) {
    cli_word_tables tables;
    tables.texts = cli_take_identifier(&layout->identifiers, "%s_values", stem);
    tables.words = cli_take_identifier(&layout->identifiers, "%s_words", stem);
    tables.automaton = cli_take_identifier(&layout->identifiers, "%s_automaton", stem);
    tables.guesses = cli_take_identifier(&layout->identifiers, "%s_guesses", stem);
    return tables;
}

/* The identifiers that every form has, whatever its fields are. */
static void take_fixed_identifiers(cli_layout *layout) {
    static const char *const templates[] = {
        "@",        "@_read",         "@_read_with",  "@_read_content",  "@_read_content_with",
        "@_schema", "@_schema_bytes", "@_message",    "@_message_bytes", "^_FOR_SPEED",
        "@_fields", "@_form",         "^_ARENA_SIZE", "^_EMITTED_H"};
    cli_buffer identifier = {0};
    for (size_t i = 0; i < sizeof templates / sizeof templates[0]; i++) {
        identifier.length = 0;
        cli_add_template(&identifier, layout, templates[i]);
        (void)cli_take_identifier(&layout->identifiers, "%s", identifier.bytes);
    }
    identifier.length = 0;
    cli_add_template(&identifier, layout, "@_names");
    layout->names = name_word_tables(layout, identifier.bytes);
    cli_buffer_free(&identifier);
}

/* The names that are identifiers as they stand go first, so that no other name displaces them. */
static void name_members(cli_layout *layout, bool those_unchanged) {
    cli_buffer words = {0};
    for (uint32_t i = 0; i < layout->field_count; i++) {
        cli_field_layout *const each = &layout->fields[i];
        words.length = 0;
        cli_add_words(&words, each->field.name);
        const bool needs_prefix = !isalpha((unsigned char)words.bytes[0]) ||
                                  strncmp(words.bytes, "elicit", strlen("elicit")) == 0;
        if (those_unchanged ==
            (!needs_prefix && cli_same_text(cli_buffer_text(&words), each->field.name))) {
            each->member =
                cli_take_identifier(&layout->identifiers, "%s%s%s", needs_prefix ? "field" : "",
                                    needs_prefix && words.length != 0 ? "_" : "", words.bytes);
        }
    }
    cli_buffer_free(&words);
}

static const char *take_enumerator(cli_layout *layout, const char *stem, elicit_text value) {
    cli_buffer words = {0};
    cli_buffer capitals = {0};
    cli_buffer_printf(&words, "%s_", stem);
    const size_t start = words.length;
    cli_add_words(&words, value);
    if (words.length == start) {
        cli_buffer_printf(&words, "%s", value.len == 0 ? "empty" : "option");
    }
    cli_add_capitals(&capitals, words.bytes);
    const char *const enumerator = cli_take_identifier(&layout->identifiers, "%s", capitals.bytes);
    cli_buffer_free(&words);
    cli_buffer_free(&capitals);
    return enumerator;
}

static void name_choice(cli_layout *layout, uint32_t index, const char *stem) {
    cli_field_layout *const each = &layout->fields[index];
    const bool multiple = each->field.kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    each->type = cli_take_identifier(&layout->identifiers, "%s", stem);
    each->options = name_word_tables(layout, stem);
    each->spare = take_enumerator(layout, stem, elicit_string(multiple ? "count" : "absent"));
    each->enumerators = cli_allocate(each->field.option_count, sizeof *each->enumerators);
    for (uint32_t i = 0; i < each->field.option_count; i++) {
        each->enumerators[i] =
            take_enumerator(layout, stem, cli_layout_option(layout, index, i).value);
    }
}

static void name_the_rest(cli_layout *layout, uint32_t index) {
    cli_field_layout *const each = &layout->fields[index];
    const size_t length = strlen(each->member);
    const int bare = (int)(length - (each->member[length - 1] == '_'));
    cli_buffer stem = {0};
    cli_buffer_printf(&stem, "%s_%.*s", layout->name, bare, each->member);
    if (!each->field.required) {
        each->presence = cli_take_identifier(&layout->identifiers, "has_%.*s", bare, each->member);
    }
    if (each->field.kind == ELICIT_FIELD_CHOICE ||
        each->field.kind == ELICIT_FIELD_MULTIPLE_CHOICE) {
        name_choice(layout, index, stem.bytes);
    }
    each->keywords = cli_take_identifier(&layout->identifiers, "%s_keywords", stem.bytes);
    cli_buffer_free(&stem);
}

cli_layout cli_layout_init(const char *name, const elicit_schema *schema, elicit_text message) {
    cli_layout layout = {.name = name,
                         .schema = schema,
                         .message = message,
                         .field_count = elicit_field_count(schema)};
    layout.fields = cli_allocate(layout.field_count, sizeof *layout.fields);
    for (uint32_t i = 0; i < layout.field_count; i++) {
        (void)elicit_field_get(&layout.fields[i].field, schema, i);
    }
    take_fixed_identifiers(&layout);
    name_members(&layout, true);
    name_members(&layout, false);
    for (uint32_t i = 0; i < layout.field_count; i++) {
        name_the_rest(&layout, i);
    }
    return layout;
}

void cli_layout_free(cli_layout *layout) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        free(layout->fields[i].enumerators);
    }
    free(layout->fields);
    cli_identifiers_free(&layout->identifiers);
}
