/* A custom mutator for libFuzzer and AFL++ that keeps inputs near a form. Link it into a libFuzzer
 * target, or build it as a shared library for AFL_CUSTOM_MUTATOR_LIBRARY. It reads:
 *
 *   ELICIT_MUTATE    What the inputs are: content (the default), result, schema or request
 *   ELICIT_SCHEMA    For content and result, the file that holds the form
 *   ELICIT_REVISION  The protocol's revision, if it is not 2026-07-28
 *
 * Each mutation generates a document, the donor, and carries one of its members over into the
 * input, or drops a member, or changes the bytes of one value. The rest of the input stays, and
 * with it the coverage that it earned.
 *
 * Inputs of the wrong kind would never get past the target's first check. So under libFuzzer the
 * first mutants are of two kinds, to see which one the target reads. Under AFL++ the first input
 * tells that.
 *
 * This file is both C11 and C++11.
 *
 * SPDX-License-Identifier: MIT */
#include <elicit/generate.h>
#include <elicit/message.h>
#include <elicit/pcre2.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
#define FOR_FUZZER extern "C"
#else
#define FOR_FUZZER extern
#endif

enum {
    MAX_DEPTH = 16,
    MAX_MEMBERS = 512,
    MAX_VALUE = 4096, /* The longest value whose bytes are changed */
    DONOR_ATTEMPTS = 8,
    TRIALS = 64 /* Half of them of the chosen kind, and half of its sibling */
};

typedef enum input_kind {
    INPUT_CONTENT,
    INPUT_RESULT,
    INPUT_SCHEMA,
    INPUT_REQUEST,
    INPUT_KINDS
} input_kind;

static const char *const kind_names[INPUT_KINDS] = {"content", "result", "schema", "request"};

/* The offsets of a member's name, of its value, and of the byte after it. */
typedef struct member {
    size_t start;
    size_t value;
    size_t end;
    size_t object; /* The brace that opens its object */
    size_t depth;
} member;

typedef struct document {
    char *bytes;
    size_t size;
    size_t capacity;
    size_t count;
    member members[MAX_MEMBERS];
} document;

typedef struct mutator {
    input_kind kind;
    size_t trials;          /* The mutants that have been made to see which kind fits */
    unsigned char *reached; /* For each edge of the target, 1 if the chosen kind reached it, or'ed
                               with 2 if its sibling did */
    elicit_options options;
    void *memory; /* The schema's arena */
    const elicit_schema *schema;
    uint32_t random;
    document donor;
    document input;
} mutator;

/* ---- Setting up ---------------------------------------------------------------------------- */

/* A campaign that went on without its mutator would waste its hours, so any failure ends it. */
__attribute__((noreturn)) static void fail(const char *subject, const char *message) {
    (void)fprintf(stderr, "elicit mutator: %s: %s\n", subject, message);
    exit(2);
}

static void *resize(void *block, size_t size) {
    void *const resized = realloc(block, size);
    if (resized == NULL) {
        fail("realloc", "out of memory");
    }
    return resized;
}

static elicit_text text_at(const char *bytes, size_t size) {
    const elicit_text text = {bytes, size};
    return text;
}

static void reserve(document *d, size_t capacity) {
    if (d->bytes == NULL || d->capacity < capacity) {
        d->bytes = (char *)resize(d->bytes, capacity);
        d->capacity = capacity;
    }
}

static void read_file(document *d, const char *path) {
    FILE *const file = fopen(path, "rb");
    if (file == NULL) {
        fail(path, "cannot open the file that ELICIT_SCHEMA names");
    }
    while (d->size == d->capacity && d->size <= ELICIT_MAX_BYTES) {
        reserve(d, 2 * d->capacity + 4096);
        d->size += fread(d->bytes + d->size, 1, d->capacity - d->size, file);
    }
    if (ferror(file) || fclose(file) != 0) {
        fail(path, "cannot read the file that ELICIT_SCHEMA names");
    }
}

