/* Names the function that reads a document which was given to another one. It goes by the names of
 * members alone, and only for a diagnostic that such a mistake gives. */
#include "base/words.h"
#include "report/render/render.h"
#include "json/string.h"

typedef enum wrapping {
    WRAPPING_UNKNOWN,
    WRAPPING_CONTENT,
    WRAPPING_SCHEMA,
    WRAPPING_REQUEST,
    WRAPPING_RESULT,
    WRAPPING_REPLY,
    WRAPPING_INPUTS,
    WRAPPING_RETRY
} wrapping;

static const char *const wrapping_hints[] = {
    [WRAPPING_CONTENT] = OWN_STRING("bare content, which elicit_read_content"),
    [WRAPPING_SCHEMA] = OWN_STRING("a schema, which elicit_compile"),
    [WRAPPING_REQUEST] = OWN_STRING("a request, which elicit_read_request"),
    [WRAPPING_RESULT] = OWN_STRING("a result, which elicit_read_result"),
    [WRAPPING_REPLY] = OWN_STRING("a JSON-RPC reply or error, which elicit_read_form_response"),
    [WRAPPING_INPUTS] = OWN_STRING("a reply that asks for input, which elicit_read_inputs"),
    [WRAPPING_RETRY] = OWN_STRING("a retry, which elicit_read_form_retry"),
};

/* The telling names, in the order of their bits. The first three hold the body of a message. */
#define TELLING_NAMES                                                                              \
    "params|result|error|requestedSchema|url|inputRequests|inputResponses|action|code|message|"    \
    "properties|content|jsonrpc|"

enum {
    BODY_NAMES = 3,
    NAMES_RESULT = 1 << 1,
    NAMES_ERROR = 1 << 2,
    NAMES_REQUESTED_SCHEMA = 1 << 3,
    NAMES_URL = 1 << 4,
    NAMES_INPUT_REQUESTS = 1 << 5,
    NAMES_INPUT_RESPONSES = 1 << 6,
    NAMES_ACTION = 1 << 7,
    NAMES_CODE = 1 << 8,
    NAMES_MESSAGE = 1 << 9,
    NAMES_PROPERTIES = 1 << 10,
    NAMES_CONTENT = 1 << 11,
    NAMES_JSONRPC = 1 << 12
};

/* The telling names of an object and of its body. `start` may be cut short. */
static uint32_t telling_names(elicit_text start) {
    json_batch batch;
    json_cursor cursor;
    json_token key;
    uint32_t names = 0;
    json_open(&cursor, start, ELICIT_MAX_DEPTH, &batch);
    for (uint32_t depth = elicit_json_slow_value(&cursor).kind == JSON_OBJECT; depth != 0;) {
        if (!elicit_json_member(&cursor, &key)) {
            depth--;
            continue;
        }
        const uint32_t name = word_index(TELLING_NAMES, span_text(start.ptr, json_inside(key.at)));
        const json_token value = elicit_json_slow_value(&cursor);
        const bool is_body = name < BODY_NAMES && depth == 1 && value.kind == JSON_OBJECT;
        names |= name >= BODY_NAMES || is_body ? UINT32_C(1) << name : 0;
        if (is_body) {
            depth++;
        } else {
            json_skip(&cursor, value);
        }
    }
    return names;
}

static wrapping wrapping_of(uint32_t names) {
    if ((names & (NAMES_INPUT_REQUESTS | NAMES_INPUT_RESPONSES)) != 0) {
        return (names & NAMES_INPUT_REQUESTS) != 0 ? WRAPPING_INPUTS : WRAPPING_RETRY;
    }
    const bool has_message = (names & NAMES_MESSAGE) != 0;
    if ((names & (NAMES_RESULT | NAMES_ERROR)) != 0 || (has_message && (names & NAMES_CODE) != 0)) {
        return WRAPPING_REPLY;
    }
    if ((names & NAMES_REQUESTED_SCHEMA) != 0 || (has_message && (names & NAMES_URL) != 0)) {
        return WRAPPING_REQUEST;
    }
    if ((names & NAMES_ACTION) != 0) {
        return WRAPPING_RESULT;
    }
    if ((names & NAMES_PROPERTIES) != 0) {
        return WRAPPING_SCHEMA;
    }
    return names != 0 && (names & (NAMES_CONTENT | NAMES_JSONRPC)) == 0 ? WRAPPING_CONTENT
                                                                        : WRAPPING_UNKNOWN;
}

