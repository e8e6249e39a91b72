/* Reads a field's counts and bounds, and finds those that no value could satisfy. */
#include "schema/compiler.h"
#include "json/decimal.h"

static elicit_text value_text(const compiler *state, const draft *made, elicit_keyword keyword) {
    return span_text(state->from->text, made->self->values[keyword]);
}

static decimal compared_value(compiler *state, const draft *made, elicit_keyword keyword) {
    const decimal value = elicit_decimal_parse(value_text(state, made, keyword));
    if (value.vast) {
        elicit_job_halt(state->task, CAUSE_VAST_EXPONENT, made->self->values[keyword], 0);
    }
    return value;
}

static COLD void refuse_range(draft *made, cause why, elicit_keyword low, elicit_keyword high) {
    const span *const values = made->self->values;
    elicit_node_fail(made->self, &(finding){why, high, values[low], values[high], 0});
}

/* ---- Lengths and counts ---- */

static uint32_t read_long_count(compiler *state, draft *made, elicit_keyword keyword) {
    const decimal count = compared_value(state, made, keyword);
    if (count.negative || !decimal_is_integer(&count)) {
        elicit_node_refuse(made->self, CAUSE_NEEDS_COUNT, keyword, made->self->values[keyword]);
        return 0;
    }
    const uint64_t magnitude = elicit_decimal_magnitude(&count);
    return magnitude < ELICIT_UNBOUNDED ? (uint32_t)magnitude : ELICIT_UNBOUNDED;
}

static uint32_t read_count(compiler *state, draft *made, elicit_keyword keyword) {
    const elicit_text text = value_text(state, made, keyword);
    uint32_t count = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (UNLIKELY(!ascii_is_digit(text.ptr[i]) || i == 9)) {
            return read_long_count(state, made, keyword);
        }
        count = count * 10 + (uint32_t)(text.ptr[i] - '0');
    }
    return count;
}

void elicit_settle_counts(compiler *state, draft *made, elicit_keyword least, elicit_keyword most) {
    field_record *const record = made->record;
    if (field_has(record, least)) {
        record->least = read_count(state, made, least);
    }
    if (!field_has(record, most)) {
        return;
    }
    record->most = read_count(state, made, most);
    if (record->least > record->most ||
        (record->least == ELICIT_UNBOUNDED &&
         elicit_decimal_order(value_text(state, made, least), value_text(state, made, most)) > 0)) {
        refuse_range(made, CAUSE_CROSSED, least, most);
    }
}

/* ---- Numbers ---- */

static bool is_exclusive(elicit_keyword bound) {
    return bound == ELICIT_KEYWORD_EXCLUSIVE_MINIMUM || bound == ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM;
}

static NOINLINE void check_range_exactly(compiler *state, draft *made) {
    const elicit_keyword lower =
        elicit_field_bound(state->from, made->record, ELICIT_KEYWORD_MINIMUM);
    const elicit_keyword upper =
        elicit_field_bound(state->from, made->record, ELICIT_KEYWORD_MAXIMUM);
    if (lower == ELICIT_KEYWORD_NONE || upper == ELICIT_KEYWORD_NONE) {
        return;
    }
    const decimal low = compared_value(state, made, lower);
    const decimal high = compared_value(state, made, upper);
    const int order = elicit_decimal_compare(&low, &high);
    if (order > 0 || (order == 0 && (is_exclusive(lower) || is_exclusive(upper)))) {
        refuse_range(made, CAUSE_CROSSED, lower, upper);
    } else if (made->kind == ELICIT_FIELD_INTEGER &&
               !elicit_decimal_spans_integer(&low, is_exclusive(lower), &high,
                                             is_exclusive(upper))) {
        refuse_range(made, CAUSE_NO_INTEGER, lower, upper);
    }
}

/* Narrows the shortcut's range to a bound. True if that range alone shows whether any value fits.
 */
static bool narrow_shortcut(compiler *state, draft *made, elicit_keyword keyword) {
    field_record *const record = made->record;
    const bool lower = keyword <= ELICIT_KEYWORD_EXCLUSIVE_MINIMUM;
    int64_t bound = 0;
    bool whole = false;
    if (!decimal_millionths(&bound, &whole, value_text(state, made, keyword))) {
        /* A bound beyond every number that takes the shortcut, such as 2^53, leaves it open. */
        const decimal far = compared_value(state, made, keyword);
        if (far.point <= DECIMAL_QUICK_BYTES || far.negative != lower) {
            record->shortcut = SHORTCUT_NONE;
        }
        return false;
    }
    if (lower && bound + is_exclusive(keyword) > record->low) {
        record->low = bound + is_exclusive(keyword);
    } else if (!lower && bound - is_exclusive(keyword) < record->high) {
        record->high = bound - is_exclusive(keyword);
    }
    return !is_exclusive(keyword) && (whole || made->kind == ELICIT_FIELD_NUMBER);
}

static void check_divisor(compiler *state, draft *made) {
    const span at = made->self->values[ELICIT_KEYWORD_MULTIPLE_OF];
    const decimal divisor = compared_value(state, made, ELICIT_KEYWORD_MULTIPLE_OF);
    if (divisor.negative || divisor.count == 0) {
        elicit_node_refuse(made->self, CAUSE_NEEDS_POSITIVE, ELICIT_KEYWORD_MULTIPLE_OF, at);
    } else if (divisor.count > DECIMAL_MAX_DIGITS) {
        elicit_job_halt(state->task, CAUSE_LONG_DIVISOR, at, 0);
    }
    made->record->shortcut = SHORTCUT_NONE;
}

void elicit_settle_bounds(compiler *state, draft *made) {
    field_record *const record = made->record;
    bool plain = true;
    record->low = INT64_MIN;
    record->high = INT64_MAX;
    if (record->options == NULL) {
        record->shortcut = made->kind == ELICIT_FIELD_INTEGER ? SHORTCUT_INTEGER : SHORTCUT_NUMBER;
    }
    for (keyword_set rest = record->keywords & BOUND_KEYWORDS; rest != 0; rest &= rest - 1) {
        plain &= narrow_shortcut(state, made, (elicit_keyword)lowest_bit(rest));
    }
    if (field_has(record, ELICIT_KEYWORD_MULTIPLE_OF)) {
        check_divisor(state, made);
    }
    if (!plain || record->low > record->high) {
        check_range_exactly(state, made);
    }
}
