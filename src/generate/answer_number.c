/* Numbers and integers. A few candidates are drawn, and then the multiples next to each bound and
 * to zero are tried in turn: if the range holds a valid number, one of those is valid. */
#include "generate/answer_number.h"

#include "generate/draw.h"
#include "generate/multiple.h"
#include "generate/traits.h"

enum {
    NUMBER_DRAWS = 6
};

/* Parsed once for all the options of a field, since a limit can be of any length. */
typedef struct number_limits {
    number_limit lower[2]; /* The inclusive bound, and the exclusive */
    number_limit upper[2];
    number_limit divisor;
} number_limits;

static number_limits number_limits_of(const answer_generator *answer) {
    return (number_limits){{elicit_generator_limit(answer, ELICIT_KEYWORD_MINIMUM),
                            elicit_generator_limit(answer, ELICIT_KEYWORD_EXCLUSIVE_MINIMUM)},
                           {elicit_generator_limit(answer, ELICIT_KEYWORD_MAXIMUM),
                            elicit_generator_limit(answer, ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM)},
                           elicit_generator_limit(answer, ELICIT_KEYWORD_MULTIPLE_OF)};
}

static uint32_t number_bounds_broken(const number_limit bounds[2], const decimal *value,
                                     bool upper) {
    uint32_t count = 0;
    for (uint32_t exclusive = 0; exclusive < 2; exclusive++) {
        if (bounds[exclusive].exists) {
            const int order = elicit_decimal_compare(value, &bounds[exclusive].value);
            count += order == 0 ? exclusive : (order > 0) == upper;
        }
    }
    return count;
}

static broken_rules number_broken_rules(const elicit_field *field, const number_limits *limits,
                                        const decimal *value) {
    const uint32_t below = number_bounds_broken(limits->lower, value, false);
    const uint32_t above = number_bounds_broken(limits->upper, value, true);
    broken_rules broken = {0};
    if (value->long_exponent || below > 1 || above > 1) {
        /* No label fits a number that is past a limit, or that breaks two bounds. */
        broken_rules_add_if(&broken, true, ELICIT_CODE_LIMIT);
        return broken;
    }
    broken_rules_add_if(&broken, below != 0, ELICIT_CODE_MINIMUM);
    broken_rules_add_if(&broken, above != 0, ELICIT_CODE_MAXIMUM);
    broken_rules_add_if(&broken, field->kind == ELICIT_FIELD_INTEGER && !decimal_is_integer(value),
                        ELICIT_CODE_TYPE);
    if (limits->divisor.exists) {
        broken_rules_add_if(&broken, !elicit_decimal_is_multiple(value, &limits->divisor.value),
                            ELICIT_CODE_MULTIPLE_OF);
    }
    return broken;
}

static bool number_is_unlisted(const answer_generator *answer, const decimal *value) {
    for (uint32_t i = 0; i < answer->field.option_count; i++) {
        const decimal option = elicit_decimal_parse(answer_option(answer, i).value);
        if (elicit_decimal_compare(value, &option) == 0) {
            return false;
        }
    }
    return answer->field.option_count != 0;
}

static elicit_status number_from_options(answer_generator *answer, elicit_code code) {
    const number_limits limits = number_limits_of(answer);
    permutation order = elicit_draw_options(answer->g, answer->field.option_count);
    for (uint32_t i = 0; i < order.count; i++) {
        const elicit_text option = answer_option(answer, permutation_next(&order)).value;
        const decimal value = elicit_decimal_parse(option);
        if (breaks_only(number_broken_rules(&answer->field, &limits, &value), code)) {
            elicit_write_text(&answer->g->out, option);
            return ELICIT_OK;
        }
    }
    return ELICIT_INVALID;
}

/* The power of ten of a number's last digit, or 0 if that power is positive. */
static int64_t number_last_place(elicit_text number) {
    const decimal value = elicit_decimal_parse(number.ptr != NULL ? number : TEXT_OF("0"));
    const int64_t place = value.point - value.count;
    return place < 0 ? place : 0;
}

/* A step whose multiples break neither `type` nor `multipleOf`, unless that is the rule of `code`.
 * If any step would do, it is 10^`place`. */
