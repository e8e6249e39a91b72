#include "message/members.h"

#include "base/words.h"
#include "json/decimal.h"
#include "json/string.h"

#include "generated/message.h"

/* ---- Names. A small build has lists in place of the automata, which are ten times the size. ----
 */

static HOT_INLINE member_name member_named(elicit_text word) {
    static const char names[] =
#define MEMBER(enumerator, name) name "|"
#include "message/members.def"
#undef MEMBER
        ;
    return WITH_FAST_PATHS ? lex_member_name(word.ptr, word.ptr + word.len)
                           : (member_name)((word_index(names, word) + 1) % MEMBER_COUNT);
}

method_name elicit_method_name(elicit_text method) {
    static const char names[] = "elicitation/create|sampling/createMessage|roots/list|initialize|"
                                "tasks/get|tasks/update|notifications/tasks|"
                                "tools/call|prompts/get|resources/read|";
    static const method_name methods[] = {
        METHOD_ELICIT,         METHOD_SAMPLE,         METHOD_LIST_ROOTS,  METHOD_INITIALIZE,
        METHOD_GET_TASK,       METHOD_UPDATE_TASK,    METHOD_NOTIFY_TASK, METHOD_MAY_NEED_INPUT,
        METHOD_MAY_NEED_INPUT, METHOD_MAY_NEED_INPUT, METHOD_OTHER};
    if (method.len == 0) {
        return METHOD_OTHER;
    }
    return WITH_FAST_PATHS ? lex_method_name(method.ptr, method.ptr + method.len)
                           : methods[word_index(names, method)];
}

/* ---- Reading ---- */

static HOT_INLINE message_member finish_member(call_context *context, json_token token,
                                               uint32_t key) {
    return (message_member){json_skip(&context->cursor, token), key, token.kind, token.escaped, 0};
}

message_member elicit_member_read(call_context *context, uint32_t key) {
    const message_member member = finish_member(context, json_value(&context->cursor), key);
    return context_halted(context) ? (message_member){0} : member;
}

void elicit_members_open(call_context *context, member_reader *reader, member_table *table,
                         uint32_t key) {
    const json_token opening = json_first_value(&context->cursor);
    members_begin(context, reader, table, key, opening.at.offset);
    if (opening.kind != JSON_OBJECT) {
        reader->ended = true;
        table->whole = finish_member(context, opening, key);
    }
    if (context_halted(context)) {
        table->whole = (message_member){0};
    }
}

static void close_members(call_context *context, member_reader *reader) {
    members_end(reader, context->cursor.at);
    keys_close(context, &reader->other_keys);
    if (context_halted(context)) {
        reader->table->present = 0;
        reader->table->whole = (message_member){0};
    }
}

static json_kind wanted_kind(member_name name) {
    if (name == MEMBER_ROOTS) {
        return JSON_ARRAY;
    }
    return name == MEMBER_ACTION ? JSON_STRING : JSON_OBJECT;
}

static HOT_INLINE bool read_member_value(call_context *context, member_reader *reader,
                                         member_set wanted, member_name name, span key) {
    json_cursor *const cursor = &context->cursor;
    member_table *const table = reader->table;
    const member_set bit = (member_set)1 << name;
    if ((wanted & ~table->present & bit) != 0) {
        const uint32_t at = json_ahead(cursor);
        if (at < cursor->length && json_kind_of(cursor->text[at]) == wanted_kind(name)) {
            members_hand_over(reader, name, key.offset, at, wanted_kind(name));
            return true;
        }
    }
    const message_member member = finish_member(context, json_value(cursor), key.offset);
    if (name == MEMBER_OTHER) {
        elicit_keys_push(context, &reader->other_keys, key);
    } else if (UNLIKELY((table->present & bit) != 0)) {
        keys_repeated(context, key);
    } else {
        table->present |= bit;
        table->by_name[name] = member;
    }
    return false;
}

bool elicit_members_value(call_context *context, member_reader *reader, member_set wanted,
                          member_name name, uint32_t key) {
    ASSERT(name != MEMBER_OTHER && !members_have(reader->table, name));
    return read_member_value(context, reader, wanted, name, (span){key, 0});
}

