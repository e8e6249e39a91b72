/* One elicitation that a call met, and responses to it.
 *
 * A response is JSON: an ElicitResult, `{"error":...}` for a JSON-RPC error, or `null` for none. */
#ifndef CLI_COMMANDS_TEST_QUESTION_H
#define CLI_COMMANDS_TEST_QUESTION_H

#include "rpc/rpc.h"

#include <elicit/form.h>
#include <elicit/generate.h>

#define TEST_ACCEPT "{\"action\":\"accept\"}"
#define TEST_DECLINE "{\"action\":\"decline\"}"
#define TEST_CANCEL "{\"action\":\"cancel\"}"
#define TEST_ERROR "{\"error\":{\"code\":-32603,\"message\":\"Internal error\"}}"
#define TEST_MISSING "null"

/* What decides, besides a form itself, which of its values say no. Both texts are borrowed. */
typedef struct test_consent {
    elicit_text tool;      /* A field that is named after the tool asks whether to run it */
    elicit_text no_values; /* Empty, or the object of --no */
} test_consent;

typedef struct test_question {
    cli_buffer params;
    cli_buffer key; /* Its name in `inputRequests`, or empty */
    size_t round;   /* Questions that came in one message have the same */
    bool has_state; /* That message had a `requestState` */
    bool is_in_task;
    bool is_url;
    elicit_text message;
    elicit_text schema_json;
    const elicit_schema *schema; /* NULL in URL mode, or if even a tolerant host cannot read it */
    cli_buffer shape; /* Equal for questions that differ only in wording, defaults and options */
    const test_consent *consent;
    cli_buffer response;
    heap_arena heap;
} test_question;

static inline bool test_same(const cli_buffer *a, const cli_buffer *b) {
    return cli_same_text(cli_buffer_text(a), cli_buffer_text(b));
}

static inline bool test_is_valid_answer(const elicit_label *label) {
    return label->status == ELICIT_OK && label->action == ELICIT_ACTION_ACCEPT;
}

/* ---- question.c ---- */

void test_question_init(test_question *question, elicit_text key, elicit_text params,
                        const test_consent *consent);
void test_question_free(test_question *question);

/* Returns all zero if there is no such field. */
elicit_field test_field(const test_question *question, uint32_t field);

bool test_share_a_field(const test_question *a, const test_question *b);

/* Says whether the response is valid, and its action; or else the code and the field of its first
 * error. */
elicit_label test_label_of(const test_question *question, elicit_text response);

/* Returns the value of a field in a result, which lies in `result`. */
elicit_json_value test_value_of(heap_arena *heap, const test_question *question, elicit_text result,
                                uint32_t field);

bool test_has_content(elicit_text response);

/* ---- consent.c ---- */

/* Whether a person who gives this value to the field says no. */
bool test_says_no(const test_question *question, uint32_t field, const elicit_json_value *value);

/* Whether the field offers such a value. The second returns that for each field, for free(). */
bool test_can_say_no(const test_question *question, uint32_t field);
bool *test_fields_that_can_say_no(const test_question *question);

/* Returns the first field that says no in the result, or ELICIT_NO_INDEX. */
uint32_t test_field_that_says_no(const test_question *question, elicit_text result);

/* Writes as an array the values that the field offers or --no names, and returns its reader. */
elicit_json_reader *test_offered_values(cli_buffer *array, heap_arena *heap,
                                        const test_question *question, uint32_t field);

/* ---- answer.c. Each function replaces the text of `out`. ---- */

/* Writes a small valid answer on which the tool is likely to act. False if the form has none. */
bool test_first_answer(cli_buffer *out, const test_question *question);

/* Writes `result` with some fields as they are in `base`, or absent if they are absent there. Those
 * are the fields that `replaced` marks, or all if it is NULL; but never the field `kept`. */
void test_merge(cli_buffer *out, const test_question *question, elicit_text result,
                elicit_text base, const bool *replaced, uint32_t kept);

/* Writes the answer `base`, with one field set to this JSON value. */
void test_set_field(cli_buffer *out, const test_question *question, elicit_text base,
                    uint32_t field, elicit_text value);

/* A form may change from call to call, as one does that lists the seats that are left. This writes
 * a response that is to the form `asked` what `response` is to the form `known`: it breaks the same
 * rules of the same field, and no others. Returns false if there is none. */
bool test_adapt(cli_buffer *out, const test_question *asked, const test_question *known,
                elicit_text response);

#endif
