#include "size.h"

#include "quote.h"

enum {
    MOST_OPTIONS = 4096,
    LONGEST_RULE = 256,
    /* Each byte may become a state, and a compiler's time is quadratic in those of one automaton.
     */
    MOST_AUTOMATON_BYTES = 8192,
    MOST_RULE_BYTES = 32768,
    MOST_TEXT_BYTES = 262144
};

static bool is_within(cli_buffer *why, size_t count, size_t limit, const char *what) {
    if (count > limit) {
        cli_buffer_printf(why,
                          "the form is too large to emit: it has %zu %s, and the limit is %zu; "
                          "compile it at run time instead",
                          count, what, limit);
    }
    return count <= limit;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

bool cli_form_fits(cli_buffer *why, const elicit_schema *schema, elicit_text message) {
    size_t options = 0;
    size_t name_bytes = 0;
    size_t option_bytes = 0;
    size_t longest = 0;
    size_t largest_list = 0;
    elicit_field field;
    for (uint32_t i = 0; elicit_field_get(&field, schema, i) == ELICIT_OK; i++) {
        const size_t before = option_bytes;
        options += field.option_count;
        name_bytes += field.name.len;
        longest = larger(longest, field.name.len);
        elicit_option option;
        for (uint32_t k = 0; elicit_option_get(&option, schema, i, k) == ELICIT_OK; k++) {
            option_bytes += option.value.len;
            longest = larger(longest, option.value.len);
        }
        largest_list = larger(largest_list, option_bytes - before);
    }
    return is_within(why, elicit_field_count(schema), ELICIT_EMITTED_MAX_FIELDS, "fields") &&
           is_within(why, options, MOST_OPTIONS, "options") &&
           is_within(why, longest, LONGEST_RULE, "bytes in one name or option") &&
           is_within(why, name_bytes, MOST_AUTOMATON_BYTES, "bytes of names") &&
           is_within(why, largest_list, MOST_AUTOMATON_BYTES, "bytes of options in one field") &&
           is_within(why, option_bytes, MOST_RULE_BYTES, "bytes of options") &&
           is_within(why, elicit_schema_text(schema).len + message.len, MOST_TEXT_BYTES,
                     "bytes of text");
}

bool cli_keywords_fit(cli_buffer *why, const cli_keywords *keywords) {
    size_t longest = 0;
    for (uint32_t i = 0; i < keywords->field_count; i++) {
        for (uint32_t k = 0; k < keywords->fields[i].count; k++) {
            longest = larger(longest, keywords->fields[i].entries[k].value.len);
        }
    }
    return is_within(why, longest, CLI_LONGEST_LITERAL, "bytes in one pattern or bound");
}
