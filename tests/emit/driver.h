/* The main function of a program that holds emitted forms to the library's verdicts. */
#ifndef ELICIT_TESTS_EMIT_DRIVER_H
#define ELICIT_TESTS_EMIT_DRIVER_H

#include "support/emitted.h"

/* Reads a retry with this key, or with none a reply. */
typedef elicit_status emitted_message_read(elicit_action *action, void *out, elicit_text message,
                                           elicit_text key, const elicit_options *options,
                                           elicit_arena *arena, elicit_report *report);

typedef struct driven_form {
    const emitted_form *form;
    emitted_message_read *read_message;
} driven_form;

/* Defines FORM_driven, after EMITTED_FORM. */
#define DRIVEN_FORM(form)                                                                          \
    static elicit_status form##_any_message(elicit_action *action, void *out, elicit_text message, \
                                            elicit_text key, const elicit_options *options,        \
                                            elicit_arena *arena, elicit_report *report) {          \
        return key.ptr != NULL                                                                     \
                   ? form##_read_retry(action, out, message, key, options, arena, report)          \
                   : form##_read_reply(action, out, message, options, arena, report);              \
    }                                                                                              \
    static const driven_form form##_driven = {&form##_emitted, form##_any_message}

/* Standard input has, for each answer, a line with the index of its form and its length, and then
 * its bytes. It prints each answer's status, and aborts on a disagreement. */
int drive_forms(const driven_form *const *forms, size_t count);

#endif
