#include "form/hint.h"

#include "form/format.h"
#include "json/string.h"
#include "json/utf8.h"

/* ---- Characters ---- */

/* Controls, white space other than U+0020, and the format characters that pasted text brings. */
static bool point_is_invisible(uint32_t point) {
    static const uint16_t ranges[][2] = {
        {0x0000, 0x001F}, {0x007F, 0x00A0}, {0x00AD, 0x00AD}, {0x061C, 0x061C}, {0x2000, 0x200F},
        {0x2028, 0x202F}, {0x205F, 0x206F}, {0x3000, 0x3000}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (point >= ranges[i][0] && point <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

hint_id elicit_character_hint(elicit_text text) {
    for (size_t at = 0; at < text.len;) {
        const bool is_at_an_end = at == 0 || at + 1 == text.len;
        const uint32_t point = elicit_utf8_next(text, &at);
        if (point_is_invisible(point) || (point == ' ' && is_at_an_end)) {
            return hint_at_point(ELICIT_REASON_INVISIBLE, point);
        }
        if (point > 0x7F) {
            return hint_at_point(ELICIT_REASON_NOT_ASCII, point != UTF8_INVALID ? point : 0);
        }
    }
    return HINT_NONE;
}

/* ---- Dates and times ---- */

/* Takes `shape` off the start of the text. In it, "0" stands for any digit, and case is ignored. */
static bool take_shape(elicit_text *text, elicit_text shape) {
    if (text->len < shape.len) {
        return false;
    }
    for (size_t i = 0; i < shape.len; i++) {
        const char byte = text->ptr[i];
        if (shape.ptr[i] == '0' ? !ascii_is_digit(byte) : ascii_fold(byte) != shape.ptr[i]) {
            return false;
        }
    }
    *text = (elicit_text){text->ptr + shape.len, text->len - shape.len};
    return true;
}

static bool starts_as(elicit_text text, elicit_text shape) {
    return take_shape(&text, shape);
}

static bool exceeds(const char *digits, const char most[2]) {
    return memcmp(digits, most, 2) > 0;
}

static bool is_offset(elicit_text text) {
    const char *const start = text.ptr;
    const bool numeric =
        take_shape(&text, TEXT_OF("+00:00")) || take_shape(&text, TEXT_OF("-00:00"));
    if (numeric ? exceeds(start + 1, "23") || exceeds(start + 4, "59")
                : !take_shape(&text, TEXT_OF("z"))) {
        return false;
    }
    return text.len == 0;
}

/* After the seconds. */
static hint_id zone_hint(elicit_text rest) {
    if (take_shape(&rest, TEXT_OF(".0"))) {
        while (take_shape(&rest, TEXT_OF("0"))) {
        }
    } else if (starts_as(rest, TEXT_OF(".")) || starts_as(rest, TEXT_OF(",")) ||
               starts_as(rest, TEXT_OF(":"))) {
        return ELICIT_REASON_BAD_FRACTION;
    }
    if (rest.len == 0) {
        return ELICIT_REASON_NO_OFFSET;
    }
    /* With a valid offset, all that is left is a leap second at another time than 23:59 UTC. */
    return is_offset(rest) ? ELICIT_REASON_BAD_TIME : ELICIT_REASON_BAD_OFFSET;
}

/* After the "T". */
static hint_id time_hint(elicit_text rest) {
    const char *const time = rest.ptr;
    if (!take_shape(&rest, TEXT_OF("00:00"))) {
        return ELICIT_REASON_TIME_SHAPE;
    }
    const bool has_seconds = take_shape(&rest, TEXT_OF(":00"));
    if (exceeds(time, "23") || exceeds(time + 3, "59") ||
        (has_seconds && exceeds(time + 6, "60"))) {
        return ELICIT_REASON_BAD_TIME;
    }
    if (has_seconds) {
        return zone_hint(rest);
    }
    if (rest.len == 0) {
        return ELICIT_REASON_NO_SECONDS_OR_OFFSET;
    }
    return is_offset(rest) ? ELICIT_REASON_NO_SECONDS : ELICIT_REASON_TIME_SHAPE;
}

static hint_id date_hint(elicit_text text, elicit_format format) {
    elicit_text rest = text;
    /* Text that starts with no digit needs the whole shape, which the general hint gives. */
    if ((format != ELICIT_FORMAT_DATE && format != ELICIT_FORMAT_DATE_TIME) ||
        !starts_as(text, TEXT_OF("0"))) {
        return HINT_NONE;
    }
    if (!take_shape(&rest, TEXT_OF("0000-00-00"))) {
        return ELICIT_REASON_DATE_SHAPE;
    }
    if (!elicit_has_format((elicit_text){text.ptr, text.len - rest.len}, ELICIT_FORMAT_DATE)) {
        return exceeds(text.ptr + 5, "00") && !exceeds(text.ptr + 5, "12")
                   ? ELICIT_REASON_BAD_DAY
                   : ELICIT_REASON_BAD_MONTH;
    }
    if (format == ELICIT_FORMAT_DATE) {
        return ELICIT_REASON_AFTER_DATE;
    }
    if (rest.len == 0 || is_offset(rest)) {
        return ELICIT_REASON_NO_TIME;
    }
    return take_shape(&rest, TEXT_OF("t")) ? time_hint(rest) : ELICIT_REASON_NO_SEPARATOR;
}

hint_id elicit_format_hint(elicit_text text, elicit_format format) {
    const hint_id character = elicit_character_hint(text);
    return character != HINT_NONE ? character : date_hint(text, format);
}

/* ---- Answers ---- */

static bool is_option_label(const schema_source *source, const form_field *field,
                            elicit_text text) {
    for (uint32_t i = 0; field->labels != NULL && i < field_option_count(field); i++) {
        const span label = option_label(field->options, field->labels, i);
        if (label.offset != 0 && text_equal(span_text(source->decoded, label), text)) {
            return true;
        }
    }
    return false;
}

static hint_id string_hint(const elicit_schema *schema, uint32_t index, elicit_keyword keyword,
                           elicit_text text) {
    const form_field *const field = schema->fields[index];
    if (text.len == 0) {
        return bitset_has(schema->required, index) ? HINT_NONE : HINT_LEAVE_OUT;
    }
    if (keyword == ELICIT_KEYWORD_FORMAT) {
        return elicit_format_hint(text, (elicit_format)field->format);
    }
    /* The options of a number or a boolean refuse a label for its type. */
    const bool wants_option = keyword == ELICIT_KEYWORD_TYPE
                                  ? field->kind != ELICIT_FIELD_MULTIPLE_CHOICE
                                  : (keyword_bit(keyword) & OPTION_KEYWORDS) != 0;
    return wants_option && is_option_label(&schema->source, field, text) ? HINT_LABEL : HINT_NONE;
}

hint_id elicit_answer_hint(call_context *context, const elicit_schema *schema,
                           elicit_keyword keyword, json_token string) {
    const scratch_mark mark = context_mark(context);
    elicit_text text = span_text(context->cursor.text, json_inside(string.at));
    if (string.escaped) {
        char *const decoded = workspace_scratch(&context->workspace, text.len);
        if (decoded == NULL) {
            return HINT_NONE;
        }
        text = (elicit_text){decoded, elicit_string_decode(decoded, text)};
    }
    const hint_id hint = string_hint(schema, context->field_index, keyword, text);
    context_release(context, mark);
    return hint;
}
