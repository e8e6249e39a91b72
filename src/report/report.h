/* Collects diagnostics in the caller's array. */
#ifndef ELICIT_REPORT_REPORT_H
#define ELICIT_REPORT_REPORT_H

#include "base/base.h"

/* Diagnostics may come in any order. A full array keeps errors before warnings, and then the
 * earliest in the document. */
void elicit_report_add(elicit_report *report, const elicit_diagnostic *diagnostic);

/* Puts the array in document order, after the last addition. */
void elicit_report_order(elicit_report *report);

#endif
