/* A hint names the mend for the mistake that was really made. */
#include "support/forms.h"

#include <elicit/message.h>

#define REQUIRED(members) FORM_AND("'f':{" members "}", "'required':['f']")
#define TITLED "[{'const':'eu','title':'Europe'},{'const':'as','title':'\\u0041sia'}]"

static elicit_diagnostic found[4];

static void expect_says(const elicit_diagnostic *diagnostic, elicit_text document,
                        elicit_text schema, const char *words) {
    char message[512];
    assert_int_equal(elicit_describe(diagnostic, ELICIT_PART_MESSAGE, before_guard_page(document),
                                     schema, message, sizeof message, NULL),
                     ELICIT_OK);
    if (strstr(message, quoted(words).ptr) == NULL) {
        fail_msg("%.*s gave: %s", (int)document.len, document.ptr, message);
    }
}

/* Checks the last diagnostic. */
static void expect_hint(const char *schema, const char *content, const elicit_options *options,
                        const char *words) {
    elicit_report report = elicit_report_init(found, LENGTH(found));
    call_validate(compiled(schema, options), quoted(content), spare_arena(), &report);
    assert_int_not_equal(report.count, 0);
    expect_says(&found[report.count - 1], quoted(content), quoted(schema), words);
}

static void an_optional_field_that_is_sent_empty_should_be_left_out(void **state) {
    (void)state;
#define BOTH(members, hint)                                                                        \
    { FIELD(members), REQUIRED(members), hint }
    /* clang-format off */
    static const struct { const char *optional; const char *required; const char *hint; } cases[] = {
        BOTH("'type':'string','format':'email'", "; write it as name@"),
        BOTH("'type':'string','format':'uri'", "; start it with a scheme"),
        BOTH("'type':'string','format':'date'", "; write a real calendar day"),
        BOTH("'type':'string','format':'date-time'", "; write a real day and time"),
        BOTH("'type':'string','minLength':1", "; lengthen it"),
        BOTH("'type':'string','pattern':'a'", "; send text that does"),
        BOTH("'type':'string','enum':['a']", "; choose from 'a'"),
        BOTH("'type':'string','const':'a'", "; send that value"),
        BOTH("'type':'number'", "; send a JSON number"),
        BOTH("'type':'integer'", "; send a whole number"),
        BOTH("'type':'boolean'", "; send true or false"),
        BOTH("'type':'array','items':{'type':'string','enum':['a']}", "; put the choices in brackets"),
    };
    /* clang-format on */
    const elicit_options engine = {.match = match_prefix};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_hint(cases[i].optional, "{'f':''}", &engine, "; it is optional, so leave it out");
        expect_hint(cases[i].required, "{'f':''}", &engine, cases[i].hint);
    }
    expect_hint(FIELD("'type':'integer'"), "{'f':'1'}", NULL, "; send a whole number");
    expect_hint(FIELD("'type':'integer'"), "{'f':[]}", NULL, "; send a whole number");
    expect_hint(CHOICES(""), "{'f':['']}", NULL, "; choose from");
}

static void a_label_is_told_from_any_other_wrong_option(void **state) {
    (void)state;
    static const char label[] = "; this is the label of an option";
    /* clang-format off */
    static const answer_case cases[] = {
        {FIELD("'type':'string','oneOf':" TITLED), "{'f':'Europe'}", label},
        {FIELD("'type':'string','oneOf':" TITLED), "{'f':'Asi\\u0061'}", label},
        {FIELD("'type':'string','enum':['eu','as'],'enumNames':['Europe','Asia']"), "{'f':'Asia'}", label},
        {FIELD("'type':'array','items':{'anyOf':" TITLED "}"), "{'f':['eu','Asi\\u0061']}", label},
        {FIELD("'type':'integer','oneOf':[{'const':1,'title':'One'}]"), "{'f':'One'}", "label of an option"},
        {FIELD("'type':'string','oneOf':" TITLED), "{'f':'Africa'}", "; choose from 'eu', 'as'"},
        {FIELD("'type':'array','items':{'anyOf':" TITLED "}"), "{'f':['Europe','x']}", "; choose from"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_hint(cases[i].schema, cases[i].answer, NULL, cases[i].outcome);
    }
}

typedef struct date_case {
    const char *text;
    elicit_reason reason;
    const char *words;
} date_case;

/* The hint of an answer and the sentence of a typed value name the same part. */
static void expect_dates(const char *schema, const date_case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char text[160];
        snprintf(text, sizeof text, "{'f':'%s'}", cases[i].text);
        expect_hint(schema, text, NULL, cases[i].words);

        elicit_problem problem;
        const elicit_schema *const form = compiled(schema, NULL);
        const elicit_value value = {.kind = ELICIT_VALUE_TEXT,
                                    .text = before_guard_page(elicit_string(cases[i].text))};
        elicit_field_check(form, 0, &value, spare_arena(), &problem);
        assert_int_equal(problem.reason, cases[i].reason);
        assert_int_equal(elicit_problem_describe(&problem, text, sizeof text, NULL), ELICIT_OK);
        assert_in_range(text[0], 'A', 'Z');
        if (strstr(text, cases[i].words) == NULL) {
            fail_msg("%s gave: %s", cases[i].text, text);
        }
    }
}

