/* Diagnostics: their order, their places and their words. */
#include "support/forms.h"

#define PERSON                                                                                     \
    FORM_AND("'name':{'type':'string','maxLength':3},'a/"                                          \
             "b~':{'type':'integer','minimum':18},'size':{'type':'string','oneOf':[{'title':'"     \
             "Small','const':'s'},{'const':'m','title':'Medium'}]}",                               \
             "'required':['name']")

static void a_diagnostic_is_enough_to_place_and_translate_it(void **state) {
    (void)state;
    const elicit_schema *const schema = compiled(PERSON, NULL);
    const elicit_text content = quoted("{'name':'Ann',\r\n '\xC3\xA9':1,'a\\/b~':17}");
    elicit_diagnostic found[2];
    elicit_report report = elicit_report_init(found, 2);
    size_t line = 0;
    size_t column = 0;
    char pointer[32];
    assert_int_equal(elicit_validate(schema, content, spare_arena(), &report), ELICIT_INVALID);
    assert_int_equal(found[0].field, ELICIT_NO_INDEX);
    assert_int_equal(found[1].field, 1);
    assert_string_equal(elicit_keyword_name(found[1].keyword), "minimum");
    assert_text((elicit_text){content.ptr + found[1].offset, found[1].length}, "17");
    assert_text((elicit_text){elicit_schema_text(schema).ptr + found[1].limit_offset,
                              found[1].limit_length},
                "18");
    assert_int_equal(elicit_locate(&line, &column, content, found[1].offset), ELICIT_OK);
    assert_int_equal(line, 2);
    assert_int_equal(column, 16);
    elicit_describe(&found[1], ELICIT_PART_POINTER, content, content, pointer, sizeof pointer,
                    NULL);
    assert_string_equal(pointer, "/a~1b~0");
}

static void a_line_ends_at_lf_crlf_or_cr(void **state) {
    (void)state;
    const elicit_text text = elicit_string("a\nb\r\nc\rd\r");
    static const size_t lines[] = {1, 1, 2, 2, 2, 3, 3, 4, 4, 5};
    for (size_t offset = 0; offset <= text.len; offset++) {
        size_t line = 0;
        size_t column = 0;
        elicit_locate(&line, &column, before_guard_page(text), offset);
        assert_int_equal(line, lines[offset]);
    }
}

static void ignored_warnings_are_neither_kept_nor_counted(void **state) {
    (void)state;
    static const elicit_code ignored[] = {ELICIT_CODE_ENUM, ELICIT_CODE_UNKNOWN_FIELD};
    const elicit_schema *const schema = compiled(PERSON, NULL);
    const elicit_text content = quoted("{'x':1,'y':1,'size':'l','z':1,'a/b~':1}");
    elicit_diagnostic found[8];
    elicit_report report = elicit_report_init(found, LENGTH(found));
    report.ignored = ignored;
    for (; report.ignored_count <= LENGTH(ignored); report.ignored_count++) {
        assert_int_equal(elicit_validate(schema, content, spare_arena(), &report), ELICIT_INVALID);
        assert_int_equal(report.total, report.ignored_count == LENGTH(ignored) ? 3 : 6);
        assert_int_equal(report.count, report.total);
        assert_int_equal(report.errors, 3);
    }
}

