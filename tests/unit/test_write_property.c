/* Random forms with awkward text are written, compiled and read back as the same model. */
#include "support/builders.h"

enum {
    ROUNDS = 3000,
    MOST_FIELDS = 6,
    MOST_OPTIONS = 5,
    ROOM = 1 << 16
};

typedef struct drawn_form {
    uint64_t seed;
    elicit_field_spec fields[MOST_FIELDS];
    elicit_option options[MOST_FIELDS][MOST_OPTIONS];
    uint32_t choices[MOST_FIELDS][MOST_OPTIONS];
    uint32_t count;
    char pool[ROOM];
    size_t used;
} drawn_form;

static bool sometimes(drawn_form *form) {
    return draw(&form->seed, 2) == 0;
}

/* Text that ends in `tag`, so that it differs from its neighbours. It has 1 to 65 code points. */
static elicit_text draw_text(drawn_form *form, uint32_t tag) {
    static const elicit_text pieces[] = {
        T("\""),       T("\\"),           T("\",\""),        T("\":{"),
        T("}]"),       T("\\u0041"),      T("\0"),           T("\n"),
        T("\x1F"),     T("\x7F"),         T("/~"),           T(" "),
        T("\xC3\xA9"), T("\xE2\x80\xA8"), T("\xEF\xBB\xBF"), T("\xF0\x9F\x8D\x8B"),
        T("$ref"),     T("null"),         T("required"),
    };
    const size_t start = form->used;
    for (uint32_t count = draw(&form->seed, 9); count != 0; count--) {
        const elicit_text piece = pieces[draw(&form->seed, LENGTH(pieces))];
        memcpy(form->pool + form->used, piece.ptr, piece.len);
        form->used += piece.len;
    }
    form->pool[form->used++] = (char)('9' - tag);
    return (elicit_text){form->pool + start, form->used - start};
}

static elicit_text maybe_text(drawn_form *form) {
    return sometimes(form) ? draw_text(form, 0) : (elicit_text){0};
}

static elicit_value maybe(drawn_form *form, elicit_value value) {
    return sometimes(form) ? value : (elicit_value){0};
}

static void draw_string(drawn_form *form, elicit_field_spec *field) {
    field->format = sometimes(form) ? ELICIT_FORMAT_NONE : (elicit_format)draw(&form->seed, 5);
    field->min_length = draw(&form->seed, 2);
    field->max_length = sometimes(form) ? 0 : 65 + draw(&form->seed, 1000);
    field->pattern = maybe_text(form);
    if (field->format == ELICIT_FORMAT_NONE && sometimes(form)) {
        field->default_value =
            (elicit_value){.kind = ELICIT_VALUE_TEXT, .text = draw_text(form, 0)};
    }
}

static void draw_number(drawn_form *form, elicit_field_spec *field) {
    static const int64_t lows[] = {INT64_MIN, -INT64_C(9007199254740993), -1};
    static const elicit_text highs[] = {T("7.5"), T("1E+400"), T("123456789012345678901234567890")};
    field->minimum = maybe(form, elicit_integer(lows[draw(&form->seed, LENGTH(lows))]));
    field->maximum = maybe(form, (elicit_value){.kind = ELICIT_VALUE_NUMBER,
                                                .text = highs[draw(&form->seed, LENGTH(highs))]});
    field->exclusive_minimum = field->minimum.kind != ELICIT_VALUE_ABSENT && sometimes(form);
    field->exclusive_maximum = field->maximum.kind != ELICIT_VALUE_ABSENT && sometimes(form);
    field->multiple_of = maybe(form, elicit_integer(2));
    field->default_value = maybe(form, elicit_integer(2 * (int64_t)draw(&form->seed, 4)));
}

static void draw_choice(drawn_form *form, uint32_t index) {
    elicit_field_spec *const field = &form->fields[index];
    const uint32_t count = 1 + draw(&form->seed, MOST_OPTIONS);
    const uint32_t first = draw(&form->seed, count);
    const bool labelled = sometimes(form);
    for (uint32_t i = 0; i < count; i++) {
        form->options[index][i] = (elicit_option){.value = draw_text(form, i)};
        form->options[index][i].label = labelled ? maybe_text(form) : (elicit_text){0};
        form->choices[index][i] = (first + i) % count;
    }
    field->options = form->options[index];
    field->option_count = count;
    if (field->kind == ELICIT_FIELD_CHOICE) {
        field->default_value =
            maybe(form, (elicit_value){.kind = ELICIT_VALUE_OPTION, .option = first});
        return;
    }
    const uint32_t chosen = draw(&form->seed, count + 1);
    field->min_items = draw(&form->seed, chosen + 1);
    field->max_items = sometimes(form) ? 0 : count;
    field->unique_items = sometimes(form);
    field->default_value = maybe(form, (elicit_value){.kind = ELICIT_VALUE_CHOICES,
                                                      .choices = form->choices[index],
                                                      .choice_count = chosen});
}

