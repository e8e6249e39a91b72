/* Generated schemas and requests, and what all three generators promise. */
#include "labels.h"

#include <elicit/message.h>

#include <inttypes.h>

static const elicit_revision revisions[] = {ELICIT_REVISION_2025_06_18, ELICIT_REVISION_2025_11_25,
                                            ELICIT_REVISION_2026_07_28};

static generated document;

/* The codes from `first` to `last`, as bits. */
static uint64_t code_range(elicit_code first, elicit_code last) {
    return (UINT64_C(2) << last) - (UINT64_C(1) << first);
}

/* Indexes go through every revision, strict and tolerant. */
static elicit_options options_for(uint32_t index) {
    return (elicit_options){.revision = revisions[index % 3],
                            .flags = index / 3 % 2 != 0 ? ELICIT_TOLERANT : 0};
}

static void check_schema(elicit_source *source, uint32_t flags, const elicit_options *options) {
    elicit_arena arena = fresh_arena();
    elicit_report report = fresh_report();
    const elicit_schema *schema = NULL;
    assert_int_equal(elicit_generate_schema(source, flags, options, &document.label, document.text,
                                            sizeof document.text, NULL),
                     ELICIT_OK);
    const elicit_status status =
        elicit_compile(&schema, elicit_string(document.text), options, &arena, &report);
    assert_label_holds(&document, "", status, &report);
    assert_int_equal(status, flags != 0 ? ELICIT_BAD_SCHEMA : ELICIT_OK);
}

/* Gives the kind of request, or 0 for one that is refused. */
static unsigned check_request(elicit_source *source, uint32_t flags,
                              const elicit_options *options) {
    const elicit_client client = {.capabilities = ELICIT_CAN_FORM | ELICIT_CAN_URL};
    elicit_arena arena = fresh_arena();
    elicit_report report = fresh_report();
    const elicit_request *request = NULL;
    const elicit_inputs *inputs = NULL;
    assert_int_equal(elicit_generate_request(source, flags, 7, options, &document.label,
                                             document.text, sizeof document.text, NULL),
                     ELICIT_OK);
    const elicit_text text = elicit_string(document.text);
    const elicit_status status =
        options->revision == ELICIT_REVISION_2026_07_28 && (flags & ELICIT_GENERATE_PARAMS) == 0
            ? elicit_read_inputs(&inputs, text, elicit_string("tools/call"), &client, options,
                                 &arena, &report)
            : elicit_read_request(&request, text, &client, options, &arena, &report);
    assert_label_holds(&document, "", status, &report);
    assert_int_equal(status != ELICIT_OK, (flags & ELICIT_GENERATE_INVALID) != 0);
    request = inputs != NULL ? inputs->requests[0] : request;
    return request != NULL ? request->kind : 0;
}

static void valid_schemas_have_every_kind_of_field_and_every_near_miss(void **state) {
    uint64_t codes = 0;
    uint32_t kinds = 0;
    uint32_t formats = 0;
    (void)state;
    for (uint32_t index = 0; index < 3000; index++) {
        const elicit_options options = options_for(index);
        elicit_source source = elicit_source_seed(3, index);
        check_schema(&source, 0, &options);
        assert_true(options.flags != 0 || document.label.code == ELICIT_CODE_NONE);
        codes |= UINT64_C(1) << document.label.code;
        const elicit_schema *schema = compile_form(document.text, &options);
        for (uint32_t i = 0; i < elicit_field_count(schema); i++) {
            elicit_field field;
            assert_int_equal(elicit_field_get(&field, schema, i), ELICIT_OK);
            kinds |= 1U << field.kind;
            formats |= 1U << field.format;
        }
    }
    assert_int_equal(codes, CODE_BIT(NONE) | CODE_BIT(BAD_KEYWORD) |
                                code_range(ELICIT_CODE_NULLABLE, ELICIT_CODE_NEWER_FEATURE));
    assert_int_equal(kinds, 0x7E);
    assert_int_equal(formats, 0x1F);
}

static void invalid_schemas_break_each_rule_and_only_one(void **state) {
    uint64_t codes = 0;
    (void)state;
    for (uint32_t index = 0; index < 3000; index++) {
        const elicit_options options = options_for(index);
        elicit_source source = elicit_source_seed(4, index);
        check_schema(&source, ELICIT_GENERATE_INVALID, &options);
        codes |= UINT64_C(1) << document.label.code;
    }
    assert_int_equal(codes, code_range(ELICIT_CODE_ROOT_NOT_OBJECT, ELICIT_CODE_NEWER_FEATURE));
}

