/* A schema. What compiles is the form that its text describes, however it is spelt; tolerance
 * changes only the severity of near misses; and the correction of a near miss is a member that has
 * no near miss. */
#include "support/call_series.h"
#include "support/diagnostics.h"
#include "support/form.h"
#include "support/input.h"
#include "support/output.h"

static bool is_near_miss(elicit_code code) {
    return elicit_explain(code)->level == ELICIT_LEVEL_NEAR_MISS;
}

/* Only some cases of `bad-keyword` are near misses. */
static bool may_be_near_miss(elicit_code code) {
    return is_near_miss(code) || code == ELICIT_CODE_BAD_KEYWORD;
}

static void check_suggestion(const elicit_diagnostic *diagnostic, const call_series *series) {
    const elicit_text json = series->document;
    const elicit_options *const options = series->options;
    elicit_arena *const arena = arena_of(elicit_arena_size(json.len, 0));
    output out = {0};
    while (output_next(&out)) {
        out.status =
            elicit_suggest(diagnostic, json, options, arena, out.buffer, out.size, &out.needed);
        REQUIRE(elicit_arena_mark(arena) == 0);
    }
    REQUIRE(out.status == ELICIT_BAD_SCHEMA ||
            (out.status == ELICIT_OK && may_be_near_miss(diagnostic->code)));
    if (out.status != ELICIT_OK) {
        /* Only under 2025-06-18 can a near miss have no strict equivalent. */
        REQUIRE(!is_near_miss(diagnostic->code) || series->status != ELICIT_OK ||
                options->revision == ELICIT_REVISION_2025_06_18);
        return;
    }
    const bool is_field = diagnostic->field != ELICIT_NO_INDEX;
    const elicit_options strict = {.revision = options->revision, .match = options->match};
    text_builder corrected = {0};
    builder_add_string(&corrected, "{\"type\":\"object\",");
    builder_add_string(&corrected, is_field ? "\"properties\":{" : "");
    builder_add(&corrected, out.text);
    builder_add_string(&corrected, is_field ? "}}" : "}");
    show_on_failure("corrected", builder_text(&corrected));
    REQUIRE(compiled(builder_text(&corrected), &strict) != NULL);
}

static void check_other_tolerance(const call_series *series) {
    elicit_options other_options = *series->options;
    other_options.flags ^= ELICIT_TOLERANT;
    const elicit_schema *schema = NULL;
    elicit_report *const report = report_for(series->original.len);
    const elicit_status status =
        elicit_compile(&schema, series->document, &other_options,
                       arena_of(elicit_arena_size(series->original.len, 0)), report);
    REQUIRE((other_options.flags & ELICIT_TOLERANT) != 0 ? status <= series->status
                                                         : status >= series->status);
    REQUIRE(report->count == series->whole.count);
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *const diagnostic = &report->diagnostics[i];
        const elicit_diagnostic *const other = &series->whole.diagnostics[i];
        REQUIRE(diagnostic->code == other->code && diagnostic->offset == other->offset);
        REQUIRE(diagnostic->severity != other->severity ? may_be_near_miss(diagnostic->code)
                                                        : !is_near_miss(diagnostic->code));
    }
}

static void check_schema(elicit_text json, const elicit_options *options) {
    const elicit_schema *schema = NULL;
    call_series series = {.original = json, .options = options, .keeps = true};
    while (call_series_next(&series)) {
        series.status =
            elicit_compile(&schema, series.document, options, series.arena, series.report);
        REQUIRE((schema != NULL) == (series.status == ELICIT_OK));
    }
    REQUIRE(series.status != ELICIT_UNCHECKED && series.status != ELICIT_INVALID);
    check_other_tolerance(&series);
    if (series.whole.count != 0) {
        check_suggestion(&series.whole.diagnostics[random_below(series.whole.count)], &series);
    }
    if (schema == NULL) {
        return;
    }
    REQUIRE(same_text(elicit_schema_text(schema), json));
    check_form(schema, series.parsed.nodes);

    elicit_options copying = *options;
    copying.flags |= ELICIT_COPY;
    copying.max_bytes = 0;
    const elicit_schema *const other = compiled(tree_reformatted(&series.parsed), &copying);
    REQUIRE(other != NULL || tree_repeats_name(&series.parsed));
    if (other != NULL) {
        check_same_form(schema, other);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fuzz_input input = input_read(data, size);
    check_schema(input.body, &input.options);
    free_allocations();
    return 0;
}
