#include "report/report.h"

#include "base/heap.h"
#include "report/cause.h"

elicit_report elicit_report_init(elicit_diagnostic *diagnostics, size_t capacity) {
    return (elicit_report){.diagnostics = diagnostics, .capacity = capacity};
}

static bool comes_earlier(const void *a, const void *b, const void *closure) {
    const elicit_diagnostic *const first = a;
    const elicit_diagnostic *const second = b;
    (void)closure;
    if (first->offset != second->offset) {
        return first->offset < second->offset;
    }
    if (first->field != second->field) {
        return first->field < second->field;
    }
    if (first->detail[DETAIL_CAUSE] != second->detail[DETAIL_CAUSE]) {
        return first->detail[DETAIL_CAUSE] < second->detail[DETAIL_CAUSE];
    }
    /* Missing responses all stand at one place, and come in the order of their requests. */
    return first->detail[DETAIL_NAME] < second->detail[DETAIL_NAME];
}

static bool matters_more(const void *a, const void *b, const void *closure) {
    const elicit_severity first = ((const elicit_diagnostic *)a)->severity;
    const elicit_severity second = ((const elicit_diagnostic *)b)->severity;
    return first != second ? first == ELICIT_SEVERITY_ERROR : comes_earlier(a, b, closure);
}

static bool is_ignored(const elicit_report *report, const elicit_diagnostic *diagnostic) {
    for (size_t i = 0; report->ignored != NULL && i < report->ignored_count; i++) {
        if (report->ignored[i] == diagnostic->code) {
            return diagnostic->severity != ELICIT_SEVERITY_ERROR;
        }
    }
    return false;
}

void elicit_report_add(elicit_report *report, const elicit_diagnostic *diagnostic) {
    if (is_ignored(report, diagnostic)) {
        return;
    }
    report->total++;
    report->errors += diagnostic->severity == ELICIT_SEVERITY_ERROR;
    if (report->count < report->capacity) {
        report->diagnostics[report->count++] = *diagnostic;
        return;
    }
    /* Once it overflows, the array is a heap with the one that matters least on top. */
    const heap kept = {report->diagnostics, report->count, sizeof *diagnostic, matters_more, NULL};
    if (report->total == report->count + 1) {
        elicit_heap_build(&kept);
    }
    if (report->count != 0 && matters_more(diagnostic, report->diagnostics, NULL)) {
        report->diagnostics[0] = *diagnostic;
        elicit_heap_restore(&kept);
    }
}

void elicit_report_order(elicit_report *report) {
    elicit_heap_sort(&(heap){report->diagnostics, report->count, sizeof(elicit_diagnostic),
                             comes_earlier, NULL});
}
