/* A schema and answers to it. The rewrite succeeds on what tolerance can read; its output is in the
 * strict subset, is its own rewrite, and is the same form and gives each answer the same status. */
#include "support/call_series.h"
#include "support/diagnostics.h"
#include "support/form.h"
#include "support/input.h"
#include "support/output.h"

static output rewritten(elicit_text json, const elicit_options *options, elicit_report *report) {
    elicit_arena *const arena = arena_of(elicit_arena_size(json.len, 0));
    output out = {0};
    while (output_next(&out)) {
        out.status = elicit_rewrite(json, options, arena, out.size != 0 ? report : NULL, out.buffer,
                                    out.size, &out.needed);
    }
    return out;
}

static bool has_multiple_choice(const elicit_schema *schema) {
    for (uint32_t i = 0; i < elicit_field_count(schema); i++) {
        if (field_of(schema, i).kind == ELICIT_FIELD_MULTIPLE_CHOICE) {
            return true;
        }
    }
    return false;
}

static void check_rewritten(const fuzz_input *input, const elicit_schema *original,
                            elicit_text json) {
    elicit_options strict = input->options;
    strict.flags &= ~(uint32_t)ELICIT_TOLERANT;
    show_on_failure("rewritten", json);
    const elicit_schema *const schema = compiled(json, &strict);
    REQUIRE(schema != NULL);
    check_same_form(original, schema);

    elicit_report *const changes = report_for(json.len);
    const output again = rewritten(copy_text(json), &strict, changes);
    show_on_failure("rewritten again", again.text);
    REQUIRE(again.status == ELICIT_OK && same_text(again.text, json));
    REQUIRE(changes->total == 0);

    for (size_t i = 1; i < input->count && input->options.max_bytes == 0; i++) {
        REQUIRE(validated(schema, input->documents[i]) == validated(original, input->documents[i]));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fuzz_input input = input_read(data, size);
    const elicit_text json = copy_text(input.documents[0]);
    const elicit_options unlimited = {.flags = input.options.flags,
                                      .revision = input.options.revision,
                                      .match = input.options.match};
    const output whole = rewritten(json, &unlimited, NULL);
    const output out = rewritten(json, &input.options, NULL);

    /* Another spelling may take six bytes a character. */
    const size_t buffer_size = 6 * whole.text.len + 1;
    char *const buffer = allocate(buffer_size);
    call_series series = {.original = json, .options = &input.options};
    while (call_series_next(&series)) {
        series.status = elicit_rewrite(series.document, &input.options, series.arena, series.report,
                                       buffer, buffer_size, NULL);
        REQUIRE(series.status == ELICIT_OK || buffer[0] == '\0');
    }
    REQUIRE(series.status == out.status && same_text(elicit_string(buffer), out.text));

    elicit_options tolerant = input.options;
    tolerant.flags |= ELICIT_TOLERANT;
    const elicit_schema *const original = compiled(json, &tolerant);
    const bool expressible =
        original != NULL &&
        !(tolerant.revision == ELICIT_REVISION_2025_06_18 && has_multiple_choice(original));
    /* Following references can take a schema past a limit that the original was within. */
    const bool fits = expressible && compiled(whole.text, &tolerant) != NULL;
    REQUIRE((out.status == ELICIT_OK) == fits);
    REQUIRE(fits || !expressible || out.status == ELICIT_LIMIT);
    if (fits) {
        check_rewritten(&input, original, out.text);
    }
    free_allocations();
    return 0;
}
