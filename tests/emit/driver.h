/* The main function of a program that holds emitted forms to the library's verdicts. */
#ifndef ELICIT_TESTS_EMIT_DRIVER_H
#define ELICIT_TESTS_EMIT_DRIVER_H

#include "support/emitted.h"

/* Standard input has, for each answer, a line with the index of its form and its length, and then
 * its bytes. It prints each answer's status, and aborts on a disagreement. */
int drive_forms(const emitted_form *const *forms, size_t count);

#endif