static void the_wrong_part_of_a_date_or_a_time_is_named(void **state) {
    (void)state;
    const elicit_reason other = ELICIT_REASON_NOT_DATE_TIME;
    /* clang-format off */
    const date_case times[] = {
        {"tomorrow", other, "a real da"},
        {"04/03/2026 09:30", other, "the date as YYYY-MM-DD"},
        {"2026-13-04T09:30:00Z", other, "the month"}, {"2026-00-04T09:30:00Z", other, "the month"},
        {"2026-02-29T09:30:00Z", other, "a day that"},
        {"2026-03-04", other, "the time and the time zone"}, {"2026-03-04Z", other, "the time and"},
        {"2026-03-04 09:30:00Z", other, "a T between"},
        {"2026-03-04T9:30:00Z", other, "hh:mm:ss"}, {"2026-03-04T09:30 PM", other, "24-hour"},
        {"2026-03-04T", other, "hh:mm:ss"},
        {"2026-03-04T24:00:00Z", other, "the hour within"}, {"2026-03-04T09:60", other, "the hour within"},
        {"2026-03-04T09:30:61", other, "the hour within"}, {"2026-03-04T09:30:60Z", other, "the hour within"},
        {"2026-03-04T09:30", other, "the seconds and the time zone"},
        {"2026-03-04t09:30z", other, "the seconds, as"}, {"2026-03-04T09:30-05:00", other, "the seconds, as"},
        {"2026-03-04T09:30:00,5Z", other, "a fraction"}, {"2026-03-04T09:30:00.Z", other, "a fraction"},
        {"2026-03-04T09:30:00", ELICIT_REASON_NO_OFFSET, "the time zone: Z"},
        {"2026-03-04T09:30:00.123456", ELICIT_REASON_NO_OFFSET, "the time zone: Z"},
        {"2026-03-04T09:30:00+0100", other, "with the time zone"}, {"2026-03-04T09:30:00 UTC", other, "with the time zone"},
        {"2026-03-04T09:30:00+24:00", other, "with the time zone"}, {"2026-03-04T09:30:00Z[UTC]", other, "with the time zone"},
    };
    static const date_case dates[] = {
        {"2026-3-4", ELICIT_REASON_NOT_DATE, "the date as YYYY-MM-DD"},
        {"2026-31-03", ELICIT_REASON_NOT_DATE, "the month"},
        {"2026-04-31", ELICIT_REASON_NOT_DATE, "a day that"},
        {"2026-03-04T00:00:00.000Z", ELICIT_REASON_NOT_DATE, "the date alone"},
    };
    /* clang-format on */
    expect_dates(FIELD("'type':'string','format':'date-time'"), times, LENGTH(times));
    expect_dates(FIELD("'type':'string','format':'date'"), dates, LENGTH(dates));
}