static void errors_displace_warnings_and_the_total_shows_it(void **state) {
    (void)state;
    static const char *const kept[] = {"", "E", "EE", "EEE", "EwEE", "EwwEE", "EwwEwE", "EwwEwE"};
    const elicit_schema *const schema = compiled(PERSON, NULL);
    const elicit_text content = quoted("{'x':1,'y':1,'size':'l','z':1,'a/b~':1}");
    for (size_t capacity = 0; capacity < LENGTH(kept); capacity++) {
        elicit_diagnostic found[LENGTH(kept)];
        char severities[LENGTH(kept)] = "";
        elicit_report report = elicit_report_init(found, capacity);
        assert_int_equal(elicit_validate(schema, content, spare_arena(), &report), ELICIT_INVALID);
        assert_int_equal(report.total, 6);
        assert_int_equal(report.errors, 3);
        for (size_t i = 0; i < report.count; i++) {
            severities[i] = found[i].severity == ELICIT_SEVERITY_ERROR ? 'E' : 'w';
            assert_true(i == 0 || found[i - 1].offset < found[i].offset);
        }
        assert_string_equal(severities, kept[capacity]);
        assert_int_equal(elicit_validate(schema, quoted("{'name':''}"), spare_arena(), &report),
                         ELICIT_OK);
        assert_int_equal(report.count + report.total + report.errors, 0);
    }
}

