/* The sentence to show beside a field whose value was refused. */
#include <elicit/form.h>

#include "report/render/render.h"

/* "%" stands for the limit, and "#" for the "s" of a plural. */
static const char *const reason_sentences[] = {
    [ELICIT_REASON_NONE] = "",
    [ELICIT_REASON_REQUIRED] = "This field is required",
    [ELICIT_REASON_NOT_UTF8] = "Remove the characters that are not valid text",
    [ELICIT_REASON_NOT_NUMBER] = "Enter a plain number, such as 12 or -3.5",
    [ELICIT_REASON_DECIMAL_COMMA] = "Write the number without a comma; decimals follow a point",
    [ELICIT_REASON_NOT_INTEGER] = "Enter a whole number",
    [ELICIT_REASON_NOT_BOOLEAN] = "Enter true or false",
    [ELICIT_REASON_NOT_OPTION] = "Choose one of the options",
    [ELICIT_REASON_NOT_CONST] = "This must be %",
    [ELICIT_REASON_TOO_SHORT] = "Enter at least % character#",
    [ELICIT_REASON_TOO_LONG] = "Enter at most % character#",
    [ELICIT_REASON_NOT_EMAIL] = "Enter an email address, such as name@example.com",
    [ELICIT_REASON_NOT_URI] = "Enter a full address, such as https://example.com",
    [ELICIT_REASON_NOT_DATE] = "Enter a real date as YYYY-MM-DD",
    [ELICIT_REASON_NOT_DATE_TIME] = "Enter a real date and time, such as 2030-01-31T14:30:00Z",
    [ELICIT_REASON_NO_OFFSET] = "Add the time zone: Z for UTC, or an offset such as +01:00",
    [ELICIT_REASON_NO_MATCH] = "Enter text that matches the pattern %",
    [ELICIT_REASON_TOO_SMALL] = "Enter % or more",
    [ELICIT_REASON_NOT_ABOVE] = "Enter more than %",
    [ELICIT_REASON_TOO_LARGE] = "Enter % or less",
    [ELICIT_REASON_NOT_BELOW] = "Enter less than %",
    [ELICIT_REASON_NOT_MULTIPLE] = "Enter a multiple of %",
    [ELICIT_REASON_TOO_FEW] = "Choose at least % option#",
    [ELICIT_REASON_TOO_MANY] = "Choose at most % option#",
    [ELICIT_REASON_CHOSEN_TWICE] = "Choose each option only once",
    [ELICIT_REASON_PAST_LIMIT] = "This is too large to send",
    [ELICIT_REASON_UNCHECKED] = "This could not be checked against the pattern %",
};

elicit_status elicit_problem_describe(const elicit_problem *problem, char *buffer, size_t size,
                                      size_t *needed) {
    writer out;
    if (!elicit_writer_open(&out, buffer, size, needed) || problem == NULL ||
        (size_t)problem->reason >= COUNT_OF(reason_sentences) || !text_is_usable(problem->limit)) {
        return ELICIT_BAD_ARGUMENT;
    }
    const bool has_parts =
        problem->reason == ELICIT_REASON_NOT_DATE || problem->reason == ELICIT_REASON_NOT_DATE_TIME;
    const char *const hint = has_parts ? elicit_hint_text(problem->detail) : NULL;
    if (hint != NULL) {
        elicit_write_byte(&out, (char)(hint[0] - 'a' + 'A'));
        elicit_write_raw(&out, hint + 1);
        return elicit_writer_close_text(&out);
    }
    for (const char *at = reason_sentences[problem->reason]; *at != '\0'; at++) {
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
