#include "form/check.h"

#include "form/format.h"
#include "json/decimal.h"

static void check_option(value_check *result, const form_field *field, elicit_text key) {
    if (field->options != NULL) {
        result->option = elicit_names_find(&field->options->keys, key);
        if (result->option == ELICIT_NO_INDEX) {
            result->broken |= keyword_bit(field->options->keyword);
        }
    }
}

void elicit_check_pattern(value_check *result, call_context *context, elicit_text pattern,
                          elicit_text subject) {
    const call_settings *const settings = context->settings;
    const elicit_match match =
        settings->match != NULL
            ? settings->match(settings->match_context, pattern, subject, &context->work.match)
            : ELICIT_MATCH_UNKNOWN;
    if (match == ELICIT_MATCH_NO) {
        result->broken |= KEYWORD_BIT(PATTERN);
    } else {
        result->unchecked = match != ELICIT_MATCH_YES;
    }
}

ASSERT_KNOWS_UP_TO(PATTERN, STRING_KEYWORDS, "check a string against it");

static void check_string(value_check *result, call_context *context, const schema_source *source,
                         const form_field *field, const scalar *value) {
    check_option(result, field, value->text);
    if (value->points < field->least) {
        result->broken |= KEYWORD_BIT(MIN_LENGTH);
    }
    if (value->points > field->most) {
        result->broken |= KEYWORD_BIT(MAX_LENGTH);
    }
    if (!elicit_has_format(value->text, (elicit_format)field->format)) {
        result->broken |= KEYWORD_BIT(FORMAT);
    }
    if (field_has(field, ELICIT_KEYWORD_PATTERN)) {
        const span pattern = elicit_field_keyword(field, ELICIT_KEYWORD_PATTERN);
        elicit_check_pattern(result, context, elicit_source_string(source, pattern), value->text);
    }
}

bool elicit_meets_bound(const decimal *number, elicit_keyword keyword, const decimal *bound) {
    const int order = elicit_decimal_compare(number, bound);
    switch (keyword) {
    case ELICIT_KEYWORD_MINIMUM: return order >= 0;
    case ELICIT_KEYWORD_EXCLUSIVE_MINIMUM: return order > 0;
    case ELICIT_KEYWORD_MAXIMUM: return order <= 0;
    default: return order < 0;
    }
}

ASSERT_KNOWS_UP_TO(MULTIPLE_OF, NUMBER_KEYWORDS, "check a number against it");

static bool meets_limit(const decimal *number, elicit_keyword keyword, elicit_text limit_text) {
    const decimal limit = elicit_decimal_parse(limit_text);
    return keyword == ELICIT_KEYWORD_MULTIPLE_OF ? elicit_decimal_is_multiple(number, &limit)
                                                 : elicit_meets_bound(number, keyword, &limit);
}

static void check_numeric_option(value_check *result, call_context *context,
                                 const form_field *field, const decimal *number) {
    const scratch_mark mark = context_mark(context);
    char *const key = context_scratch(context, decimal_key_room(number->count));
    if (key != NULL) {
        check_option(result, field, (elicit_text){key, elicit_decimal_key(key, number)});
    }
    context_release(context, mark);
}

static void check_number(value_check *result, call_context *context, const schema_source *source,
                         const form_field *field, elicit_text text) {
    const decimal number = elicit_decimal_parse(text);
    keyword_set limits = field->keywords & NUMBER_KEYWORDS;
    if (number.long_exponent && (limits != 0 || field->options != NULL)) {
        result->long_exponent = true;
        return;
    }
    if (field->kind == ELICIT_FIELD_INTEGER && !decimal_is_integer(&number)) {
        result->broken = KEYWORD_BIT(TYPE);
        return;
    }
    for (; limits != 0; limits &= limits - 1) {
        const elicit_keyword keyword = (elicit_keyword)lowest_bit32(limits);
        if (!meets_limit(&number, keyword,
                         span_text(source->text, elicit_field_keyword(field, keyword)))) {
            result->broken |= keyword_bit(keyword);
        }
    }
    if (field->options != NULL) {
        check_numeric_option(result, context, field, &number);
    }
}

value_check elicit_check_scalar(call_context *context, const schema_source *source,
                                const form_field *field, const scalar *value) {
    value_check result = {.option = ELICIT_NO_INDEX};
    if (value->kind != field_json_kind(field)) {
        result.broken = KEYWORD_BIT(TYPE);
    } else if (value->kind == JSON_STRING) {
        check_string(&result, context, source, field, value);
    } else if (value->kind == JSON_NUMBER) {
        check_number(&result, context, source, field, value->text);
    } else {
        check_option(&result, field, value->text);
    }
    return result;
}

elicit_value elicit_scalar_value(json_kind kind, elicit_text text, uint32_t option) {
    elicit_value value = {.kind = ELICIT_VALUE_TEXT, .text = text, .option = option};
    if (kind == JSON_NUMBER) {
        const decimal number = elicit_decimal_parse(text);
        value.kind = ELICIT_VALUE_NUMBER;
        elicit_decimal_int64(&value.integer, &number);
    } else if (kind == JSON_BOOLEAN) {
        value.kind = ELICIT_VALUE_BOOLEAN;
        value.boolean = text.ptr[0] == 't';
    } else if (option != ELICIT_NO_INDEX) {
        value.kind = ELICIT_VALUE_OPTION;
    }
    return value;
}