static void requests_get_their_labels_in_every_revision(void **state) {
    uint64_t codes = 0;
    (void)state;
    for (uint32_t index = 0; index < 3000; index++) {
        const elicit_options options = options_for(index);
        const uint32_t flags = (index / 6 % 2 != 0 ? ELICIT_GENERATE_INVALID : 0U) |
                               (index / 12 % 2 != 0 ? ELICIT_GENERATE_PARAMS : 0U);
        elicit_source source = elicit_source_seed(5, index);
        check_request(&source, flags, &options);
        codes |= UINT64_C(1) << document.label.code;
    }
    const uint64_t wanted = CODE_BIT(BAD_MESSAGE) | CODE_BIT(BAD_URL) | CODE_BIT(NESTED_FIELD);
    assert_int_equal(codes & wanted, wanted);
}

static void requests_keep_to_the_modes_that_are_allowed(void **state) {
    enum {
        FORM = 1 << ELICIT_REQUEST_FORM,
        URL = 1 << ELICIT_REQUEST_URL
    };
    static const struct {
        elicit_revision revision;
        uint32_t flags;
        unsigned kinds;
    } rows[] = {
        {ELICIT_REVISION_2025_06_18, 0, FORM},
        {ELICIT_REVISION_2025_11_25, 0, FORM | URL},
        {ELICIT_REVISION_2025_11_25, ELICIT_GENERATE_FORM_ONLY, FORM},
        {ELICIT_REVISION_2026_07_28, 0, FORM | URL},
        {ELICIT_REVISION_2026_07_28, ELICIT_GENERATE_URL_ONLY, URL},
    };
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        const elicit_options options = {.revision = rows[i].revision};
        elicit_source source = elicit_source_seed(6, i);
        unsigned kinds = 0;
        for (int n = 0; n < 100; n++) {
            kinds |= 1U << check_request(&source, rows[i].flags, &options);
        }
        assert_int_equal(kinds, rows[i].kinds);
    }
}

static void any_bytes_of_any_length_give_labelled_documents(void **state) {
    unsigned char bytes[300];
    uint32_t noise = 1;
    (void)state;
    for (uint32_t index = 0; index < 1200; index++) {
        const elicit_options options = options_for(index);
        const uint32_t flags = index / 6 % 2;
        for (size_t i = 0; i < sizeof bytes; i++) {
            noise = noise * 1664525U + 1013904223U;
            bytes[i] = (unsigned char)(index < 256 ? index : noise >> 24);
        }
        elicit_source source = elicit_source_bytes(bytes, index % (sizeof bytes + 1));
        elicit_source copy = source;
        check_schema(&source, flags, &options);
        check_request(&copy, flags, &options);
    }
}

static void no_bytes_give_the_simplest_document(void **state) {
    elicit_source source = elicit_source_bytes(NULL, 10);
    const elicit_options options = {0};
    (void)state;
    check_schema(&source, 0, &options);
    assert_string_equal(document.text,
                        "{\"type\":\"object\",\"properties\":{\"name\":{\"type\":\"string\"}}}");
}

/* ---- A seed's output ----------------------------------------------------------------------- */

/* FNV-1a, over the text and the label. */
static uint64_t digest(uint64_t hash, const generated *made) {
    const uint32_t numbers[] = {made->label.status, made->label.code, made->label.field,
                                made->label.offset, made->label.length};
    for (const char *at = made->text; *at != '\0'; at++) {
        hash = (hash ^ (unsigned char)*at) * UINT64_C(0x100000001B3);
    }
    for (size_t i = 0; i < LENGTH_OF(numbers); i++) {
        hash = (hash ^ numbers[i]) * UINT64_C(0x100000001B3);
    }
    return hash;
}

/* Stands in for an engine, so that the guesses at patterns are pinned too. */
static elicit_match match_even_lengths(void *context, elicit_text pattern, elicit_text subject,
                                       uint64_t *work) {
    (void)context;
    (void)pattern;
    ++*work;
    return subject.len % 2 == 0 ? ELICIT_MATCH_YES : ELICIT_MATCH_NO;
}

