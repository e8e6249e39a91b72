/* Lints and validates as a user's program would. It needs no C library, so it serves as firmware
 * too. The exit status is the number of the first check that fails. */
#ifdef AMALGAMATED
#include "elicit.h"
#else
#include <elicit/elicit.h>
#endif
#ifdef WITH_PCRE2
#include <elicit/pcre2.h>
#endif

#include "consumer.h"

static bool has_error(const elicit_report *report, elicit_code code) {
    return report->errors == 1 && report->diagnostics[0].code == code;
}

int main(void) {
    static unsigned char memory[8192];
    static elicit_diagnostic diagnostics[1];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    elicit_report report = elicit_report_init(diagnostics, 1);
    elicit_options options = {0};
    elicit_status bad_tag = ELICIT_UNCHECKED;
#ifdef WITH_PCRE2
    options.match = elicit_pcre2_match;
    bad_tag = ELICIT_INVALID;
#endif

    const elicit_schema *form;
    if (elicit_compile(&form, elicit_string(NESTED_FORM), &options, &arena, &report) !=
            ELICIT_BAD_SCHEMA ||
        !has_error(&report, ELICIT_CODE_NESTED_FIELD)) {
        return 1;
    }
    if (elicit_compile(&form, elicit_string(FORM), &options, &arena, &report) != ELICIT_OK) {
        return 2;
    }
    if (elicit_validate(form, elicit_string(GOOD_ANSWER), &arena, &report) != ELICIT_OK) {
        return 3;
    }
    if (elicit_validate(form, elicit_string(TOO_MANY_REPLICAS), &arena, &report) !=
            ELICIT_INVALID ||
        !has_error(&report, ELICIT_CODE_MAXIMUM)) {
        return 4;
    }
    return elicit_validate(form, elicit_string(BAD_TAG), &arena, &report) == bad_tag ? 0 : 5;
}
