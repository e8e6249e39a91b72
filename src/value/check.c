#include "value/check.h"

#include "value/format.h"
#include "json/decimal.h"

static void check_option(verdict *result, const field_record *rules, elicit_text key) {
    if (rules->options != NULL) {
        result->option = elicit_names_find(&rules->options->keys, key);
        if (result->option == ELICIT_NO_INDEX) {
            result->broken |= keyword_bit(rules->options->keyword);
        }
    }
}

static void check_pattern(verdict *result, job *task, elicit_text pattern, elicit_text subject) {
    const settings *const given = task->given;
    const elicit_match match = given->match != NULL ? given->match(given->match_context, pattern,
                                                                   subject, &task->match_work)
                                                    : ELICIT_MATCH_UNKNOWN;
    if (match == ELICIT_MATCH_NO) {
        result->broken |= KEYWORD_BIT(PATTERN);
    } else {
        result->unchecked = match != ELICIT_MATCH_YES;
    }
}

static void check_string(verdict *result, job *task, const source *from, const field_record *rules,
                         const scalar *value) {
    check_option(result, rules, value->text);
    if (value->points < rules->least) {
        result->broken |= KEYWORD_BIT(MIN_LENGTH);
    }
    if (value->points > rules->most) {
        result->broken |= KEYWORD_BIT(MAX_LENGTH);
    }
    if (!elicit_has_format(value->text, (elicit_format)rules->format)) {
        result->broken |= KEYWORD_BIT(FORMAT);
    }
    if (field_has(rules, ELICIT_KEYWORD_PATTERN)) {
        const span pattern = elicit_field_keyword(rules, ELICIT_KEYWORD_PATTERN);
        check_pattern(result, task, elicit_source_string(from, pattern), value->text);
    }
}

static bool meets_limit(const decimal *number, elicit_keyword keyword, elicit_text limit_text) {
    const decimal limit = elicit_decimal_parse(limit_text);
    const int order = elicit_decimal_compare(number, &limit);
    switch (keyword) {
    case ELICIT_KEYWORD_MINIMUM: return order >= 0;
    case ELICIT_KEYWORD_EXCLUSIVE_MINIMUM: return order > 0;
    case ELICIT_KEYWORD_MAXIMUM: return order <= 0;
    case ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM: return order < 0;
    default: return elicit_decimal_is_multiple(number, &limit);
    }
}

static void check_numeric_option(verdict *result, job *task, const field_record *rules,
                                 const decimal *number) {
    unsigned char *const scratch = task->space.high;
    char *const key = job_scratch(task, decimal_key_room(number->count));
    if (key != NULL) {
        check_option(result, rules, (elicit_text){key, elicit_decimal_key(key, number)});
    }
    task->space.high = scratch;
}

static void check_number(verdict *result, job *task, const source *from, const field_record *rules,
                         elicit_text text) {
    const decimal number = elicit_decimal_parse(text);
    keyword_set limits = rules->keywords & NUMBER_KEYWORDS;
    if (number.vast && (limits != 0 || rules->options != NULL)) {
        result->vast = true;
        return;
    }
    if (rules->kind == ELICIT_FIELD_INTEGER && !decimal_is_integer(&number)) {
        result->broken = KEYWORD_BIT(TYPE);
        return;
    }
    for (; limits != 0; limits &= limits - 1) {
        const elicit_keyword keyword = (elicit_keyword)lowest_bit(limits);
        if (!meets_limit(&number, keyword,
                         span_text(from->text, elicit_field_keyword(rules, keyword)))) {
            result->broken |= keyword_bit(keyword);
        }
    }
    if (rules->options != NULL) {
        check_numeric_option(result, task, rules, &number);
    }
}

verdict elicit_check_scalar(job *task, const source *from, const field_record *rules,
                            const scalar *value) {
    verdict result = {.option = ELICIT_NO_INDEX};
    if (value->kind != field_json_kind(rules)) {
        result.broken = KEYWORD_BIT(TYPE);
    } else if (value->kind == JSON_STRING) {
        check_string(&result, task, from, rules, value);
    } else if (value->kind == JSON_NUMBER) {
        check_number(&result, task, from, rules, value->text);
    } else {
        check_option(&result, rules, value->text);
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
