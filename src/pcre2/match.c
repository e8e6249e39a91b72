/* Runs PCRE2 under a budget.
 *
 * PCRE2's own match limit counts only backtracking points, and starts again at each position, so
 * `[a-z]+[0-9]` takes quadratic time under it. Here a callout before every item of the pattern
 * charges for the step, for the distance moved since the last one, and for the most that an item
 * can read before it fails without moving. */
#include <elicit/pcre2.h>

#include "translate.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <stdlib.h>

enum {
    MAX_PATTERN_BYTES = 32 * 1024,
    MAX_HEAP_KIB = 32 * 1024,
    MAX_CODE_BYTES = 64 * 1024, /* The size that a failed compilation is charged for */

    /* In units of work: */
    CALL_COST = 1000,
    PATTERN_BYTE_COST = 32,
    CODE_BYTE_COST = 4,
    STEP_COST = 12
};

typedef struct work_meter {
    uint64_t left;
    uint64_t character_cost;
    uint64_t unseen_reads; /* Characters that a count or a lookbehind may read and not move over */
    bool has_backreference;
    size_t position;
} work_meter;

/* A cost that is more than what is left empties the budget, so that every later call gives up at
 * once. */
static bool charge(work_meter *m, uint64_t cost) {
    const bool affordable = cost <= m->left;
    m->left = affordable ? m->left - cost : 0;
    return affordable;
}

static uint64_t captured_bytes(const pcre2_callout_block *step) {
    uint64_t bytes = 0;
    for (size_t n = 1; n < step->capture_top; n++) {
        bytes += 1 + step->offset_vector[2 * n + 1] - step->offset_vector[2 * n];
    }
    return bytes;
}

static int on_step(pcre2_callout_block *step, void *context) {
    work_meter *m = context;
    const size_t at = step->current_position;
    const uint64_t moved = at > m->position ? at - m->position : m->position - at;
    uint64_t unseen = m->unseen_reads;
    if (m->has_backreference) {
        unseen += captured_bytes(step) * (m->unseen_reads + 1);
    }
    unseen = unseen < step->subject_length ? unseen : step->subject_length;
    m->position = at;
    return charge(m, STEP_COST + (1 + moved + unseen) * m->character_cost) ? 0
                                                                           : PCRE2_ERROR_CALLOUT;
}

/* The optimisations are off because they do work that no callout sees. */
static pcre2_code *compile(const translation *pattern, work_meter *m) {
    const uint32_t flags = PCRE2_UTF | PCRE2_NEVER_UCP | PCRE2_MATCH_UNSET_BACKREF |
                           PCRE2_AUTO_CALLOUT | PCRE2_NO_START_OPTIMIZE | PCRE2_NO_AUTO_POSSESS |
                           (pattern->has_backreference ? 0 : PCRE2_NO_AUTO_CAPTURE);
    int error = 0;
    size_t offset = 0;
    size_t code_bytes = MAX_CODE_BYTES;
    uint32_t lookbehind = 0;
    if (!charge(m, (uint64_t)pattern->length * PATTERN_BYTE_COST)) {
        return NULL;
    }
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)pattern->text, pattern->length, flags, &error, &offset, NULL);
    if (code != NULL) {
        (void)pcre2_pattern_info(code, PCRE2_INFO_SIZE, &code_bytes);
        (void)pcre2_pattern_info(code, PCRE2_INFO_MAXLOOKBEHIND, &lookbehind);
    }
    (void)charge(m, (uint64_t)code_bytes * CODE_BYTE_COST);
    m->character_cost = 1 + pattern->widest_class / 2;
    m->unseen_reads = (uint64_t)pattern->longest_count + lookbehind;
    m->has_backreference = pattern->has_backreference;
    return code;
}

static elicit_match search(const pcre2_code *code, elicit_text subject, work_meter *m) {
    /* One item can run over the whole subject before the next callout, so that must be affordable.
     * The charge is for PCRE2's check of the UTF-8. */
    if (subject.len > m->left / m->character_cost || !charge(m, subject.len / 2)) {
        return ELICIT_MATCH_UNKNOWN;
    }
    pcre2_match_context *context = pcre2_match_context_create(NULL);
    pcre2_match_data *data = pcre2_match_data_create(1, NULL);
    int found = PCRE2_ERROR_NOMEMORY;
    if (context != NULL && data != NULL) {
        (void)pcre2_set_callout(context, on_step, m);
        (void)pcre2_set_heap_limit(context, MAX_HEAP_KIB);
        (void)pcre2_set_match_limit(context, UINT32_MAX);
        found = pcre2_match(code, (PCRE2_SPTR)(subject.len > 0 ? subject.ptr : ""), subject.len, 0,
                            0, data, context);
    }
    pcre2_match_data_free(data);
    pcre2_match_context_free(context);
    if (found >= 0) {
        return ELICIT_MATCH_YES;
    }
    return found == PCRE2_ERROR_NOMATCH ? ELICIT_MATCH_NO : ELICIT_MATCH_UNKNOWN;
}

elicit_match elicit_pcre2_match(void *context, elicit_text pattern, elicit_text subject,
                                uint64_t *work) {
    const elicit_pcre2_options *options = context;
    const uint64_t budget =
        options != NULL && options->max_work != 0 ? options->max_work : ELICIT_PCRE2_MAX_WORK;
    if (work == NULL || *work >= budget || pattern.len > MAX_PATTERN_BYTES ||
        (pattern.ptr == NULL && pattern.len > 0) || (subject.ptr == NULL && subject.len > 0)) {
        return ELICIT_MATCH_UNKNOWN;
    }
    work_meter m = {.left = budget - *work};
    translation translated = {0};
    pcre2_code *code = NULL;
    if (charge(&m, CALL_COST + (uint64_t)pattern.len * PATTERN_BYTE_COST)) {
        if (elicit_pcre2_translate(&translated, pattern)) {
            code = compile(&translated, &m);
        } else {
            (void)charge(&m, (uint64_t)translated.length * PATTERN_BYTE_COST);
        }
    }
    const elicit_match outcome = code != NULL ? search(code, subject, &m) : ELICIT_MATCH_UNKNOWN;
    pcre2_code_free(code);
    free(translated.text);
    *work = budget - m.left;
    return outcome;
}