static void draw_form(drawn_form *form, elicit_revision revision) {
    const uint32_t kinds = revision == ELICIT_REVISION_2025_06_18 ? 5 : 6;
    form->used = 0;
    form->count = draw(&form->seed, MOST_FIELDS + 1);
    for (uint32_t i = 0; i < form->count; i++) {
        elicit_field_spec *const field = &form->fields[i];
        *field = (elicit_field_spec){.name = draw_text(form, i)};
        field->title = maybe_text(form);
        field->description = maybe_text(form);
        field->kind = (elicit_field_kind)(1 + draw(&form->seed, kinds));
        field->required = sometimes(form);
        if (field->kind == ELICIT_FIELD_STRING) {
            draw_string(form, field);
        } else if (field->kind == ELICIT_FIELD_BOOLEAN) {
            field->default_value = maybe(
                form, (elicit_value){.kind = ELICIT_VALUE_BOOLEAN, .boolean = sometimes(form)});
        } else if (field->kind >= ELICIT_FIELD_CHOICE) {
            draw_choice(form, i);
        } else {
            draw_number(form, field);
        }
    }
}

/* ---- The same model ---- */

static void expect_same_text(elicit_text read, elicit_text given) {
    assert_int_equal(read.ptr == NULL, given.ptr == NULL);
    assert_int_equal(read.len, given.len);
    assert_memory_equal(read.ptr, given.ptr, given.len);
}

static void expect_same_number(elicit_text read, const elicit_value *given) {
    char digits[32];
    snprintf(digits, sizeof digits, "%lld", (long long)given->integer);
    expect_same_text(read,
                     given->kind == ELICIT_VALUE_INTEGER ? elicit_string(digits) : given->text);
}

static void expect_same_default(const elicit_value *read, const elicit_value *given) {
    assert_int_equal(read->kind,
                     given->kind == ELICIT_VALUE_INTEGER ? ELICIT_VALUE_NUMBER : given->kind);
    assert_int_equal(read->boolean, given->boolean);
    assert_int_equal(read->integer, given->integer);
    assert_int_equal(read->choice_count, given->choice_count);
    assert_memory_equal(read->choices, given->choices, given->choice_count * sizeof(uint32_t));
    if (given->kind == ELICIT_VALUE_TEXT) {
        expect_same_text(read->text, given->text);
    } else if (given->kind == ELICIT_VALUE_OPTION) {
        assert_int_equal(read->option, given->option);
    }
}

static void expect_same_field(const elicit_schema *schema, uint32_t index,
                              const elicit_field_spec *given) {
    elicit_field read;
    assert_int_equal(elicit_field_get(&read, schema, index), ELICIT_OK);
    expect_same_text(read.name, given->name);
    expect_same_text(read.title, given->title);
    expect_same_text(read.description, given->description);
    expect_same_text(read.pattern, given->pattern);
    expect_same_number(read.minimum, &given->minimum);
    expect_same_number(read.maximum, &given->maximum);
    expect_same_number(read.multiple_of, &given->multiple_of);
    expect_same_default(&read.default_value, &given->default_value);
    assert_true(read.kind == given->kind && read.format == given->format);
    assert_true(read.required == given->required && read.unique_items == given->unique_items);
    assert_true(read.exclusive_minimum == given->exclusive_minimum &&
                read.exclusive_maximum == given->exclusive_maximum);
    assert_true(read.min_length == given->min_length && read.min_items == given->min_items);
    assert_int_equal(read.max_length, given->max_length != 0 ? given->max_length : UINT32_MAX);
    assert_int_equal(read.max_items, given->max_items != 0 ? given->max_items : UINT32_MAX);
    assert_int_equal(read.option_count, given->option_count);
    for (uint32_t i = 0; i < read.option_count; i++) {
        const elicit_option *const wanted = &given->options[i];
        elicit_option option;
        assert_int_equal(elicit_option_get(&option, schema, index, i), ELICIT_OK);
        expect_same_text(option.value, wanted->value);
        expect_same_text(option.label, wanted->label.ptr != NULL ? wanted->label : wanted->value);
    }
}

static void expect_same_form(const elicit_schema *schema, const drawn_form *form) {
    assert_int_equal(elicit_field_count(schema), form->count);
    for (uint32_t i = 0; i < form->count; i++) {
        expect_same_field(schema, i, &form->fields[i]);
    }
}

static void a_written_form_reads_back_alone_and_in_a_request(void **state) {
    (void)state;
    static const elicit_revision revisions[] = {
        ELICIT_REVISION_2025_06_18, ELICIT_REVISION_2025_11_25, ELICIT_REVISION_2026_07_28};
    static drawn_form form = {.seed = 13};
    static char json[ROOM];
    static char params[ROOM];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const elicit_options options = {.revision = revisions[round % LENGTH(revisions)]};
        elicit_arena *const arena = spare_arena();
        const elicit_schema *schema = NULL;
        draw_form(&form, options.revision);
        assert_int_equal(elicit_build_schema(form.fields, form.count, &options, arena, NULL, json,
                                             sizeof json, NULL),
                         ELICIT_OK);
        assert_int_equal(elicit_compile(&schema, elicit_string(json), &options, arena, NULL),
                         ELICIT_OK);
        expect_same_form(schema, &form);

        const elicit_request_spec spec = {.message = draw_text(&form, 0),
                                          .schema = elicit_string(json)};
        const elicit_request *request = NULL;
        assert_int_equal(
            elicit_build_request(&spec, NULL, &options, arena, NULL, params, sizeof params, NULL),
            ELICIT_OK);
        assert_int_equal(
            elicit_read_request(&request, elicit_string(params), NULL, &options, arena, NULL),
            ELICIT_OK);
        expect_same_text(request->message, spec.message);
        expect_same_form(request->schema, &form);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_form_reads_back_alone_and_in_a_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
