/* Numbers and integers. A few candidates are drawn, and then the multiples next to each bound and
 * to zero are tried in turn: if the range holds a valid number, one of those is valid. */
#include "generate/fill.h"
#include "generate/grid.h"

enum {
    NUMBER_DRAWS = 6
};

static breaches number_breaches(const filling *f, const decimal *value) {
    const elicit_field *const field = &f->field;
    const uint32_t below = elicit_fill_bounds_broken(f, value, false);
    const uint32_t above = elicit_fill_bounds_broken(f, value, true);
    if (value->long_exponent || below > 1 || above > 1) {
        return BREACHES_SEVERAL;
    }
    breaches found = breach_if(below != 0, ELICIT_CODE_MINIMUM);
    found |= breach_if(above != 0, ELICIT_CODE_MAXIMUM);
    found |= breach_if(field->kind == ELICIT_FIELD_INTEGER && !decimal_is_integer(value),
                       ELICIT_CODE_TYPE);
    if (field->multiple_of.ptr != NULL) {
        const decimal divisor = elicit_decimal_parse(field->multiple_of);
        found |= breach_if(!elicit_decimal_is_multiple(value, &divisor), ELICIT_CODE_MULTIPLE_OF);
    }
    return found;
}

static bool number_is_unlisted(const filling *f, const decimal *value) {
    for (uint32_t i = 0; i < f->field.option_count; i++) {
        const decimal option = elicit_decimal_parse(fill_option(f, i).value);
        if (elicit_decimal_compare(value, &option) == 0) {
            return false;
        }
    }
    return f->field.option_count != 0;
}

static elicit_status number_from_options(filling *f, elicit_code code) {
    tour order = elicit_draw_tour(f->d, f->field.option_count);
    for (uint32_t i = 0; i < order.count; i++) {
        const elicit_text option = fill_option(f, tour_next(&order)).value;
        const decimal value = elicit_decimal_parse(option);
        if (breaches_are(number_breaches(f, &value), code)) {
            elicit_write_text(&f->d->out, option);
            return ELICIT_OK;
        }
    }
    return ELICIT_INVALID;
}

/* The power of ten of a number's last digit, or of the ones if that is finer. */
static int64_t number_last_place(elicit_text number) {
    const decimal value = elicit_decimal_parse(number.ptr != NULL ? number : TEXT_OF("0"));
    const int64_t place = value.point - value.count;
    return place < 0 ? place : 0;
}

/* The step that keeps a value clear of every fault but `code`. Where any would, it is 10^`place`.
 */
static grid_step number_step(const elicit_field *field, elicit_code code, int64_t place) {
    const bool integers = field->kind == ELICIT_FIELD_INTEGER && code != ELICIT_CODE_TYPE;
    if (field->multiple_of.ptr != NULL) {
        const decimal divisor = elicit_decimal_parse(field->multiple_of);
        const grid_step step = elicit_grid_step(&divisor, integers);
        if (code != ELICIT_CODE_MULTIPLE_OF) {
            return step;
        }
        place = step.exponent - 1;
    }
    return code == ELICIT_CODE_TYPE ? (grid_step){5, -1} : (grid_step){1, integers ? 0 : place};
}

typedef struct number_attempt {
    elicit_text anchor;
    grid_move move;
    int64_t place;
    grid_spelling spelling;
} number_attempt;

static elicit_status number_try(filling *f, elicit_code code, const number_attempt *attempt) {
    char room[GRID_TEXT_ROOM];
    writer candidate;
    if (attempt->anchor.ptr == NULL) {
        return ELICIT_INVALID;
    }
    elicit_writer_open(&candidate, room, sizeof room, NULL);
    const decimal anchor = elicit_decimal_parse(attempt->anchor);
    const bool exact =
        elicit_grid_write(&candidate, &anchor, number_step(&f->field, code, attempt->place),
                          attempt->move, attempt->spelling);
    const elicit_text text = {room, candidate.length};
    const decimal value = elicit_decimal_parse(text);
    const breaches found =
        number_breaches(f, &value) | breach_if(number_is_unlisted(f, &value), ELICIT_CODE_ENUM);
    if (!breaches_are(found, code)) {
        return exact && !value.long_exponent ? ELICIT_INVALID : ELICIT_LIMIT;
    }
    elicit_write_text(&f->d->out, text);
    return ELICIT_OK;
}

static number_attempt number_draw(filling *f, elicit_code code) {
    /* Where fixed-width types and doubles give out. */
    static const char *const landmarks[] = {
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
    static const grid_spelling spellings[] = {GRID_PLAIN,    GRID_PLAIN,      GRID_PLAIN,
                                              GRID_PLAIN,    GRID_PLAIN,      GRID_TRAILING_ZERO,
                                              GRID_EXPONENT, GRID_SIGNED_ZERO};
    const elicit_field *const field = &f->field;
    const bool outward = code == ELICIT_CODE_MINIMUM || code == ELICIT_CODE_MAXIMUM;
    const bool at_top = outward ? code == ELICIT_CODE_MAXIMUM : draw_one_in(f->d, 2);
    const bool exclusive = at_top ? field->exclusive_maximum : field->exclusive_minimum;
    number_attempt attempt = {.anchor = at_top ? field->maximum : field->minimum,
                              .move = {at_top == outward, exclusive != outward}};
    const uint32_t choice = elicit_draw(f->d, 8);
    if (attempt.anchor.ptr == NULL || choice == 7) {
        attempt.anchor = elicit_string(DRAW_FROM(f->d, landmarks));
    }
    if (choice == 5 || choice == 6) {
        attempt.move.count += 1 + elicit_draw(f->d, choice == 5 ? 2 : 100);
    }
    attempt.place = number_last_place(attempt.anchor) - elicit_draw(f->d, 4);
    attempt.spelling = DRAW_FROM(f->d, spellings);
    return attempt;
}

static elicit_status number_search(filling *f, elicit_code code) {
    const elicit_text anchors[] = {f->field.minimum, f->field.maximum, TEXT_OF("0")};
    const int64_t low_place = number_last_place(f->field.minimum);
    const int64_t high_place = number_last_place(f->field.maximum);
    number_attempt attempt = {.place = (low_place < high_place ? low_place : high_place) - 1};
    elicit_status outcome = ELICIT_INVALID;
    for (uint32_t i = 0; i < 6 * COUNT_OF(anchors); i++) {
        attempt.anchor = anchors[i / 6];
        attempt.move = (grid_move){i % 2 == 0, i % 6 / 2};
        const elicit_status status = number_try(f, code, &attempt);
        if (status == ELICIT_OK) {
            return status;
        }
        outcome = status > outcome ? status : outcome;
    }
    return outcome;
}

elicit_status elicit_fill_number(filling *f, elicit_code code) {
    if (f->field.option_count != 0 && code != ELICIT_CODE_ENUM) {
        return number_from_options(f, code);
    }
    for (uint32_t i = 0; i < NUMBER_DRAWS; i++) {
        const number_attempt attempt = number_draw(f, code);
        if (number_try(f, code, &attempt) == ELICIT_OK) {
            return ELICIT_OK;
        }
    }
    return number_search(f, code);
}