static void load_form(mutator *m) {
    const char *const path = getenv("ELICIT_SCHEMA");
    if (path == NULL) {
        fail("ELICIT_SCHEMA", "set it to the file that holds the form");
    }
    read_file(&m->input, path);
    const elicit_text json = {m->input.bytes, m->input.size};
    const size_t size = elicit_arena_size(json.len, 0) + json.len;
    m->memory = resize(NULL, size);
    elicit_arena arena = elicit_arena_init(m->memory, size);
    m->options.flags = ELICIT_TOLERANT | ELICIT_COPY;
    elicit_diagnostic first;
    elicit_report report = elicit_report_init(&first, 1);
    if (elicit_compile(&m->schema, json, &m->options, &arena, &report) != ELICIT_OK) {
        char message[512];
        (void)elicit_describe(&first, ELICIT_PART_MESSAGE, json, json, message, sizeof message,
                              NULL);
        fail(path, message);
    }
    for (uint64_t index = 0; index < DONOR_ATTEMPTS; index++) {
        elicit_source source = elicit_source_seed(0, index);
        if (elicit_generate_answer(&source, 0, m->schema, NULL, NULL, 0, NULL) ==
            ELICIT_NO_MEMORY) {
            return;
        }
    }
    fail(path, "no answer can be generated; `mcp-elicit generate answer` says why");
}

static input_kind read_kind(void) {
    const char *const name = getenv("ELICIT_MUTATE");
    for (int kind = 0; kind < INPUT_KINDS; kind++) {
        if (name == NULL || strcmp(name, kind_names[kind]) == 0) {
            return (input_kind)kind;
        }
    }
    fail("ELICIT_MUTATE", "set it to content, result, schema or request");
}

static mutator *create_mutator(void) {
    mutator *const m = (mutator *)memset(resize(NULL, sizeof *m), 0, sizeof *m);
    const char *const date = getenv("ELICIT_REVISION");
    if (date != NULL &&
        elicit_revision_parse(&m->options.revision, elicit_string(date)) != ELICIT_OK) {
        fail("ELICIT_REVISION", "set it to 2025-06-18, 2025-11-25 or 2026-07-28");
    }
    m->options.match = elicit_pcre2_match;
    m->kind = read_kind();
    if (m->kind == INPUT_CONTENT || m->kind == INPUT_RESULT) {
        load_form(m);
    }
    return m;
}

/* ---- Finding members ----------------------------------------------------------------------- */

/* The offset of the quote that closes the string at `at`, or one past the end. */
static size_t string_end(const document *d, size_t at) {
    for (at++; at < d->size && d->bytes[at] != '"'; at++) {
        at += d->bytes[at] == '\\';
    }
    return at;
}

/* Inputs need not be JSON, so this only matches brackets, quotes and colons. */
static void find_members(document *d) {
    member open[MAX_DEPTH];
    memset(open, 0, sizeof open);
    size_t depth = 0;
    d->count = 0;
    for (size_t at = 0; at < d->size && d->count < MAX_MEMBERS; at++) {
        member *const current = &open[depth];
        const char byte = d->bytes[at];
        if (byte == '"') {
            current->start = current->value == 0 ? at : current->start;
            at = string_end(d, at);
        } else if (byte == ':' && current->start != 0 && current->value == 0) {
            current->value = at + 1;
        } else if ((byte == '{' || byte == '[') && depth + 1 < MAX_DEPTH) {
            depth++;
            const member next = {0, 0, 0, at, depth};
            open[depth] = next;
        } else if (depth != 0 && (byte == ',' || byte == '}' || byte == ']')) {
            current->end = at;
            if (current->value != 0) {
                d->members[d->count++] = *current;
            }
            current->start = current->value = 0;
            depth -= byte != ',';
        }
    }
}

/* ---- Mutating ------------------------------------------------------------------------------ */

static size_t below(mutator *m, size_t count) {
    m->random = m->random * 1664525U + 1013904223U;
    return (size_t)((uint64_t)m->random * count >> 32);
}

