/* Writes answers: the first one for a form, and others that differ from it in one way. */
#include "cases/cases.h"
#include "question.h"

#include <stdlib.h>

enum {
    MOST_ERRORS = 256 /* That are read from one answer */
};

static json_builder begin_accept(cli_buffer *out) {
    json_builder json = cli_json_to_buffer(out);
    out->length = 0;
    json_begin_object(&json, NULL);
    json_add_word(&json, "action", "accept");
    json_begin_object(&json, "content");
    return json;
}

static void end_accept(json_builder *json) {
    json_end_object(json);
    json_end_object(json);
}

/* Members are copied as they are written, since a case may be about how a name is spelt. */
static void add_fields(json_builder *json, const test_question *question,
                       elicit_json_reader *content, const bool *replaced, uint32_t kept,
                       bool adds_replaced) {
    for (elicit_json_value member; elicit_json_next(&member, content);) {
        const uint32_t field = elicit_field_find(question->schema, member.name);
        const bool is_replaced =
            field != ELICIT_NO_INDEX && field != kept && (replaced == NULL || replaced[field]);
        if (is_replaced == adds_replaced) {
            json_add_verbatim(json, NULL, cli_json_whole_member(&member));
        }
    }
}

void test_merge(cli_buffer *out, const test_question *question, elicit_text result,
                elicit_text base, const bool *replaced, uint32_t kept) {
    heap_arena heap = {0};
    const elicit_text old = cli_json_member(&heap, result, "content").json;
    elicit_json_reader *const content = cli_json_object(&heap, old);
    elicit_json_reader *const base_content =
        cli_json_object(&heap, cli_json_member(&heap, base, "content").json);
    if (content == NULL || base_content == NULL) {
        cli_buffer_set(out, result);
    } else {
        const size_t start = (size_t)(old.ptr - result.ptr);
        json_builder json = cli_json_to_buffer(out);
        cli_buffer_set(out, (elicit_text){result.ptr, start + 1});
        add_fields(&json, question, base_content, replaced, kept, true);
        add_fields(&json, question, content, replaced, kept, false);
        cli_buffer_add(out, (elicit_text){old.ptr + old.len - 1, result.len - start - old.len + 1});
    }
    heap_arena_free(&heap);
}

void test_set_field(cli_buffer *out, const test_question *question, elicit_text base,
                    uint32_t field, elicit_text value) {
    cli_buffer alone = {0};
    json_builder json = begin_accept(&alone);
    json_add_name(&json, test_field(question, field).name);
    json_add_verbatim(&json, NULL, value);
    end_accept(&json);
    test_merge(out, question, cli_buffer_text(&alone), base, NULL, field);
    cli_buffer_free(&alone);
}

/* ---- The first answer ---- */

/* Returns the first offered value that does not say no, if the field has one that does. */
static elicit_text value_for_yes(cli_buffer *array, heap_arena *heap, const test_question *question,
                                 uint32_t field) {
    elicit_json_reader *const values = test_offered_values(array, heap, question, field);
    elicit_text yes = {0};
    bool has_no = false;
    for (elicit_json_value value; elicit_json_next(&value, values);) {
        const bool says_no = test_says_no(question, field, &value);
        has_no |= says_no;
        yes = yes.ptr == NULL && !says_no ? value.json : yes;
    }
    return has_no ? yes : (elicit_text){0};
}

/* The value on which a tool is most likely to act, if the form suggests one. A box that is not
 * ticked often means no, and a default is at least something that exists. */
static elicit_text likely_value(cli_buffer *array, heap_arena *heap, const test_question *question,
                                const elicit_json_value *property) {
    const uint32_t index = elicit_field_find(question->schema, property->name);
    const elicit_field field = test_field(question, index);
    const elicit_text yes = value_for_yes(array, heap, question, index);
    if (yes.ptr != NULL || field.kind == ELICIT_FIELD_BOOLEAN) {
        return yes.ptr != NULL ? yes : elicit_string("true");
    }
    const elicit_json_value by_default = cli_json_member(heap, property->json, "default");
    return field.required && field.default_value.kind != ELICIT_VALUE_ABSENT &&
                   !test_says_no(question, index, &by_default)
               ? by_default.json
               : (elicit_text){0};
}

/* Writes an answer with the likely values, and for other fields those of `content`. */
static void write_likely_answer(cli_buffer *out, const test_question *question,
                                elicit_text content) {
    heap_arena heap = {0};
    cli_buffer array = {0};
    bool *const is_written = cli_allocate(elicit_field_count(question->schema), sizeof(bool));
    elicit_json_reader *const properties =
        cli_json_object(&heap, cli_json_member(&heap, question->schema_json, "properties").json);
    json_builder json = begin_accept(out);
    for (elicit_json_value property; elicit_json_next(&property, properties);) {
        const elicit_text value = likely_value(&array, &heap, question, &property);
        if (value.ptr != NULL) {
            json_add_name(&json, property.name);
            cli_json_add_compact(&json, NULL, value);
            is_written[elicit_field_find(question->schema, property.name)] = true;
        }
    }
    add_fields(&json, question, cli_json_object(&heap, content), is_written, ELICIT_NO_INDEX,
               false);
    end_accept(&json);
    free(is_written);
    cli_buffer_free(&array);
    heap_arena_free(&heap);
}

