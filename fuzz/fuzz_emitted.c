/* An answer to the form of tests/emit/version1, which has every kind of field and keyword. The
 * emitted reader and the library agree on it. */
#include "sample.h"
#include "support/emitted.h"
#include "support/input.h"

#define REQUIRED(member, values)                                                                   \
    { MEMBER_AT(sample, member), NO_FLAG, values }
#define OPTIONAL(member, values)                                                                   \
    { MEMBER_AT(sample, member), offsetof(sample, has_##member), values }

static const struct_member sample_members[] = {
    REQUIRED(name, NULL),
    REQUIRED(seat, sample_seat_values),
    OPTIONAL(mail, NULL),
    OPTIONAL(site, NULL),
    OPTIONAL(day, NULL),
    OPTIONAL(when, NULL),
    OPTIONAL(code, NULL),
    OPTIONAL(guests, NULL),
    OPTIONAL(id, NULL),
    OPTIONAL(floor, NULL),
    OPTIONAL(price, NULL),
    OPTIONAL(step, NULL),
    OPTIONAL(paid, NULL),
    OPTIONAL(agreed, NULL),
    OPTIONAL(start, sample_start_values),
    OPTIONAL(extras, sample_extras_values),
    OPTIONAL(tags, sample_tags_values),
    OPTIONAL(koln_a, NULL),
};

EMITTED_FORM(sample, SAMPLE_ARENA_SIZE);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fuzz_input input = input_read(data, size);
    /* The others are about schemas. */
    const elicit_options options = {.flags = input.options.flags &
                                             (ELICIT_CLOSED | ELICIT_NULL_IS_ABSENT),
                                    .max_depth = input.options.max_depth,
                                    .match = input.options.match};
    const bool has_options = options.flags != 0 || options.max_depth != 0 || options.match != NULL;
    check_emitted(&sample_emitted, input.documents[0], has_options ? &options : NULL);
    free_allocations();
    return 0;
}
