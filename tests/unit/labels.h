/* What the tests of the generators share: holding a document to its label. */
#ifndef TESTS_LABELS_H
#define TESTS_LABELS_H

#include <elicit/form.h>
#include <elicit/generate.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CODE_BIT(name) (UINT64_C(1) << ELICIT_CODE_##name)

enum {
    DOCUMENT_ROOM = 1 << 18
};

typedef struct generated {
    elicit_label label;
    bool many_errors;
    char text[DOCUMENT_ROOM];
} generated;

/* Both start afresh at each call, so only the last one's results last. */
static inline elicit_arena fresh_arena(void) {
    static char memory[1 << 22];
    return elicit_arena_init(memory, sizeof memory);
}

static inline elicit_report fresh_report(void) {
    static elicit_diagnostic diagnostics[2048];
    return elicit_report_init(diagnostics, LENGTH_OF(diagnostics));
}

/* The status is the label's, there is no other error, and its code is reported in its bytes. */
static inline void assert_label_holds(const generated *document, const char *form,
                                      elicit_status status, const elicit_report *report) {
    const elicit_label *label = &document->label;
    bool placed = label->code == ELICIT_CODE_NONE;
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *found = &report->diagnostics[i];
        placed |= found->code == label->code && found->field == label->field &&
                  found->offset >= label->offset &&
                  found->offset + found->length <= label->offset + label->length;
    }
    if (status == label->status && placed &&
        (report->errors == (status != ELICIT_OK) || document->many_errors)) {
        return;
    }
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *found = &report->diagnostics[i];
        print_error("%s in field %d at %u+%u\n", elicit_explain(found->code)->name,
                    (int)found->field, (unsigned)found->offset, (unsigned)found->length);
    }
    (void)fprintf(stderr, "%s\n%s\n", form, document->text);
    fail_msg("it is %s, but its label has %s, code %d, field %d at %u+%u",
             elicit_status_name(status), elicit_status_name(label->status), label->code,
             (int)label->field, (unsigned)label->offset, (unsigned)label->length);
}

/* Lasts until the next call. */
static inline const elicit_schema *compile_form(const char *json, const elicit_options *options) {
    static char memory[1 << 20];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_schema *schema = NULL;
    if (elicit_compile(&schema, elicit_string(json), options, &arena, NULL) != ELICIT_OK) {
        fail_msg("%s does not compile", json);
    }
    return schema;
}

/* A form whose one field, "f", is required. `members` has single quotes for double ones. */
static inline const elicit_schema *compile_field(const char *members,
                                                 const elicit_options *options) {
    static char json[4096];
    (void)snprintf(json, sizeof json, "{'type':'object','required':['f'],'properties':{'f':{%s}}}",
                   members);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return compile_form(json, options);
}

/* Generates an answer and, if there is one, holds it to its label. */
static inline elicit_status checked_answer(generated *answer, elicit_source *source, uint32_t flags,
                                           const elicit_schema *schema) {
    const elicit_status outcome = elicit_generate_answer(source, flags, schema, &answer->label,
                                                         answer->text, sizeof answer->text, NULL);
    answer->many_errors = (flags & ELICIT_GENERATE_MANY_ERRORS) != 0;
    if (outcome == ELICIT_OK && answer->text[0] != '\0') {
        const elicit_text text = elicit_string(answer->text);
        elicit_arena arena = fresh_arena();
        elicit_report report = fresh_report();
        elicit_action action = ELICIT_ACTION_NONE;
        const elicit_status status =
            (flags & ELICIT_GENERATE_RESULT) != 0
                ? elicit_validate_result(&action, schema, text, &arena, &report)
                : elicit_validate(schema, text, &arena, &report);
        assert_label_holds(answer, elicit_schema_text(schema).ptr, status, &report);
        assert_int_equal(status != ELICIT_OK, (flags & ELICIT_GENERATE_INVALID) != 0);
        assert_int_equal(status != ELICIT_OK, answer->label.basis != ELICIT_BASIS_NONE);
        if (status == ELICIT_OK && (flags & ELICIT_GENERATE_RESULT) != 0) {
            assert_int_equal(action, answer->label.action);
        }
        for (size_t i = 0; status == ELICIT_OK && i < report.count; i++) {
            const elicit_code code = report.diagnostics[i].code;
            const uint32_t traits = answer->label.traits;
            assert_true(
                code == ELICIT_CODE_UNEXPECTED_CONTENT ||
                (code == ELICIT_CODE_UNKNOWN_FIELD && (traits & ELICIT_TRAIT_EXTRA_FIELD) != 0) ||
                (code == ELICIT_CODE_DUPLICATE_CHOICE &&
                 (traits & ELICIT_TRAIT_REPEATED_CHOICE) != 0));
        }
    }
    return outcome;
}

/* The codes, as bits, in the labels of so many answers, all of which must be found. */
static inline uint64_t codes_of_answers(const elicit_schema *schema, uint32_t flags,
                                        uint32_t count) {
    static generated answer;
    uint64_t codes = 0;
    for (uint32_t index = 0; index < count; index++) {
        elicit_source source = elicit_source_seed(1, index);
        const elicit_status status = checked_answer(&answer, &source, flags, schema);
        if (status != ELICIT_OK) {
            fail_msg("%s: %s", elicit_schema_text(schema).ptr, elicit_status_name(status));
        }
        codes |= UINT64_C(1) << answer.label.code;
    }
    return codes;
}

/* Whether the value of "f" is spelt so, with single quotes for double ones, in any of 400 answers.
 */
static inline bool some_answer_has(const elicit_schema *schema, uint32_t flags, const char *value) {
    static generated answer;
    char wanted[256];
    (void)snprintf(wanted, sizeof wanted, "{'f':%s}", value);
    for (char *quote = wanted; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    for (uint32_t index = 0; index < 400; index++) {
        elicit_source source = elicit_source_seed(2, index);
        if (checked_answer(&answer, &source, flags, schema) == ELICIT_OK &&
            strcmp(answer.text, wanted) == 0) {
            return true;
        }
    }
    return false;
}

#endif
