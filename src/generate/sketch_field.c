/* The schema of one valid field. An answer is drawn first and the constraints are laid around it,
 * so the field can be satisfied, and that answer can be its default. */
#include "generate/sketch.h"

#include "generate/grid.h"

/* A field's schema, whose members are shuffled as they are written. */
typedef struct field_sketch {
    json_draft *d;
    size_t first; /* The offset of the first member */
    size_t last;
} field_sketch;

static void sketch_reverse(char *bytes, size_t from, size_t to) {
    for (; from + 1 < to; from++, to--) {
        const char byte = bytes[from];
        bytes[from] = bytes[to - 1];
        bytes[to - 1] = byte;
    }
}

/* Now and then moves the last member to the front. */
static void sketch_shuffle(const field_sketch *s) {
    const writer *const out = &s->d->out;
    if (s->last > s->first && draw_one_in(s->d, 4) && out->length < out->size) {
        sketch_reverse(out->buffer, s->first, s->last - 1);
        sketch_reverse(out->buffer, s->last, out->length);
        sketch_reverse(out->buffer, s->first, out->length);
    }
}

static void sketch_member(field_sketch *s, const char *name, const char *json) {
    sketch_shuffle(s);
    s->last = draft_member(s->d, name, json);
}

/* Writes the key once in so many times, and gives whether it did. */
static bool sketch_maybe(field_sketch *s, uint32_t odds, const char *name) {
    const bool wanted = draw_one_in(s->d, odds);
    if (wanted) {
        sketch_member(s, name, "");
    }
    return wanted;
}

/* Under 2025-06-18 only a boolean has a default. */
static bool sketch_default(field_sketch *s) {
    return !sketch_is_first_revision(s->d) && sketch_maybe(s, 3, "default");
}

static void sketch_counts(field_sketch *s, const char *minimum, const char *maximum, uint32_t count,
                          uint32_t slack) {
    if (sketch_maybe(s, 3, minimum)) {
        elicit_write_unsigned(&s->d->out, elicit_draw_between(s->d, 0, count));
    }
    if (sketch_maybe(s, 2, maximum)) {
        elicit_write_unsigned(&s->d->out, elicit_draw_between(s->d, count, count + slack));
    }
}

static void sketch_string(field_sketch *s) {
    static const char *const formats[] = {[ELICIT_FORMAT_EMAIL] = "\"email\"",
                                          [ELICIT_FORMAT_URI] = "\"uri\"",
                                          [ELICIT_FORMAT_DATE] = "\"date\"",
                                          [ELICIT_FORMAT_DATE_TIME] = "\"date-time\""};
    static const struct {
        const char *pattern;
        const char *match;
    } patterns[] = {
        {"\"^[a-z]+$\"", "abc"},
        {"\"^\\\\d{5}(-\\\\d{4})?$\"", "12345"},
        {"\"^(?:v|release-)[0-9]+\\\\.[0-9]+$\"", "v1.2"},
        {"\"[A-Z]\"", "aBc"},
    };
    json_draft *const d = s->d;
    const uint32_t choice = elicit_draw(d, 12);
    phrase answer;
    sketch_member(s, "type", "\"string\"");
    if (choice < 7) {
        elicit_phrase_any(d, &answer, elicit_draw(d, 12));
    } else if (choice < 11) {
        const elicit_format format = (elicit_format)(choice - 7 + ELICIT_FORMAT_EMAIL);
        sketch_member(s, "format", formats[format]);
        elicit_phrase_in_format(d, &answer, format, 0);
    } else {
        const uint32_t index = elicit_draw(d, (uint32_t)COUNT_OF(patterns));
        sketch_member(s, "pattern", patterns[index].pattern);
        phrase_clear(&answer);
        elicit_phrase_spell(&answer, patterns[index].match);
    }
    sketch_counts(s, "minLength", "maxLength", answer.points, 64);
    if (sketch_default(s)) {
        elicit_draft_phrase(d, &answer);
    }
}

/* Writes the multiple of `step` that lies so many steps above or below the one at `centre`. */
static void sketch_numeral(json_draft *d, const decimal *centre, grid_step step, grid_move move) {
    char room[GRID_TEXT_ROOM];
    writer snapped;
    elicit_writer_open(&snapped, room, sizeof room, NULL);
    elicit_grid_write(&snapped, centre, step, (grid_move){true, 0}, GRID_PLAIN);
    const decimal answer = elicit_decimal_parse((elicit_text){room, snapped.length});
    elicit_grid_write(&d->out, &answer, step, move,
                      draw_one_in(d, 16) ? GRID_TRAILING_ZERO : GRID_PLAIN);
}

static void sketch_bound(field_sketch *s, const decimal *centre, grid_step step, bool upward) {
    static const char *const names[2][2] = {{"minimum", "exclusiveMinimum"},
                                            {"maximum", "exclusiveMaximum"}};
    const bool exclusive = draw_one_in(s->d, 8);
    if (sketch_maybe(s, 2, names[upward][exclusive])) {
        const grid_move move = {upward, elicit_draw_between(s->d, exclusive, 100)};
        sketch_numeral(s->d, centre, step, move);
    }
}

