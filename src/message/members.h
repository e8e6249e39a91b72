/* Reads an object of a message into a table of the members that have a known name.
 *
 * Members come in any order, and what one means depends on others: `params` on `method`, `url` on
 * `mode`. So the rules run on the table, once the object has ended. */
#ifndef ELICIT_MESSAGE_MEMBERS_H
#define ELICIT_MESSAGE_MEMBERS_H

#include "report/keys.h"

typedef enum member_name {
    MEMBER_OTHER,
#define MEMBER(enumerator, name) MEMBER_##enumerator,
#include "message/members.def"
#undef MEMBER
    MEMBER_COUNT
} member_name;

/* A bit for each member_name. */
typedef uint64_t member_set;
_Static_assert(MEMBER_COUNT <= 64, "a member_set has a bit for each name");

#define MEMBER_BIT(name) ((member_set)1 << MEMBER_##name)

typedef enum method_name {
    METHOD_OTHER,
    METHOD_ELICIT,
    METHOD_SAMPLE,
    METHOD_LIST_ROOTS,
    METHOD_INITIALIZE,
    METHOD_GET_TASK,
    METHOD_UPDATE_TASK,
    METHOD_NOTIFY_TASK,
    METHOD_MAY_NEED_INPUT /* Its result may be `input_required` */
} method_name;

/* The value of a member that has been read; or an element or a document. All zero is absent. */
typedef struct message_member {
    span at;
    uint32_t key; /* The opening quote of its name; 0 for an element or a document */
    uint8_t kind; /* A json_kind */
    bool escaped;
} message_member;

typedef struct member_table {
    message_member whole;
    member_set present;
    message_member by_name[MEMBER_COUNT]; /* Set only if present: use members_get */
} member_table;

static inline bool member_exists(message_member member) {
    return member.kind != JSON_NONE;
}

static inline bool members_have(const member_table *table, member_name name) {
    return (table->present >> name & 1) != 0;
}

static inline message_member members_get(const member_table *table, member_name name) {
    return members_have(table, name) ? table->by_name[name] : (message_member){0};
}

/* ---- Reading. A value that is no object has no members. A repeated name halts the call. ---- */

/* Fills a table, and lets its caller read chosen members where they stand:
 *
 *     elicit_members_open(context, &reader, &table, key);
 *     while (elicit_members_next(context, &reader, MEMBER_BIT(ROOTS), JSON_ARRAY)) {
 *         ...read exactly one value at the cursor...
 *     } */
typedef struct member_reader {
    member_table *table;
    key_stack other_keys;
    member_name name; /* Of the member that the caller is reading, or MEMBER_OTHER */
    bool ended;
} member_reader;

/* Starts on the value at the cursor. `key` is as in message_member. */
void elicit_members_open(call_context *context, member_reader *reader, member_table *table,
                         uint32_t key);

/* Reads on to the next value that has a `wanted` name and is an object or an array, as `kind` says.
 * False at the end of the object. */
bool elicit_members_next(call_context *context, member_reader *reader, member_set wanted,
                         json_kind kind);

/* Reads all of the value at the cursor. */
void elicit_members_read(call_context *context, member_table *table, uint32_t key);

/* Goes back to a value that was passed over, which may be absent, and reads it. */
void elicit_members_revisit(call_context *context, member_table *table, message_member object);

/* Reads the value at the cursor, and passes over what is inside it. */
message_member elicit_member_read(call_context *context, uint32_t key);

/* ---- Checking ---- */

/* The span of a member's name, with its quotes. */
span elicit_member_key(const call_context *context, message_member member);

message_member elicit_member_expect_slowly(call_context *context, message_member member,
                                           json_kind kind);

/* The member if it is of this kind. Otherwise absent, with a diagnostic if it is of another kind.
 * JSON_NUMBER stands for an integer, the only number that a message has. */
static inline message_member member_expect(call_context *context, message_member member,
                                           json_kind kind) {
    return !member_exists(member) || (member.kind == kind && kind != JSON_NUMBER)
               ? member
               : elicit_member_expect_slowly(context, member, kind);
}

static inline message_member members_expect(call_context *context, const member_table *table,
                                            member_name name, json_kind kind) {
    return member_expect(context, members_get(table, name), kind);
}

/* The same, with the diagnostic `if_absent` if an object lacks the member. */
static inline message_member members_need(call_context *context, const member_table *table,
                                          member_name name, json_kind kind, cause_id if_absent) {
    if (UNLIKELY(!members_have(table, name)) && table->whole.kind == JSON_OBJECT) {
        elicit_diagnose(context, if_absent, table->whole.at);
    }
    return members_expect(context, table, name, kind);
}

/* ---- Values ---- */

/* Whether the member is this string, which is shorter than WORD_ROOM; or this integer. */
bool elicit_member_is_word(const call_context *context, message_member member, elicit_text word);
bool elicit_member_is_number(const call_context *context, message_member member,
                             elicit_text number);

/* ELICIT_REVISION_DEFAULT, with a diagnostic, for a string that names no known revision. */
elicit_revision elicit_member_revision(call_context *context, message_member version);

method_name elicit_method_name(elicit_text method);
method_name elicit_member_method(const call_context *context, message_member method);

/* Text for the caller: the decoding of a string, and the JSON of any value. Both are kept in the
 * arena where they cannot borrow the document, and have a NULL `ptr` if there is no such value. */
elicit_text elicit_member_text(call_context *context, message_member string);
elicit_text elicit_member_json(call_context *context, message_member member);

#endif
