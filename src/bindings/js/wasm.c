/* The flat interface as WebAssembly exports, which take only numbers. lib/core.js calls them: it
 * writes a call's text into the instance's memory, and then reads the words of the reply. The
 * module never calls JavaScript, so no call can start inside another. */
#include "base/revision_table.h"
#include "bindings/flat.h"

#include <elicit/pcre2.h>

#include <stdlib.h>

#define WASM_EXPORT __attribute__((visibility("default")))

enum {
    SMALL_INPUT_BYTES = 64 * 1024,
    VECTOR_BYTES = 16
};

/* lib/core.js knows this layout. */
typedef struct wasm_words {
    flat_reply reply;
    flat_form *form; /* These two are from wasm_compile */
    size_t form_size;
    elicit_text input; /* The caller sets these two before a call that takes text */
    verdict_unit unit;
    char *small_input; /* Room for the usual input, and for the strings of `values` */
    size_t small_input_bytes;
    flat_value *values;
    size_t most_values;
} wasm_words;

/* NULL if there is no memory, from either. The second gives room for an input that is not small,
 * and frees the room that it gave before. */
WASM_EXPORT const wasm_words *wasm_start(void);
WASM_EXPORT char *wasm_large_input(size_t length);

/* The known revisions, from the oldest at 0. Gives ELICIT_REVISION_DEFAULT past the newest. */
WASM_EXPORT elicit_revision wasm_revision(size_t index);
WASM_EXPORT void wasm_options(uint32_t flags, elicit_revision revision, bool has_patterns);
WASM_EXPORT void wasm_lint(void);
WASM_EXPORT void wasm_fix(void);
WASM_EXPORT void wasm_display(void);
/* The input is the request and then the client's capabilities. */
WASM_EXPORT void wasm_read_request(size_t request_length);
/* The input is the schema and then the result. */
WASM_EXPORT void wasm_validate_response(size_t schema_length);
WASM_EXPORT void wasm_compile(void);
WASM_EXPORT void wasm_free(flat_form *form);
WASM_EXPORT void wasm_validate(const flat_form *form, bool is_result);
WASM_EXPORT uint32_t wasm_field_index(const flat_form *form, const char *name, size_t length);
/* The first `encoded_bytes` of the small input hold all that TextEncoder wrote of the values. */
WASM_EXPORT bool wasm_accepts(const flat_form *form, size_t count, size_t encoded_bytes);
WASM_EXPORT void wasm_fields(const flat_form *form);
/* The input is the field's name and then the entry. */
WASM_EXPORT void wasm_check(const flat_form *form, size_t name_length);
WASM_EXPORT void wasm_build_result(flat_form *form);
WASM_EXPORT void wasm_generate(const flat_form *form, uint64_t seed, uint64_t index, uint32_t flags,
                               bool is_plain);

/* An instance has one thread. */
static struct {
    flat_workspace *workspace;
    elicit_options options;
    char *large_input;
    wasm_words words;
    flat_value values[FLAT_MOST_VALUES];
    _Alignas(uint32_t) char small_input[SMALL_INPUT_BYTES + VECTOR_BYTES];
} instance;

static flat_workspace *workspace(void) {
    flat_count_in(instance.workspace, instance.words.unit);
    return instance.workspace;
}

static elicit_text input_before(size_t offset) {
    return (elicit_text){instance.words.input.ptr, offset};
}

static elicit_text input_from(size_t offset) {
    return (elicit_text){instance.words.input.ptr + offset, instance.words.input.len - offset};
}

const wasm_words *wasm_start(void) {
    instance.workspace = flat_workspace_new();
    instance.words = (wasm_words){.small_input = instance.small_input,
                                  .small_input_bytes = SMALL_INPUT_BYTES,
                                  .values = instance.values,
                                  .most_values = FLAT_MOST_VALUES};
    return instance.workspace != NULL ? &instance.words : NULL;
}

char *wasm_large_input(size_t length) {
    free(instance.large_input);
    instance.large_input = length > 0 ? malloc(length) : NULL;
    return instance.large_input;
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
    instance.options.match = has_patterns ? elicit_pcre2_match : NULL;
}

void wasm_lint(void) {
    instance.words.reply = flat_lint(workspace(), instance.words.input, &instance.options);
}

void wasm_fix(void) {
    instance.words.reply = flat_fix(workspace(), instance.words.input, &instance.options);
}

void wasm_display(void) {
    instance.words.reply = flat_display(workspace(), instance.words.input);
}

void wasm_read_request(size_t request_length) {
    instance.words.reply = flat_read_request(workspace(), input_before(request_length),
                                             input_from(request_length), &instance.options);
}

void wasm_validate_response(size_t schema_length) {
    instance.words.reply = flat_validate_response(workspace(), input_before(schema_length),
                                                  input_from(schema_length), &instance.options);
}

void wasm_compile(void) {
    wasm_words *const words = &instance.words;
    words->reply = flat_compile(&words->form, workspace(), words->input, &instance.options);
    words->form_size = words->form != NULL ? flat_form_size(words->form) : 0;
}

void wasm_free(flat_form *form) {
    flat_form_free(form);
}

void wasm_validate(const flat_form *form, bool is_result) {
    instance.words.reply = is_result ? flat_validate_result(workspace(), form, instance.words.input)
                                     : flat_validate(workspace(), form, instance.words.input);
}

uint32_t wasm_field_index(const flat_form *form, const char *name, size_t length) {
    return flat_field_index(form, (elicit_text){name, length});
}

typedef unsigned char byte_vector __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));
typedef uint64_t word_vector __attribute__((vector_size(VECTOR_BYTES)));

/* TextEncoder writes U+FFFD for a lone surrogate. Looking for its first two bytes here takes a
 * tenth of the time of isWellFormed. This may read a vector past `length`, where a find does no
 * harm. */
static bool may_hold_replacement(const char *bytes, size_t length) {
    word_vector found = {0};
    for (size_t at = 0; at < length; at += VECTOR_BYTES) {
        found |= (word_vector)((*(const byte_vector *)(bytes + at) == 0xEF) &
                               (*(const byte_vector *)(bytes + at + 1) == 0xBF));
    }
    return (found[0] | found[1]) != 0;
}

bool wasm_accepts(const flat_form *form, size_t count, size_t encoded_bytes) {
    return !may_hold_replacement(instance.small_input, encoded_bytes) &&
           flat_accepts(form, instance.values, count);
}

void wasm_fields(const flat_form *form) {
    instance.words.reply = flat_fields(workspace(), form);
}

void wasm_check(const flat_form *form, size_t name_length) {
    instance.words.reply =
        flat_check(workspace(), form, input_before(name_length), input_from(name_length));
}

void wasm_build_result(flat_form *form) {
    instance.words.reply = flat_build_result(workspace(), form, instance.words.input);
}

void wasm_generate(const flat_form *form, uint64_t seed, uint64_t index, uint32_t flags,
                   bool is_plain) {
    instance.words.reply = flat_generate(workspace(), form, seed, index, flags, is_plain);
}