static void a_message_names_the_field_and_the_limit_but_no_value(void **state) {
    (void)state;
    /* clang-format off */
    static const answer_case cases[] = {
        {PERSON, "{'name':'hunter2'}", "field 'name' is longer than its maximum length of 3; shorten it"},
        {PERSON, "{'name':'','size':'hunter2'}", "this is none of the options of field 'size'; choose from 's', 'm'"},
        {PERSON, "{'name':2}", "field 'name' must be a string, not a number; send it in double quotes"},
        {PERSON, "{}", "field 'name' is required; add it to the content"},
        {FIELD("'enum':[null,'1','2','3','4','5','6','7','8','9']"), "{'f':'x'}", "this is none of the options of field 'f'; choose from '1', '2', '3', '4', '5', '6', '7', '8' and more"},
        {FIELD("'type':'array','items':{'const':'a'}"), "{'f':[1]}", "a choice in field 'f' must be a string, not a number; choose from 'a'"},
        {FORM(""), "{'\xE2\x80\xAE\xE2\x80\xAC':1}", "the form did not ask for '<U+202E><U+202C>'; leave it out, or check its spelling"},
        {FORM(""), "{'1234567890123456789012345678901234567890123456789012345678901234567890':1}", "the form did not ask for '123456789012345678901234567890123456789012345678901234567890123...; leave it out, or check its spelling"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const elicit_schema *const schema =
            compiled(cases[i].schema, &(elicit_options){.flags = ELICIT_TOLERANT});
        const elicit_text content = quoted(cases[i].answer);
        const elicit_text text = elicit_schema_text(schema);
        elicit_diagnostic found;
        elicit_report report = elicit_report_init(&found, 1);
        char parts[3][160];
        char joined[sizeof parts];
        elicit_validate(schema, content, spare_arena(), &report);
        for (size_t part = 0; part < LENGTH(parts); part++) {
            elicit_describe(&found, (elicit_part)part, content, text, parts[part], sizeof parts[0],
                            NULL);
        }
        snprintf(joined, sizeof joined, "%s; %s", parts[ELICIT_PART_CAUSE],
                 parts[ELICIT_PART_HINT]);
        assert_string_equal(parts[ELICIT_PART_MESSAGE], quoted(cases[i].outcome).ptr);
        assert_string_equal(joined, parts[ELICIT_PART_MESSAGE]);
        /* Documents that are not the ones checked spoil the words, and no more. */
        for (size_t part = 0; part <= ELICIT_PART_POINTER; part++) {
            const elicit_text other = before_guard_page(quoted("[{'"));
            assert_int_equal(elicit_describe(&found, (elicit_part)part, other, other, joined,
                                             sizeof joined, NULL),
                             ELICIT_OK);
        }
    }
}

static void an_unknown_keyword_gets_the_nearest_one_if_any_is_near(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *name; const char *hint; } cases[] = {
        {"maxlength", "did you mean 'maxLength'?"},
        {"min_length", "did you mean 'minLength'?"},
        {"defualt", "did you mean 'default'?"},
        {"choices", "did you mean 'enum'?"},
        {"widget", "remove it"},
        {"a name that is far too long to be a slip", "remove it"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char text[160];
        elicit_diagnostic found;
        elicit_report report = elicit_report_init(&found, 1);
        snprintf(text, sizeof text, FIELD("'type':'string','%s':1"), cases[i].name);
        const elicit_text json = quoted(text);
        call_compile(NULL, json, spare_arena(), &report);
        elicit_describe(&found, ELICIT_PART_HINT, json, json, text, sizeof text, NULL);
        assert_memory_equal(text, quoted(cases[i].hint).ptr, strlen(cases[i].hint));
    }
}

static bool example_draws(const elicit_rule *rule, const char *example, elicit_code code) {
    const bool early = code == ELICIT_CODE_NEWER_FEATURE;
    const elicit_options options = {.revision = early ? ELICIT_REVISION_2025_06_18
                                                      : ELICIT_REVISION_DEFAULT};
    elicit_diagnostic found[4];
    elicit_report report = elicit_report_init(found, LENGTH(found));
    document_call *call = call_compile;
    const void *subject = &options;
    if (rule->schema[0] != '\0') {
        call = strstr(example, "\"action\"") != NULL ? call_validate_result : call_validate;
        subject = compiled(rule->schema, NULL);
    }
    call(subject, elicit_string(example), spare_arena(), &report);
    bool drawn = false;
    for (size_t i = 0; i < report.count; i++) {
        drawn |= found[i].code == code;
        assert_true(found[i].code == code || found[i].severity == ELICIT_SEVERITY_WARNING);
    }
    return drawn;
}

static void each_rule_has_examples_that_show_it(void **state) {
    (void)state;
    for (elicit_code code = 1; elicit_explain(code) != NULL; code++) {
        assert_string_equal(elicit_code_name(code), elicit_explain(code)->name);
        const elicit_rule *const rule = elicit_explain(code);
        /* The example of "pattern" needs a real engine, and the command's tests run it. */
        if (rule->wrong[0] != '\0' && code != ELICIT_CODE_PATTERN &&
            strcmp(rule->topic, "message") != 0) {
            assert_true(example_draws(rule, rule->wrong, code));
            assert_true(rule->right[0] == '\0' || !example_draws(rule, rule->right, code));
        }
    }
    assert_null(elicit_explain(ELICIT_CODE_NONE));
    assert_null(elicit_explain(ELICIT_CODE_HOST_QUIRK + 1));
}

static void names_and_dates_are_spelt_as_documented(void **state) {
    (void)state;
    elicit_revision revision = ELICIT_REVISION_DEFAULT;
    char version[16];
    snprintf(version, sizeof version, "%d.%d.%d", ELICIT_VERSION_MAJOR, ELICIT_VERSION_MINOR,
             ELICIT_VERSION_PATCH);
    assert_string_equal(elicit_version(), version);
    assert_string_equal(elicit_status_name((elicit_status)8), "unknown");
    assert_string_equal(elicit_keyword_name((elicit_keyword)27), "");
    assert_int_equal(elicit_revision_parse(&revision, elicit_string("2025-11-25")), ELICIT_OK);
    assert_int_equal(revision, ELICIT_REVISION_2025_11_25);
    assert_int_equal(elicit_revision_parse(&revision, elicit_string("2025-11-2")), ELICIT_INVALID);
    assert_string_equal(elicit_revision_name(ELICIT_REVISION_DEFAULT), "2026-07-28");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_diagnostic_is_enough_to_place_and_translate_it),
        cmocka_unit_test(a_line_ends_at_lf_crlf_or_cr),
        cmocka_unit_test(ignored_warnings_are_neither_kept_nor_counted),
        cmocka_unit_test(errors_displace_warnings_and_the_total_shows_it),
        cmocka_unit_test(a_message_names_the_field_and_the_limit_but_no_value),
        cmocka_unit_test(an_unknown_keyword_gets_the_nearest_one_if_any_is_near),
        cmocka_unit_test(each_rule_has_examples_that_show_it),
        cmocka_unit_test(names_and_dates_are_spelt_as_documented),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
