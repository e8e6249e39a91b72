/* Gives each part of a layout its identifier. */
#include "layout.h"

#include <ctype.h>
#include <string.h>

static const char *fix_template(cli_layout *layout, const char *text) {
    cli_buffer identifier = {0};
    cli_add_template(&identifier, layout, text);
    const char *const fixed = cli_fix_identifier(&layout->identifiers, identifier.bytes);
    cli_buffer_free(&identifier);
    return fixed;
}

/* The identifiers that every form has, whatever its fields are. */
static void fix_identifiers(cli_layout *layout) {
    /* clang-format off */
    static const char *const templates[] = {
        "@", "@_read", "@_read_with", "@_read_content", "@_read_content_with", "@_read_reply",
        "@_read_retry", "@_defaults", "@_fill_defaults", "@_schema", "@_schema_bytes", "@_message",
        "@_message_bytes", "@_request", "@_request_bytes", "@_fields", "@_form", "^_FOR_SPEED",
        "^_ARENA_SIZE", "^_EMITTED_H"};
    /* clang-format on */
    for (size_t i = 0; i < sizeof templates / sizeof templates[0]; i++) {
        (void)fix_template(layout, templates[i]);
    }
    layout->names.texts = fix_template(layout, "@_names_values");
    layout->names.words = fix_template(layout, "@_names_words");
    layout->names.automaton = fix_template(layout, "@_names_automaton");
    layout->names.guesses = fix_template(layout, "@_names_guesses");
}

static const char *take_enumerator(cli_layout *layout, cli_named named, const char *stem,
                                   const char *words) {
    cli_buffer capitals = {0};
    cli_add_capitals(&capitals, stem);
    cli_buffer_printf(&capitals, "_");
    cli_add_capitals(&capitals, words);
    const char *const enumerator =
        cli_take_identifier(&layout->identifiers, named, "%s", capitals.bytes);
    cli_buffer_free(&capitals);
    return enumerator;
}

static void name_choice(cli_layout *layout, uint32_t index, const char *stem) {
    cli_identifiers *const identifiers = &layout->identifiers;
    cli_field_layout *const each = &layout->fields[index];
    const char *const spare = each->field.kind == ELICIT_FIELD_CHOICE ? "absent" : "count";
    cli_named named = {.field = each->field.name};
    each->type = cli_take_identifier(identifiers, named, "%s", stem);
    each->options.texts = cli_take_identifier(identifiers, named, "%s_values", stem);
    each->options.words = cli_take_identifier(identifiers, named, "%s_Words", stem);
    each->options.automaton = cli_take_identifier(identifiers, named, "%s_Automaton", stem);
    each->options.guesses = cli_take_identifier(identifiers, named, "%s_Guesses", stem);
    each->spare = take_enumerator(layout, named, stem, spare);
    cli_buffer words = {0};
    for (uint32_t i = 0; i < each->field.option_count; i++) {
        named.option = cli_layout_option(layout, index, i).value;
        words.length = 0;
        cli_add_words(&words, named.option.len != 0 ? named.option : elicit_string("empty"));
        cli_buffer_printf(&words, "%s", cli_is_word(cli_buffer_text(&words), spare) ? "_2" : "");
        each->enumerators[i] = take_enumerator(layout, named, stem, words.bytes);
    }
    cli_buffer_free(&words);
}

/* The tables that only NAME.re uses have a capital, so they take no identifier from NAME.h. */
static void name_field(cli_layout *layout, uint32_t index) {
    cli_identifiers *const identifiers = &layout->identifiers;
    cli_field_layout *const each = &layout->fields[index];
    const cli_named named = {.field = each->field.name};
    cli_buffer words = {0};
    cli_buffer stem = {0};
    cli_add_words(&words, each->field.name);
    cli_buffer_printf(&stem, "%s_", layout->name);
    const size_t start = stem.length;
    if (!isalpha((unsigned char)words.bytes[0]) ||
        strncmp(words.bytes, "elicit", strlen("elicit")) == 0) {
        cli_buffer_printf(&stem, "%s", words.length != 0 ? "field_" : "field");
    }
    cli_buffer_add(&stem, cli_buffer_text(&words));

    each->member = cli_take_identifier(identifiers, named, "%s", stem.bytes + start);
    if (!each->field.required) {
        each->presence = cli_take_identifier(identifiers, named, "has_%s", stem.bytes + start);
    }
    if (each->field.kind == ELICIT_FIELD_CHOICE ||
        each->field.kind == ELICIT_FIELD_MULTIPLE_CHOICE) {
        name_choice(layout, index, stem.bytes);
    }
    each->keyword_table = cli_take_identifier(identifiers, named, "%s_Keywords", stem.bytes);
    each->default_bytes = cli_take_identifier(identifiers, named, "%s_Default", stem.bytes);
    cli_buffer_free(&words);
    cli_buffer_free(&stem);
}

void cli_layout_name(cli_layout *layout) {
    fix_identifiers(layout);
    for (int round = 1; round <= 2; round++) {
        layout->identifiers.is_second_round = round == 2;
        for (uint32_t i = 0; i < layout->field_count; i++) {
            name_field(layout, i);
        }
    }
}