static elicit_status generate(const mutator *m, input_kind kind, elicit_source *source,
                              uint32_t flags, char *buffer, size_t size, size_t *needed) {
    switch (kind) {
    case INPUT_SCHEMA:
        return elicit_generate_schema(source, flags, &m->options, NULL, buffer, size, needed);
    case INPUT_REQUEST:
        return elicit_generate_request(source, flags, 1, &m->options, NULL, buffer, size, needed);
    default:
        flags |= ELICIT_GENERATE_MANY_ERRORS;
        flags |= kind == INPUT_RESULT ? (uint32_t)ELICIT_GENERATE_RESULT : 0;
        return elicit_generate_answer(source, flags, m->schema, NULL, buffer, size, needed);
    }
}

/* A quarter of the donors break a rule. */
static bool make_donor(mutator *m, input_kind kind, size_t max_size) {
    document *const donor = &m->donor;
    reserve(donor, max_size + 1);
    for (uint64_t index = 0; index < DONOR_ATTEMPTS; index++) {
        const uint32_t flags = below(m, 4) == 0 ? (uint32_t)ELICIT_GENERATE_INVALID : 0;
        elicit_source source = elicit_source_seed(m->random, index);
        size_t needed = 0;
        if (generate(m, kind, &source, flags, donor->bytes, max_size + 1, &needed) == ELICIT_OK) {
            donor->size = needed - 1;
            find_members(donor);
            return true;
        }
    }
    return false;
}

/* Puts `text` in place of the input's bytes from `start` to `end`, if it fits. */
static bool splice(mutator *m, size_t start, size_t end, elicit_text text, size_t max_size) {
    document *const input = &m->input;
    const size_t size = input->size - (end - start) + text.len;
    if (size > max_size) {
        return false;
    }
    memmove(input->bytes + start + text.len, input->bytes + end, input->size - end);
    memcpy(input->bytes + start, text.ptr, text.len);
    input->size = size;
    return true;
}

/* Puts a member of the donor in place of the member with the same name and depth, or else beside
 * any member of that depth. */
static bool copy_donor_member(mutator *m, size_t max_size) {
    if (m->donor.count == 0) {
        return false;
    }
    const member *const donated = &m->donor.members[below(m, m->donor.count)];
    elicit_text text = {m->donor.bytes + donated->start, donated->end - donated->start};
    const size_t name_length = donated->value - donated->start;
    const size_t first = below(m, m->input.count);
    const member *neighbour = NULL;
    for (size_t i = 0; i < m->input.count; i++) {
        const member *const old = &m->input.members[(first + i) % m->input.count];
        if (old->depth != donated->depth) {
            continue;
        }
        if (old->value - old->start == name_length &&
            memcmp(m->input.bytes + old->start, text.ptr, name_length) == 0) {
            return splice(m, old->start, old->end, text, max_size);
        }
        neighbour = old;
    }
    m->donor.bytes[donated->end] = ',';
    text.len++;
    return neighbour != NULL && splice(m, neighbour->start, neighbour->start, text, max_size);
}

static bool drop_member(mutator *m, member dropped, size_t max_size) {
    if (m->input.bytes[dropped.end] == ',') {
        dropped.end++;
    } else {
        while (dropped.start > dropped.object + 1 && m->input.bytes[dropped.start] != ',') {
            dropped.start--;
        }
    }
    return splice(m, dropped.start, dropped.end, elicit_string(""), max_size);
}

/* libFuzzer's own mutations, which know its dictionary and the target's comparisons. */
FOR_FUZZER __attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size,
                                                         size_t max_size);

static size_t change_bytes(mutator *m, char *bytes, size_t size, size_t max_size) {
    if (LLVMFuzzerMutate != NULL) {
        return LLVMFuzzerMutate((uint8_t *)bytes, size, max_size);
    }
    const size_t at = below(m, size < max_size ? size + 1 : size);
    bytes[at] = (char)(' ' + below(m, 95));
    return at == size ? size + 1 : size;
}

