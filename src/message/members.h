/* Reads the objects of a message one level at a time.
 *
 * Members come in any order, and what one means depends on others: `params` on `method`, `url` on
 * `mode`. So an object is first listed, and its members are then visited in the order that suits
 * the rules. Messages are a few levels deep, which bounds how often a byte is read. */
#ifndef ELICIT_MESSAGE_MEMBERS_H
#define ELICIT_MESSAGE_MEMBERS_H

#include "report/job.h"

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
typedef struct datum {
    span at;
    uint32_t key; /* The opening quote of its name; 0 for an element or the document */
    uint8_t kind; /* A json_kind */
    uint8_t levels_left;
    bool escaped;
} datum;

/* The members of one object that have a known name. */
typedef struct inventory {
    datum whole;
    datum of[MEMBER_COUNT];
} inventory;

/* A walk over the items of an object or an array. The cursor is free between its steps. */
typedef struct item_walk {
    json_place next;
    bool in_object;
    bool ended;
} item_walk;

static inline bool datum_exists(datum value) {
    return value.kind != JSON_NONE;
}

static inline bool inventory_has(const inventory *object, member_name name) {
    return datum_exists(object->of[name]);
}

/* Puts the cursor before the value. */
static inline void datum_visit(job *task, datum value) {
    elicit_json_seek(&task->json, (json_place){value.at.offset, value.levels_left});
}

/* Both give no members for a value that is no object, and halt the job if a name repeats. The first
 * reads the whole document, so all later visits are to sound JSON. */
void elicit_list_document(job *task, inventory *out);
void elicit_list_object(job *task, inventory *out, datum object);

/* `container` is an object or an array, or absent. */
item_walk elicit_walk_open(datum container);
bool elicit_walk_next(job *task, item_walk *walk, datum *item);

/* The name of a member, as a string. */
datum elicit_datum_key(const job *task, datum value);

/* The value if it is of this kind, and otherwise absent, with a finding if it is of another kind.
 * JSON_NUMBER stands for an integer, the only number that a message has. */
datum elicit_datum_expect(job *task, datum value, json_kind kind);

/* The same for a member, with the finding `if_absent` if there is none. */
datum elicit_inventory_need(job *task, const inventory *object, member_name name, json_kind kind,
                            cause if_absent);

/* Whether the value is this string, which is shorter than WORD_ROOM; or this integer. */
bool elicit_datum_is_word(const job *task, datum value, const char *word);
bool elicit_datum_is_number(const job *task, datum value, const char *number);

/* ELICIT_REVISION_DEFAULT, with a finding, for a string that names no known revision. */
elicit_revision elicit_datum_revision(job *task, datum version);

method_name elicit_method_name(elicit_text method);
method_name elicit_datum_method(const job *task, datum method);

/* Text for the caller: the decoding of a string, and the JSON of any value. Both are kept in the
 * arena where they cannot borrow the document, and have a NULL `ptr` if there is no such value. */
elicit_text elicit_datum_text(job *task, datum string);
elicit_text elicit_datum_json(job *task, datum value);

#endif
