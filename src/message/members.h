/* Reads the objects of a message one level at a time.
 *
 * Members come in any order, and what one means depends on others: `params` on `method`, `url` on
 * `mode`. So an object is first listed, and its members are then visited in the order that suits
 * the rules. Messages are a few levels deep, which bounds how often a byte is read. */
#ifndef ELICIT_MESSAGE_MEMBERS_H
#define ELICIT_MESSAGE_MEMBERS_H

#include "report/context.h"

typedef enum member_name {
    MEMBER_OTHER,
    MEMBER_JSONRPC,
    MEMBER_ID,
    MEMBER_METHOD,
    MEMBER_PARAMS,
    MEMBER_RESULT,
    MEMBER_ERROR,
    MEMBER_CODE,
    MEMBER_MESSAGE,
    MEMBER_DATA,
    MEMBER_META,
    MEMBER_MODE,
    MEMBER_REQUESTED_SCHEMA,
    MEMBER_URL,
    MEMBER_ELICITATION_ID,
    MEMBER_ELICITATIONS,
    MEMBER_ACTION,
    MEMBER_CONTENT,
    MEMBER_TASK,
    MEMBER_TASK_ID,
    MEMBER_STATUS,
    MEMBER_CREATED_AT,
    MEMBER_LAST_UPDATED_AT,
    MEMBER_TTL,
    MEMBER_RESULT_TYPE,
    MEMBER_INPUT_REQUESTS,
    MEMBER_INPUT_RESPONSES,
    MEMBER_REQUEST_STATE,
    MEMBER_PROTOCOL_VERSION,
    MEMBER_CAPABILITIES,
    MEMBER_ELICITATION,
    MEMBER_FORM,
    MEMBER_SAMPLING,
    MEMBER_TOOLS,
    MEMBER_TOOL_CHOICE,
    MEMBER_MESSAGES,
    MEMBER_MAX_TOKENS,
    MEMBER_ROLE,
    MEMBER_MODEL,
    MEMBER_ROOTS,
    MEMBER_URI,
    MEMBER_NAME,
    MEMBER_TYPE,
    MEMBER_PROPERTIES,
    MEMBER_META_VERSION,
    MEMBER_META_CAPABILITIES,
    MEMBER_COUNT
} member_name;

typedef enum method_name {
    METHOD_OTHER,
    METHOD_ELICIT,
    METHOD_SAMPLE,
    METHOD_LIST_ROOTS,
    METHOD_INITIALIZE,
    METHOD_MAY_NEED_INPUT /* Its result may be `input_required` */
} method_name;

/* A value that has been seen, and can be visited. All zero is absent. */
typedef struct message_value {
    span at;
    uint32_t key; /* The opening quote of its name; 0 for an element or the document */
    uint8_t kind; /* A json_kind */
    uint8_t levels_left;
    bool escaped;
} message_value;

/* The members of one object that have a known name. */
typedef struct member_table {
    message_value whole;
    message_value of[MEMBER_COUNT];
} member_table;

/* A walk over the items of an object or an array. The cursor is free between its steps. */
typedef struct item_walk {
    json_place next;
    bool in_object;
    bool ended;
} item_walk;

static inline bool value_exists(message_value value) {
    return value.kind != JSON_NONE;
}

static inline bool members_has(const member_table *object, member_name name) {
    return value_exists(object->of[name]);
}

/* Puts the cursor before the value. */
static inline void value_visit(call_context *context, message_value value) {
    elicit_json_seek(&context->cursor, (json_place){value.at.offset, value.levels_left});
}

/* Both give no members for a value that is no object, and halt the call if a name repeats. The
 * first reads the whole document, so all later visits are to sound JSON. */
void elicit_members_of_document(call_context *context, member_table *out);
void elicit_members_of_object(call_context *context, member_table *out, message_value object);

/* `container` is an object or an array, or absent. */
item_walk elicit_walk_open(message_value container);
bool elicit_walk_next(call_context *context, item_walk *walk, message_value *item);

/* The name of a member, as a string. */
message_value elicit_value_key(const call_context *context, message_value value);

/* The value if it is of this kind, and otherwise absent, with a diagnostic if it is of another
 * kind. JSON_NUMBER stands for an integer, the only number that a message has. */
message_value elicit_value_expect(call_context *context, message_value value, json_kind kind);

/* The same for a member, with the diagnostic `if_absent` if there is none. */
message_value elicit_members_need(call_context *context, const member_table *object,
                                  member_name name, json_kind kind, cause_id if_absent);

/* Whether the value is this string, which is shorter than WORD_ROOM; or this integer. */
bool elicit_value_is_word(const call_context *context, message_value value, const char *word);
bool elicit_value_is_number(const call_context *context, message_value value, const char *number);

/* ELICIT_REVISION_DEFAULT, with a diagnostic, for a string that names no known revision. */
elicit_revision elicit_value_revision(call_context *context, message_value version);

method_name elicit_method_name(elicit_text method);
method_name elicit_value_method(const call_context *context, message_value method);

/* Text for the caller: the decoding of a string, and the JSON of any value. Both are kept in the
 * arena where they cannot borrow the document, and have a NULL `ptr` if there is no such value. */
elicit_text elicit_value_text(call_context *context, message_value string);
elicit_text elicit_value_json(call_context *context, message_value value);

#endif