/* Changes the bytes of a string or a number, and keeps those that leave it one for certain. */
static bool change_value(mutator *m, member old, size_t max_size) {
    const char *const bytes = m->input.bytes;
    const bool is_string = old.end - old.value >= 2 && bytes[old.value] == '"';
    const bool is_number = bytes[old.value] >= '0' && bytes[old.value] <= '9';
    const size_t start = old.value + is_string;
    const size_t end = old.end - is_string;
    char value[MAX_VALUE];
    if (!(is_string || is_number) || end - start > sizeof value) {
        return false;
    }
    memcpy(value, bytes + start, end - start);
    const size_t size = change_bytes(m, value, end - start, sizeof value);
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        const char byte = value[i];
        if (is_string ? byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'
                      : byte >= (kept == 0 ? '1' : '0') && byte <= '9') {
            value[kept++] = byte;
        }
    }
    return (is_string || kept != 0) && splice(m, start, end, text_at(value, kept), max_size);
}

static bool mutate_member(mutator *m, size_t max_size) {
    find_members(&m->input);
    if (m->input.count == 0) {
        return false;
    }
    const member chosen = m->input.members[below(m, m->input.count)];
    const size_t choice = below(m, 16);
    if (choice == 0) {
        return drop_member(m, chosen, max_size);
    }
    if (choice == 15) { /* The generator writes no white space, and other programs do */
        const size_t places[] = {chosen.start, chosen.value, chosen.end};
        const size_t at = places[below(m, 3)];
        return splice(m, at, at, elicit_string(below(m, 2) == 0 ? " " : "\r\n\t"), max_size);
    }
    return (choice < 6 && change_value(m, chosen, max_size)) ||
           (make_donor(m, m->kind, max_size) && copy_donor_member(m, max_size));
}

static bool replace_input(mutator *m, input_kind kind, size_t max_size) {
    reserve(&m->input, max_size);
    return make_donor(m, kind, max_size) &&
           splice(m, 0, m->input.size, text_at(m->donor.bytes, m->donor.size), max_size);
}

/* Leaves the mutant in `m->input`. One in eight is a new document, and one in sixteen has its bytes
 * changed with no regard for JSON. `max_size` is not 0. */
static void mutate(mutator *m, const uint8_t *data, size_t size, size_t max_size) {
    document *const input = &m->input;
    reserve(input, max_size);
    input->size = size < max_size ? size : max_size;
    if (input->size != 0) {
        memcpy(input->bytes, data, input->size);
    }
    const size_t choice = below(m, 16);
    if (choice > 2 && mutate_member(m, max_size)) {
        return;
    }
    if (choice == 0 || !replace_input(m, m->kind, max_size)) {
        input->size = change_bytes(m, input->bytes, input->size, max_size);
    }
}

/* ---- Whether ELICIT_MUTATE fits the target -------------------------------------------------- */

/* libFuzzer's counters, one for each edge of the target. They still hold the last run when the
 * mutator is called. The linker gives their ends these names. */
#ifdef __ELF__
FOR_FUZZER __attribute__((weak)) const unsigned char counters[] __asm__("__start___sancov_cntrs");
FOR_FUZZER __attribute__((weak))
const unsigned char counters_end[] __asm__("__stop___sancov_cntrs");
#else
static const unsigned char *const counters = NULL, *const counters_end = NULL;
#endif

/* The kind that is easily set in place of this one: a result holds content, and a request a schema.
 */
static input_kind sibling_of(input_kind kind) {
    return (input_kind)(kind ^ 1);
}

static void warn_of_kind(const mutator *m, const char *evidence, input_kind kind) {
    (void)fprintf(stderr,
                  "\nelicit mutator: ELICIT_MUTATE: '%s' seems not to fit, since %s '%s'\n\n",
                  kind_names[m->kind], evidence, kind_names[kind]);
}

/* A JSON parser has many edges that only one kind reaches, so a difference may be chance. It is no
 * chance if the chosen kind has no edge to itself. */
static void judge_trials(const mutator *m, size_t edges) {
    size_t only_chosen = 0;
    size_t only_sibling = 0;
    for (size_t i = 0; i < edges; i++) {
        only_chosen += m->reached[i] == 1;
        only_sibling += m->reached[i] == 2;
    }
    if (only_sibling > 2 * only_chosen) {
        warn_of_kind(m, "far more of the target is reached by", sibling_of(m->kind));
        if (only_chosen == 0) {
            fail("ELICIT_MUTATE", "set it to what the target reads");
        }
    }
}

