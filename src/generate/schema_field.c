/* The schema of one valid field. An answer is drawn first and the constraints are chosen to allow
 * it, so the field can be satisfied, and that answer can be its default. */
#include "generate/schema_field.h"

#include "generate/draw.h"
#include "generate/multiple.h"
#include "generate/quote.h"
#include "generate/sample_format.h"
#include "generate/schema_options.h"
#include "generate/traits.h"

/* A field's schema, whose members are shuffled as they are written. */
typedef struct field_generator {
    generator *g;
    size_t first; /* The offset of the first member */
    size_t last;
} field_generator;

static void reverse_bytes(char *bytes, size_t start, size_t end) {
    for (; start + 1 < end; start++, end--) {
        const char byte = bytes[start];
        bytes[start] = bytes[end - 1];
        bytes[end - 1] = byte;
    }
}

/* Now and then moves the last member to the front. */
static void shuffle_last_member(const field_generator *field) {
    const writer *const out = &field->g->out;
    if (field->last > field->first && draw_one_in(field->g, 4) && out->length < out->size) {
        reverse_bytes(out->buffer, field->first, field->last - 1);
        reverse_bytes(out->buffer, field->last, out->length);
        reverse_bytes(out->buffer, field->first, out->length);
    }
}

static void field_schema_member(field_generator *field, const char *name, const char *json) {
    shuffle_last_member(field);
    field->last = generator_member(field->g, name, json);
}

/* Writes the key with a chance of one in `odds`, and gives whether it did. */
static bool field_schema_maybe_key(field_generator *field, uint32_t odds, const char *name) {
    const bool wanted = draw_one_in(field->g, odds);
    if (wanted) {
        field_schema_member(field, name, "");
    }
    return wanted;
}

/* The same, for a keyword that the specification does not list. */
static bool field_schema_maybe_extra(field_generator *field, uint32_t odds, const char *name) {
    return draw_trait(field->g, odds, ELICIT_TRAIT_EXTRA_KEYWORD) &&
           field_schema_maybe_key(field, 1, name);
}

/* For any field but a boolean, which has a default under every revision. */
static bool field_schema_maybe_default(field_generator *field) {
    return generator_has_feature(field->g, HAS_ALL_DEFAULTS) &&
           field_schema_maybe_key(field, 3, "default");
}

static void field_schema_counts(field_generator *field, const char *minimum, const char *maximum,
                                uint32_t count, uint32_t margin) {
    if (field_schema_maybe_key(field, 3, minimum)) {
        elicit_write_unsigned(&field->g->out, elicit_draw_between(field->g, 0, count));
    }
    if (field_schema_maybe_key(field, 2, maximum)) {
        elicit_write_unsigned(&field->g->out, elicit_draw_between(field->g, count, count + margin));
    }
}

static void field_schema_string(field_generator *field) {
    static const struct {
        elicit_format format;
        const char *json;
    } formats[] = {
#define FORMAT(enumerator, name, cause, reason) {ELICIT_FORMAT_##enumerator, "\"" name "\""},
#include "report/formats.def"
#undef FORMAT
    };
    static const struct {
        const char *pattern;
        const char *match;
    } patterns[] = {
        {"\"^[a-z]+$\"", "abc"},
        {"\"^\\\\d{5}(-\\\\d{4})?$\"", "12345"},
        {"\"^(?:v|release-)[0-9]+\\\\.[0-9]+$\"", "v1.2"},
        {"\"[A-Z]\"", "aBc"},
    };
    generator *const g = field->g;
    const uint32_t choice = elicit_draw(g, 7 + (uint32_t)COUNT_OF(formats));
    const bool has_default = generator_has_feature(g, HAS_ALL_DEFAULTS) && draw_one_in(g, 3);
    string_sample answer;
    field_schema_member(field, "type", "\"string\"");
    if (draw_trait(g, 12, ELICIT_TRAIT_EXTRA_KEYWORD)) {
        const uint32_t index = elicit_draw(g, (uint32_t)COUNT_OF(patterns));
        field_schema_member(field, "pattern", patterns[index].pattern);
        sample_clear(&answer);
        elicit_sample_add_literal(&answer, patterns[index].match);
    } else {
        const elicit_format format = choice < 7 ? ELICIT_FORMAT_NONE : formats[choice - 7].format;
        const uint32_t traits = g->label.traits;
        elicit_sample_value(g, &answer, format, elicit_draw(g, 12));
        g->label.traits = has_default ? g->label.traits : traits;
        if (format != ELICIT_FORMAT_NONE) {
            field_schema_member(field, "format", formats[choice - 7].json);
        }
    }
    field_schema_counts(field, "minLength", "maxLength", answer.points, 64);
    if (has_default) {
        field_schema_member(field, "default", "");
        elicit_quote_sample(g, &answer);
    }
}

