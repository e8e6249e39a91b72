/* Renders a diagnostic in English, from the texts of causes.def. */
#include "report/render/render.h"
#include "json/cursor.h"
#include "json/string.h"

static const struct {
    const char *text;
    const char *hint;
} cause_texts[CAUSE_COUNT] = {
#define CAUSE(name, code, effect, text, hint) [CAUSE_##name] = {OWN_STRING(text), OWN_STRING(hint)},
#include "report/causes.def"
#undef CAUSE
};

/* What the placeholders stand for. Text that the documents do not hold is empty. */
typedef struct placeholders {
    elicit_text field;
    elicit_text subject;
    elicit_text limit;
    elicit_keyword keyword;
    uint32_t number;
} placeholders;

static elicit_text text_within(elicit_text text, span place) {
    const bool fits =
        place.length != 0 && place.offset <= text.len && place.length <= text.len - place.offset;
    return fits ? span_text(text.ptr, place) : TEXT_OF("");
}

static const char *kind_name(elicit_text value) {
    static const char *const names[] = {
        [JSON_NONE] = "another kind of value",
        [JSON_STRING] = "a string",
        [JSON_NUMBER] = "a number",
        [JSON_BOOLEAN] = "a boolean",
        [JSON_NULL] = "null",
        [JSON_ARRAY] = "an array",
        [JSON_OBJECT] = "an object",
    };
    return names[value.len != 0 ? json_kind_of(value.ptr[0]) : JSON_NONE];
}

/* A piece of JSON, on one line. */
static void write_quotation(writer *out, elicit_text json) {
    char compact[512];
    writer line;
    elicit_writer_open(&line, compact, sizeof compact, NULL);
    elicit_write_compact(&line, json.len != 0 ? json : TEXT_OF("?"));
    elicit_write_excerpt(
        out, (elicit_text){compact, line.length < sizeof compact ? line.length : sizeof compact});
}

/* The next entry of a list of options, or the `const` inside it. */
static span next_option(json_cursor *cursor) {
    const json_token entry = elicit_json_slow_value(cursor);
    if (entry.kind != JSON_OBJECT) {
        return json_skip(cursor, entry);
    }
    span option = {0, 0};
    json_token key;
    while (elicit_json_member(cursor, &key)) {
        char room[WORD_ROOM];
        const span value = elicit_json_whole_value(cursor).at;
        if (text_equal(json_word(room, cursor->text, key), TEXT_OF("const"))) {
            option = value;
        }
    }
    return option;
}

static void write_first_options(writer *out, elicit_text list) {
    enum {
        MOST_SHOWN = 8
    };
    json_batch batch;
    json_cursor cursor;
    json_open(&cursor, list, ELICIT_MAX_DEPTH, &batch);
    if (elicit_json_slow_value(&cursor).kind != JSON_ARRAY) {
        write_quotation(out, list);
        return;
    }
    for (uint32_t shown = 0; elicit_json_element(&cursor);) {
        const elicit_text option = text_within(list, next_option(&cursor));
        if (option.len == 0 || json_kind_of(option.ptr[0]) == JSON_NULL) {
            continue;
        }
        if (shown == MOST_SHOWN) {
            elicit_write_raw(out, " and more");
            return;
        }
        elicit_write_raw(out, shown++ != 0 ? ", " : "");
        write_quotation(out, option);
    }
}

static void write_nearest(writer *out, elicit_text key) {
    const char *const nearest =
        key.len >= 2 ? elicit_nearest_keyword((elicit_text){key.ptr + 1, key.len - 2}) : NULL;
    if (nearest != NULL) {
        elicit_write_raw(out, "did you mean ");
        elicit_write_string(out, elicit_string(nearest));
        elicit_write_raw(out, "? If not, ");
    }
}

static void write_placeholder(writer *out, char placeholder, const placeholders *values) {
    switch (placeholder) {
    case 'f': write_quotation(out, values->field); break;
    case 'i':
        if (values->field.len != 0) {
            elicit_write_raw(out, " in field ");
            write_quotation(out, values->field);
        }
        break;
    case 's': write_quotation(out, values->subject); break;
    case 'l': write_quotation(out, values->limit); break;
    case 'k': elicit_write_string(out, elicit_string(elicit_keyword_name(values->keyword))); break;
    case 'v': elicit_write_raw(out, kind_name(values->subject)); break;
    case 'd': elicit_write_unsigned(out, values->number); break;
    case 'x': elicit_write_hex(out, values->number, 4); break;
    case 'o': write_first_options(out, values->limit); break;
    case 'n': write_nearest(out, values->subject); break;
    default: elicit_write_byte(out, placeholder);
    }
}

static void write_template(writer *out, const char *text, const placeholders *values) {
    for (; *text != '\0'; text++) {
        if (*text == '%') {
            write_placeholder(out, *++text, values);
        } else {
            elicit_write_byte(out, *text);
        }
    }
}

elicit_status elicit_describe(const elicit_diagnostic *diagnostic, elicit_part part,
                              elicit_text document, elicit_text schema, char *buffer, size_t size,
                              size_t *needed) {
    writer out;
    if (!elicit_writer_open(&out, buffer, size, needed) || diagnostic == NULL ||
        (uint32_t)part > ELICIT_PART_POINTER || !text_is_usable(document) ||
        !text_is_usable(schema) || diagnostic_cause(diagnostic) == CAUSE_NONE) {
        return ELICIT_BAD_ARGUMENT;
    }
    const cause_id cause =
        elicit_known_mistake(diagnostic_cause(diagnostic), document, diagnostic->offset);
    const placeholders values = {
        text_within(schema, elicit_string_span(schema, diagnostic->detail[DETAIL_NAME])),
        text_within(document, (span){diagnostic->offset, diagnostic->length}),
        text_within(schema, (span){diagnostic->limit_offset, diagnostic->limit_length}),
        diagnostic->keyword,
        diagnostic->detail[DETAIL_NUMBER],
    };
    if (part == ELICIT_PART_MESSAGE || part == ELICIT_PART_CAUSE) {
        write_template(&out, cause_texts[cause].text, &values);
    }
    if (part == ELICIT_PART_MESSAGE || part == ELICIT_PART_HINT) {
        elicit_write_raw(&out, part == ELICIT_PART_MESSAGE ? "; " : "");
        write_template(&out, cause_texts[cause].hint, &values);
    }
    if (part == ELICIT_PART_POINTER) {
        elicit_write_pointer(&out, document, diagnostic->offset);
    }
    return elicit_writer_close_text(&out);
}
