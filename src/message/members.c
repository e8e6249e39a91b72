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
    return (message_member){json_skip(&context->cursor, token), key, token.kind, token.escaped};
}

message_member elicit_member_read(call_context *context, uint32_t key) {
    const message_member member = finish_member(context, json_value(&context->cursor), key);
    return context_halted(context) ? (message_member){0} : member;
}

void elicit_members_open(call_context *context, member_reader *reader, member_table *table,
                         uint32_t key) {
    const json_token opening = json_first_value(&context->cursor);
    *reader =
        (member_reader){table, context_stack(context), MEMBER_OTHER, opening.kind != JSON_OBJECT};
    table->present = 0;
    table->whole = reader->ended ? finish_member(context, opening, key)
                                 : (message_member){opening.at, key, JSON_OBJECT, false};
    if (context_halted(context)) {
        table->whole = (message_member){0};
    }
}

static void close_members(call_context *context, member_reader *reader) {
    member_table *const table = reader->table;
    reader->ended = true;
    table->whole.at.length = context->cursor.at - table->whole.at.offset;
    keys_close(context, &reader->other_keys);
    if (context_halted(context)) {
        table->present = 0;
        table->whole = (message_member){0};
    }
}

bool elicit_members_next(call_context *context, member_reader *reader, member_set wanted,
                         json_kind kind) {
    json_cursor *const cursor = &context->cursor;
    member_table *const table = reader->table;
    json_token key;
    if (reader->ended) {
        return false;
    }
    if (reader->name != MEMBER_OTHER) {
        span *const at = &table->by_name[reader->name].at;
        at->length = cursor->at - at->offset;
        reader->name = MEMBER_OTHER;
    }
    while (json_member(cursor, &key)) {
        char room[WORD_ROOM];
        const elicit_text word = json_word(room, cursor->text, key);
        const member_name name = member_named(word);
        const member_set bit = (member_set)1 << name;
        if ((wanted & ~table->present & bit) != 0 && json_container_ahead(cursor) == kind) {
            table->present |= bit;
            table->by_name[name] =
                (message_member){{json_ahead(cursor), 0}, key.at.offset, (uint8_t)kind, false};
            reader->name = name;
            return true;
        }
        const message_member member = finish_member(context, json_value(cursor), key.at.offset);
        if (name == MEMBER_OTHER) {
            elicit_keys_push(context, &reader->other_keys, key.at);
        } else if (UNLIKELY((table->present & bit) != 0)) {
            keys_repeated(context, key.at);
        } else {
            table->present |= bit;
            table->by_name[name] = member;
        }
    }
    close_members(context, reader);
    return false;
}

void elicit_members_read(call_context *context, member_table *table, uint32_t key) {
    member_reader reader;
    elicit_members_open(context, &reader, table, key);
    elicit_members_next(context, &reader, 0, JSON_OBJECT);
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

method_name elicit_member_method(const call_context *context, message_member method) {
    char room[WORD_ROOM];
    return member_exists(method) ? elicit_method_name(member_word(room, context, method))
                                 : METHOD_OTHER;
}

static HOT_INLINE elicit_text keep_bytes(call_context *context, span at, bool decode) {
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
