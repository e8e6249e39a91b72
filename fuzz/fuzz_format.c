/* Any bytes, as each of the four formats. The library agrees with the RFC's own grammar, which
 * PCRE2 runs here rule for rule, whether the text is typed in or arrives as JSON. */
#include "support/form.h"
#include "support/input.h"
#include "support/unicode.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <stdlib.h>

/* RFC 5321 sections 4.1.2 and 4.1.3. No tag but IPv6 is registered for a General-address-literal.
 * Beside "::" there may be six groups at most, of which an IPv4 address takes two. */
#define MAILBOX                                                                                    \
    "(?: (?&atom) (?:\\.(?&atom))* | \" (?: [ !\\x23-\\x5B\\x5D-~] | \\\\[ -~] )* \" ) @"          \
    "(?: (?&label) (?:\\.(?&label))* | \\[ (?: (?&v4) | (?i:IPv6): (?&v6) ) \\] ) \\z"             \
    "(?(DEFINE)"                                                                                   \
    "  (?<atom>  [A-Za-z0-9!#$%&'*+/=?^_`{|}~-]++ )"                                               \
    "  (?<label> (?!-) [A-Za-z0-9-]++ (?<!-) )"                                                    \
    "  (?<snum>  25[0-5] | 2[0-4]\\d | [01]\\d\\d | \\d\\d? )"                                     \
    "  (?<v4>    (?&snum) (?:\\.(?&snum)){3} )"                                                    \
    "  (?<h>     [[:xdigit:]]{1,4} )"                                                              \
    "  (?<side>  (?&h) (?: :(?&h) )* )"                                                            \
    "  (?<v6>    (?&h) (?: :(?&h) ){7} | (?: (?&h): ){6} (?&v4)"                                   \
    "          | (?! (?: :*+ [[:xdigit:]]++ ){7} ) (?&side)? :: (?&side)?"                         \
    "          | (?! (?: :*+ [[:xdigit:]]++ ){6} ) (?&side)? :: (?: (?&side): )? (?&v4) ))"

/* RFC 3986 appendix A. */
#define URI                                                                                        \
    "[A-Za-z][A-Za-z0-9+.-]*+ :"                                                                   \
    "(?: // (?: (?:(?&plain)|:)*+ @ )? (?&host) (?: :\\d*+ )? (?: / (?&pchar)*+ )*+"               \
    "  | /? (?: (?&pchar)++ (?: / (?&pchar)*+ )*+ )? )"                                            \
    "(?: \\? (?:(?&pchar)|[/?])*+ )? (?: \\# (?:(?&pchar)|[/?])*+ )? \\z"                          \
    "(?(DEFINE)"                                                                                   \
    "  (?<plain> [A-Za-z0-9._~!$&'()*+,;=-] | %[[:xdigit:]]{2} )"                                  \
    "  (?<pchar> (?&plain) | [:@] )"                                                               \
    "  (?<host>  \\[ (?: (?&v6) | [vV][[:xdigit:]]++ \\. (?:(?!%)(?&plain)|:)++ ) \\]"             \
    "          | (?&plain)*+ )"                                                                    \
    "  (?<octet> 25[0-5] | 2[0-4]\\d | 1\\d\\d | [1-9]?\\d )"                                      \
    "  (?<h>     [[:xdigit:]]{1,4} )"                                                              \
    "  (?<ls32>  (?&h):(?&h) | (?&octet) (?:\\.(?&octet)){3} )"                                    \
    "  (?<v6>                                   (?:(?&h):){6} (?&ls32)"                            \
    "          |                             :: (?:(?&h):){5} (?&ls32)"                            \
    "          | (?:                 (?&h))? :: (?:(?&h):){4} (?&ls32)"                            \
    "          | (?: (?:(?&h):){0,1} (?&h))? :: (?:(?&h):){3} (?&ls32)"                            \
    "          | (?: (?:(?&h):){0,2} (?&h))? :: (?:(?&h):){2} (?&ls32)"                            \
    "          | (?: (?:(?&h):){0,3} (?&h))? ::    (?&h):     (?&ls32)"                            \
    "          | (?: (?:(?&h):){0,4} (?&h))? ::               (?&ls32)"                            \
    "          | (?: (?:(?&h):){0,5} (?&h))? ::               (?&h)"                               \
    "          | (?: (?:(?&h):){0,6} (?&h))? :: ))"

