#include "typed/shortcut.h"

#include "form/format.h"
#include "json/utf8.h"

/* A shortcut's range says nothing about a number with more than DECIMAL_QUICK_BYTES digits. */
#define QUICK_INTEGER_LIMIT INT64_C(100000000000)

static bool is_ascii_word(const char *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return (word & UINT64_C(0x8080808080808080)) == 0;
}

bool elicit_count_points(uint32_t *points, elicit_text text) {
    size_t tail_bytes = 0;
    for (size_t at = 0; at < text.len;) {
        const size_t start = at;
        if (WITH_FAST_PATHS && text.len - at >= sizeof(uint64_t) && is_ascii_word(text.ptr + at)) {
            at += sizeof(uint64_t);
            continue;
        }
        while (at < text.len && (unsigned char)text.ptr[at] < 0x80 &&
               at - start < sizeof(uint64_t)) {
            at++;
        }
        if (at < text.len && (unsigned char)text.ptr[at] >= 0x80) {
            size_t next = at;
            if (elicit_utf8_next(text, &next) == UTF8_INVALID) {
                return false;
            }
            tail_bytes += next - at - 1;
            at = next;
        }
    }
    *points = (uint32_t)(text.len - tail_bytes);
    return true;
}

static bool string_fits(const form_field *field, elicit_text text) {
    uint32_t points = 0;
    return elicit_count_points(&points, text) && points >= field->least && points <= field->most &&
           elicit_has_format(text, (elicit_format)field->format);
}

bool elicit_typed_shortcut(const elicit_schema *schema, const form_field *field,
                           const elicit_value *value) {
    const bool is_text = value->kind == ELICIT_VALUE_TEXT && value->text.ptr != NULL &&
                         value->text.len <= schema->settings.max_bytes;
    switch (field->shortcut) {
    case SHORTCUT_LENGTH:
    case SHORTCUT_FORMAT: return is_text && string_fits(field, value->text);
    case SHORTCUT_OPTION:
        return is_text && names_find(&field->options->keys, value->text) != ELICIT_NO_INDEX;
    case SHORTCUT_BOOLEAN: return value->kind == ELICIT_VALUE_BOOLEAN;
    case SHORTCUT_INTEGER:
    case SHORTCUT_NUMBER:
        return value->kind == ELICIT_VALUE_INTEGER && value->integer > -QUICK_INTEGER_LIMIT &&
               value->integer < QUICK_INTEGER_LIMIT && value->integer * 1000000 >= field->low &&
               value->integer * 1000000 <= field->high;
    default: return false;
    }
}
