/* The sentence to show beside a field whose value was refused. */
#include <elicit/form.h>

#include "report/render/render.h"

#define REASON(name, code, sentence)                                                               \
    [ELICIT_REASON_##name] = {ELICIT_CODE_##code, ENGLISH(sentence)}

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
    REASON(NO_OFFSET, FORMAT, "Add the time zone: Z for UTC, or an offset such as +01:00"),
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
};

#undef REASON

#define KEYWORD(enumerator, name, kind, cause, reason) FORMAT(enumerator, name, cause, reason)
#define FORMAT(enumerator, name, cause, reason)                                                    \
    _Static_assert(ELICIT_REASON_##reason < COUNT_OF(reason_table), "a reason lacks its row");
#include "report/formats.def"
#include "report/keywords.def"
#undef FORMAT
#undef KEYWORD

elicit_status elicit_problem_describe(const elicit_problem *problem, char *buffer, size_t size,
                                      size_t *needed) {
    writer out;
    if (!elicit_writer_open(&out, buffer, size, needed) || problem == NULL ||
        (size_t)problem->reason >= COUNT_OF(reason_table) || !text_is_usable(problem->limit)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (!WITH_ENGLISH) {
        elicit_write_raw(&out, elicit_code_name(reason_table[problem->reason].code));
        return elicit_writer_close_text(&out);
    }
    const bool has_parts =
        problem->reason == ELICIT_REASON_NOT_DATE || problem->reason == ELICIT_REASON_NOT_DATE_TIME;
    const char *const hint = has_parts ? elicit_hint_text(problem->detail) : NULL;
    if (hint != NULL) {
        elicit_write_byte(&out, (char)(hint[0] - 'a' + 'A'));
        elicit_write_raw(&out, hint + 1);
        return elicit_writer_close_text(&out);
    }
    for (const char *at = reason_table[problem->reason].sentence; *at != '\0'; at++) {
        if (*at == '%') {
            elicit_write_excerpt(&out, problem->limit);
        } else if (*at != '#') {
            elicit_write_byte(&out, *at);
        } else if (!text_equal(problem->limit, TEXT_OF("1"))) {
            elicit_write_byte(&out, 's');
        }
    }
    return elicit_writer_close_text(&out);
}