static void the_cause_of_a_wrong_format_is_public(void **state) {
    (void)state;
#define OF_FORMAT(format) FIELD("'type':'string','format':'" format "'")
    /* clang-format off */
    static const struct { const char *schema; const char *text; elicit_reason cause; const char *words; } cases[] = {
        {OF_FORMAT("email"), "\xC2\xA0" "ann@example.com", ELICIT_REASON_INVISIBLE, "invisible character U+00A0"},
        {OF_FORMAT("email"), "ann@example.com ", ELICIT_REASON_INVISIBLE, "white space or invisible character U+0020"},
        {OF_FORMAT("email"), "mu\xC3\xB1oz@example.com", ELICIT_REASON_NOT_ASCII, "ASCII; replace or encode the other character U+00F1"},
        {OF_FORMAT("email"), "a b@example.com", ELICIT_REASON_NONE, "name@example.com"},
        {OF_FORMAT("uri"), "https://example.com/\xF0\x9F\x8D\x8B", ELICIT_REASON_NOT_ASCII, "U+1F34B"},
        {OF_FORMAT("date"), "2026\xE2\x80\x8E-03-04", ELICIT_REASON_INVISIBLE, "U+200E"},
        {OF_FORMAT("date"), "2026-13-04", ELICIT_REASON_BAD_MONTH, "the month"},
        {OF_FORMAT("date"), "2026-02-30", ELICIT_REASON_BAD_DAY, "a day"},
        {OF_FORMAT("date-time"), "2026-03-04T09:30Z", ELICIT_REASON_NO_SECONDS, "the seconds"},
        {OF_FORMAT("date"), "", ELICIT_REASON_NONE, "ea"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char text[160];
        snprintf(text, sizeof text, "{'f':'%s'}", cases[i].text);
        expect_hint(cases[i].schema, text, NULL, cases[i].words);
        assert_int_equal(found[0].cause, cases[i].cause);
        assert_int_equal(found[0].request, ELICIT_NO_INDEX);

        elicit_problem problem;
        const elicit_value value = {.kind = ELICIT_VALUE_TEXT,
                                    .text = elicit_string(cases[i].text)};
        elicit_field_check(compiled(cases[i].schema, NULL), 0, &value, spare_arena(), &problem);
        assert_int_equal(problem.cause, cases[i].cause);
        assert_int_equal(elicit_problem_describe(&problem, text, sizeof text, NULL), ELICIT_OK);
        assert_non_null(strstr(text, cases[i].words));
    }
}

static void a_limit_reads_as_a_person_would_write_it(void **state) {
    (void)state;
    expect_hint(FIELD("'type':'number','maximum':1e6"), "{'f':1e7}", NULL,
                "maximum of 1000000; send 1000000 or less");
}

static void only_a_caller_with_no_engine_is_told_to_set_one(void **state) {
    (void)state;
    static const char schema[] = FIELD("'type':'string','pattern':'?'");
    const elicit_options engine = {.match = match_prefix};
    expect_hint(schema, "{'f':'a'}", NULL, "; set the options");
    expect_hint(schema, "{'f':'a'}", &engine, "; the engine refused it or gave up");

    elicit_report report = elicit_report_init(found, LENGTH(found));
    call_compile(NULL, quoted(schema), spare_arena(), &report);
    expect_says(&found[report.count - 1], quoted(schema), quoted(schema), "; set the options");
    call_compile(&engine, quoted(schema), spare_arena(), &report);
    expect_says(&found[report.count - 1], quoted(schema), quoted(schema), "; write a valid");
}

static size_t read_request(const char *json) {
    const elicit_request *request = NULL;
    elicit_report report = elicit_report_init(found, LENGTH(found));
    elicit_read_request(&request, quoted(json), NULL, NULL, spare_arena(), &report);
    return report.count;
}

static void a_request_is_told_its_real_mistake(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {"{'message':'m','schema':{}}", "has 'schema' in place of 'requestedSchema'; rename it"},
        {"{'method':'elicitation/create','params':{'requested_schema':{},'message':'m'}}", "has 'requested_schema' in"},
        {"{'message':'m','x':[{}],'input\\u0053chema':{}}", "has 'input\\u0053chema' in"},
        {"{'message':'m','requestedShema':{}}", "has 'requestedShema' in"},
        {"{'message':'m','$schema':'s','other':{'schema':{}}}", "; add the form"},
        {"```json\n{}\n```", "Markdown code fence"},
        {" ~~~\n{}\n~~~", "Markdown code fence"},
        {"{}\n```\n", "Markdown code fence"},
        {"Here it is:\r\n```json\r\n{}\r\n```", "Markdown code fence"},
        {"``", "expected a value"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const elicit_text json = quoted(cases[i].schema);
        assert_int_equal(read_request(cases[i].schema), 1);
        expect_says(found, json, json, cases[i].outcome);
    }
}

static void the_cause_of_an_unsafe_url_is_public(void **state) {
    (void)state;
#define TOKEN "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJqbyJ9.c2ln"
    /* clang-format off */
    static const struct { const char *url; elicit_reason cause; } cases[] = {
        {"http://example.com/", ELICIT_REASON_URL_PLAIN_HTTP},
        {"https://example.com@example.net/", ELICIT_REASON_URL_USER_INFO},
        {"https://xn--e1afmkfd.example/", ELICIT_REASON_URL_PUNYCODE},
        {"https://192.0.2.1/", ELICIT_REASON_URL_IP_HOST},
        {"https://example.com/?api_key=1", ELICIT_REASON_URL_CREDENTIAL},
        {"https://example.com/?token=" TOKEN, ELICIT_REASON_URL_CREDENTIAL},
        {"https://example.com/in/" TOKEN "/go", ELICIT_REASON_URL_CREDENTIAL},
        {"https://example.com/#t%3D" TOKEN, ELICIT_REASON_URL_CREDENTIAL},
        {"https://example.com/?u=jo%40example.com&a=1", ELICIT_REASON_URL_EMAIL},
        {"https://example.com/users/jo+1@163.example", ELICIT_REASON_URL_EMAIL},
        {"https://example.com/?next=%2Fa%3Fu%3Djo%2540example.com", ELICIT_REASON_URL_EMAIL},
        {"https://example.com/?state=eyJhIjoxfQ", ELICIT_REASON_NONE},
        {"https://example.com/@jo.example/logo@2x.png", ELICIT_REASON_NONE},
        {"https://example.com/kit@1.2.3-beta.rc/a@b/%", ELICIT_REASON_NONE},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char json[256];
        snprintf(json, sizeof json, "{'mode':'url','message':'m','url':'%s'}", cases[i].url);
        if (read_request(json) != (cases[i].cause != ELICIT_REASON_NONE) ||
            (cases[i].cause != ELICIT_REASON_NONE && found[0].cause != cases[i].cause)) {
            fail_msg("%s", cases[i].url);
        }
    }
}

static void the_message_counts_for_a_form_with_one_typed_in_field(void **state) {
    (void)state;
#define ASKING(message, fields) "{'message':'" message "','requestedSchema':" FORM(fields) "}"
#define TEXT(name) "'" name "':{'type':'string'}"
    /* clang-format off */
    static const schema_case cases[] = {
        {ASKING("Paste your API token", TEXT("v")), "the message seems to ask for a credential or a payment card in field 'v'"},
        {ASKING("Enter the PIN", "'b':{'type':'boolean'},'n':{'type':'integer'}"), "card in field 'n'"},
        {ASKING("Enter your password", TEXT("password")), "field 'password' seems"},
        {ASKING("Enter your password", "'v':{'type':'string','title':'Password'}"), "field 'v' seems"},
        {ASKING("Enter your password", "'v':{'type':'string','description':'Type your password'}"), "field 'v' seems"},
        {ASKING("Paste your API token", TEXT("a") "," TEXT("b")), NULL},
        {ASKING("Paste your API token", "'b':{'type':'boolean'}"), NULL},
        {ASKING("Enter the pin", "'n':{'type':'integer','maximum':39}"), NULL},
        {ASKING("Your API token expires soon. Which project should keep it?", TEXT("v")), NULL},
        {"{'mode':'url','message':'Paste your API token','url':'https://example.com'}", NULL},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const elicit_text json = quoted(cases[i].schema);
        assert_int_equal(read_request(cases[i].schema), cases[i].outcome != NULL);
        if (cases[i].outcome != NULL) {
            assert_int_equal(found[0].code, ELICIT_CODE_SECRET_FIELD);
            expect_says(found, json, json, cases[i].outcome);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_optional_field_that_is_sent_empty_should_be_left_out),
        cmocka_unit_test(a_label_is_told_from_any_other_wrong_option),
        cmocka_unit_test(the_wrong_part_of_a_date_or_a_time_is_named),
        cmocka_unit_test(the_cause_of_a_wrong_format_is_public),
        cmocka_unit_test(a_limit_reads_as_a_person_would_write_it),
        cmocka_unit_test(the_cause_of_an_unsafe_url_is_public),
        cmocka_unit_test(only_a_caller_with_no_engine_is_told_to_set_one),
        cmocka_unit_test(a_request_is_told_its_real_mistake),
        cmocka_unit_test(the_message_counts_for_a_form_with_one_typed_in_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