static multiple_step number_step(const elicit_field *field, elicit_code code, int64_t place) {
    const bool integers = field->kind == ELICIT_FIELD_INTEGER && code != ELICIT_CODE_TYPE;
    if (field->multiple_of.ptr != NULL) {
        const decimal divisor = elicit_decimal_parse(field->multiple_of);
        const multiple_step step = elicit_multiple_step(&divisor, integers);
        if (code != ELICIT_CODE_MULTIPLE_OF) {
            return step;
        }
        place = step.exponent - 1;
    }
    return code == ELICIT_CODE_TYPE ? (multiple_step){5, -1}
                                    : (multiple_step){1, integers ? 0 : place};
}

/* Whether a validator that divides doubles may take a multiple for none or, since it allows for
 * rounding, take a number of many digits for a multiple. */
static bool number_is_inexact_multiple(const number_limit *divisor, const decimal *value,
                                       elicit_code code) {
    enum {
        SAFE_DIGITS = 6
    };
    if (!divisor->exists || value->count == 0) {
        return false;
    }
    if (code != ELICIT_CODE_NONE) {
        return code == ELICIT_CODE_MULTIPLE_OF && value->count > SAFE_DIGITS;
    }
    multiple_step step = elicit_multiple_step(&divisor->value, false);
    for (; step.exponent < 0 && step.units % 5 == 0; step.exponent++) {
        step.units /= 5;
    }
    return step.exponent < 0;
}

typedef struct number_attempt {
    elicit_text anchor;
    multiple_move move;
    int64_t place;
    number_notation notation;
} number_attempt;

static elicit_status number_try(answer_generator *answer, elicit_code code,
                                const number_attempt *attempt) {
    char buffer[MULTIPLE_TEXT_BYTES];
    writer candidate;
    if (attempt->anchor.ptr == NULL) {
        return ELICIT_INVALID;
    }
    elicit_writer_open(&candidate, buffer, sizeof buffer, NULL);
    const decimal anchor = elicit_decimal_parse(attempt->anchor);
    const bool exact = elicit_multiple_write(&candidate, &anchor,
                                             number_step(&answer->field, code, attempt->place),
                                             attempt->move, attempt->notation);
    const elicit_text text = {buffer, candidate.length};
    const decimal value = elicit_decimal_parse(text);
    const number_limits limits = number_limits_of(answer);
    broken_rules broken = number_broken_rules(&answer->field, &limits, &value);
    broken_rules_add_if(&broken, number_is_unlisted(answer, &value), ELICIT_CODE_ENUM);
    if (!breaks_only(broken, code)) {
        return exact && !value.long_exponent ? ELICIT_INVALID : ELICIT_LIMIT;
    }
    const bool inexact = number_is_inexact_multiple(&limits.divisor, &value, code);
    if (!answer_take_traits(answer, elicit_traits_of_number(text) |
                                        trait_if(inexact, ELICIT_TRAIT_INEXACT_MULTIPLE))) {
        return ELICIT_INVALID;
    }
    elicit_write_text(&answer->g->out, text);
    return ELICIT_OK;
}

/* Numbers at the limits of fixed-width integers and of doubles. */
static const char *const number_type_limits[] = {
    "0",
    "1",
    "-1",
    "0.1",
    "128",
    "256",
    "-129",
    "32768",
    "65536",
    "2147483647",
    "2147483648",
    "4294967296",
    "-2147483648",
    "-2147483649",
    "9007199254740993",
    "9223372036854775807",
    "9223372036854775808",
    "-9223372036854775808",
    "1e21",
    "1e-7",
    "1e308",
};

/* The attempt at a bound: just inside it, or for the code of that bound just outside. */
static number_attempt number_at_bound(const elicit_field *field, elicit_code code,
                                      bool at_maximum) {
    const bool outward = code == ELICIT_CODE_MINIMUM || code == ELICIT_CODE_MAXIMUM;
    at_maximum = outward ? code == ELICIT_CODE_MAXIMUM : at_maximum;
    const bool exclusive = at_maximum ? field->exclusive_maximum : field->exclusive_minimum;
    const elicit_text bound = at_maximum ? field->maximum : field->minimum;
    return (number_attempt){bound,
                            {at_maximum == outward, exclusive != outward},
                            number_last_place(bound),
                            NOTATION_PLAIN};
}

/* The variants of a valid number are its bounds, the notations and the limits of types. Those of an
 * invalid one are a coarse step and a fine one. */
