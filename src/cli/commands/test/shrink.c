/* Makes an answer that gave a finding smaller, by trying answers that are nearer to the baseline.
 */
#include "case.h"

#include "cases/cases.h"

#include <stdlib.h>

enum {
    BUDGET = 96,    /* Calls for one case */
    CRASH_COST = 8, /* One that crashes costs a restart, */
    HANG_COST = 40, /* and one that hangs the whole timeout. */
    MOST_WALKED = 16
};

typedef struct shrinker {
    test_run *run;
    test_case *best;
    const test_question *question;
    int budget;
} shrinker;

/* Takes the response for the best if it gives the same finding. */
static bool attempt(shrinker *self, elicit_text response, elicit_label label) {
    test_case *const best = self->best;
    if (cli_same_text(response, cli_buffer_text(&best->response))) {
        best->label = label;
        return true;
    }
    if (self->budget <= 0 || test_has_stopped(self->run)) {
        return false;
    }
    if (label.status == ELICIT_OK &&
        test_field_that_says_no(self->question, response) != ELICIT_NO_INDEX) {
        return false;
    }
    test_case next = {
        .form = best->form, .label = label, .check = best->check, .is_random = best->is_random};
    cli_buffer_set(&next.response, response);
    test_try(self->run, &next);
    self->budget -= 1 + CRASH_COST * (next.verdict.code == CLI_CODE_CRASH) +
                    HANG_COST * (next.verdict.code == CLI_CODE_HANG);
    const bool is_same = next.verdict.code == best->verdict.code;
    test_case_free(is_same ? best : &next);
    if (is_same) {
        *best = next;
    }
    return is_same;
}

/* For a response that differs from the best only in having less of it. */
static bool attempt_part(shrinker *self, const cli_buffer *response, uint32_t field) {
    elicit_label label = test_label_of(self->question, cli_buffer_text(response));
    const elicit_label *const old = &self->best->label;
    if (label.status != ELICIT_OK && label.code != old->code) {
        return false;
    }
    label.basis = label.status != ELICIT_OK ? old->basis : ELICIT_BASIS_NONE;
    label.traits = old->traits;
    label.field = label.status != ELICIT_OK ? label.field : field;
    return attempt(self, cli_buffer_text(response), label);
}

static bool differs_from_baseline(const shrinker *self, uint32_t field) {
    heap_arena heap = {0};
    const elicit_text own = cli_buffer_text(&self->best->response);
    const elicit_text baseline = cli_buffer_text(&self->question->response);
    const bool differs = !cli_same_text(test_value_of(&heap, self->question, own, field).json,
                                        test_value_of(&heap, self->question, baseline, field).json);
    heap_arena_free(&heap);
    return differs;
}

static bool keep_only(shrinker *self, uint32_t field) {
    cli_buffer response = {0};
    test_merge(&response, self->question, cli_buffer_text(&self->best->response),
               cli_buffer_text(&self->question->response), NULL, field);
    const bool is_same = attempt_part(self, &response, field);
    cli_buffer_free(&response);
    return is_same;
}

static bool find_one_field(shrinker *self) {
    const elicit_label label = self->best->label;
    if (label.status != ELICIT_OK && keep_only(self, label.field)) {
        return true;
    }
    for (uint32_t i = 0; i < elicit_field_count(self->question->schema) && self->budget > 0; i++) {
        if (differs_from_baseline(self, i) && keep_only(self, i)) {
            return true;
        }
    }
    return false;
}

/* For a finding that takes several fields. */
static void drop_other_fields(shrinker *self) {
    const uint32_t count = elicit_field_count(self->question->schema);
    bool *const replaced = cli_allocate(count, sizeof *replaced);
    cli_buffer response = {0};
    for (uint32_t i = 0; i < count && self->budget > 0; i++) {
        if (differs_from_baseline(self, i)) {
            replaced[i] = true;
            test_merge(&response, self->question, cli_buffer_text(&self->best->response),
                       cli_buffer_text(&self->question->response), replaced, ELICIT_NO_INDEX);
            replaced[i] = attempt_part(self, &response, ELICIT_NO_INDEX);
        }
    }
    cli_buffer_free(&response);
    free(replaced);
}

static bool try_boundaries(shrinker *self) {
    const elicit_label like = self->best->label;
    const uint32_t flags =
        ELICIT_GENERATE_RESULT | (like.status != ELICIT_OK ? ELICIT_GENERATE_INVALID : 0U);
    cli_walk walk = cli_walk_begin(self->question->schema, flags, &self->run->settings->selection);
    cli_case next = {0};
    cli_buffer response = {0};
    bool is_found = false;
    for (int i = 0; i < MOST_WALKED && !is_found && cli_walk_next_like(&walk, &next, &like); i++) {
        test_merge(&response, self->question, cli_buffer_text(&next.document),
                   cli_buffer_text(&self->question->response), NULL, next.label.field);
        is_found = attempt(self, cli_buffer_text(&response), next.label);
    }
    cli_buffer_free(&response);
    cli_buffer_free(&next.document);
    cli_walk_free(&walk);
    return is_found;
}

/* Takes bytes out of the field's text; a cut inside a character gives no JSON, and is not sent. */
static bool cut_text(shrinker *self, size_t start, size_t length) {
    const uint32_t field = self->best->label.field;
    const elicit_text old = cli_buffer_text(&self->best->response);
    heap_arena heap = {0};
    const elicit_json_value value = test_value_of(&heap, self->question, old, field);
    const char *const after = value.json.ptr + value.json.len;
    cli_buffer text = {0};
    cli_buffer response = {0};
    cli_buffer_add(&text, (elicit_text){value.string.ptr, start});
    cli_buffer_add(
        &text, (elicit_text){value.string.ptr + start + length, value.string.len - start - length});
    cli_buffer_add(&response, (elicit_text){old.ptr, (size_t)(value.json.ptr - old.ptr)});
    cli_buffer_add_quoted(&response, cli_buffer_text(&text));
    cli_buffer_add(&response, (elicit_text){after, (size_t)(old.ptr + old.len - after)});
    const bool is_same =
        test_label_of(self->question, cli_buffer_text(&response)).code == self->best->label.code &&
        attempt_part(self, &response, field);
    cli_buffer_free(&response);
    cli_buffer_free(&text);
    heap_arena_free(&heap);
    return is_same;
}

static void shorten_text(shrinker *self) {
    const uint32_t field = self->best->label.field;
    heap_arena heap = {0};
    size_t length =
        test_value_of(&heap, self->question, cli_buffer_text(&self->best->response), field)
            .string.len;
    heap_arena_free(&heap);
    for (size_t cut = (length + 1) / 2; cut > 0; cut = cut > 4 ? (cut + 1) / 2 : cut - 1) {
        for (size_t start = 0; start + cut <= length && self->budget > 0;) {
            const bool is_cut = cut_text(self, start, cut);
            length -= is_cut ? cut : 0;
            start += is_cut ? 0 : cut;
        }
    }
}

void test_shrink(test_run *run, test_case *failed) {
    shrinker self = {run, failed, test_question_of(failed->form), BUDGET};
    if (!find_one_field(&self)) {
        drop_other_fields(&self);
    } else if (!try_boundaries(&self)) {
        shorten_text(&self);
    }
}
