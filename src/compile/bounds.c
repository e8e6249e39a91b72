#include "compile/bounds.h"

#include "json/decimal.h"

static elicit_text value_text(const schema_compiler *compiler, const field_draft *draft,
                              elicit_keyword keyword) {
    return span_text(compiler->source->text, draft->node->values[keyword]);
}

static decimal compared_value(schema_compiler *compiler, const field_draft *draft,
                              elicit_keyword keyword) {
    const decimal value = elicit_decimal_parse(value_text(compiler, draft, keyword));
    if (value.long_exponent) {
        elicit_context_halt(compiler->context, CAUSE_LONG_EXPONENT, draft->node->values[keyword],
                            0);
    }
    return value;
}

static COLD void refuse_range(field_draft *draft, cause_id cause, elicit_keyword low,
                              elicit_keyword high) {
    const span *const values = draft->node->values;
    elicit_node_fail(draft->node, &(pending_diagnostic){cause, high, values[low], values[high], 0});
}

/* ---- Lengths and counts ---- */

static uint32_t read_long_count(schema_compiler *compiler, field_draft *draft,
                                elicit_keyword keyword) {
    const decimal count = compared_value(compiler, draft, keyword);
    if (count.negative || !decimal_is_integer(&count)) {
        elicit_node_refuse(draft->node, CAUSE_NEEDS_COUNT, keyword, draft->node->values[keyword]);
        return 0;
    }
    const uint64_t magnitude = elicit_decimal_magnitude(&count);
    return magnitude < ELICIT_UNBOUNDED ? (uint32_t)magnitude : ELICIT_UNBOUNDED;
}

static uint32_t read_count(schema_compiler *compiler, field_draft *draft, elicit_keyword keyword) {
    const elicit_text text = value_text(compiler, draft, keyword);
    uint32_t count = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (!WITH_FAST_PATHS || UNLIKELY(!ascii_is_digit(text.ptr[i]) || i == 9)) {
            return read_long_count(compiler, draft, keyword);
        }
        count = count * 10 + (uint32_t)(text.ptr[i] - '0');
    }
    return count;
}

void elicit_draft_read_counts(schema_compiler *compiler, field_draft *draft, elicit_keyword least,
                              elicit_keyword most) {
    form_field *const field = draft->field;
    if (field_has(field, least)) {
        field->least = read_count(compiler, draft, least);
    }
    if (!field_has(field, most)) {
        return;
    }
    field->most = read_count(compiler, draft, most);
    if (field->least > field->most ||
        (field->least == ELICIT_UNBOUNDED &&
         elicit_decimal_order(value_text(compiler, draft, least),
                              value_text(compiler, draft, most)) > 0)) {
        refuse_range(draft, CAUSE_CROSSED, least, most);
    }
}

/* ---- Numbers ---- */

static bool is_exclusive(elicit_keyword bound) {
    return bound == ELICIT_KEYWORD_EXCLUSIVE_MINIMUM || bound == ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM;
}

static NOINLINE void check_range_exactly(schema_compiler *compiler, field_draft *draft) {
    const elicit_keyword lower =
        elicit_field_bound(compiler->source, draft->field, ELICIT_KEYWORD_MINIMUM);
    const elicit_keyword upper =
        elicit_field_bound(compiler->source, draft->field, ELICIT_KEYWORD_MAXIMUM);
    if (lower == ELICIT_KEYWORD_NONE || upper == ELICIT_KEYWORD_NONE) {
        return;
    }
    const decimal low = compared_value(compiler, draft, lower);
    const decimal high = compared_value(compiler, draft, upper);
    const int order = elicit_decimal_compare(&low, &high);
    if (order > 0 || (order == 0 && (is_exclusive(lower) || is_exclusive(upper)))) {
        refuse_range(draft, CAUSE_CROSSED, lower, upper);
    } else if (draft->kind == ELICIT_FIELD_INTEGER &&
               !elicit_decimal_spans_integer(&low, is_exclusive(lower), &high,
                                             is_exclusive(upper))) {
        refuse_range(draft, CAUSE_NO_INTEGER, lower, upper);
    }
}