static bool is_valid(const test_question *question, const cli_buffer *response) {
    const elicit_label label = test_label_of(question, cli_buffer_text(response));
    return test_is_valid_answer(&label);
}

bool test_first_answer(cli_buffer *out, const test_question *question) {
    if (question->schema == NULL) {
        cli_buffer_set(out, elicit_string(TEST_ACCEPT));
        return question->is_url;
    }
    const cli_selection every = {0};
    cli_case smallest = {0};
    cli_walk walk = cli_walk_begin(question->schema, 0, &every);
    const bool is_generated = cli_walk_next(&walk, &smallest);
    write_likely_answer(out, question,
                        is_generated ? cli_buffer_text(&smallest.document) : elicit_string("{}"));
    const bool is_likely = is_valid(question, out);
    if (is_generated && !is_likely) {
        json_builder json = begin_accept(out);
        json_add_verbatim(&json, NULL,
                          (elicit_text){smallest.document.bytes + 1, smallest.document.length - 2});
        end_accept(&json);
    }
    cli_walk_free(&walk);
    cli_buffer_free(&smallest.document);
    return is_generated || is_likely;
}

/* ---- A form that has changed ---- */

/* What a response breaks. */
typedef struct broken_rules {
    uint64_t codes;  /* A bit for each rule that the field in question breaks */
    bool has_others; /* Another field breaks one too */
} broken_rules;

/* Marks those other fields in `is_broken`, unless that is NULL. */
static broken_rules find_broken_rules(const test_question *question, elicit_text response,
                                      uint32_t field, bool *is_broken) {
    elicit_diagnostic diagnostics[MOST_ERRORS];
    elicit_report report = elicit_report_init(diagnostics, MOST_ERRORS);
    elicit_action action = ELICIT_ACTION_NONE;
    elicit_status status = ELICIT_OK;
    heap_arena heap = {0};
    broken_rules broken = {0};
    HEAP_CALL(status, &heap,
              elicit_validate_result(&action, question->schema, response, &heap.arena, &report));
    heap_arena_free(&heap);
    for (const elicit_diagnostic *error = diagnostics; error < diagnostics + report.count;
         error++) {
        if (error->severity != ELICIT_SEVERITY_ERROR) {
            continue;
        }
        if (error->field == field || error->field == ELICIT_NO_INDEX) {
            broken.codes |= UINT64_C(1) << (uint32_t)error->code % 64;
            continue;
        }
        broken.has_others = true;
        if (is_broken != NULL) {
            is_broken[error->field] = true;
        }
    }
    return broken;
}

/* Writes the response with a fresh value for each field, other than `field`, that is now wrong. */
static broken_rules repair(cli_buffer *out, const test_question *asked, elicit_text response,
                           uint32_t field) {
    bool *const is_broken = cli_allocate(elicit_field_count(asked->schema), sizeof *is_broken);
    cli_buffer fresh = {0};
    (void)find_broken_rules(asked, response, field, is_broken);
    (void)test_first_answer(&fresh, asked);
    test_merge(out, asked, response, cli_buffer_text(&fresh), is_broken, field);
    cli_buffer_free(&fresh);
    free(is_broken);
    return find_broken_rules(asked, cli_buffer_text(out), field, NULL);
}

/* Gives the label's field a new value that breaks the label's rule in the form as it is now. */
static bool break_anew(cli_buffer *response, const test_question *asked,
                       const elicit_label *label) {
    const cli_selection plain = {.undisputed = true};
    cli_walk walk =
        cli_walk_begin(asked->schema, ELICIT_GENERATE_RESULT | ELICIT_GENERATE_INVALID, &plain);
    cli_case made = {0};
    const bool exists = cli_walk_next_like(&walk, &made, label);
    if (exists) {
        cli_buffer base = *response;
        *response = (cli_buffer){0};
        test_merge(response, asked, cli_buffer_text(&made.document), cli_buffer_text(&base), NULL,
                   label->field);
        cli_buffer_free(&base);
    }
    cli_buffer_free(&made.document);
    cli_walk_free(&walk);
    return exists;
}

bool test_adapt(cli_buffer *out, const test_question *asked, const test_question *known,
                elicit_text response) {
    cli_buffer_set(out, response);
    if (cli_same_text(asked->schema_json, known->schema_json)) {
        return true;
    }
    if (asked->schema == NULL || known->schema == NULL) {
        return asked->schema == known->schema;
    }
    const elicit_label label = test_label_of(known, response);
    const broken_rules intended = find_broken_rules(known, response, label.field, NULL);
    const broken_rules now = repair(out, asked, response, label.field);
    if (now.has_others) {
        return intended.has_others; /* As with an accept that has no content */
    }
    return now.codes == intended.codes ||
           (label.field != ELICIT_NO_INDEX && break_anew(out, asked, &label));
}