static uint64_t digest_of_campaign(bool from_bytes) {
    static generated form;
    static const char bytes[] = "Any text will do as a fuzzer's input, if there is enough of it "
                                "\x01\x80\xFF\xFE to make a form, and then an answer to that form.";
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (uint32_t index = 0; index < 1200; index++) {
        elicit_options options = options_for(index);
        const uint32_t flags = index / 6 % 2;
        const size_t skipped = index % sizeof bytes;
        const elicit_source first =
            from_bytes ? elicit_source_bytes(bytes + skipped, sizeof bytes - skipped)
                       : elicit_source_seed(UINT64_C(0x123456789ABCDEF0), index);
        elicit_source source = first;
        elicit_generate_request(&source, flags, index, &options, &form.label, form.text,
                                sizeof form.text, NULL);
        hash = digest(hash, &form);
        source = first;
        elicit_generate_schema(&source, 0, &options, &form.label, form.text, sizeof form.text,
                               NULL);
        hash = digest(hash, &form);
        options.match = match_even_lengths;
        options.flags = ELICIT_TOLERANT;
        elicit_generate_answer(&source, index / 12 % 4, compile_form(form.text, &options),
                               &document.label, document.text, sizeof document.text, NULL);
        hash = digest(hash, &document);
    }
    return hash;
}

/* These hold for every compiler, byte order and word size. A change to a generator changes them. */
static void a_source_gives_the_same_documents_on_every_platform(void **state) {
    char found[40];
    (void)state;
    const uint64_t seeded = digest_of_campaign(false);
    (void)snprintf(found, sizeof found, "%016" PRIx64 " %016" PRIx64, seeded,
                   digest_of_campaign(true));
    assert_string_equal(found, "653c2c439a4d62c3 a199d8e8fd0b20c2");
}

/* ---- Buffers, limits and misuse ------------------------------------------------------------ */

static elicit_status generate_one(uint32_t which, elicit_source *source, char *buffer, size_t size,
                                  size_t *needed) {
    const elicit_schema *schema = compile_field("'type':'string','minLength':3", NULL);
    switch (which % 3) {
    case 0: return elicit_generate_schema(source, which % 2, NULL, NULL, buffer, size, needed);
    case 1: return elicit_generate_answer(source, which % 2, schema, NULL, buffer, size, needed);
    default: return elicit_generate_request(source, which % 2, 1, NULL, NULL, buffer, size, needed);
    }
}

static void a_short_buffer_stays_empty_and_the_retry_gives_the_same_document(void **state) {
    (void)state;
    for (uint32_t index = 0; index < 120; index++) {
        elicit_source source = elicit_source_seed(7, index);
        elicit_source copy = source;
        size_t needed = 0;
        assert_int_equal(generate_one(index, &copy, document.text, sizeof document.text, NULL),
                         ELICIT_OK);
        assert_int_equal(generate_one(index, &source, NULL, 0, &needed), ELICIT_NO_MEMORY);
        assert_int_equal(needed, strlen(document.text) + 1);
        char *const buffer = test_malloc(needed);
        assert_int_equal(generate_one(index, &source, buffer + 1, needed - 1, NULL),
                         ELICIT_NO_MEMORY);
        assert_string_equal(buffer + 1, "");
        assert_int_equal(generate_one(index, &source, buffer, needed, NULL), ELICIT_OK);
        assert_string_equal(buffer, document.text);
        test_free(buffer);
    }
}