/* Narrows the shortcut's range to a bound. True if that range alone shows whether any value fits.
 */
static bool narrow_shortcut(schema_compiler *compiler, field_draft *draft, elicit_keyword keyword) {
    form_field *const field = draft->field;
    const bool lower =
        keyword == ELICIT_KEYWORD_MINIMUM || keyword == ELICIT_KEYWORD_EXCLUSIVE_MINIMUM;
    int64_t bound = 0;
    bool whole = false;
    if (!decimal_millionths(&bound, &whole, value_text(compiler, draft, keyword))) {
        /* A bound beyond every number that takes the shortcut, such as 2^53, leaves it open. */
        const decimal far = compared_value(compiler, draft, keyword);
        if (far.point <= DECIMAL_QUICK_BYTES || far.negative != lower) {
            field->shortcut = SHORTCUT_NONE;
        }
        return false;
    }
    if (lower && bound + is_exclusive(keyword) > field->low) {
        field->low = bound + is_exclusive(keyword);
    } else if (!lower && bound - is_exclusive(keyword) < field->high) {
        field->high = bound - is_exclusive(keyword);
    }
    return !is_exclusive(keyword) && (whole || draft->kind == ELICIT_FIELD_NUMBER);
}

static void check_divisor(schema_compiler *compiler, field_draft *draft) {
    const span at = draft->node->values[ELICIT_KEYWORD_MULTIPLE_OF];
    const decimal divisor = compared_value(compiler, draft, ELICIT_KEYWORD_MULTIPLE_OF);
    if (divisor.negative || divisor.count == 0) {
        elicit_node_refuse(draft->node, CAUSE_NEEDS_POSITIVE, ELICIT_KEYWORD_MULTIPLE_OF, at);
    } else if (divisor.count > DECIMAL_MAX_DIGITS) {
        elicit_context_halt(compiler->context, CAUSE_LONG_DIVISOR, at, 0);
    }
    draft->field->shortcut = SHORTCUT_NONE;
}

/* True if the shortcut's range shows that some value fits. */
static bool open_shortcut(schema_compiler *compiler, field_draft *draft) {
    form_field *const field = draft->field;
    bool plain = true;
    field->low = INT64_MIN;
    field->high = INT64_MAX;
    if (field->options == NULL) {
        field->shortcut = draft->kind == ELICIT_FIELD_INTEGER ? SHORTCUT_INTEGER : SHORTCUT_NUMBER;
    }
    for (keyword_set rest = field->keywords & BOUND_KEYWORDS; rest != 0; rest &= rest - 1) {
        plain &= narrow_shortcut(compiler, draft, (elicit_keyword)lowest_bit32(rest));
    }
    return plain && field->low <= field->high;
}

/* With no shortcut, nothing else would hold every bound to the limit on exponents. */
static void check_exponents(schema_compiler *compiler, const field_draft *draft) {
    for (keyword_set rest = draft->field->keywords & BOUND_KEYWORDS; rest != 0; rest &= rest - 1) {
        compared_value(compiler, draft, (elicit_keyword)lowest_bit32(rest));
    }
}

ASSERT_KNOWS_UP_TO(MULTIPLE_OF, NUMBER_KEYWORDS,
                   "check its own value, and give a field that has it no shortcut");

void elicit_draft_read_bounds(schema_compiler *compiler, field_draft *draft) {
    const bool fits = WITH_FAST_PATHS && open_shortcut(compiler, draft);
    if (!WITH_FAST_PATHS) {
        check_exponents(compiler, draft);
    }
    if (field_has(draft->field, ELICIT_KEYWORD_MULTIPLE_OF)) {
        check_divisor(compiler, draft);
    }
    if (!fits) {
        check_range_exactly(compiler, draft);
    }
}
