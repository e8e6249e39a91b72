/* Firmware that reads answers to one emitted form, with a report. FORM is the form's name, and
 * answers.h has its header, a GOOD result and a BAD one. The exit status is the number of the first
 * check that fails. */
#include "answers.h"

#define JOINED(a, b) a##b
#define READER(form) JOINED(form, _read)
#define TEXT(literal) ((elicit_text){literal, sizeof(literal) - 1})

int main(void) {
    static unsigned char memory[ARENA_SIZE(sizeof GOOD + sizeof BAD)];
    static elicit_diagnostic diagnostics[1];
    static FORM answer;
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    elicit_report report = elicit_report_init(diagnostics, 1);
    elicit_action action = ELICIT_ACTION_NONE;

    if (READER(FORM)(&action, &answer, TEXT(BAD), &arena, &report) != ELICIT_INVALID ||
        report.errors != 1) {
        return 1;
    }
    if (READER(FORM)(&action, &answer, TEXT(GOOD), &arena, &report) != ELICIT_OK ||
        action != ELICIT_ACTION_ACCEPT) {
        return 2;
    }
    return HAS_VALUES(answer) ? 0 : 3;
}