/* RFC 3339 sections 5.6 and 5.7. */
#define FULL_DATE                                                                                  \
    "(?: \\d{4} - (?: (?:0[1-9]|1[0-2]) - (?:0[1-9]|1\\d|2[0-8])"                                  \
    "               | (?:0[13-9]|1[0-2]) - (?:29|30) | (?:0[13578]|1[02]) - 31 )"                  \
    "  | (?: \\d\\d (?:0[48]|[2468][048]|[13579][26]) | (?:[02468][048]|[13579][26]) 00 ) -02-29 " \
    ")"
#define CLOCK "(?:[01]\\d|2[0-3]) : [0-5]\\d"
#define DATE_TIME                                                                                  \
    FULL_DATE "[Tt]" CLOCK ": (?:[0-5]\\d|60) (?:\\.\\d++)? (?:[Zz]|[+-]" CLOCK ") \\z"

static const char form[] = "{\"type\":\"object\",\"properties\":{"
                           "\"email\":{\"type\":\"string\",\"format\":\"email\"},"
                           "\"uri\":{\"type\":\"string\",\"format\":\"uri\"},"
                           "\"date\":{\"type\":\"string\",\"format\":\"date\"},"
                           "\"date-time\":{\"type\":\"string\",\"format\":\"date-time\"}}}";

static bool fits_grammar(elicit_format format, elicit_text text) {
    static const char *const grammars[] = {[ELICIT_FORMAT_EMAIL] = MAILBOX,
                                           [ELICIT_FORMAT_URI] = URI,
                                           [ELICIT_FORMAT_DATE] = FULL_DATE "\\z",
                                           [ELICIT_FORMAT_DATE_TIME] = DATE_TIME};
    static pcre2_code *codes[LENGTH_OF(grammars)];
    static pcre2_match_data *match;
    if (codes[format] == NULL) {
        int error = 0;
        size_t offset = 0;
        codes[format] = pcre2_compile((PCRE2_SPTR)grammars[format], PCRE2_ZERO_TERMINATED,
                                      PCRE2_EXTENDED | PCRE2_ANCHORED, &error, &offset, NULL);
        match = match != NULL ? match : pcre2_match_data_create(1, NULL);
    }
    const int outcome =
        pcre2_match(codes[format], (PCRE2_SPTR)text.ptr, text.len, 0, 0, match, NULL);
    REQUIRE(outcome >= 0 || outcome == PCRE2_ERROR_NOMATCH);
    return outcome >= 0;
}

static int minutes_at(const char *clock) {
    return (clock[0] - '0') * 600 + (clock[1] - '0') * 60 + (clock[3] - '0') * 10 + clock[4] - '0';
}

/* A leap second is the last of a day in UTC. */
static bool has_real_second(elicit_text date_time) {
    const char *const end = date_time.ptr + date_time.len;
    const bool is_utc = end[-1] == 'Z' || end[-1] == 'z';
    const int offset = is_utc ? 0 : minutes_at(end - 5) * (end[-6] == '-' ? -1 : 1);
    return date_time.ptr[17] != '6' || (minutes_at(date_time.ptr + 11) - offset + 1) % 1440 == 0;
}

static void check_format(const elicit_schema *schema, uint32_t index, elicit_text text) {
    const elicit_field field = field_of(schema, index);
    const bool right = fits_grammar(field.format, text) &&
                       (field.format != ELICIT_FORMAT_DATE_TIME || has_real_second(text));
    const elicit_status expected = right ? ELICIT_OK : ELICIT_INVALID;
    const elicit_value typed = {.kind = ELICIT_VALUE_TEXT, .text = text};
    elicit_problem problem;
    show_on_failure("format", field.name);
    REQUIRE(elicit_field_check(schema, index, &typed, scratch_for(schema, text.len), &problem) ==
            expected);
    if (is_utf8(text)) {
        text_builder answer = {0};
        builder_add_byte(&answer, '{');
        builder_add_quoted(&answer, field.name);
        builder_add_byte(&answer, ':');
        builder_add_quoted(&answer, text);
        builder_add_byte(&answer, '}');
        REQUIRE(validated(schema, builder_text(&answer)) == expected);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fuzz_input input = input_read(data, size);
    const elicit_schema *const schema = compiled(elicit_string(form), &(elicit_options){0});
    /* A seed may end its line. */
    const bool ends_line = input.body.len != 0 && input.body.ptr[input.body.len - 1] == '\n';
    const elicit_text text = copy_text((elicit_text){input.body.ptr, input.body.len - ends_line});
    for (uint32_t i = 0; i < elicit_field_count(schema); i++) {
        check_format(schema, i, text);
    }
    free_allocations();
    return 0;
}
