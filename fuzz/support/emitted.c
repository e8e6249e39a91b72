#include "support/emitted.h"

#include "support/form.h"

#include <string.h>

enum {
    MOST_DIAGNOSTICS = 64
};

/* What one way of reading made of a text. */
typedef struct read_outcome {
    elicit_status status;
    elicit_action action;
    elicit_report report;
    const elicit_answer *answer; /* The library's */
    unsigned char *out;          /* The emitted reader's */
} read_outcome;

static elicit_report new_report(void) {
    return elicit_report_init(allocate(MOST_DIAGNOSTICS * sizeof(elicit_diagnostic)),
                              MOST_DIAGNOSTICS);
}

static bool is_zero(const unsigned char *bytes, size_t size) {
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

/* ---- Values ---- */

static void check_kept_text(elicit_text kept, elicit_text expected) {
    REQUIRE(kept.ptr != NULL && same_text(kept, expected) && kept.ptr[kept.len] == '\0');
}

static void check_set(const bool *chosen, const struct_member *member, const elicit_value *value) {
    uint32_t count = 0;
    for (size_t i = 0; i < member->size; i++) {
        count += chosen[i];
    }
    REQUIRE(count == value->choice_count);
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(chosen[value->choices[i]]);
    }
}

static void check_member(const void *at, const struct_member *member, const elicit_field *field,
                         const elicit_value *value) {
    int64_t integer = 0;
    switch (field->kind) {
    case ELICIT_FIELD_STRING: check_kept_text(*(const elicit_text *)at, value->text); break;
    case ELICIT_FIELD_NUMBER:
        check_kept_text(((const elicit_value *)at)->text, value->text);
        REQUIRE(same_value(at, value) && ((const elicit_value *)at)->integer == value->integer);
        break;
    case ELICIT_FIELD_INTEGER:
        REQUIRE(elicit_value_int64(&integer, value) == ELICIT_OK &&
                *(const int64_t *)at == integer);
        break;
    case ELICIT_FIELD_BOOLEAN: REQUIRE(*(const bool *)at == value->boolean); break;
    case ELICIT_FIELD_CHOICE:
        REQUIRE(member->size == sizeof(unsigned) && *(const unsigned *)at == value->option + 1);
        check_kept_text(member->values[value->option + 1], value->text);
        break;
    default: REQUIRE(member->size == field->option_count); check_set(at, member, value);
    }
}

static void check_values(const emitted_form *form, const elicit_schema *schema,
                         const elicit_answer *answer, const unsigned char *out) {
    for (uint32_t i = 0; i < elicit_field_count(schema); i++) {
        const struct_member *const member = &form->members[i];
        const elicit_field field = field_of(schema, i);
        elicit_value value;
        REQUIRE(elicit_answer_get(&value, answer, i) == ELICIT_OK);
        const bool is_given = value.kind != ELICIT_VALUE_ABSENT;
        REQUIRE(field.required ? member->presence == NO_FLAG : out[member->presence] == is_given);
        if (is_given) {
            check_member(out + member->offset, member, &field, &value);
        } else {
            REQUIRE(is_zero(out + member->offset, member->size));
        }
    }
}

/* ---- Verdicts ---- */

static bool is_long_integer(const elicit_schema *schema, const elicit_answer *answer,
                            uint32_t field) {
    elicit_value value;
    int64_t integer = 0;
    return elicit_answer_get(&value, answer, field) == ELICIT_OK &&
           field_of(schema, field).kind == ELICIT_FIELD_INTEGER &&
           elicit_value_int64(&integer, &value) == ELICIT_LIMIT;
}

static bool has_long_integer(const elicit_schema *schema, const elicit_answer *answer) {
    for (uint32_t i = 0; i < elicit_field_count(schema); i++) {
        if (is_long_integer(schema, answer, i)) {
            return true;
        }
    }
    return false;
}