static number_attempt number_variant(answer_generator *answer, elicit_code code) {
    enum {
        BOUNDS = 2,
        NOTATIONS = 4
    };
    const uint32_t valid_count = BOUNDS + NOTATIONS + (uint32_t)COUNT_OF(number_type_limits);
    const uint32_t row = elicit_draw_variant(answer->g, code == ELICIT_CODE_NONE ? valid_count : 2);
    number_attempt attempt = number_at_bound(&answer->field, code, row == 1);
    if (code != ELICIT_CODE_NONE) {
        attempt.place -= 2 * (int64_t)row;
    } else if (row >= BOUNDS + NOTATIONS) {
        attempt.anchor = elicit_string(number_type_limits[row - BOUNDS - NOTATIONS]);
        attempt.place = number_last_place(attempt.anchor);
    } else if (row >= BOUNDS) {
        attempt.notation = (number_notation)(row - BOUNDS);
    }
    attempt.anchor = attempt.anchor.ptr != NULL ? attempt.anchor : TEXT_OF("0");
    return attempt;
}

/* One step above the minimum, but 1 where a range starts below 0. */
static number_attempt number_ordinary(const elicit_field *field) {
    const bool from_zero = field->minimum.ptr == NULL || field->minimum.ptr[0] == '-';
    const elicit_text anchor = from_zero ? TEXT_OF("0") : field->minimum;
    return (number_attempt){anchor, {true, 1}, number_last_place(anchor), NOTATION_PLAIN};
}

static number_attempt number_draw(answer_generator *answer, elicit_code code) {
    static const number_notation notations[] = {
        NOTATION_PLAIN, NOTATION_PLAIN,         NOTATION_PLAIN,    NOTATION_PLAIN,
        NOTATION_PLAIN, NOTATION_TRAILING_ZERO, NOTATION_EXPONENT, NOTATION_SIGNED_ZERO};
    number_attempt attempt = number_at_bound(&answer->field, code, draw_one_in(answer->g, 2));
    const uint32_t choice = elicit_draw(answer->g, 8);
    if (attempt.anchor.ptr == NULL || choice == 7) {
        attempt.anchor = elicit_string(DRAW_FROM(answer->g, number_type_limits));
    }
    if (choice == 5 || choice == 6) {
        attempt.move.count += 1 + elicit_draw(answer->g, choice == 5 ? 2 : 100);
    }
    attempt.place = number_last_place(attempt.anchor) - elicit_draw(answer->g, 4);
    attempt.notation = DRAW_FROM(answer->g, notations);
    return attempt;
}

static elicit_status number_search(answer_generator *answer, elicit_code code) {
    const elicit_text anchors[] = {answer->field.minimum, answer->field.maximum, TEXT_OF("0")};
    const int64_t low_place = number_last_place(answer->field.minimum);
    const int64_t high_place = number_last_place(answer->field.maximum);
    number_attempt attempt = {.place = (low_place < high_place ? low_place : high_place) - 1};
    elicit_status failure = ELICIT_INVALID;
    for (uint32_t i = 0; i < 6 * COUNT_OF(anchors); i++) {
        attempt.anchor = anchors[i / 6];
        attempt.move = (multiple_move){i % 2 == 0, i % 6 / 2};
        const elicit_status status = number_try(answer, code, &attempt);
        if (status == ELICIT_OK) {
            return status;
        }
        failure = status == ELICIT_LIMIT ? status : failure;
    }
    return failure;
}

elicit_status elicit_generator_number(answer_generator *answer, elicit_code code) {
    if (answer->field.option_count != 0 && code != ELICIT_CODE_ENUM) {
        return number_from_options(answer, code);
    }
    if (generator_is_walking(answer->g)) {
        const number_attempt attempt =
            answer->g->varying ? number_variant(answer, code) : number_ordinary(&answer->field);
        return number_try(answer, code, &attempt) == ELICIT_OK ? ELICIT_OK
                                                               : number_search(answer, code);
    }
    for (uint32_t i = 0; i < NUMBER_DRAWS; i++) {
        const number_attempt attempt = number_draw(answer, code);
        if (number_try(answer, code, &attempt) == ELICIT_OK) {
            return ELICIT_OK;
        }
    }
    return number_search(answer, code);
}
