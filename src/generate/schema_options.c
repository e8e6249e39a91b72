#include "generate/schema_options.h"

#include "generate/quote.h"

enum {
    PLAIN_OPTION_VALUES = 8 /* They come first */
};

static const char *const option_values[] = {
    "red",
    "green",
    "blue",
    "us-east-1",
    "two words",
    "v1.2",
    "LARGE",
    "caf\\u00e9",
    "Red",
    "",
    " ",
    "0",
    "1",
    "true",
    "null",
    "a,b",
    "cafe\\u0301",
    "\\ud83d\\ude80",
    "\\\"quoted\\\"",
    "a\\\\b",
    "__proto__",
};

option_sequence elicit_draw_option_sequence(generator *g) {
    const uint32_t values = generator_avoids(g, ELICIT_TRAIT_UNUSUAL_NAME)
                                ? PLAIN_OPTION_VALUES
                                : (uint32_t)COUNT_OF(option_values);
    option_sequence options = {elicit_draw_permutation(g, values), GENERATED_MAX_OPTIONS};
    if (!draw_one_in(g, 24)) {
        options.count = 1 + elicit_draw(g, 5);
    }
    return options;
}

void elicit_generator_option_value(generator *g, permutation *order, uint32_t index) {
    if (index < order->count) {
        const uint32_t row = permutation_next(order);
        g->label.traits |= trait_if(row >= PLAIN_OPTION_VALUES, ELICIT_TRAIT_UNUSUAL_NAME);
        elicit_quote_literal(g, option_values[row]);
    } else {
        elicit_write_raw(&g->out, "\"item-");
        elicit_write_unsigned(&g->out, index);
        elicit_write_byte(&g->out, '"');
    }
}

void elicit_generator_option_array(generator *g, option_sequence options, bool has_titles) {
    elicit_write_byte(&g->out, '[');
    for (uint32_t i = 0; i < options.count; i++) {
        generator_begin_item(g);
        elicit_write_raw(&g->out, has_titles ? "{\"const\":" : "");
        elicit_generator_option_value(g, &options.order, i);
        if (has_titles) {
            generator_member(g, "title", "");
            elicit_quote_prose(g);
            elicit_write_byte(&g->out, '}');
        }
    }
    elicit_write_byte(&g->out, ']');
}
