#include "generate/answer_choices.h"

#include "generate/answer_string.h"
#include "generate/draw.h"
#include "generate/quote.h"

enum {
    CHOICES_MOST_REPEATS = 4096,
    CHOICES_LONG_LIST = 300 /* More than a byte can count */
};

/* Writes the one invalid element. `first` is an option that is among the other elements. */
static elicit_status choices_write_invalid_element(answer_generator *answer, elicit_code code,
                                                   uint32_t first) {
    static const char *const others[] = {"-1", "true", "{}"};
    generator_begin_item(answer->g);
    if (code == ELICIT_CODE_ENUM) {
        return elicit_generator_string(answer, code);
    }
    if (code == ELICIT_CODE_TYPE) {
        elicit_write_raw(&answer->g->out, DRAW_FROM(answer->g, others));
    } else {
        elicit_quote_text(answer->g, answer_option(answer, first).value);
    }
    return ELICIT_OK;
}

/* The number of elements, the invalid one included. False if no number suits `code`. */
static bool choices_draw_count(answer_generator *answer, elicit_code code, uint32_t *count) {
    const elicit_field *const field = &answer->field;
    uint32_t low = field->min_items;
    uint32_t high = field->option_count;
    switch (code) {
    case ELICIT_CODE_NONE: break;
    case ELICIT_CODE_MIN_ITEMS: *count = elicit_draw_end(answer->g, 0, low - 1); return true;
    case ELICIT_CODE_MAX_ITEMS:
        /* With more elements than options, some repeat. Without `uniqueItems` that is only a
         * warning. */
        *count = field->max_items + 1;
        return *count <= high || (!field->unique_items && *count <= CHOICES_MOST_REPEATS &&
                                  answer_take_traits(answer, ELICIT_TRAIT_REPEATED_CHOICE));
    default: {
        const uint32_t least = code == ELICIT_CODE_DUPLICATE_CHOICE ? 2 : 1;
        low = low > least ? low : least;
        high++;
    }
    }
    high = high < field->max_items ? high : field->max_items;
    if (low > high) {
        return false;
    }
    low += answer_is_ordinary(answer) && low == 0 && high != 0;
    *count = elicit_draw_end(answer->g, low, high);
    return true;
}

/* Whether a valid list repeats a choice. Such a list can have more elements than there are options,
 * which is what overflows an array of one element for each option. */
static bool choices_draw_repeats(answer_generator *answer, uint32_t *count) {
    generator *const g = answer->g;
    const elicit_field *const field = &answer->field;
    if (field->unique_items || field->max_items < 2 ||
        generator_avoids(g, ELICIT_TRAIT_REPEATED_CHOICE) ||
        !(g->varying ? elicit_draw_variant(g, 2) == 1 : draw_one_in(g, 4))) {
        return false;
    }
    const uint32_t most = field->option_count + (draw_one_in(g, 8) ? CHOICES_LONG_LIST : 1);
    *count = elicit_draw_end(g, field->min_items > 2 ? field->min_items : 2,
                             most < field->max_items ? most : field->max_items);
    return generator_take_traits(g, ELICIT_TRAIT_REPEATED_CHOICE);
}

elicit_status elicit_generator_choices(answer_generator *answer, elicit_code code) {
    uint32_t count = 0;
    const bool repeats = code == ELICIT_CODE_NONE && choices_draw_repeats(answer, &count);
    if (!repeats && !choices_draw_count(answer, code, &count)) {
        return ELICIT_INVALID;
    }
    const bool has_invalid_element = code == ELICIT_CODE_ENUM || code == ELICIT_CODE_TYPE ||
                                     code == ELICIT_CODE_DUPLICATE_CHOICE;
    const uint32_t invalid_index =
        has_invalid_element ? elicit_draw(answer->g, count) : ELICIT_NO_INDEX;
    const uint32_t options = answer->field.option_count;
    permutation order = elicit_draw_permutation(answer->g, options);
    const uint32_t first = order.next;
    elicit_write_byte(&answer->g->out, '[');
    for (uint32_t i = 0; i < count; i++) {
        if (answer->g->out.length > answer->g->settings.max_bytes) {
            return ELICIT_LIMIT;
        }
        if (i != invalid_index) {
            generator_begin_item(answer->g);
            const uint32_t option = repeats && i + 1 == count ? first : permutation_next(&order);
            elicit_quote_text(answer->g, answer_option(answer, option).value);
        } else if (choices_write_invalid_element(answer, code, first) != ELICIT_OK) {
            return ELICIT_INVALID;
        }
    }
    elicit_write_byte(&answer->g->out, ']');
    return ELICIT_OK;
}
