/* Validates the answer that stands at a call's cursor, which may be inside a larger document. */
#ifndef ELICIT_ANSWER_RESULT_H
#define ELICIT_ANSWER_RESULT_H

#include "form/field.h"
#include "report/context.h"
#include "json/direct.h"

#include "generated/accept.h"

struct elicit_answer {
    const elicit_schema *schema;
    elicit_value values[]; /* One for each field */
};

/* Keeps an answer with every value absent. NULL if the call has halted for lack of memory. */
static inline elicit_answer *answer_keep(call_context *context, const elicit_schema *schema) {
    const size_t bytes = schema->names.count * sizeof(elicit_value);
    elicit_answer *const answer = context_keep(context, sizeof *answer + bytes);
    if (answer != NULL) {
        answer->schema = schema;
        memset(answer->values, 0, bytes);
    }
    return answer;
}

typedef struct result_summary {
    elicit_action action; /* Whatever else is wrong */
    bool may_be_envelope; /* It has a member that a JSON-RPC message has, such as `result` */
} result_summary;

/* Reads the rest of the content of an accept, as elicit_content_check does. With a NULL `opening`,
 * it forgets the content that it has read. */
typedef void content_reader(call_context *context, const json_token *opening, void *closure);

/* Reads the value at the cursor as an ElicitResult. With no reader there is no form. */
result_summary elicit_result_walk(call_context *context, content_reader *reader, void *closure);

/* Most results start as gen/accept.re says, and end with their content. If this one starts so, the
 * cursor is now inside its content, which `opening` began. The caller reads that, and then calls
 * result_leave_content. */
static HOT_INLINE bool result_enter_content(json_cursor *cursor, json_token *opening) {
    const bool is_nested = cursor->at != 0;
    const char *const inside =
        FOR_SPEED && json_last_brace(cursor) != NULL && cursor->levels_left >= 2
            ? lex_accept(cursor->text + json_ahead(cursor))
            : NULL;
    if (inside == NULL) {
        return false;
    }
    cursor->levels_left -= 2;
    json_pass(cursor, (uint32_t)(inside - cursor->text));
    if (cursor->next == cursor->stop) {
        (is_nested ? elicit_json_refill_flat : elicit_json_refill)(cursor);
    }
    *opening = (json_token){{cursor->at - 1, 1}, 0, JSON_OBJECT, false};
    return true;
}

/* The case that result_leave_content leaves out: members follow the content. */
result_summary elicit_result_after_content(call_context *context);

static HOT_INLINE result_summary result_leave_content(call_context *context) {
    return LIKELY(json_closes(&context->cursor, '}'))
               ? (result_summary){ELICIT_ACTION_ACCEPT, false}
               : elicit_result_after_content(context);
}

/* As elicit_result_walk, for a compiled form.
 * With an `answer`, an accept is kept. With no schema there is no form, so there is no content. */
result_summary elicit_result_at(call_context *context, const elicit_schema *schema,
                                const elicit_answer **answer);

/* A whole document: what elicit_validate_result and elicit_read_result share. */
elicit_status elicit_result_check(elicit_action *action, const elicit_answer **answer,
                                  const elicit_schema *schema, elicit_text result,
                                  elicit_arena *arena, elicit_report *report);

#endif
