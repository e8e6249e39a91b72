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

/* Many diagnostics can quote one long name or limit, so a quotation reads only the start of it. */
enum {
    QUOTED_BYTES = 512,
    MOST_BYTES_READ = 8192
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

static elicit_text text_start(elicit_text text, size_t most) {
    return (elicit_text){text.ptr, text.len < most ? text.len : most};
}

/* The string that starts at `offset`, or as much of it as a quotation needs. */
static elicit_text quoted_name(elicit_text text, uint32_t offset) {
    if (offset >= text.len || text.ptr[offset] != '"') {
        return TEXT_OF("");
    }
    const elicit_text rest = {text.ptr + offset, text.len - offset};
    const elicit_text start = text_start(rest, QUOTED_BYTES);
    const span whole = elicit_string_span(start, 0);
    return whole.length != 0 ? span_text(start.ptr, whole) : start;
}

/* A piece of JSON, on one line. */
static void write_quotation(writer *out, elicit_text json) {
    const elicit_text start = json.len != 0 ? text_start(json, MOST_BYTES_READ) : TEXT_OF("?");
    char compact[QUOTED_BYTES];
    size_t length = 0;
    bool in_string = false;
    bool escaped = false;
    for (size_t at = 0; at < start.len && length < sizeof compact; at++) {
        const char byte = start.ptr[at];
        if (in_string || !json_is_space(byte)) {
            compact[length++] = byte;
        }
        in_string = in_string != (byte == '"' && !escaped);
        escaped = byte == '\\' && !escaped;
    }
    elicit_write_excerpt(out, (elicit_text){compact, length});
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
    json_open(&cursor, text_start(list, MOST_BYTES_READ), ELICIT_MAX_DEPTH, &batch);
    const bool is_list = elicit_json_slow_value(&cursor).kind == JSON_ARRAY;
    uint32_t shown = 0;
    bool more = false;
    while (is_list && !more && elicit_json_element(&cursor)) {
        const elicit_text option = text_within(list, next_option(&cursor));
        /* A number that reaches the end of what is read may have been cut. */
        if (option.len == 0 || json_kind_of(option.ptr[0]) == JSON_NULL ||
            cursor.at == cursor.length) {
            continue;
        }
        more = shown == MOST_SHOWN;
        if (!more) {
            elicit_write_raw(out, shown++ != 0 ? ", " : "");
            write_quotation(out, option);
        }
    }
    if (shown == 0) {
        write_quotation(out, list);
    } else if (more || json_stopped(&cursor)) {
        elicit_write_raw(out, " and more");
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
    case 'p':
        if (values->field.len != 0) {
            elicit_write_raw(out, "field ");
            write_quotation(out, values->field);
            elicit_write_raw(out, " is not portable: ");
        }
        break;
    case 's': write_quotation(out, values->subject); break;
    case 'l':
        if (!elicit_write_plain_number(out, values->limit)) {
            write_quotation(out, values->limit);
        }
        break;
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

static void write_cause_hint(writer *out, cause_id cause, const placeholders *values) {
    const char *const own = cause_texts[cause].hint;
    if (own[0] != '%' || own[1] != 'h') {
        write_template(out, own, values);
    } else if (!elicit_write_hint(out, values->number, false)) {
        write_template(out, own + 2, values);
    }
}

void elicit_write_wording(writer *out, const elicit_diagnostic *diagnostic, elicit_part part,
                          elicit_text document, elicit_text schema) {
    if (!WITH_ENGLISH) {
        const elicit_code code = elicit_cause_code(diagnostic_cause(diagnostic));
        elicit_write_raw(out, part != ELICIT_PART_HINT ? elicit_code_name(code) : "");
        return;
    }
    cause_id cause =
        elicit_known_mistake(diagnostic_cause(diagnostic), document, diagnostic->offset);
    placeholders values = {
        quoted_name(schema, diagnostic->detail[DETAIL_NAME]),
        text_within(document, (span){diagnostic->offset, diagnostic->length}),
        text_within(schema, (span){diagnostic->limit_offset, diagnostic->limit_length}),
        diagnostic->keyword,
        diagnostic->detail[DETAIL_NUMBER],
    };
    if (cause == CAUSE_NO_REQUESTED_SCHEMA) {
        values.subject = elicit_misnamed_schema(text_start(values.subject, MOST_BYTES_READ));
        cause = values.subject.len != 0 ? CAUSE_MISNAMED_SCHEMA : cause;
    }
    if (part == ELICIT_PART_MESSAGE || part == ELICIT_PART_CAUSE) {
        write_template(out, cause_texts[cause].text, &values);
    }
    if (part == ELICIT_PART_MESSAGE || part == ELICIT_PART_HINT) {
        elicit_write_raw(out, part == ELICIT_PART_MESSAGE ? "; " : "");
        elicit_write_wrapping_hint(out, diagnostic, text_start(document, MOST_BYTES_READ));
        write_cause_hint(out, cause, &values);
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
    if (part == ELICIT_PART_POINTER) {
        elicit_write_pointer(&out, document, diagnostic->offset);
    } else {
        elicit_write_wording(&out, diagnostic, part, document, schema);
    }
    return elicit_writer_close_text(&out);
}
