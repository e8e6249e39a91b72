/* A schema and an answer, which is a result if it has an `action` and otherwise content. Every way
 * to check the answer gives the same status, what is read is what the text says, and what the
 * builder makes of it reads back the same. */
#include "support/call_series.h"
#include "support/form.h"
#include "support/input.h"
#include "support/output.h"
#include "support/unicode.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Reading ---- */

static void check_number(const elicit_value *value) {
    text_builder digits = {0};
    builder_add(&digits, value->text);
    builder_add_byte(&digits, '\0');
    const double nearest = strtod(digits.bytes, NULL);
    double real = 1;
    const elicit_status as_real = elicit_value_double(&real, value);
    REQUIRE(isinf(nearest) ? as_real == ELICIT_LIMIT : as_real == ELICIT_OK && real == nearest);

    int64_t integer = 1;
    const elicit_status as_integer = elicit_value_int64(&integer, value);
    REQUIRE(as_integer == ELICIT_OK ? (double)integer == nearest : integer == 0);
    char *end = NULL;
    errno = 0;
    const long long exact = strtoll(digits.bytes, &end, 10);
    if (*end == '\0') {
        REQUIRE(errno != 0 ? as_integer == ELICIT_LIMIT
                           : as_integer == ELICIT_OK && integer == exact);
    }
}

static void check_choices(const elicit_schema *schema, uint32_t field, const elicit_value *value,
                          const tree_node *array) {
    uint32_t distinct = 0;
    for (const tree_node *element = array->first; element != NULL; element = element->next) {
        const elicit_text chosen = decoded(element->text);
        uint32_t i = 0;
        while (i < value->choice_count &&
               !same_text(option_of(schema, field, value->choices[i]).value, chosen)) {
            i++;
        }
        REQUIRE(i < value->choice_count && i <= distinct);
        distinct += i == distinct;
    }
    REQUIRE(distinct == value->choice_count);
}

static void check_value(const elicit_schema *schema, uint32_t field, const elicit_value *value,
                        const tree_node *node) {
    if (node == NULL || node_is(node, 'n')) {
        REQUIRE(value->kind == ELICIT_VALUE_ABSENT && !field_of(schema, field).required);
    } else if (node_is(node, '[')) {
        REQUIRE(value->kind == ELICIT_VALUE_CHOICES);
        check_choices(schema, field, value, node);
    } else if (node_is(node, '"')) {
        REQUIRE(same_text(value->text, decoded(node->text)));
        REQUIRE(field_of(schema, field).option_count == 0 ||
                same_text(value->text, option_of(schema, field, value->option).value));
    } else if (node_is(node, 't') || node_is(node, 'f')) {
        REQUIRE(value->kind == ELICIT_VALUE_BOOLEAN && value->boolean == node_is(node, 't'));
    } else {
        REQUIRE(value->kind == ELICIT_VALUE_NUMBER && same_text(value->text, node->text));
        check_number(value);
    }
}

static elicit_value *values_of(const elicit_schema *schema, const elicit_answer *answer) {
    elicit_value *const values = allocate(elicit_field_count(schema) * sizeof *values);
    for (uint32_t i = 0; i < elicit_field_count(schema); i++) {
        elicit_value filled;
        const elicit_value default_value = field_of(schema, i).default_value;
        REQUIRE(elicit_answer_get(&values[i], answer, i) == ELICIT_OK);
        REQUIRE(elicit_answer_get_or_default(&filled, answer, i) == ELICIT_OK);
        REQUIRE(same_value(&filled,
                           values[i].kind != ELICIT_VALUE_ABSENT ? &values[i] : &default_value));
    }
    return values;
}

/* ---- Building ---- */

