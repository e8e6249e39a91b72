/* The generators' choices, after a schema to answer if the input starts with one. Every document
 * that they make gets the status and the code on its label. */
#include "support/call_series.h"
#include "support/form.h"
#include "support/input.h"
#include "support/output.h"

#include <elicit/generate.h>
#include <elicit/message.h>

/* Answers to a schema may be megabytes long, and would only slow the search. */
enum {
    LONGEST_ANSWER = 1 << 13,
    WALKED_CASES = 16
};

static void check_label(const elicit_label *label, uint32_t flags, elicit_text document,
                        elicit_status status, const elicit_report *report) {
    bool placed = label->code == ELICIT_CODE_NONE;
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *const diagnostic = &report->diagnostics[i];
        placed |= diagnostic->code == label->code && diagnostic->field == label->field &&
                  diagnostic->offset >= label->offset &&
                  diagnostic->offset + diagnostic->length <= label->offset + label->length;
    }
    REQUIRE(status == label->status && placed);
    REQUIRE(report->errors == (status != ELICIT_OK) || (flags & ELICIT_GENERATE_MANY_ERRORS) != 0);
    REQUIRE((label->basis != ELICIT_BASIS_NONE) == (status != ELICIT_OK));

    const tree parsed = tree_read(document);
    output out = {0};
    while (output_next(&out)) {
        out.status = elicit_label_pointer(label, document, out.buffer, out.size, &out.needed);
    }
    REQUIRE(out.status == ELICIT_OK);
    REQUIRE(parsed.nodes == NULL || tree_has_pointer(&parsed, out.text));
}

static const elicit_schema *generated_schema(elicit_source *source, uint32_t flags,
                                             const elicit_options *options) {
    const elicit_schema *schema = NULL;
    elicit_label label = {0};
    output out = {0};
    while (output_next(&out)) {
        out.status = elicit_generate_schema(source, flags, options, &label, out.buffer, out.size,
                                            &out.needed);
    }
    REQUIRE(out.status == ELICIT_OK || (out.status == ELICIT_LIMIT && options->max_bytes != 0));
    if (out.status == ELICIT_OK) {
        elicit_report *const report = report_for(out.text.len);
        elicit_arena *const arena = arena_of(elicit_arena_size(out.text.len, 0));
        show_on_failure("schema", out.text);
        check_label(&label, flags, out.text,
                    elicit_compile(&schema, out.text, options, arena, report), report);
        REQUIRE((schema == NULL) == (flags == ELICIT_GENERATE_INVALID));
    }
    return schema;
}

static elicit_status check_answer(elicit_source *source, bool walks, uint32_t flags,
                                  const elicit_schema *schema) {
    elicit_label label = {0};
    size_t needed = 0;
    char *const buffer = allocate(LONGEST_ANSWER);
    const elicit_status status =
        elicit_generate_answer(source, flags, schema, &label, buffer, LONGEST_ANSWER, &needed);
    REQUIRE(status != ELICIT_BAD_ARGUMENT);
    REQUIRE(buffer[0] != '\0' ? status == ELICIT_OK : status != ELICIT_OK || walks);
    if (buffer[0] != '\0') {
        const elicit_text answer = copy_text((elicit_text){buffer, needed - 1});
        elicit_report *const report = report_for(0);
        elicit_arena *const arena = scratch_for(schema, answer.len);
        elicit_action action = ELICIT_ACTION_NONE;
        show_on_failure("answer", answer);
        check_label(&label, flags, answer,
                    (flags & ELICIT_GENERATE_RESULT) != 0
                        ? elicit_validate_result(&action, schema, answer, arena, report)
                        : elicit_validate(schema, answer, arena, report),
                    report);
        REQUIRE((label.status != ELICIT_OK) == ((flags & ELICIT_GENERATE_INVALID) != 0));
    }
    return status;
}

static void check_start_of_walk(uint32_t avoided, uint32_t flags, const elicit_schema *schema) {
    elicit_source walk = elicit_source_walk();
    elicit_source_avoid(&walk, avoided);
    for (uint32_t i = 0;
         i < WALKED_CASES && check_answer(&walk, true, flags, schema) == ELICIT_OK;) {
        i++;
    }
}

static void check_request(elicit_source *source, uint32_t flags, const elicit_options *options) {
    const elicit_client client = {.capabilities = ELICIT_CAN_FORM | ELICIT_CAN_URL};
    elicit_label label = {0};
    output out = {0};
    while (output_next(&out)) {
        out.status = elicit_generate_request(source, flags, 1, options, &label, out.buffer,
                                             out.size, &out.needed);
    }
    REQUIRE(out.status == ELICIT_OK || (out.status == ELICIT_LIMIT && options->max_bytes != 0));
    if (out.status != ELICIT_OK) {
        return;
    }
    const elicit_request *request = NULL;
    const elicit_inputs *inputs = NULL;
    elicit_report *const report = report_for(out.text.len);
    elicit_arena *const arena = arena_of(elicit_arena_size(out.text.len, 0));
    show_on_failure("request", out.text);
    check_label(&label, flags, out.text,
                options->revision == ELICIT_REVISION_DEFAULT &&
                        (flags & ELICIT_GENERATE_PARAMS) == 0
                    ? elicit_read_inputs(&inputs, out.text, elicit_string("tools/call"), &client,
                                         options, arena, report)
                    : elicit_read_request(&request, out.text, &client, options, arena, report),
                report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fuzz_input input = input_read(data, size);
    elicit_options bounded = input.options;
    bounded.max_bytes = bounded.max_bytes != 0 ? bounded.max_bytes : LONGEST_ANSWER;
    const elicit_schema *const input_schema = compiled(input.documents[0], &bounded);
    const size_t skipped = input_schema != NULL ? input.documents[0].len : 0;
    const elicit_text choices = {input.body.ptr + skipped, input.body.len - skipped};
    const uint32_t flags = choices.len != 0 ? (uint8_t)choices.ptr[choices.len - 1] : 0;
    elicit_source source = elicit_source_bytes(choices.ptr, choices.len);

    const uint32_t more = choices.len > 1 ? (uint8_t)choices.ptr[choices.len - 2] : 0;
    const uint32_t avoided = (more & 1) != 0 ? ELICIT_ALL_TRAITS : 0;
    elicit_source_avoid(&source, avoided);

    const uint32_t for_answers = (flags >> 4 & (ELICIT_GENERATE_INVALID | ELICIT_GENERATE_RESULT)) |
                                 (more & ELICIT_GENERATE_MANY_ERRORS);
    if (input_schema != NULL && (more & 2) != 0) {
        check_start_of_walk(avoided, for_answers, input_schema);
    } else if (input_schema != NULL) {
        /* The generator may say that no answer exists only if the answer in the input is not valid.
         */
        const elicit_status status = check_answer(&source, false, for_answers, input_schema);
        REQUIRE(status != ELICIT_INVALID ||
                validated(input_schema, input.documents[1]) != ELICIT_OK);
    } else if ((flags & 2) != 0) {
        check_request(
            &source,
            flags & (ELICIT_GENERATE_INVALID | ELICIT_GENERATE_PARAMS | ELICIT_GENERATE_FORM_ONLY),
            &input.options);
    } else {
        const elicit_schema *const schema =
            generated_schema(&source, flags & ELICIT_GENERATE_INVALID, &input.options);
        REQUIRE(schema == NULL ||
                check_answer(&source, false, for_answers, schema) != ELICIT_INVALID);
    }
    free_allocations();
    return 0;
}
