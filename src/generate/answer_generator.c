/* The only part of the generators that looks inside a compiled schema. */
#include "generate/answer_generator.h"

#include "form/field.h"

call_settings elicit_generator_schema_settings(const elicit_schema *schema) {
    return schema->settings;
}

number_limit elicit_generator_limit(const answer_generator *answer, elicit_keyword keyword) {
    const span at = elicit_field_keyword(answer->schema->fields[answer->index], keyword);
    if (at.length == 0) {
        return (number_limit){0};
    }
    return (number_limit){true, elicit_decimal_parse(span_text(answer->schema->source.text, at))};
}

bool elicit_generator_may_allow_null(const answer_generator *answer) {
    const elicit_text name = TEXT_OF("\"null\"");
    const elicit_text document = schema_document(answer->schema);
    const bool tolerant = (answer->g->settings.flags & ELICIT_TOLERANT) != 0;
    for (size_t at = 0; tolerant && at + name.len <= document.len; at++) {
        if (text_equal((elicit_text){document.ptr + at, name.len}, name)) {
            return true;
        }
    }
    return false;
}

uint32_t elicit_generator_next_required(const elicit_schema *schema, uint32_t index) {
    const uint32_t count = elicit_field_count(schema);
    while (index < count && !bitset_has(schema->required, index)) {
        index += schema->required[index / 64] >> index % 64 == 0 ? 64 - index % 64 : 1;
    }
    return index < count ? index : count;
}