/* The builder refuses the values just if one of them fails alone; else it writes a valid result. */
static const elicit_answer *built_and_read(const elicit_schema *schema, const elicit_value *values,
                                           size_t bytes) {
    const uint32_t count = elicit_field_count(schema);
    elicit_arena *const arena = scratch_for(schema, bytes);
    elicit_status worst = ELICIT_OK;
    for (uint32_t i = 0; i < count && worst <= ELICIT_UNCHECKED; i++) {
        const elicit_status status = elicit_field_check(schema, i, &values[i], arena, NULL);
        worst = status > worst ? status : worst;
    }
    elicit_problem problem;
    output out = {0};
    while (output_next(&out)) {
        out.status = elicit_build_answer(schema, values, count, arena, &problem, out.buffer,
                                         out.size, &out.needed);
        REQUIRE(elicit_arena_mark(arena) == 0);
    }
    REQUIRE(out.status == worst || out.status == ELICIT_LIMIT ||
            (out.status > worst && worst > ELICIT_UNCHECKED));
    if (out.status > ELICIT_UNCHECKED) {
        output description = {0};
        while (out.status != ELICIT_BAD_ARGUMENT && output_next(&description)) {
            description.status = elicit_problem_describe(&problem, description.buffer,
                                                         description.size, &description.needed);
        }
        REQUIRE(description.status == ELICIT_OK && is_safe_to_show(description.text, ""));
        return NULL;
    }
    elicit_action action = ELICIT_ACTION_NONE;
    const elicit_answer *answer = NULL;
    show_on_failure("built", out.text);
    REQUIRE(elicit_read_result(&action, &answer, schema, out.text,
                               scratch_for(schema, out.text.len), NULL) == out.status);
    REQUIRE(action == ELICIT_ACTION_ACCEPT);
    return answer;
}

static void check_round_trip(const elicit_schema *schema, const elicit_value *values,
                             const call_series *series) {
    const elicit_answer *const again = built_and_read(schema, values, series->original.len);
    REQUIRE(again != NULL || series->options->max_bytes != 0);
    const elicit_value *const read = again != NULL ? values_of(schema, again) : values;
    for (uint32_t i = 0; i < elicit_field_count(schema); i++) {
        REQUIRE(same_value(&values[i], &read[i]));
    }
}

/* Any kind of value, mostly one that a person could have typed for the member. */
static elicit_value entered_value(const elicit_field *field, const tree_node *member) {
    static const int64_t integers[] = {0, 1, -1, 2, 10, INT64_MAX, INT64_MIN};
    elicit_value value = {.kind = ELICIT_VALUE_DEFAULT};
    if (member != NULL) {
        value.kind = ELICIT_VALUE_TEXT;
        value.text = copy_text(node_is(member, '"') ? decoded(member->text) : member->text);
    }
    if (field->kind == ELICIT_FIELD_MULTIPLE_CHOICE) {
        value.kind = ELICIT_VALUE_CHOICES;
    }
    if (random_below(8) == 0) {
        value.kind = (elicit_value_kind)random_below(ELICIT_VALUE_DEFAULT + 2);
    }
    value.boolean = random_below(2) == 0;
    value.integer = integers[random_below(LENGTH_OF(integers))];
    value.option = (uint32_t)random_below((size_t)field->option_count + 1);
    value.choice_count = (uint32_t)random_below(4);
    uint32_t *const choices = allocate(value.choice_count * sizeof *choices);
    for (uint32_t i = 0; i < value.choice_count; i++) {
        choices[i] = (uint32_t)random_below((size_t)field->option_count + (random_below(8) == 0) +
                                            (field->option_count == 0));
    }
    value.choices = choices;
    return value;
}

static void check_entered_values(const elicit_schema *schema, const tree_node *content) {
    elicit_value *const values = allocate(elicit_field_count(schema) * sizeof *values);
    for (uint32_t i = 0; i < elicit_field_count(schema); i++) {
        const elicit_field field = field_of(schema, i);
        values[i] = entered_value(&field, node_member(content, field.name));
    }
    built_and_read(schema, values, content != NULL ? content->text.len : 0);
}

/* ---- Validating ---- */