#define ONLY(name) (UINT32_C(1) << WRAPPING_##name)
/* Almost any object could be content, so that is a guess only where a result was expected. */
#define ALL_BUT(set) (~(ONLY(UNKNOWN) | ONLY(CONTENT) | (set)))

/* The wrappings that no function which gives this cause could have been meant to read. */
static uint32_t foreign_wrappings(cause_id cause, bool is_at_start) {
    /* These hold forms or results, so a fault inside one says nothing about the whole. */
    const uint32_t holders =
        is_at_start ? 0 : ONLY(INPUTS) | ONLY(RETRY) | ONLY(REQUEST) | ONLY(REPLY);
    switch (cause) {
    case CAUSE_ROOT_UNTYPED: return ALL_BUT(ONLY(SCHEMA) | holders);
    case CAUSE_NO_ACTION:
        return ALL_BUT(ONLY(RESULT) | holders) | ONLY(INPUTS) | (is_at_start ? ONLY(CONTENT) : 0);
    case CAUSE_NO_MESSAGE:
    case CAUSE_NO_REQUESTED_SCHEMA: return ALL_BUT(ONLY(REQUEST) | holders);
    case CAUSE_NOT_A_CALL:
    case CAUSE_NOT_A_REPLY: return ALL_BUT(0);
    case CAUSE_OTHER_METHOD: return ONLY(RETRY);
    case CAUSE_NOT_URL_REQUIRED:
    case CAUSE_NOT_INPUT_REQUIRED: return ALL_BUT(ONLY(INPUTS));
    case CAUSE_NO_FORM_RESPONSE: return ALL_BUT(ONLY(RETRY));
    default: return 0;
    }
}

/* Whether the key at `offset` is one of the outermost object's. */
static bool is_outermost_key(elicit_text start, uint32_t offset) {
    json_batch batch;
    json_cursor cursor;
    json_token key = {0};
    json_open(&cursor, start, ELICIT_MAX_DEPTH, &batch);
    const bool is_object = elicit_json_slow_value(&cursor).kind == JSON_OBJECT;
    while (is_object && elicit_json_member(&cursor, &key) && key.at.offset < offset) {
        elicit_json_whole_value(&cursor);
    }
    return key.at.offset == offset;
}

void elicit_write_wrapping_hint(writer *out, const elicit_diagnostic *diagnostic,
                                elicit_text start) {
    const cause_id cause = diagnostic_cause(diagnostic);
    size_t first = 0;
    while (first < start.len && json_is_space(start.ptr[first])) {
        first++;
    }
    /* Only bare content has members that name no field in its outermost object. */
    const bool is_bare_content = (cause == CAUSE_WRAPPED_CONTENT || cause == CAUSE_EXTRA_KIND) &&
                                 is_outermost_key(start, diagnostic->offset);
    const uint32_t foreign =
        is_bare_content ? ALL_BUT(0) : foreign_wrappings(cause, diagnostic->offset == first);
    const wrapping found = foreign != 0 ? wrapping_of(telling_names(start)) : WRAPPING_UNKNOWN;
    if ((foreign >> found & 1) != 0) {
        elicit_write_raw(out, "the document looks like ");
        elicit_write_raw(out, wrapping_hints[found]);
        elicit_write_raw(out, " reads; otherwise ");
    }
}

#undef ALL_BUT
#undef ONLY
