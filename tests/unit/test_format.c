/* The four string formats. */
#include "support/forms.h"

#include "form/format.h"

typedef struct format_case {
    const char *text;
    bool valid;
} format_case;

static void expect_format(elicit_format format, const format_case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const elicit_text text = elicit_string(cases[i].text);
        if (elicit_has_format(before_guard_page(text), format) != cases[i].valid) {
            fail_msg("%s should be %s", text.ptr, cases[i].valid ? "valid" : "invalid");
        }
        /* The guard page ends the test if a scanner reads past a prefix. */
        for (size_t length = 0; length < text.len; length++) {
            elicit_has_format(before_guard_page((elicit_text){text.ptr, length}), format);
        }
    }
}

static void an_email_is_an_rfc_5321_mailbox(void **state) {
    (void)state;
    /* clang-format off */
    static const format_case cases[] = {
        {"a.b+c@mail.example.com", true},
        {"a@localhost", true},
        {"\"a b\\\"@\"@example.com", true},
        {"a@[192.0.2.001]", true},
        {"a@[IPv6:2001:db8::1]", true},
        {"a@[ipv6:1:2:3:4:5:6:192.0.2.01]", true},
        {"", false},
        {"a", false},
        {"a@", false},
        {"@example.com", false},
        {".a@example.com", false},
        {"a..b@example.com", false},
        {"a b@example.com", false},
        {"a@example.com.", false},
        {"a@-example.com", false},
        {"a@ex_ample.com", false},
        {"\xC3\xA9@example.com", false},
        {"a@[192.0.2.256]", false},
        {"a@[192.0.2]", false},
        {"a@[1]", false},
        {"a@[192.0.2.0001]", false},
        {"a@[192.0..1]", false},
        {"a@[192.0.2.1.]", false},
        {"a@[192.0.2.1.1]", false},
        {"\"[a\"@[192.0.2.1]", true},
        {"a@[IPv6:1:2:3:4:5:6::7]", false},
        {"a@[255.255.255.255]", true},
    };
    /* clang-format on */
    expect_format(ELICIT_FORMAT_EMAIL, cases, LENGTH(cases));
}

static void a_uri_follows_rfc_3986_and_has_a_scheme(void **state) {
    (void)state;
    /* clang-format off */
    static const format_case cases[] = {
        {"https://user:pw@example.com:8080/a/%20b?c=d/?#e", true},
        {"https://example.com", true},
        {"https://example.com?a", true},
        {"https://example.com#", true},
        {"file:///etc", true},
        {"urn:isbn:0451450523", true},
        {"a:", true},
        {"http://[::]/", true},
        {"http://[::1]:80", true},
        {"http://[1::]", true},
        {"http://[1:2:3:4:5:6:7:8]", true},
        {"http://[1:2:3:4:5:6::7]", true},
        {"http://[::ffff:192.0.2.1]", true},
        {"http://[v1.a]", true},
        {"", false},
        {"example.com", false},
        {"//example.com", false},
        {"1a:b", false},
        {"http://a b", false},
        {"http://a/%2", false},
        {"http://a:b", false},
        {"http://a/#b#c", false},
        {"http://a/\xC3\xA9", false},
        {"http://[1:2:3:4:5:6:7]", false},
        {"http://[1:2:3:4:5:6:7:8:9:a]", false},
        {"http://[1:2:3:4:5:6:7::8]", false},
        {"http://[1::2::3:4]", false},
        {"http://[:1::]", false},
        {"http://[::1:]", false},
        {"http://[1:::2]", false},
        {"http://[12345::]", false},
        {"http://[::192.0.2.1a]", false},
        {"http://[::192.0.2.256]", false},
        {"http://[::192.0.2.00]", false},
        {"http://[1234192.0.2.1]", false},
        {"http://[1::::2]", false},
        {"http://[::192.0.2.01]", false},
        {"http://[192.0.2.1::]", false},
        {"http://[::1]a", false},
        {"a://[1.2.3.4::]", false},
        {"a://[::abcd1.2.3.4]", false},
    };
    /* clang-format on */
    expect_format(ELICIT_FORMAT_URI, cases, LENGTH(cases));
}

static void a_date_is_a_real_day(void **state) {
    (void)state;
    /* clang-format off */
    static const format_case cases[] = {
        {"2024-02-29", true},
        {"2000-02-29", true},
        {"0000-12-31", true},
        {"1900-02-29", false},
        {"2001-02-29", false},
        {"2024-02-30", false},
        {"2024-04-31", false},
        {"2024-00-01", false},
        {"2024-13-01", false},
        {"2024-01-00", false},
        {"2024-1-1", false},
        {"2024/01/01", false},
        {"2024-01-01T00:00:00Z", false},
        {"2001-03-29", true},
    };
    /* clang-format on */
    expect_format(ELICIT_FORMAT_DATE, cases, LENGTH(cases));
}

static void a_date_time_has_an_offset_and_leaps_only_at_the_end_of_a_utc_day(void **state) {
    (void)state;
    /* clang-format off */
    static const format_case cases[] = {
        {"2024-02-29T23:59:59Z", true},
        {"2024-02-29t00:00:00.123456789z", true},
        {"2024-02-29T12:00:00-23:59", true},
        {"2016-12-31T23:59:60Z", true},
        {"2016-12-31T15:59:60.5-08:00", true},
        {"2017-01-01T00:59:60+01:00", true},
        {"2016-12-31T23:59:60+01:00", false},
        {"2016-12-31T23:58:60Z", false},
        {"2016-12-31T23:59:61Z", false},
        {"2023-02-29T00:00:00Z", false},
        {"2024-02-29T24:00:00Z", false},
        {"2024-02-29T00:60:00Z", false},
        {"2024-02-29T00:00:00+24:00", false},
        {"2024-02-29T00:00:00.Z", false},
        {"2024-02-29T00:00Z", false},
        {"2024-02-29 00:00:00Z", false},
        {"2024-02-29T00:00:00", false},
        {"2024-02-29T00:00:60", false},
    };
    /* clang-format on */
    expect_format(ELICIT_FORMAT_DATE_TIME, cases, LENGTH(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_email_is_an_rfc_5321_mailbox),
        cmocka_unit_test(a_uri_follows_rfc_3986_and_has_a_scheme),
        cmocka_unit_test(a_date_is_a_real_day),
        cmocka_unit_test(a_date_time_has_an_offset_and_leaps_only_at_the_end_of_a_utc_day),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