/* Rounds `centre` up to a multiple of `step`, applies `move`, and writes the result. */
static void generate_nearby_multiple(generator *g, const decimal *centre, multiple_step step,
                                     multiple_move move) {
    char buffer[MULTIPLE_TEXT_BYTES];
    writer nearest;
    elicit_writer_open(&nearest, buffer, sizeof buffer, NULL);
    elicit_multiple_write(&nearest, centre, step, (multiple_move){true, 0}, NOTATION_PLAIN);
    const decimal answer = elicit_decimal_parse((elicit_text){buffer, nearest.length});
    char moved_buffer[MULTIPLE_TEXT_BYTES];
    writer moved;
    elicit_writer_open(&moved, moved_buffer, sizeof moved_buffer, NULL);
    elicit_multiple_write(&moved, &answer, step, move,
                          draw_trait(g, 16, ELICIT_TRAIT_NUMBER_NOTATION) ? NOTATION_TRAILING_ZERO
                                                                          : NOTATION_PLAIN);
    const elicit_text text = {moved_buffer, moved.length};
    g->label.traits |= elicit_traits_of_number(text);
    elicit_write_text(&g->out, text);
}

static void field_schema_bound(field_generator *field, const decimal *centre, multiple_step step,
                               bool upward) {
    static const char *const names[2][2] = {{"minimum", "exclusiveMinimum"},
                                            {"maximum", "exclusiveMaximum"}};
    if (draw_one_in(field->g, 2)) {
        const bool exclusive = draw_trait(field->g, 8, ELICIT_TRAIT_EXTRA_KEYWORD);
        field_schema_member(field, names[upward][exclusive], "");
        const multiple_move move = {upward, elicit_draw_between(field->g, exclusive, 100)};
        generate_nearby_multiple(field->g, centre, step, move);
    }
}

static void field_schema_number(field_generator *field, bool integer) {
    static const char *const number_centres[] = {"0", "1", "10", "100", "-40", "8080"};
    static const char *const integer_centres[] = {
        "0", "1", "10", "100", "-40", "8080", "2147483647", "-4294967296", "9007199254740000",
    };
    static const multiple_step integer_steps[] = {{1, 0}, {1, 0}, {5, 0}, {1, 3}};
    static const multiple_step number_steps[] = {{1, 0},  {1, 0},   {5, 0},  {1, 3},
                                                 {5, -1}, {25, -2}, {1, -1}, {1, -6}};
    generator *const g = field->g;
    /* Bounds around the last centre can pass 2^53. */
    const uint32_t integer_count =
        (uint32_t)COUNT_OF(integer_centres) - generator_avoids(g, ELICIT_TRAIT_BEYOND_DOUBLE);
    const decimal centre = elicit_decimal_parse(elicit_string(
        integer ? integer_centres[elicit_draw(g, integer_count)] : DRAW_FROM(g, number_centres)));
    const multiple_step step = integer ? DRAW_FROM(g, integer_steps) : DRAW_FROM(g, number_steps);
    field_schema_member(field, "type", integer ? "\"integer\"" : "\"number\"");
    field_schema_bound(field, &centre, step, false);
    field_schema_bound(field, &centre, step, true);
    if (field_schema_maybe_extra(field, 8, "multipleOf")) {
        const decimal zero = elicit_decimal_parse(TEXT_OF("0"));
        generate_nearby_multiple(g, &zero, step, (multiple_move){true, 1});
    }
    if (field_schema_maybe_extra(field, 12, "enum")) {
        elicit_write_byte(&g->out, '[');
        for (uint32_t i = 0; i < 3; i++) {
            generator_begin_item(g);
            generate_nearby_multiple(g, &centre, step, (multiple_move){true, i});
        }
        elicit_write_byte(&g->out, ']');
    }
    if (field_schema_maybe_default(field)) {
        generate_nearby_multiple(g, &centre, step, (multiple_move){true, 0});
    }
}