/* Notes what the last trial reached. Returns true if it has left the next one in `m->input`. */
static bool next_trial(mutator *m, size_t max_size) {
    const size_t edges = (size_t)((uintptr_t)counters_end - (uintptr_t)counters);
    if (edges == 0 || m->trials > TRIALS) {
        return false;
    }
    if (m->trials == 0) {
        m->reached = (unsigned char *)memset(resize(NULL, 2 * edges), 0, 2 * edges);
    } else {
        /* This file has counters too, so they are copied before it takes another branch. */
        const unsigned char *const last =
            (unsigned char *)memcpy(m->reached + edges, counters, edges);
        for (size_t i = 0; i < edges; i++) {
            m->reached[i] |= (unsigned char)((last[i] != 0) << (m->trials - 1) % 2);
        }
    }
    if (m->trials++ == TRIALS) {
        judge_trials(m, edges);
        return false;
    }
    m->input.size = 0;
    (void)replace_input(m, m->trials % 2 == 1 ? m->kind : sibling_of(m->kind), max_size);
    return true;
}

/* What an input is; the chosen kind if that cannot be told. */
static input_kind kind_of_input(const mutator *m, elicit_text input) {
    const size_t size = elicit_arena_size(0, input.len + elicit_schema_text(m->schema).len);
    void *const memory = resize(NULL, size);
    elicit_arena arena = elicit_arena_init(memory, size);
    elicit_outline outline;
    input_kind kind = m->kind;
    if (m->schema != NULL && elicit_validate(m->schema, input, &arena, NULL) <= ELICIT_UNCHECKED) {
        kind = input.len > sizeof "{}" ? INPUT_CONTENT : kind; /* An empty object tells nothing */
    } else if (elicit_identify(&outline, input, NULL, &arena, NULL) <= ELICIT_UNCHECKED) {
        kind = outline.kind == ELICIT_DOCUMENT_SCHEMA ? INPUT_SCHEMA : kind;
        kind = outline.kind == ELICIT_DOCUMENT_INPUTS || outline.kind == ELICIT_DOCUMENT_REQUEST
                   ? INPUT_REQUEST
                   : kind;
        kind = outline.kind == ELICIT_DOCUMENT_RESPONSE ? INPUT_RESULT : kind;
    }
    free(memory);
    return kind;
}

/* ---- What the fuzzers call ----------------------------------------------------------------- */

FOR_FUZZER size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size,
                                          unsigned int seed);
FOR_FUZZER void *afl_custom_init(void *afl, unsigned int seed);
FOR_FUZZER size_t afl_custom_fuzz(void *state, const uint8_t *data, size_t size, uint8_t **out,
                                  const uint8_t *other, size_t other_size, size_t max_size);
FOR_FUZZER void afl_custom_deinit(void *state);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed) {
    static mutator *m;
    if (max_size == 0) {
        return 0;
    }
    m = m != NULL ? m : create_mutator();
    m->random = seed;
    if (!next_trial(m, max_size)) {
        mutate(m, data, size, max_size);
    }
    memcpy(data, m->input.bytes, m->input.size);
    return m->input.size;
}

void *afl_custom_init(void *afl, unsigned int seed) {
    mutator *const m = create_mutator();
    (void)afl;
    m->random = seed;
    return m;
}

size_t afl_custom_fuzz(void *state, const uint8_t *data, size_t size, uint8_t **out,
                       const uint8_t *other, size_t other_size, size_t max_size) {
    mutator *const m = (mutator *)state;
    (void)other;
    (void)other_size;
    const input_kind first =
        m->trials++ == 0 ? kind_of_input(m, text_at((const char *)data, size)) : m->kind;
    if (first != m->kind) {
        warn_of_kind(m, "the first input is", first);
    }
    mutate(m, data, size, max_size);
    *out = (uint8_t *)m->input.bytes;
    return m->input.size;
}

void afl_custom_deinit(void *state) {
    mutator *const m = (mutator *)state;
    free(m->memory);
    free(m->donor.bytes);
    free(m->input.bytes);
    free(m);
}