static void check_same_diagnostic(const elicit_diagnostic *a, const elicit_diagnostic *b,
                                  elicit_text text, elicit_text schema) {
    char causes[2][256];
    REQUIRE(a->code == b->code && a->severity == b->severity && a->keyword == b->keyword);
    REQUIRE(a->field == b->field && a->offset == b->offset && a->length == b->length);
    REQUIRE(a->limit_offset == b->limit_offset && a->limit_length == b->limit_length);
    REQUIRE(
        elicit_describe(a, ELICIT_PART_CAUSE, text, schema, causes[0], sizeof causes[0], NULL) ==
        elicit_describe(b, ELICIT_PART_CAUSE, text, schema, causes[1], sizeof causes[1], NULL));
    REQUIRE(strcmp(causes[0], causes[1]) == 0);
}

static void check_same_verdict(const read_outcome *library, const read_outcome *emitted,
                               elicit_text text, elicit_text schema) {
    REQUIRE(emitted->status == library->status && emitted->action == library->action);
    REQUIRE(emitted->report.total == library->report.total);
    REQUIRE(emitted->report.errors == library->report.errors);
    for (size_t i = 0; i < library->report.count; i++) {
        check_same_diagnostic(&library->report.diagnostics[i], &emitted->report.diagnostics[i],
                              text, schema);
    }
}

/* ---- Reading ---- */

static read_outcome read_compiled(const elicit_schema *schema, elicit_text text, bool is_result) {
    elicit_arena *const arena = scratch_for(schema, text.len);
    read_outcome got = {.report = new_report()};
    got.status =
        is_result ? elicit_read_result(&got.action, &got.answer, schema, text, arena, &got.report)
                  : elicit_read_content(&got.answer, schema, text, arena, &got.report);
    return got;
}

/* In a misaligned arena, from a copy of the text that does not outlive the call. */
static read_outcome read_emitted(const emitted_form *form, elicit_text text, bool is_result,
                                 const elicit_options *options, size_t size, bool with_report) {
    const size_t skew = random_below(8);
    elicit_arena arena = elicit_arena_init((char *)allocate(size + skew) + skew, size);
    const elicit_text copy = copy_text(text);
    read_outcome got = {.report = new_report(),
                        .out = memset(allocate(form->size), 0xAA, form->size)};
    got.status = form->read(is_result ? &got.action : NULL, got.out, copy, options, &arena,
                            with_report ? &got.report : NULL);
    overwrite_copy(copy);
    if (got.status > ELICIT_UNCHECKED || (is_result && got.action != ELICIT_ACTION_ACCEPT)) {
        REQUIRE(is_zero(got.out, form->size) && elicit_arena_mark(&arena) == 0);
    }
    return got;
}

static elicit_status check_as(const emitted_form *form, const elicit_schema *schema,
                              elicit_text text, bool is_result, const elicit_options *options) {
    const size_t size = form->arena_size(text.len);
    const read_outcome library = read_compiled(schema, text, is_result);
    const read_outcome emitted = read_emitted(form, text, is_result, options, size, true);
    if (has_long_integer(schema, library.answer)) {
        REQUIRE(emitted.status == ELICIT_LIMIT && emitted.action == ELICIT_ACTION_NONE);
        REQUIRE(emitted.report.total == 1 && emitted.report.diagnostics->code == ELICIT_CODE_LIMIT);
        REQUIRE(is_long_integer(schema, library.answer, emitted.report.diagnostics->field));
        return emitted.status;
    }
    check_same_verdict(&library, &emitted, text, *form->schema);
    if (library.answer != NULL) {
        check_values(form, schema, library.answer, emitted.out);
    }
    /* With less memory and no report, it gives the same or says that it could not. */
    const size_t less = form->arena_size(0) - 128 + random_below(size - form->arena_size(0) + 128);
    const read_outcome cramped = read_emitted(form, text, is_result, options, less, false);
    REQUIRE(cramped.status == library.status || cramped.status == ELICIT_NO_MEMORY);
    if (library.answer != NULL && cramped.status == library.status) {
        check_values(form, schema, library.answer, cramped.out);
    }
    return emitted.status;
}

elicit_status check_emitted(const emitted_form *form, elicit_text text,
                            const elicit_options *options) {
    const elicit_schema *const schema =
        compiled(*form->schema, options != NULL ? options : &(elicit_options){0});
    REQUIRE(schema != NULL && form->schema->ptr[form->schema->len] == '\0');
    const elicit_status as_result = check_as(form, schema, text, true, options);
    const elicit_status as_content = check_as(form, schema, text, false, options);
    return as_result < as_content ? as_result : as_content;
}
