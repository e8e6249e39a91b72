#include "form/field.h"

#include "json/decimal.h"

elicit_text elicit_source_string(const schema_source *source, span string) {
    elicit_text text = span_text(source->decoded, json_inside(string));
    const char *const padding = source->copy != NULL ? text_find(text, (char)SOURCE_PADDING) : NULL;
    if (padding != NULL) {
        text.len = (size_t)(padding - text.ptr);
    }
    return text;
}

/* The index of a keyword's value in `field->values`. */
static uint32_t keyword_rank(const form_field *field, elicit_keyword keyword) {
    return count_bits32(field->keywords & (keyword_bit(keyword) - 1));
}

span elicit_field_keyword(const form_field *field, elicit_keyword keyword) {
    if (!field_has(field, keyword)) {
        return (span){0, 0};
    }
    return field->values[keyword_rank(field, keyword)];
}

void elicit_field_drop_keyword(form_field *field, elicit_keyword keyword) {
    ASSERT(field_has(field, keyword));
    field->keywords &= ~keyword_bit(keyword);
    for (uint32_t i = keyword_rank(field, keyword); i < count_bits32(field->keywords); i++) {
        field->values[i] = field->values[i + 1];
    }
}

elicit_keyword elicit_field_bound(const schema_source *source, const form_field *field,
                                  elicit_keyword inclusive) {
    const bool lower = inclusive == ELICIT_KEYWORD_MINIMUM;
    const elicit_keyword exclusive =
        lower ? ELICIT_KEYWORD_EXCLUSIVE_MINIMUM : ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM;
    if (!field_has(field, exclusive)) {
        return field_has(field, inclusive) ? inclusive : ELICIT_KEYWORD_NONE;
    }
    if (!field_has(field, inclusive)) {
        return exclusive;
    }
    const int order =
        elicit_decimal_order(span_text(source->text, elicit_field_keyword(field, inclusive)),
                             span_text(source->text, elicit_field_keyword(field, exclusive)));
    return (lower ? order > 0 : order < 0) ? inclusive : exclusive;
}
