/* The library's side of pathological.py.
 *
 *     pathological_runner (ACTION FILE FILE)...   prints the status, the arena's peak and its bound
 *     pathological_runner                         prints names, then quoted ones, that collide */
#include <elicit/message.h>
#include <elicit/pcre2.h>

#include "base/names.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    COLLIDING_NAMES = 10000,
    MOST_DIAGNOSTICS = 20000,
    MOST_ROOTS = 10000,
    ARENA_BYTES = 64 << 20,
    OUTPUT_BYTES = 16 << 20
};

/* A small budget for patterns, since callgrind is slow. */
static elicit_pcre2_options budget = {.max_work = 1000000};
static const elicit_options options = {
    .flags = ELICIT_TOLERANT, .match = elicit_pcre2_match, .match_context = &budget};

typedef struct run {
    elicit_text first;
    elicit_text second;
    elicit_arena arena;
    elicit_report report;
    char *output;
} run;

/* A caller would go on to show the diagnostics, so that counts too. */
static elicit_status described(run *self, elicit_status status, elicit_text document) {
    if (self->report.count != 0) {
        elicit_build_error(&self->report, document, self->first, ELICIT_REVISION_DEFAULT,
                           self->output, OUTPUT_BYTES, NULL);
    }
    return status;
}

static elicit_status run_form(run *self) {
    const elicit_schema *schema = NULL;
    const elicit_status status =
        described(self, elicit_compile(&schema, self->first, &options, &self->arena, &self->report),
                  self->first);
    if (status != ELICIT_OK || self->second.len == 0) {
        return status;
    }
    elicit_action action = ELICIT_ACTION_NONE;
    const elicit_answer *answer = NULL;
    return described(
        self,
        elicit_read_result(&action, &answer, schema, self->second, &self->arena, &self->report),
        self->second);
}

static elicit_status run_form_with_long_report(run *self) {
    static elicit_diagnostic diagnostics[MOST_DIAGNOSTICS];
    self->report = elicit_report_init(diagnostics, MOST_DIAGNOSTICS);
    return run_form(self);
}

/* Asks for the correction of each near miss, and gives ELICIT_OK if all of them had one. */
static elicit_status run_suggest(run *self) {
    elicit_status status = run_form_with_long_report(self);
    elicit_arena_rewind(&self->arena, 0);
    for (size_t i = 0; status == ELICIT_OK && i < self->report.count; i++) {
        const elicit_diagnostic *const diagnostic = &self->report.diagnostics[i];
        if (elicit_explain(diagnostic->code)->level == ELICIT_LEVEL_NEAR_MISS) {
            status = elicit_suggest(diagnostic, self->first, &options, &self->arena, self->output,
                                    OUTPUT_BYTES, NULL);
        }
    }
    return status;
}

static elicit_status run_rewrite(run *self) {
    return elicit_rewrite(self->first, &options, &self->arena, &self->report, self->output,
                          OUTPUT_BYTES, NULL);
}

static elicit_status run_request(run *self) {
    const elicit_request *request = NULL;
    elicit_response response;
    const elicit_status status =
        elicit_read_request(&request, self->first, NULL, &options, &self->arena, &self->report);
    if (status != ELICIT_OK || self->second.len == 0) {
        return described(self, status, self->first);
    }
    return described(
        self, elicit_read_response(&response, request, self->second, &self->arena, &self->report),
        self->second);
}

static elicit_status run_retry(run *self) {
    const elicit_inputs *inputs = NULL;
    const elicit_status status = elicit_read_inputs(&inputs, self->first, elicit_string(""), NULL,
                                                    &options, &self->arena, &self->report);
    if (status != ELICIT_OK || self->second.len == 0) {
        return described(self, status, self->first);
    }
    return described(
        self,
        elicit_read_input_responses(NULL, 0, inputs, self->second, &self->arena, &self->report),
        self->second);
}

