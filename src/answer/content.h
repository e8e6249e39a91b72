/* The walk over a `content` object. content.c takes the members that are plainly right, value.c
 * judges the other values, and extra.c the members that the form did not ask for. */
#ifndef ELICIT_ANSWER_CONTENT_H
#define ELICIT_ANSWER_CONTENT_H

#include "answer/result.h"

typedef struct content_walk {
    call_context *context;
    const elicit_schema *schema;
    elicit_value *values; /* Where the answer is kept, or NULL */
    uint64_t *seen;       /* A bit for each field */
    uint64_t *nulls;      /* The same for those whose null counts as absent */
    name_set folded;      /* The fields' names as a careless parser sees them, once needed */
} content_walk;

/* Reads the rest of the content that `opening` began. With the kind JSON_NULL, it stands for
 * content that is absent, and its span for where to report that. */
void elicit_content_check(call_context *context, const elicit_schema *schema, json_token opening,
                          elicit_value *values);

/* Each reads the rest of a member. */
void elicit_content_value(content_walk *walk, uint32_t index, json_token value);
void elicit_content_extra(content_walk *walk, json_token key);

/* A name as cJSON compares it: up to a NUL, and whatever its ASCII case. Gives the length. */
uint32_t elicit_fold_name(char *out, elicit_text name);

/* The decoded text of a string. One with escapes takes scratch, and is empty if there is none. */
elicit_text elicit_content_string(call_context *context, json_token string);

/* Reads the rest of a value that is of the wrong kind, and reports it. */
static inline void content_refuse(call_context *context, cause_id cause, json_token value) {
    const span at = json_skip(&context->cursor, value);
    elicit_diagnose_pending(
        context, &(pending_diagnostic){.cause = cause, .keyword = ELICIT_KEYWORD_TYPE, .at = at});
}

static inline void content_enter_field(const content_walk *walk, uint32_t index) {
    walk->context->field_index = index;
    walk->context->field_name = walk->schema->names.names[index].offset - 1;
}

#endif
