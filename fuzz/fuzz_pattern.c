/* A pattern and a subject, for the PCRE2 adapter. It keeps to its budget; a smaller budget gives
 * the same outcome or none; and a group around the pattern changes nothing. */
#include "support/input.h"
#include "support/unicode.h"

#include <elicit/pcre2.h>

static elicit_match match_within(uint64_t budget, elicit_text pattern, elicit_text subject) {
    elicit_pcre2_options options = {.max_work = budget};
    uint64_t work = 0;
    const elicit_match outcome =
        elicit_pcre2_match(&options, copy_text(pattern), copy_text(subject), &work);
    REQUIRE(work <= budget);
    return outcome;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint64_t budget = 1000000;
    const fuzz_input input = input_read(data, size);
    const elicit_text pattern = input.documents[0];
    const elicit_text subject = input.documents[1];
    /* An engine is given only UTF-8. */
    const elicit_match outcome =
        is_utf8(input.body) ? match_within(budget, pattern, subject) : ELICIT_MATCH_UNKNOWN;
    if (outcome != ELICIT_MATCH_UNKNOWN) {
        const elicit_match with_less_work = match_within(1 + random_below(20000), pattern, subject);
        REQUIRE(with_less_work == outcome || with_less_work == ELICIT_MATCH_UNKNOWN);

        text_builder grouped = {0};
        builder_add_string(&grouped, "(?:");
        builder_add(&grouped, pattern);
        builder_add_byte(&grouped, ')');
        const elicit_match same = match_within(budget, builder_text(&grouped), subject);
        REQUIRE(same == outcome || same == ELICIT_MATCH_UNKNOWN);
    }
    free_allocations();
    return 0;
}