/* Each root is followed by a line feed. */
static elicit_status run_scope(run *self) {
    static elicit_root roots[MOST_ROOTS];
    size_t count = 0;
    for (size_t at = 0, start = 0; at < self->first.len && count < MOST_ROOTS; at++) {
        if (self->first.ptr[at] == '\n') {
            roots[count++].uri = (elicit_text){self->first.ptr + start, at - start};
            start = at + 1;
        }
    }
    return elicit_in_roots(roots, count, self->second) ? ELICIT_OK : ELICIT_INVALID;
}

/* callgrind counts what runs inside this, and finds it by name. */
elicit_status measured(const char *action, run *self);

NOINLINE elicit_status measured(const char *action, run *self) {
    static const struct {
        const char *name;
        elicit_status (*perform)(run *self);
    } actions[] = {{"form", run_form},       {"error", run_form_with_long_report},
                   {"suggest", run_suggest}, {"rewrite", run_rewrite},
                   {"request", run_request}, {"retry", run_retry},
                   {"scope", run_scope}};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        if (strcmp(action, actions[i].name) == 0) {
            return actions[i].perform(self);
        }
    }
    return ELICIT_BAD_ARGUMENT;
}

static char *read_file(const char *path, size_t *length) {
    FILE *const file = fopen(path, "rb");
    const long size = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *const bytes =
        size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size + 1) : NULL;
    if (bytes == NULL || fread(bytes, 1, (size_t)size, file) != (size_t)size) {
        perror(path);
        exit(2);
    }
    fclose(file);
    *length = (size_t)size;
    return bytes;
}

/* Names that all start in the first 256th of the table. False if they do not overflow its probing,
 * as after a change to the hash, since they would then prove nothing. */
static bool print_colliding_names(bool quoted) {
    static char letters[COLLIDING_NAMES][12];
    static span names[COLLIDING_NAMES];
    static uint32_t slots[4 * COLLIDING_NAMES];
    const uint32_t slot_count = names_slot_count(COLLIDING_NAMES);
    char name[sizeof *letters];
    memcpy(name, quoted ? "\"aaaaaaaaa\"" : "aaaaaaaaaaa", sizeof name);
    for (uint32_t count = 0; count < COLLIDING_NAMES;) {
        for (char *letter = name + 1; ++*letter > 'z'; letter++) {
            *letter = 'a';
        }
        if (name_hash((elicit_text){name, sizeof name - 1}) % slot_count < slot_count / 256) {
            puts(memcpy(letters[count], name, sizeof name));
            names[count] = (span){count * (uint32_t)sizeof name, sizeof name - 1};
            count++;
        }
    }
    name_set set = {.base = (const char *)letters,
                    .names = names,
                    .slots = slots,
                    .count = COLLIDING_NAMES / 10};
    elicit_names_index(&set);
    return set.sorted;
}

int main(int argc, char **argv) {
    static char memory[ARENA_BYTES];
    static char output[OUTPUT_BYTES];
    elicit_diagnostic diagnostics[4];
    if (argc == 1 && !(print_colliding_names(false) && print_colliding_names(true))) {
        fputs("The names do not collide.\n", stderr);
        return 1;
    }
    for (int i = 1; i + 2 < argc; i += 3) {
        run self = {.arena = elicit_arena_init(memory, sizeof memory),
                    .report = elicit_report_init(diagnostics, COUNT_OF(diagnostics)),
                    .output = output};
        char *const first = read_file(argv[i + 1], &self.first.len);
        char *const second = read_file(argv[i + 2], &self.second.len);
        self.first.ptr = first;
        self.second.ptr = second;
        const elicit_status status = measured(argv[i], &self);
        printf("%s %zu %zu\n", elicit_status_name(status), elicit_arena_peak(&self.arena),
               elicit_arena_size(self.first.len, self.second.len));
        free(first);
        free(second);
    }
    return 0;
}
