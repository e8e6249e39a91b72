/* The flat interface as WebAssembly exports, which take only numbers. lib/core.js calls them: it
 * writes a call's text where wasm_input says, and then reads the words of wasm_reply. */
#include "base/revision_table.h"
#include "bindings/flat.h"

#include <stdlib.h>

#define WASM_EXPORT __attribute__((visibility("default")))
#ifdef __wasm__
#define WASM_IMPORT __attribute__((import_module("host"), import_name("match")))
#else
#define WASM_IMPORT /* For the linters, which read this as native code */
#endif

enum {
    LEAST_INPUT_BYTES = 64 * 1024
};

typedef struct wasm_words {
    flat_reply reply;
    flat_form *form; /* These two are from wasm_compile */
    size_t form_size;
} wasm_words;

WASM_IMPORT elicit_match host_match(const char *pattern, size_t pattern_length, const char *subject,
                                    size_t subject_length);

/* NULL if there is no memory, from either. */
WASM_EXPORT const wasm_words *wasm_start(void);
WASM_EXPORT char *wasm_input(size_t length, verdict_unit unit);

/* The known revisions, from the oldest at 0. Gives ELICIT_REVISION_DEFAULT past the newest. */
WASM_EXPORT elicit_revision wasm_revision(size_t index);
WASM_EXPORT void wasm_options(uint32_t flags, elicit_revision revision, bool has_patterns);
WASM_EXPORT void wasm_lint(void);
WASM_EXPORT void wasm_fix(void);
WASM_EXPORT void wasm_compile(void);
WASM_EXPORT void wasm_free(flat_form *form);
WASM_EXPORT void wasm_validate(const flat_form *form);
WASM_EXPORT void wasm_validate_result(const flat_form *form);
WASM_EXPORT void wasm_fields(const flat_form *form);
/* The input is the field's name and then the entry. */
WASM_EXPORT void wasm_check(const flat_form *form, size_t name_length);
WASM_EXPORT void wasm_generate(const flat_form *form, uint64_t seed, uint64_t index, uint32_t flags,
                               bool is_plain);

/* An instance has one thread, and no call starts inside another. */
static struct {
    flat_workspace *workspace;
    elicit_options options;
    char *input;
    size_t input_length;
    size_t input_capacity;
    wasm_words words;
} instance;

static elicit_match match_in_host(void *context, elicit_text pattern, elicit_text subject,
                                  uint64_t *work) {
    (void)context;
    *work += 1;
    return host_match(pattern.ptr, pattern.len, subject.ptr, subject.len);
}

static elicit_text input_text(void) {
    return (elicit_text){instance.input, instance.input_length};
}

const wasm_words *wasm_start(void) {
    instance.workspace = flat_workspace_new();
    return instance.workspace != NULL ? &instance.words : NULL;
}

char *wasm_input(size_t length, verdict_unit unit) {
    const size_t capacity = length > LEAST_INPUT_BYTES ? length : LEAST_INPUT_BYTES;
    if (instance.input == NULL || capacity != instance.input_capacity) {
        free(instance.input);
        instance.input = malloc(capacity);
        instance.input_capacity = capacity;
    }
    instance.input_length = length;
    flat_count_in(instance.workspace, unit);
    return instance.input;
}

elicit_revision wasm_revision(size_t index) {
#define REVISION_VALUE(revision, date, features) revision,
    static const elicit_revision revisions[] = {EACH_REVISION(REVISION_VALUE)};
    return index < sizeof revisions / sizeof revisions[0] ? revisions[index]
                                                          : ELICIT_REVISION_DEFAULT;
}

void wasm_options(uint32_t flags, elicit_revision revision, bool has_patterns) {
    instance.options.flags = flags;
    instance.options.revision = revision;
    instance.options.match = has_patterns ? match_in_host : NULL;
}

void wasm_lint(void) {
    instance.words.reply = flat_lint(instance.workspace, input_text(), &instance.options);
}

void wasm_fix(void) {
    instance.words.reply = flat_fix(instance.workspace, input_text(), &instance.options);
}

void wasm_compile(void) {
    wasm_words *const words = &instance.words;
    words->reply = flat_compile(&words->form, instance.workspace, input_text(), &instance.options);
    words->form_size = words->form != NULL ? flat_form_size(words->form) : 0;
}

void wasm_free(flat_form *form) {
    flat_form_free(form);
}

void wasm_validate(const flat_form *form) {
    instance.words.reply = flat_validate(instance.workspace, form, input_text());
}

void wasm_validate_result(const flat_form *form) {
    instance.words.reply = flat_validate_result(instance.workspace, form, input_text());
}

void wasm_fields(const flat_form *form) {
    instance.words.reply = flat_fields(instance.workspace, form);
}

void wasm_check(const flat_form *form, size_t name_length) {
    const elicit_text name = {instance.input, name_length};
    const elicit_text entry = {instance.input + name_length, instance.input_length - name_length};
    instance.words.reply = flat_check(instance.workspace, form, name, entry);
}

void wasm_generate(const flat_form *form, uint64_t seed, uint64_t index, uint32_t flags,
                   bool is_plain) {
    instance.words.reply = flat_generate(instance.workspace, form, seed, index, flags, is_plain);
}