static void field_schema_boolean(field_generator *field) {
    const char *const answer = draw_one_in(field->g, 2) ? "false" : "true";
    field_schema_member(field, "type", "\"boolean\"");
    if (field_schema_maybe_extra(field, 12, "const")) {
        elicit_write_raw(&field->g->out, answer);
    }
    if (field_schema_maybe_key(field, 2, "default")) {
        elicit_write_raw(&field->g->out, answer);
    }
}

/* ---- Choices ------------------------------------------------------------------------------- */

static void field_schema_choice(field_generator *field) {
    generator *const g = field->g;
    option_sequence options = elicit_draw_option_sequence(g);
    const bool has_titles = generator_has_feature(g, HAS_TITLED_OPTIONS) && draw_one_in(g, 2);
    field_schema_member(field, "type", "\"string\"");
    field_schema_member(field, has_titles ? "oneOf" : "enum", "");
    elicit_generator_option_array(g, options, has_titles);
    if (!has_titles && field_schema_maybe_key(field, 3, "enumNames")) {
        elicit_write_byte(&g->out, '[');
        for (uint32_t i = 0; i < options.count; i++) {
            generator_begin_item(g);
            elicit_quote_prose(g);
        }
        elicit_write_byte(&g->out, ']');
    }
    if (field_schema_maybe_default(field)) {
        elicit_generator_option_value(g, &options.order, 0);
    }
}

static void field_schema_multiple_choice(field_generator *field) {
    generator *const g = field->g;
    option_sequence options = elicit_draw_option_sequence(g);
    const bool has_titles = draw_one_in(g, 2);
    field_schema_member(field, "type", "\"array\"");
    field_schema_member(field, "items",
                        has_titles ? "{\"anyOf\":" : "{\"type\":\"string\",\"enum\":");
    elicit_generator_option_array(g, options, has_titles);
    elicit_write_byte(&g->out, '}');
    options.count = elicit_draw(g, options.count + 1);
    field_schema_counts(field, "minItems", "maxItems", options.count, 2);
    if (field_schema_maybe_extra(field, 6, "uniqueItems")) {
        elicit_write_raw(&g->out, "true");
    }
    if (field_schema_maybe_default(field)) {
        elicit_generator_option_array(g, options, false);
    }
}

void elicit_generator_field(generator *g) {
    elicit_write_byte(&g->out, '{');
    field_generator field = {g, g->out.length, g->out.length};
    const uint32_t kind = elicit_draw(g, generator_has_feature(g, HAS_MULTIPLE_CHOICE) ? 10 : 8);
    if (kind < 3) {
        field_schema_string(&field);
    } else if (kind < 5) {
        field_schema_number(&field, kind == 3);
    } else if (kind < 6) {
        field_schema_boolean(&field);
    } else if (kind < 8) {
        field_schema_choice(&field);
    } else {
        field_schema_multiple_choice(&field);
    }
    if (field_schema_maybe_key(&field, 2, "title")) {
        elicit_quote_prose(g);
    }
    if (field_schema_maybe_key(&field, 4, "description")) {
        elicit_quote_prose(g);
    }
    shuffle_last_member(&field);
    elicit_write_byte(&g->out, '}');
}
