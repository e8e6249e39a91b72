/* The only part of the generators that looks inside a compiled schema. */
#include "generate/answer_generator.h"

#include "form/field.h"

call_settings elicit_generator_schema_settings(const elicit_schema *schema) {
    return schema->settings;
}

uint32_t elicit_generator_bounds_broken(const answer_generator *answer, const decimal *value,
                                        bool upper) {
    static const elicit_keyword keywords[2][2] = {
        {ELICIT_KEYWORD_MINIMUM, ELICIT_KEYWORD_EXCLUSIVE_MINIMUM},
        {ELICIT_KEYWORD_MAXIMUM, ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM},
    };
    uint32_t count = 0;
    for (uint32_t exclusive = 0; exclusive < 2; exclusive++) {
        const span at =
            elicit_field_keyword(answer->schema->fields[answer->index], keywords[upper][exclusive]);
        if (at.length != 0) {
            const decimal bound = elicit_decimal_parse(span_text(answer->schema->source.text, at));
            const int order = elicit_decimal_compare(value, &bound);
            count += order == 0 ? exclusive : (order > 0) == upper;
        }
    }
    return count;
}
