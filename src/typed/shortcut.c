#include "typed/shortcut.h"

#include "form/format.h"
#include "json/utf8.h"

/* A shortcut's range says nothing about a number with more than DECIMAL_QUICK_BYTES digits. */
#define QUICK_INTEGER_LIMIT INT64_C(100000000000)

static HOT_INLINE uint64_t high_bits(const char *word) {
    return load64_in_order(word) & EACH_BYTE(0x80);
}

/* The offset of the first byte from `at` that is not ASCII, or the text's length. */
static HOT_INLINE size_t skip_ascii(elicit_text text, size_t at) {
    const size_t word = sizeof(uint64_t);
    if (WITH_FAST_PATHS && text.len >= word) {
        for (; text.len - at > word; at += word) {
            const uint64_t bits = high_bits(text.ptr + at);
            if (bits != 0) {
                return at + lowest_bit(bits) / 8;
            }
        }
        if (high_bits(text.ptr + text.len - word) == 0) {
            return text.len;
        }
    }
    while (at < text.len && (unsigned char)text.ptr[at] < 0x80) {
        at++;
    }
    return at;
}

bool elicit_count_points(uint32_t *points, elicit_text text) {
    size_t tail_bytes = 0;
    for (size_t at = skip_ascii(text, 0); at < text.len; at = skip_ascii(text, at)) {
        size_t next = at; /* A copy, so that `at` can stay in a register */
        if (elicit_utf8_next(text, &next) == UTF8_INVALID) {
            return false;
        }
        tail_bytes += next - at - 1;
        at = next;
    }
    *points = (uint32_t)(text.len - tail_bytes);
    return true;
}

static bool length_fits(const form_field *field, size_t points) {
    return points >= field->least && points <= field->most;
}

bool elicit_typed_shortcut(const elicit_schema *schema, const form_field *field,
                           const elicit_value *value) {
    const bool is_text = value->kind == ELICIT_VALUE_TEXT && value->text.ptr != NULL &&
                         value->text.len <= schema->settings.max_bytes;
    uint32_t points = 0;
    switch (field->shortcut) {
    case SHORTCUT_LENGTH:
        return is_text && elicit_count_points(&points, value->text) && length_fits(field, points);
    case SHORTCUT_FORMAT: /* Text that has a format is ASCII */
        return is_text && length_fits(field, value->text.len) &&
               elicit_has_format(value->text, (elicit_format)field->format);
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
