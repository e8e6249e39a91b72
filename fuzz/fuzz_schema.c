/* A schema. What compiles is the form that its text describes, however it is spelt; tolerance
 * changes only the severity of near misses; and the correction of a near miss is a member with
 * none. */
#include "support/diagnostics.h"
#include "support/form.h"
#include "support/input.h"
#include "support/output.h"
#include "support/trial.h"

static bool is_near_miss(elicit_code code) {
    return elicit_explain(code)->level == ELICIT_LEVEL_NEAR_MISS;
}

static void check_suggestion(const elicit_diagnostic *found, const trial *run) {
    const elicit_text json = run->document;
    const elicit_options *const options = run->options;
    elicit_arena *const arena = arena_of(elicit_arena_size(json.len, 0));
    output out = {0};
    while (output_next(&out)) {
        out.status = elicit_suggest(found, json, options, arena, out.buffer, out.size, &out.needed);
        REQUIRE(elicit_arena_mark(arena) == 0);
    }
    REQUIRE(out.status == ELICIT_BAD_SCHEMA ||
            (out.status == ELICIT_OK && is_near_miss(found->code)));
    if (out.status != ELICIT_OK) {
        /* Only the oldest revision lacks a way to say what tolerance has read. */
        REQUIRE(!is_near_miss(found->code) || run->status != ELICIT_OK ||
                options->revision == ELICIT_REVISION_2025_06_18);
        return;
    }
    const bool is_field = found->code != ELICIT_CODE_MISSING_PROPERTIES;
    const elicit_options strict = {.revision = options->revision, .match = options->match};
    rope mended = {0};
    rope_add_string(&mended, "{\"type\":\"object\",");
    rope_add_string(&mended, is_field ? "\"properties\":{" : "");
    rope_add(&mended, out.text);
    rope_add_string(&mended, is_field ? "}}" : "}");
    show_on_failure("mended", rope_text(&mended));
    REQUIRE(compiled(rope_text(&mended), &strict) != NULL);
}

static void check_other_tolerance(const trial *run) {
    elicit_options other = *run->options;
    other.flags ^= ELICIT_TOLERANT;
    const elicit_schema *schema = NULL;
    elicit_report *const report = report_for(run->original.len);
    const elicit_status status = elicit_compile(
        &schema, run->document, &other, arena_of(elicit_arena_size(run->original.len, 0)), report);
    REQUIRE((other.flags & ELICIT_TOLERANT) != 0 ? status <= run->status : status >= run->status);
    REQUIRE(report->count == run->whole.count);
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *const found = &report->diagnostics[i];
        const elicit_diagnostic *const twin = &run->whole.diagnostics[i];
        REQUIRE(found->code == twin->code && found->offset == twin->offset);
        REQUIRE((found->severity != twin->severity) == is_near_miss(found->code));
    }
}

static void check_schema(elicit_text json, const elicit_options *options) {
    const elicit_schema *schema = NULL;
    trial run = {.original = json, .options = options, .keeps = true};
    while (trial_next(&run)) {
        run.status = elicit_compile(&schema, run.document, options, run.arena, run.report);
        REQUIRE((schema != NULL) == (run.status == ELICIT_OK));
    }
    REQUIRE(run.status != ELICIT_UNCHECKED && run.status != ELICIT_INVALID);
    check_other_tolerance(&run);
    if (run.whole.count != 0) {
        check_suggestion(&run.whole.diagnostics[random_below(run.whole.count)], &run);
    }
    if (schema == NULL) {
        return;
    }
    REQUIRE(same_text(elicit_schema_text(schema), json));
    check_form(schema, run.parsed.nodes);

    elicit_options copying = *options;
    copying.flags |= ELICIT_COPY;
    copying.max_bytes = 0;
    const elicit_schema *const twin = compiled(tree_respelt(&run.parsed), &copying);
    REQUIRE(twin != NULL || tree_repeats_name(&run.parsed));
    if (twin != NULL) {
        check_same_form(schema, twin);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fuzz_input input = input_read(data, size);
    check_schema(input.body, &input.options);
    release_all();
    return 0;
}
