#include "value/field.h"

#include "json/decimal.h"

elicit_text elicit_source_string(const source *from, span string) {
    elicit_text text = span_text(from->decoded, json_inside(string));
    const char *const padding =
        from->copy != NULL ? memchr(text.ptr, SOURCE_PADDING, text.len) : NULL;
    if (padding != NULL) {
        text.len = (size_t)(padding - text.ptr);
    }
    return text;
}

span elicit_field_keyword(const field_record *rules, elicit_keyword keyword) {
    if (!field_has(rules, keyword)) {
        return (span){0, 0};
    }
    return rules->values[count_bits(rules->keywords & (keyword_bit(keyword) - 1))];
}

elicit_keyword elicit_field_bound(const source *from, const field_record *rules,
                                  elicit_keyword inclusive) {
    const bool lower = inclusive == ELICIT_KEYWORD_MINIMUM;
    const elicit_keyword exclusive =
        lower ? ELICIT_KEYWORD_EXCLUSIVE_MINIMUM : ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM;
    if (!field_has(rules, exclusive)) {
        return field_has(rules, inclusive) ? inclusive : ELICIT_KEYWORD_NONE;
    }
    if (!field_has(rules, inclusive)) {
        return exclusive;
    }
    const int order =
        elicit_decimal_order(span_text(from->text, elicit_field_keyword(rules, inclusive)),
                             span_text(from->text, elicit_field_keyword(rules, exclusive)));
    return (lower ? order > 0 : order < 0) ? inclusive : exclusive;
}
