#include "support/call_series.h"

#include "support/diagnostics.h"

#include <string.h>

typedef enum call {
    CALL_WHOLE_REPORT,
    CALL_SHORT_REPORT,
    CALL_NO_REPORT,
    CALL_SHORT_ARENA,
    CALL_REFORMATTED,
    CALL_TIGHT_ARENA,
    CALL_NONE
} call;

enum {
    ALIGNMENT_SLACK = 14, /* See elicit_arena_peak */
    JUNK_BYTES = 4096     /* At each end, which is where a call works */
};

elicit_arena *arena_of(size_t size) {
    const size_t misalignment = random_below(8);
    const size_t junk = size < JUNK_BYTES ? size : JUNK_BYTES;
    const int byte = (const int[]){0x00, 0x01, 0xA5, 0xFF}[random_below(4)];
    char *const memory = (char *)allocate(misalignment + size) + misalignment;
    memset(memory, byte, junk);
    memset(memory + size - junk, byte, junk);
    elicit_arena *const arena = allocate(sizeof *arena);
    *arena = elicit_arena_init(memory, size);
    return arena;
}

static elicit_report *report_of(size_t capacity) {
    elicit_report *const report = allocate(sizeof *report);
    *report = elicit_report_init(allocate(capacity * sizeof(elicit_diagnostic)), capacity);
    return report;
}

elicit_report *report_for(size_t bytes) {
    return report_of(16 + bytes);
}

static size_t max_bytes(const call_series *self) {
    return self->options->max_bytes != 0 ? self->options->max_bytes : ELICIT_MAX_BYTES;
}

/* The compiled schema is in another arena, so an answer's arena counts only a quarter of the
 * schema's size. */
static size_t size_that_suffices(const call_series *self) {
    return self->schema.len == 0 ? elicit_arena_size(self->document.len, 0)
                                 : elicit_arena_size(self->schema.len / 4, self->document.len);
}

static void check_syntax(const call_series *self) {
    const uint32_t max_depth =
        self->options->max_depth != 0 ? self->options->max_depth : ELICIT_MAX_DEPTH;
    const bool malformed = report_has(&self->whole, ELICIT_CODE_JSON_SYNTAX) ||
                           report_has(&self->whole, ELICIT_CODE_JSON_ENCODING);
    if (self->parsed.nodes == NULL || self->parsed.depth > max_depth) {
        REQUIRE(self->status == ELICIT_BAD_JSON || self->status == ELICIT_LIMIT);
    }
    if (self->parsed.nodes != NULL) {
        REQUIRE(!malformed);
        REQUIRE(self->status != ELICIT_BAD_JSON || tree_repeats_name(&self->parsed));
        REQUIRE(self->status > ELICIT_UNCHECKED || !node_repeats_name(self->parsed.nodes));
    }
    REQUIRE(self->original.len <= max_bytes(self) || self->status == ELICIT_LIMIT);
}

static void check_first_call(call_series *self) {
    REQUIRE(self->status < ELICIT_NO_MEMORY);
    self->first_status = self->status;
    self->whole = *self->report;
    self->peak = elicit_arena_peak(self->arena);
    self->parsed = tree_read(self->original);
    check_syntax(self);
    check_report(&self->whole, self->status, &self->parsed, self->document,
                 self->schema.len != 0 ? self->schema : self->document);
}

static void check_reformatted_call(const call_series *self) {
    /* Reformatting changes the size, which may cross a limit. It also changes which value of a
     * repeated name comes first, and so which error is found first. */
    if ((self->options->max_bytes != 0 &&
         (self->status == ELICIT_LIMIT || self->first_status == ELICIT_LIMIT)) ||
        tree_repeats_name(&self->parsed)) {
        return;
    }
    REQUIRE(self->status == self->first_status);
    REQUIRE(same_codes(self->report, &self->whole, ELICIT_SEVERITY_ERROR));
    REQUIRE(self->status > ELICIT_UNCHECKED ||
            same_codes(self->report, &self->whole, ELICIT_SEVERITY_WARNING));
}

static void check_call(call_series *self, call last) {
    REQUIRE(elicit_arena_mark(self->arena) == 0 ||
            (self->keeps && self->status <= ELICIT_UNCHECKED));
    REQUIRE(same_text(self->document, self->original) || last == CALL_REFORMATTED);
    switch (last) {
    case CALL_WHOLE_REPORT: check_first_call(self); break;
    case CALL_SHORT_REPORT:
        REQUIRE(self->status == self->first_status);
        check_short_report(self->report, &self->whole);
        break;
    case CALL_SHORT_ARENA:
        REQUIRE(self->status == self->first_status || self->status == ELICIT_NO_MEMORY);
        REQUIRE(self->report == NULL || (self->status == ELICIT_NO_MEMORY) ==
                                            report_has(self->report, ELICIT_CODE_NO_MEMORY));
        break;
    case CALL_REFORMATTED: check_reformatted_call(self); break;
    default: REQUIRE(self->status == self->first_status); break;
    }
}

static void prepare_call(call_series *self, call next) {
    if (next == CALL_REFORMATTED && self->parsed.nodes != NULL) {
        self->document = tree_reformatted(&self->parsed);
        show_on_failure("reformatted", self->document);
    } else {
        self->document = copy_text(self->original);
    }
    if (next == CALL_SHORT_ARENA) {
        self->arena = arena_of(random_below(self->peak + 1));
    } else {
        self->arena = arena_of(next == CALL_TIGHT_ARENA ? self->peak + ALIGNMENT_SLACK
                                                        : size_that_suffices(self));
    }
    if (next == CALL_WHOLE_REPORT || next == CALL_REFORMATTED) {
        self->report = report_for(self->original.len + self->schema.len);
    } else if (next == CALL_SHORT_REPORT || (next != CALL_NO_REPORT && random_below(2) == 0)) {
        self->report = report_of(random_below(self->whole.count + 1) + (next != CALL_SHORT_REPORT));
    } else {
        self->report = NULL;
    }
}

bool call_series_next(call_series *self) {
    if (self->calls != 0) {
        check_call(self, (call)(self->calls - 1));
    }
    if (self->calls == CALL_NONE) {
        return false;
    }
    prepare_call(self, (call)self->calls++);
    return true;
}
