#include "message/members.h"

#include "report/keys.h"
#include "json/decimal.h"
#include "json/string.h"

#include "generated/message.h"

static message_value value_read(call_context *context, uint32_t key) {
    const json_token token = elicit_json_whole_value(&context->cursor);
    if (context_halted(context)) {
        return (message_value){0};
    }
    return (message_value){token.at, key, token.kind, (uint8_t)context->cursor.levels_left,
                           token.escaped};
}

static elicit_text value_word(char room[WORD_ROOM], const call_context *context,
                              message_value value) {
    if (value.kind != JSON_STRING) {
        return TEXT_OF("");
    }
    return json_word(room, context->cursor.text,
                     (json_token){.at = value.at, .escaped = value.escaped});
}

/* The cursor is just inside the object. */
static void index_members(call_context *context, member_table *out) {
    key_stack others = context_stack(context);
    json_token key;
    while (elicit_json_member(&context->cursor, &key)) {
        char room[WORD_ROOM];
        const elicit_text word = json_word(room, context->cursor.text, key);
        const member_name name = lex_member_name(word.ptr, word.ptr + word.len);
        const message_value value = value_read(context, key.at.offset);
        if (name == MEMBER_OTHER) {
            elicit_keys_push(context, &others, key.at);
        } else if (members_has(out, name)) {
            keys_repeated(context, key.at);
        } else {
            out->of[name] = value;
        }
    }
    keys_close(context, &others);
}

void elicit_members_of_document(call_context *context, member_table *out) {
    *out = (member_table){0};
    json_token top = elicit_json_slow_value(&context->cursor);
    if (top.kind == JSON_OBJECT) {
        index_members(context, out);
        top.at.length = context->cursor.at - top.at.offset;
    } else {
        top.at = json_skip(&context->cursor, top);
    }
    json_finish(&context->cursor);
    out->whole =
        (message_value){top.at, 0, top.kind, (uint8_t)context->cursor.levels_left, top.escaped};
    if (context_halted(context)) {
        *out = (member_table){0};
    }
}

void elicit_members_of_object(call_context *context, member_table *out, message_value object) {
    *out = (member_table){.whole = object};
    if (object.kind == JSON_OBJECT) {
        elicit_json_seek(&context->cursor, elicit_walk_open(object).next);
        index_members(context, out);
    }
}

item_walk elicit_walk_open(message_value container) {
    return (item_walk){{container.at.offset + 1, container.levels_left - 1U},
                       container.kind == JSON_OBJECT,
                       !value_exists(container)};
}

bool elicit_walk_next(call_context *context, item_walk *walk, message_value *item) {
    json_cursor *const cursor = &context->cursor;
    json_token key = {0};
    if (walk->ended) {
        return false;
    }
    if (cursor->at != walk->next.at) {
        elicit_json_seek(cursor, walk->next);
    }
    walk->ended =
        !(walk->in_object ? elicit_json_member(cursor, &key) : elicit_json_element(cursor));
    if (walk->ended) {
        return false;
    }
    *item = value_read(context, key.at.offset);
    walk->next = json_here(cursor);
    return !context_halted(context);
}

message_value elicit_value_key(const call_context *context, message_value value) {
    const span at =
        elicit_string_span((elicit_text){context->cursor.text, context->cursor.length}, value.key);
    return (message_value){.at = at,
                           .kind = JSON_STRING,
                           .escaped =
                               memchr(context->cursor.text + at.offset, '\\', at.length) != NULL};
}

static bool value_fits(const call_context *context, message_value value, json_kind kind) {
    if (value.kind != JSON_NUMBER || kind != JSON_NUMBER) {
        return value.kind == kind;
    }
    const decimal number = elicit_decimal_parse(span_text(context->cursor.text, value.at));
    return decimal_is_integer(&number);
}

message_value elicit_value_expect(call_context *context, message_value value, json_kind kind) {
    static const cause_id member_causes[] = {
        [JSON_STRING] = CAUSE_MEMBER_NOT_STRING,
        [JSON_NUMBER] = CAUSE_MEMBER_NOT_INTEGER,
        [JSON_ARRAY] = CAUSE_MEMBER_NOT_ARRAY,
        [JSON_OBJECT] = CAUSE_MEMBER_NOT_OBJECT,
    };
    if (!value_exists(value) || value_fits(context, value, kind)) {
        return value;
    }
    if (value.key != 0) {
        elicit_diagnose(context, member_causes[kind], elicit_value_key(context, value).at);
    } else {
        elicit_diagnose(context, CAUSE_VALUE_NOT_OBJECT, value.at);
    }
    return (message_value){0};
}

message_value elicit_members_need(call_context *context, const member_table *object,
                                  member_name name, json_kind kind, cause_id if_absent) {
    /* What is no object has had its diagnostic. */
    if (object->whole.kind == JSON_OBJECT && !members_has(object, name)) {
        elicit_diagnose(context, if_absent, object->whole.at);
    }
    return elicit_value_expect(context, object->of[name], kind);
}

bool elicit_value_is_word(const call_context *context, message_value value, const char *word) {
    char room[WORD_ROOM];
    return text_equal(value_word(room, context, value), elicit_string(word));
}

bool elicit_value_is_number(const call_context *context, message_value value, const char *number) {
    if (value.kind != JSON_NUMBER) {
        return false;
    }
    const decimal found = elicit_decimal_parse(span_text(context->cursor.text, value.at));
    const decimal wanted = elicit_decimal_parse(elicit_string(number));
    return !found.long_exponent && elicit_decimal_compare(&found, &wanted) == 0;
}

elicit_revision elicit_value_revision(call_context *context, message_value version) {
    char room[WORD_ROOM];
    elicit_revision revision = ELICIT_REVISION_DEFAULT;
    if (version.kind == JSON_STRING &&
        elicit_revision_parse(&revision, value_word(room, context, version)) != ELICIT_OK) {
        elicit_diagnose(context, CAUSE_UNKNOWN_REVISION, version.at);
        return ELICIT_REVISION_DEFAULT;
    }
    return revision;
}

method_name elicit_method_name(elicit_text method) {
    return method.len != 0 ? lex_method_name(method.ptr, method.ptr + method.len) : METHOD_OTHER;
}

method_name elicit_value_method(const call_context *context, message_value method) {
    char room[WORD_ROOM];
    return elicit_method_name(value_word(room, context, method));
}

static elicit_text keep_bytes(call_context *context, span at, bool decode) {
    const elicit_text raw = span_text(context->cursor.text, at);
    if (!decode && (context->settings->flags & ELICIT_COPY) == 0) {
        return raw;
    }
    char *const kept = context_keep(context, raw.len);
    if (kept == NULL) {
        return TEXT_OF("");
    }
    memcpy(kept, raw.ptr, raw.len);
    return (elicit_text){kept, decode ? elicit_string_decode(kept, raw) : raw.len};
}

elicit_text elicit_value_text(call_context *context, message_value string) {
    return string.kind == JSON_STRING ? keep_bytes(context, json_inside(string.at), string.escaped)
                                      : (elicit_text){0};
}

elicit_text elicit_value_json(call_context *context, message_value value) {
    return value_exists(value) ? keep_bytes(context, value.at, false) : (elicit_text){0};
}
