#include "answer/extra.h"

#include "base/words.h"

uint32_t elicit_fold_name(char *out, elicit_text name) {
    uint32_t length = 0;
    for (; length < name.len && name.ptr[length] != '\0'; length++) {
        out[length] = ascii_fold(name.ptr[length]);
    }
    return length;
}

/* The index lasts as long as the walk. It cannot be scratch, since `walk->extras` is still growing.
 */

static void index_folded_names(content_walk *walk) {
    call_context *const context = walk->context;
    const name_set *const exact = &walk->schema->names;
    size_t bytes = 0;
    for (uint32_t i = 0; i < exact->count; i++) {
        bytes += exact->names[i].length;
    }
    span *const names = context_keep(context, exact->count * sizeof(span));
    char *const base = context_keep(context, bytes);
    uint32_t *const slots = context_keep(context, names_slot_bytes(exact->count));
    if (context_halted(context)) {
        return;
    }
    for (uint32_t i = 0, used = 0; i < exact->count; used += names[i++].length) {
        names[i] =
            (span){used, elicit_fold_name(base + used, span_text(exact->base, exact->names[i]))};
    }
    walk->folded = (name_set){.base = base, .names = names, .slots = slots, .count = exact->count};
    elicit_names_index(&walk->folded);
}

static uint32_t confusable_field(content_walk *walk, json_token key) {
    call_context *const context = walk->context;
    const scratch_mark mark = context_mark(context);
    uint32_t index = ELICIT_NO_INDEX;
    if (walk->folded.slots == NULL) {
        index_folded_names(walk);
    }
    const elicit_text name = elicit_context_string(context, key);
    char *const folded = context_scratch(context, name.len);
    if (!context_halted(context)) {
        index =
            elicit_names_find(&walk->folded, (elicit_text){folded, elicit_fold_name(folded, name)});
    }
    context_release(context, mark);
    return index;
}

/* Reads the rest of a value, and gives whether some form could have asked for it. */
static bool is_form_value(json_cursor *cursor, json_token value) {
    bool only_strings = true;
    if (value.kind != JSON_ARRAY) {
        json_skip(cursor, value);
        return value.kind != JSON_OBJECT;
    }
    while (elicit_json_element(cursor)) {
        only_strings &= elicit_json_whole_value(cursor).kind == JSON_STRING;
    }
    return only_strings;
}

/* The index of a string among words that a "|" follows. */
static uint32_t string_index(const call_context *context, span string, const char *words) {
    char room[WORD_ROOM];
    const elicit_text raw = span_text(context->cursor.text, json_inside(string));
    return word_index(words, elicit_string_word(room, raw));
}

/* Whether this member shows the content to be an ElicitResult, a JSON-RPC message or an error.
 * Where no field is required, such an object would pass for an answer that takes every default. */
static NOINLINE bool shows_wrapping(const call_context *context, extra_members *extras,
                                    const span *key, const json_token *value) {
    enum {
        CODE,
        MESSAGE,
        JSONRPC,
        ACTION,
        OF_AN_ERROR = 1 << CODE | 1 << MESSAGE
    };
    const uint32_t name = string_index(context, *key, "code|message|jsonrpc|action|");
    if (value->kind != (name == CODE ? JSON_NUMBER : JSON_STRING)) {
        return false;
    }
    extras->names |= 1U << name;
    if (name == ACTION) {
        return string_index(context, value->at, "accept|decline|cancel|") < 3;
    }
    return name == JSONRPC || (name < JSONRPC && (extras->names & OF_AN_ERROR) == OF_AN_ERROR);
}

void elicit_extra_member(call_context *context, extra_members *extras, const extra_member *member) {
    const span key = member->key;
    const json_token value = elicit_json_slow_value(&context->cursor);
    const bool fits = is_form_value(&context->cursor, value);
    elicit_keys_push(context, &extras->keys, key);
    if (member->twin != ELICIT_NO_INDEX) {
        context->field_index = member->twin;
        context->field_name = member->twin_name;
        elicit_diagnose(context, CAUSE_CONFUSABLE, key);
        context_leave_field(context);
        return;
    }
    if (value.kind == JSON_NULL && (context->settings->flags & ELICIT_NULL_IS_ABSENT) != 0) {
        return;
    }
    if (shows_wrapping(context, extras, &member->key, &value)) {
        elicit_diagnose(context, CAUSE_WRAPPED_CONTENT, key);
    } else if (member->closed) {
        elicit_diagnose_keyword(context, CAUSE_CLOSED_FIELD, ELICIT_KEYWORD_ADDITIONAL_PROPERTIES,
                                key);
    } else {
        elicit_diagnose(context, CAUSE_EXTRA_FIELD, key);
    }
    if (!fits || value.kind == JSON_NULL) {
        elicit_diagnose(context, fits ? CAUSE_NULL_EXTRA : CAUSE_EXTRA_KIND, key);
    }
}

void elicit_content_extra(content_walk *walk, json_token key) {
    extra_member member = {key.at, confusable_field(walk, key), 0, walk->schema->closed};
    if (member.twin != ELICIT_NO_INDEX) {
        member.twin_name = schema_name_offset(walk->schema, member.twin);
    }
    elicit_extra_member(walk->context, &walk->extras, &member);
}