static elicit_status status_in_one_arena(const call_series *series) {
    const elicit_schema *schema = NULL;
    elicit_action action = ELICIT_ACTION_NONE;
    const elicit_answer *answer = NULL;
    elicit_arena *const arena =
        arena_of(ELICIT_ARENA_SIZE(series->schema.len, series->original.len));
    elicit_compile(&schema, series->schema, series->options, arena, NULL);
    return elicit_read_result(&action, &answer, schema, series->original, arena, NULL);
}

static elicit_status check_result(const elicit_schema *schema, elicit_text result,
                                  const elicit_options *options) {
    elicit_action action = ELICIT_ACTION_NONE;
    const elicit_answer *answer = NULL;
    call_series series = {.original = result,
                          .schema = elicit_schema_text(schema),
                          .options = options,
                          .keeps = true};
    while (call_series_next(&series)) {
        series.status = elicit_read_result(&action, &answer, schema, series.document, series.arena,
                                           series.report);
        REQUIRE((action != ELICIT_ACTION_NONE) == (series.status <= ELICIT_UNCHECKED));
        REQUIRE((answer != NULL) == (action == ELICIT_ACTION_ACCEPT));
    }
    REQUIRE(status_in_one_arena(&series) == series.status);

    elicit_action same = ELICIT_ACTION_NONE;
    elicit_arena *const arena = scratch_for(schema, result.len);
    elicit_report *const report = report_for(series.whole.count);
    REQUIRE(elicit_validate_result(&same, schema, series.document, arena, report) == series.status);
    REQUIRE(same == action && elicit_arena_mark(arena) == 0 && report->total == series.whole.total);
    REQUIRE(memcmp(report->diagnostics, series.whole.diagnostics,
                   report->count * sizeof(elicit_diagnostic)) == 0);

    const tree_node *const content = node_member(series.parsed.nodes, elicit_string("content"));
    overwrite_copy(series.document);
    if (answer != NULL) {
        const elicit_value *const values = values_of(schema, answer);
        REQUIRE(!node_repeats_name(content));
        for (uint32_t i = 0; i < elicit_field_count(schema); i++) {
            check_value(schema, i, &values[i], node_member(content, field_of(schema, i).name));
        }
        check_round_trip(schema, values, &series);
    }
    check_entered_values(schema, content);
    return series.status;
}

static void check_content(const elicit_schema *schema, elicit_text content,
                          const elicit_options *options) {
    call_series series = {
        .original = content, .schema = elicit_schema_text(schema), .options = options};
    while (call_series_next(&series)) {
        series.status = elicit_validate(schema, series.document, series.arena, series.report);
    }
    /* Wrapped, it is deeper and longer, and null would stand for no content. */
    if (!node_is(series.parsed.nodes, '{') || series.parsed.depth >= ELICIT_MAX_DEPTH ||
        options->max_bytes != 0) {
        return;
    }
    const bool action_first = random_below(2) == 0;
    text_builder result = {0};
    builder_add_string(&result,
                       action_first ? "{\"action\":\"accept\",\"content\":" : "{\"content\":");
    builder_add(&result, content);
    builder_add_string(&result, action_first ? "}" : ",\"action\":\"accept\"}");
    REQUIRE(check_result(schema, builder_text(&result), options) == series.status);

    elicit_options copying = *options;
    copying.flags |= ELICIT_COPY;
    const tree schema_tree = tree_read(series.schema);
    const elicit_schema *const reformatted = compiled(tree_reformatted(&schema_tree), &copying);
    REQUIRE(reformatted == NULL || validated(reformatted, content) == series.status ||
            tree_repeats_name(&series.parsed));
}

static void check_answer(const elicit_schema *schema, elicit_text answer,
                         const elicit_options *options) {
    if (node_member(tree_read(answer).nodes, elicit_string("action")) != NULL) {
        check_result(schema, answer, options);
    } else {
        check_content(schema, answer, options);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fuzz_input input = input_read(data, size);
    const elicit_schema *const schema = compiled(input.documents[0], &input.options);
    if (schema != NULL) {
        check_answer(schema, input.documents[1], &input.options);
    }
    free_allocations();
    return 0;
}