bool elicit_members_next(call_context *context, member_reader *reader, member_set wanted) {
    json_cursor *const cursor = &context->cursor;
    json_token key;
    if (reader->ended) {
        return false;
    }
    members_resume(reader, cursor->at);
    while (json_member(cursor, &key)) {
        char room[WORD_ROOM];
        const elicit_text word = json_word(room, cursor->text, key);
        if (read_member_value(context, reader, wanted, member_named(word), key.at)) {
            return true;
        }
    }
    close_members(context, reader);
    return false;
}

void elicit_members_read(call_context *context, member_table *table, uint32_t key) {
    member_reader reader;
    elicit_members_open(context, &reader, table, key);
    elicit_members_next(context, &reader, 0);
}

void elicit_members_revisit(call_context *context, member_table *table, message_member object) {
    table->whole = object;
    table->present = 0;
    if (object.kind == JSON_OBJECT) {
        json_revisit(&context->cursor, object.at.offset);
        elicit_members_read(context, table, object.key);
    }
}

/* ---- Checking ---- */

span elicit_member_key(const call_context *context, message_member member) {
    return elicit_string_span((elicit_text){context->cursor.text, context->cursor.length},
                              member.key);
}

message_member elicit_member_expect_slowly(call_context *context, message_member member,
                                           json_kind kind) {
    static const cause_id causes[] = {
        [JSON_STRING] = CAUSE_MEMBER_NOT_STRING,
        [JSON_NUMBER] = CAUSE_MEMBER_NOT_INTEGER,
        [JSON_ARRAY] = CAUSE_MEMBER_NOT_ARRAY,
        [JSON_OBJECT] = CAUSE_MEMBER_NOT_OBJECT,
    };
    if (member.kind == kind &&
        elicit_decimal_is_whole(span_text(context->cursor.text, member.at))) {
        return member;
    }
    if (member.key != 0) {
        elicit_diagnose(context, causes[kind], elicit_member_key(context, member));
    } else {
        elicit_diagnose(context, CAUSE_VALUE_NOT_OBJECT, member.at);
    }
    return (message_member){0};
}

/* ---- Values ---- */

static elicit_text member_word(char room[WORD_ROOM], const call_context *context,
                               message_member member) {
    if (member.kind != JSON_STRING) {
        return TEXT_OF("");
    }
    return json_word(room, context->cursor.text,
                     (json_token){.at = member.at, .escaped = member.escaped});
}

bool elicit_member_is_word(const call_context *context, message_member member, elicit_text word) {
    char room[WORD_ROOM];
    return text_equal(member_word(room, context, member), word);
}

bool elicit_member_is_number(const call_context *context, message_member member,
                             elicit_text number) {
    if (member.kind != JSON_NUMBER) {
        return false;
    }
    const decimal found = elicit_decimal_parse(span_text(context->cursor.text, member.at));
    const decimal wanted = elicit_decimal_parse(number);
    return !found.long_exponent && elicit_decimal_compare(&found, &wanted) == 0;
}

elicit_revision elicit_member_revision(call_context *context, message_member version) {
    char room[WORD_ROOM];
    elicit_revision revision = ELICIT_REVISION_DEFAULT;
    if (version.kind == JSON_STRING &&
        elicit_revision_parse(&revision, member_word(room, context, version)) != ELICIT_OK) {
        elicit_diagnose(context, CAUSE_UNKNOWN_REVISION, version.at);
        return ELICIT_REVISION_DEFAULT;
    }
    return revision;
}

method_name elicit_member_method_slowly(const call_context *context, message_member method) {
    char room[WORD_ROOM];
    return elicit_method_name(member_word(room, context, method));
}

static elicit_text keep_bytes(call_context *context, span at, bool decode) {
    const elicit_text raw = span_text(context->cursor.text, at);
    if (!decode && (context->settings->flags & ELICIT_COPY) == 0) {
        return raw;
    }
    return context_keep_text(context, raw, decode);
}

elicit_text elicit_member_text(call_context *context, message_member string) {
    return string.kind == JSON_STRING ? keep_bytes(context, json_inside(string.at), string.escaped)
                                      : (elicit_text){0};
}

elicit_text elicit_member_json(call_context *context, message_member member) {
    return member_exists(member) ? keep_bytes(context, member.at, false) : (elicit_text){0};
}