static void a_label_gives_the_pointer_to_its_member(void **state) {
    const elicit_text text = elicit_string("{\"content\":{\"a\":1,\"a/b~\":[2]}}");
    const elicit_label member = {.code = ELICIT_CODE_TYPE, .offset = 18, .length = 10};
    const elicit_label content = {.code = ELICIT_CODE_REQUIRED, .offset = 1, .length = 28};
    const elicit_label valid = {.offset = 18};
    char pointer[32];
    (void)state;
    assert_int_equal(elicit_label_pointer(&member, text, pointer, sizeof pointer, NULL), ELICIT_OK);
    assert_string_equal(pointer, "/content/a~1b~0");
    assert_int_equal(elicit_label_pointer(&content, text, pointer, 9, NULL), ELICIT_OK);
    assert_string_equal(pointer, "/content");
    assert_int_equal(elicit_label_pointer(&valid, text, pointer, 1, NULL), ELICIT_OK);
    assert_string_equal(pointer, "");
    assert_int_equal(elicit_label_pointer(&member, text, pointer, 4, NULL), ELICIT_NO_MEMORY);
    assert_int_equal(elicit_label_pointer(NULL, text, pointer, 4, NULL), ELICIT_BAD_ARGUMENT);
    assert_int_equal(elicit_label_pointer(&member, text, NULL, 4, NULL), ELICIT_BAD_ARGUMENT);
    assert_int_equal(elicit_label_pointer(&member, elicit_string("{}"), pointer, 4, NULL),
                     ELICIT_BAD_ARGUMENT);
    assert_int_equal(elicit_label_pointer(&member, (elicit_text){NULL, 30}, pointer, 4, NULL),
                     ELICIT_BAD_ARGUMENT);
}

static void misuse_and_lowered_limits_are_refused(void **state) {
    static const struct {
        elicit_options options;
        uint32_t flags;
        elicit_status schema;
        elicit_status request;
    } rows[] = {
        {{.max_bytes = 10}, 0, ELICIT_LIMIT, ELICIT_LIMIT},
        {{.max_depth = 4}, 0, ELICIT_LIMIT, ELICIT_LIMIT},
        {{.max_fields = 4}, 0, ELICIT_LIMIT, ELICIT_LIMIT},
        {{.max_options = 4}, 0, ELICIT_LIMIT, ELICIT_LIMIT},
        {{.flags = 1024}, 0, ELICIT_BAD_ARGUMENT, ELICIT_BAD_ARGUMENT},
        {{0}, 1024, ELICIT_BAD_ARGUMENT, ELICIT_BAD_ARGUMENT},
        {{0}, ELICIT_GENERATE_RESULT, ELICIT_BAD_ARGUMENT, ELICIT_BAD_ARGUMENT},
        {{0}, ELICIT_GENERATE_PARAMS, ELICIT_BAD_ARGUMENT, ELICIT_OK},
        {{0},
         ELICIT_GENERATE_FORM_ONLY | ELICIT_GENERATE_URL_ONLY,
         ELICIT_BAD_ARGUMENT,
         ELICIT_BAD_ARGUMENT},
        {{.revision = ELICIT_REVISION_2025_06_18},
         ELICIT_GENERATE_URL_ONLY,
         ELICIT_BAD_ARGUMENT,
         ELICIT_BAD_ARGUMENT},
    };
    char *const text = document.text;
    elicit_source source = elicit_source_seed(0, 0);
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        assert_int_equal(elicit_generate_schema(&source, rows[i].flags, &rows[i].options, NULL,
                                                text, DOCUMENT_ROOM, NULL),
                         rows[i].schema);
        assert_string_equal(text, "");
        assert_int_equal(elicit_generate_request(&source, rows[i].flags, 1, &rows[i].options, NULL,
                                                 text, DOCUMENT_ROOM, NULL),
                         rows[i].request);
    }
    for (uint32_t which = 0; which < 3; which++) {
        assert_int_equal(generate_one(which, NULL, text, 100, NULL), ELICIT_BAD_ARGUMENT);
        assert_int_equal(generate_one(which, &source, NULL, 100, NULL), ELICIT_BAD_ARGUMENT);
    }
    assert_int_equal(elicit_generate_answer(&source, 0, NULL, NULL, text, 100, NULL),
                     ELICIT_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(valid_schemas_have_every_kind_of_field_and_every_near_miss),
        cmocka_unit_test(invalid_schemas_break_each_rule_and_only_one),
        cmocka_unit_test(requests_get_their_labels_in_every_revision),
        cmocka_unit_test(requests_keep_to_the_modes_that_are_allowed),
        cmocka_unit_test(any_bytes_of_any_length_give_labelled_documents),
        cmocka_unit_test(no_bytes_give_the_simplest_document),
        cmocka_unit_test(a_source_gives_the_same_documents_on_every_platform),
        cmocka_unit_test(a_short_buffer_stays_empty_and_the_retry_gives_the_same_document),
        cmocka_unit_test(a_label_gives_the_pointer_to_its_member),
        cmocka_unit_test(misuse_and_lowered_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