static void sketch_number(field_sketch *s, bool integer) {
    static const char *const centres[] = {
        "0", "1", "10", "100", "-40", "8080", "2147483647", "-4294967296", "9007199254740000",
    };
    /* The first half suit an integer. */
    static const grid_step steps[] = {{1, 0},  {1, 0},   {5, 0},  {1, 3},
                                      {5, -1}, {25, -2}, {1, -1}, {1, -6}};
    json_draft *const d = s->d;
    const uint32_t centre_index = elicit_draw(d, integer ? (uint32_t)COUNT_OF(centres) : 6);
    const decimal centre = elicit_decimal_parse(elicit_string(centres[centre_index]));
    const grid_step step = steps[elicit_draw(d, integer ? 4 : 8)];
    sketch_member(s, "type", integer ? "\"integer\"" : "\"number\"");
    sketch_bound(s, &centre, step, false);
    sketch_bound(s, &centre, step, true);
    if (sketch_maybe(s, 8, "multipleOf")) {
        const decimal zero = elicit_decimal_parse(TEXT_OF("0"));
        sketch_numeral(d, &zero, step, (grid_move){true, 1});
    }
    if (sketch_maybe(s, 12, "enum")) {
        elicit_write_byte(&d->out, '[');
        for (uint32_t i = 0; i < 3; i++) {
            draft_item(d);
            sketch_numeral(d, &centre, step, (grid_move){true, i});
        }
        elicit_write_byte(&d->out, ']');
    }
    if (sketch_default(s)) {
        sketch_numeral(d, &centre, step, (grid_move){true, 0});
    }
}

static void sketch_boolean(field_sketch *s) {
    const char *const answer = draw_one_in(s->d, 2) ? "false" : "true";
    sketch_member(s, "type", "\"boolean\"");
    if (sketch_maybe(s, 12, "const")) {
        elicit_write_raw(&s->d->out, answer);
    }
    if (sketch_maybe(s, 2, "default")) {
        elicit_write_raw(&s->d->out, answer);
    }
}

/* ---- Choices ------------------------------------------------------------------------------- */

static const char *const sketch_values[] = {
    "red",
    "green",
    "blue",
    "Red",
    "us-east-1",
    "",
    " ",
    "0",
    "1",
    "true",
    "null",
    "a,b",
    "caf\\u00e9",
    "cafe\\u0301",
    "\\ud83d\\ude80",
    "\\\"quoted\\\"",
    "a\\\\b",
    "__proto__",
};

/* The first `count` values of a tour; after those come numbered ones. */
typedef struct sketch_list {
    tour order;
    uint32_t count;
} sketch_list;

static sketch_list sketch_draw_options(json_draft *d) {
    sketch_list list = {elicit_draw_tour(d, (uint32_t)COUNT_OF(sketch_values)), SKETCH_OPTIONS};
    if (!draw_one_in(d, 24)) {
        list.count = 1 + elicit_draw(d, 5);
    }
    return list;
}

static void sketch_value(json_draft *d, tour *order, uint32_t index) {
    if (index < order->count) {
        elicit_draft_spelt(d, sketch_values[tour_next(order)]);
    } else {
        elicit_write_raw(&d->out, "\"item-");
        elicit_write_unsigned(&d->out, index);
        elicit_write_byte(&d->out, '"');
    }
}

static void sketch_option_array(json_draft *d, sketch_list list, bool titled) {
    elicit_write_byte(&d->out, '[');
    for (uint32_t i = 0; i < list.count; i++) {
        draft_item(d);
        elicit_write_raw(&d->out, titled ? "{\"const\":" : "");
        sketch_value(d, &list.order, i);
        if (titled) {
            draft_member(d, "title", "");
            elicit_draft_prose(d);
            elicit_write_byte(&d->out, '}');
        }
    }
    elicit_write_byte(&d->out, ']');
}

static void sketch_choice(field_sketch *s) {
    json_draft *const d = s->d;
    sketch_list list = sketch_draw_options(d);
    const bool titled = !sketch_is_first_revision(d) && draw_one_in(d, 2);
    sketch_member(s, "type", "\"string\"");
    sketch_member(s, titled ? "oneOf" : "enum", "");
    sketch_option_array(d, list, titled);
    if (!titled && sketch_maybe(s, 3, "enumNames")) {
        elicit_write_byte(&d->out, '[');
        for (uint32_t i = 0; i < list.count; i++) {
            draft_item(d);
            elicit_draft_prose(d);
        }
        elicit_write_byte(&d->out, ']');
    }
    if (sketch_default(s)) {
        sketch_value(d, &list.order, 0);
    }
}

static void sketch_multiple_choice(field_sketch *s) {
    json_draft *const d = s->d;
    sketch_list list = sketch_draw_options(d);
    const bool titled = draw_one_in(d, 2);
    sketch_member(s, "type", "\"array\"");
    sketch_member(s, "items", titled ? "{\"anyOf\":" : "{\"type\":\"string\",\"enum\":");
    sketch_option_array(d, list, titled);
    elicit_write_byte(&d->out, '}');
    list.count = elicit_draw(d, list.count + 1);
    sketch_counts(s, "minItems", "maxItems", list.count, 2);
    if (sketch_maybe(s, 6, "uniqueItems")) {
        elicit_write_raw(&d->out, "true");
    }
    if (sketch_default(s)) {
        sketch_option_array(d, list, false);
    }
}

void elicit_sketch_field(json_draft *d) {
    elicit_write_byte(&d->out, '{');
    field_sketch s = {d, d->out.length, d->out.length};
    const uint32_t kind = elicit_draw(d, sketch_is_first_revision(d) ? 8 : 10);
    if (kind < 3) {
        sketch_string(&s);
    } else if (kind < 5) {
        sketch_number(&s, kind == 3);
    } else if (kind < 6) {
        sketch_boolean(&s);
    } else if (kind < 8) {
        sketch_choice(&s);
    } else {
        sketch_multiple_choice(&s);
    }
    if (sketch_maybe(&s, 2, "title")) {
        elicit_draft_prose(d);
    }
    if (sketch_maybe(&s, 4, "description")) {
        elicit_draft_prose(d);
    }
    sketch_shuffle(&s);
    elicit_write_byte(&d->out, '}');
}
