/* The sentence to show beside a field whose value was refused. */
#include <elicit/form.h>

#include "report/render/render.h"
#include "json/decimal.h"

#define REASON(name, code, sentence)                                                               \
    [ELICIT_REASON_##name] = {ELICIT_CODE_##code, ENGLISH(sentence)}

/* A reason with no row is about a format, and has its sentence among the hints. */
static const struct {
    elicit_code code;     /* What an answer with that value would give */
    const char *sentence; /* "%" stands for the limit, and "#" for the "s" of a plural */
} reason_table[] = {
    REASON(NONE, NONE, ""),
    REASON(REQUIRED, REQUIRED, "This field is required"),
    REASON(NOT_UTF8, JSON_ENCODING, "Remove the characters that are not valid text"),
    REASON(NOT_NUMBER, TYPE, "Enter a plain number, such as 12 or -3.5"),
    REASON(DECIMAL_COMMA, TYPE, "Write the number without a comma; decimals follow a point"),
    REASON(NOT_INTEGER, TYPE, "Enter a whole number"),
    REASON(NOT_BOOLEAN, TYPE, "Enter true or false"),
    REASON(NOT_OPTION, ENUM, "Choose one of the options"),
    REASON(NOT_CONST, ENUM, "This must be %"),
    REASON(TOO_SHORT, MIN_LENGTH, "Enter at least % character#"),
    REASON(TOO_LONG, MAX_LENGTH, "Enter at most % character#"),
    REASON(NOT_EMAIL, FORMAT, "Enter an email address, such as name@example.com"),
    REASON(NOT_URI, FORMAT, "Enter a full address, such as https://example.com"),
    REASON(NOT_DATE, FORMAT, "Enter a real date as YYYY-MM-DD"),
    REASON(NOT_DATE_TIME, FORMAT, "Enter a real date and time, such as 2030-01-31T14:30:00Z"),
    REASON(NO_MATCH, PATTERN, "Enter text that matches the pattern %"),
    REASON(TOO_SMALL, MINIMUM, "Enter % or more"),
    REASON(NOT_ABOVE, MINIMUM, "Enter more than %"),
    REASON(TOO_LARGE, MAXIMUM, "Enter % or less"),
    REASON(NOT_BELOW, MAXIMUM, "Enter less than %"),
    REASON(NOT_MULTIPLE, MULTIPLE_OF, "Enter a multiple of %"),
    REASON(TOO_FEW, MIN_ITEMS, "Choose at least % option#"),
    REASON(TOO_MANY, MAX_ITEMS, "Choose at most % option#"),
    REASON(CHOSEN_TWICE, DUPLICATE_CHOICE, "Choose each option only once"),
    REASON(PAST_LIMIT, LIMIT, "This is too large to send"),
    REASON(UNCHECKED, PATTERN_UNCHECKED, "This could not be checked against the pattern %"),
    REASON(AMBIGUOUS_POINT, TYPE, "Write the number in digits alone, with no point, as in 25000"),
    REASON(URL_PLAIN_HTTP, UNSAFE_URL, "This link is not encrypted"),
    REASON(URL_USER_INFO, UNSAFE_URL,
           "This link leads to the name after its @, not the one before"),
    REASON(URL_PUNYCODE, UNSAFE_URL, "The name in this link may imitate another"),
    REASON(URL_IP_HOST, UNSAFE_URL, "This link leads to a numeric address, which may be anyone's"),
    REASON(URL_CREDENTIAL, UNSAFE_URL, "This link seems to carry a key or a token"),
    REASON(URL_EMAIL, UNSAFE_URL, "This link seems to carry an email address"),
    REASON(ROOT_BACKSLASH, UNSAFE_URL, "Only Windows reads this root's backslash as a separator"),
    REASON(ROOT_PATH_AS_HOST, UNSAFE_URL, "This root seems to have a path in place of its host"),
};

#undef REASON

#define KEYWORD(enumerator, name, kind, cause, reason) FORMAT(enumerator, name, cause, reason)
#define FORMAT(enumerator, name, cause, reason)                                                    \
    _Static_assert(ELICIT_REASON_##reason < COUNT_OF(reason_table), "a reason lacks its row");
#include "report/formats.def"
#include "report/keywords.def"
#undef FORMAT
#undef KEYWORD

static void write_sentence(writer *out, const char *sentence, elicit_text limit) {
    for (const char *at = sentence; *at != '\0'; at++) {
        if (*at == '%') {
            if (!elicit_write_plain_number(out, limit)) {
                elicit_write_excerpt(out, limit);
            }
        } else if (*at != '#') {
            elicit_write_byte(out, *at);
        } else if (!elicit_decimal_is_number(limit) ||
                   elicit_decimal_order(limit, TEXT_OF("1")) != 0) {
            elicit_write_byte(out, 's');
        }
    }
}

elicit_status elicit_problem_describe(const elicit_problem *problem, char *buffer, size_t size,
                                      size_t *needed) {
    writer out;
    if (!elicit_writer_open(&out, buffer, size, needed) || problem == NULL ||
        (size_t)problem->reason >= COUNT_OF(reason_table) || !text_is_usable(problem->limit)) {
        return ELICIT_BAD_ARGUMENT;
    }
    const char *const sentence = reason_table[problem->reason].sentence;
    if (!WITH_ENGLISH) {
        elicit_write_raw(&out,
                         elicit_code_name(sentence != NULL ? reason_table[problem->reason].code
                                                           : ELICIT_CODE_FORMAT));
    } else if (!elicit_write_hint(&out, (hint_id)problem->detail, true) &&
               !elicit_write_hint(&out, problem->reason, true) && sentence != NULL) {
        write_sentence(&out, sentence, problem->limit);
    }
    return elicit_writer_close_text(&out);
}
