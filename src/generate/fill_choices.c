/* Multiple choices. */
#include "generate/fill.h"

enum {
    CHOICES_MOST_REPEATS = 4096
};

/* Writes the one element at fault. `first` is an option that is among the other elements. */
static elicit_status choices_spoil(filling *f, elicit_code code, uint32_t first) {
    static const char *const others[] = {"0", "true", "{}"};
    draft_item(f->d);
    if (code == ELICIT_CODE_ENUM) {
        return elicit_fill_string(f, code);
    }
    if (code == ELICIT_CODE_TYPE) {
        elicit_write_raw(&f->d->out, DRAW_FROM(f->d, others));
    } else {
        elicit_draft_text(f->d, fill_option(f, first).value);
    }
    return ELICIT_OK;
}

/* The number of elements, the one at fault included. False if no number suits `code`. */
static bool choices_draw_count(filling *f, elicit_code code, uint32_t *count) {
    const elicit_field *const field = &f->field;
    uint32_t low = field->min_items;
    uint32_t high = field->option_count;
    switch (code) {
    case ELICIT_CODE_NONE: break;
    case ELICIT_CODE_MIN_ITEMS: *count = elicit_draw_between(f->d, 0, low - 1); return true;
    case ELICIT_CODE_MAX_ITEMS:
        /* Past the number of options they repeat, which is only a warning. */
        *count = field->max_items + 1;
        return *count <= high || (!field->unique_items && *count <= CHOICES_MOST_REPEATS);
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
    *count = elicit_draw_between(f->d, low, high);
    return true;
}

elicit_status elicit_fill_choices(filling *f, elicit_code code) {
    uint32_t count = 0;
    if (!choices_draw_count(f, code, &count)) {
        return ELICIT_INVALID;
    }
    const bool spoils = code == ELICIT_CODE_ENUM || code == ELICIT_CODE_TYPE ||
                        code == ELICIT_CODE_DUPLICATE_CHOICE;
    const uint32_t spoilt = spoils ? elicit_draw(f->d, count) : ELICIT_NO_INDEX;
    tour order = elicit_draw_tour(f->d, f->field.option_count);
    const uint32_t first = order.next;
    elicit_write_byte(&f->d->out, '[');
    for (uint32_t i = 0; i < count; i++) {
        if (f->d->out.length > f->d->options.max_bytes) {
            return ELICIT_LIMIT;
        }
        if (i != spoilt) {
            draft_item(f->d);
            elicit_draft_text(f->d, fill_option(f, tour_next(&order)).value);
        } else if (choices_spoil(f, code, first) != ELICIT_OK) {
            return ELICIT_INVALID;
        }
    }
    elicit_write_byte(&f->d->out, ']');
    return ELICIT_OK;
}
