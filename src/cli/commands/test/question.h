/* One elicitation that a call of the tool met, and responses to it.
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

static inline bool test_same(const cli_buffer *a, const cli_buffer *b) {
    return cli_same_text(cli_buffer_text(a), cli_buffer_text(b));
}

typedef struct test_question {
    cli_buffer params;
    cli_buffer key; /* Its name in `inputRequests`, or empty */
    size_t round;   /* Questions that came in one message have the same */
    bool has_state; /* That message had a `requestState` */
    bool is_url;
    elicit_text message;
    elicit_text schema_json;
    const elicit_schema *schema; /* NULL in URL mode, or if even a tolerant host cannot read it */
    cli_buffer shape; /* Equal for questions that differ only in wording, defaults and options */
    cli_buffer response;
    heap_arena heap;
} test_question;

void test_question_init(test_question *question, elicit_text key, elicit_text params);
void test_question_free(test_question *question);

bool test_share_a_field(const test_question *a, const test_question *b);

/* Whether the response is valid, and its action; or else the code and the field of its first error.
 */
elicit_label test_label_of(const test_question *question, elicit_text response);

/* Writes a small valid answer on which the tool is likely to act. False if the form has none. */
bool test_first_answer(cli_buffer *out, const test_question *question);

/* Writes `result` with some fields as they are in the question's own response, or absent if they
 * are absent there: those that `replaced` marks, or all if it is NULL; but never the field `kept`.
 */
void test_merge(cli_buffer *out, const test_question *question, elicit_text result,
                const bool *replaced, uint32_t kept);

/* The value of a field in a result, which lies in `result`. */
elicit_json_value test_value_of(heap_arena *heap, const test_question *question, elicit_text result,
                                uint32_t field);

/* All zero if there is no such field. */
elicit_field test_field(const test_question *question, uint32_t field);

#endif
