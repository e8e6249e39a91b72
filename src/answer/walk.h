/* The state of one walk over a `content` object. */
#ifndef ELICIT_ANSWER_WALK_H
#define ELICIT_ANSWER_WALK_H

#include "form/field.h"
#include "report/keys.h"

/* The members of one content object that name no field. */
typedef struct extra_members {
    key_stack keys;
    uint32_t names; /* A bit for each of them that a result or a message would have */
} extra_members;

typedef struct content_walk {
    call_context *context;
    const elicit_schema *schema;
    elicit_value *values; /* Where the answer is kept, or NULL */
    uint64_t *seen;       /* A bit for each field */
    uint64_t *nulls;      /* The same for those whose null counts as absent */
    extra_members extras;
    name_set folded; /* The fields' names as a careless parser sees them, once needed */
} content_walk;

/* Reads the rest of a value that is of the wrong kind, and reports it. */
static inline void content_refuse(call_context *context, cause_id cause, json_token value) {
    elicit_diagnose_keyword(context, cause, ELICIT_KEYWORD_TYPE,
                            json_skip(&context->cursor, value));
}

static inline void content_enter_field(const content_walk *walk, uint32_t index) {
    walk->context->field_index = index;
    walk->context->field_name = schema_name_offset(walk->schema, index);
}

#endif
