#include "answer/result.h"

#include "answer/content.h"
#include "answer/extra.h"
#include "base/words.h"
#include "report/keys.h"
#include "json/string.h"

typedef enum result_member {
    RESULT_ACTION,
    RESULT_CONTENT,
    RESULT_META,
    RESULT_OTHER
} result_member;

#include "generated/result.h"

typedef struct result_walk {
    call_context *context;
    content_reader *reader;
    void *closure;
    elicit_action action;
    bool seen[RESULT_OTHER];
    bool checked;
    bool has_unknown_members;
    span content; /* If it came before it could be checked */
} result_walk;

static HOT_INLINE result_member result_member_named(elicit_text word) {
    return WITH_FAST_PATHS ? lex_result_member(word.ptr, word.ptr + word.len)
                           : (result_member)word_index("action|content|_meta|", word);
}

static OWN_FRAME result_member result_member_of(const char *text, json_token key) {
    char room[WORD_ROOM];
    return result_member_named(json_word(room, text, key));
}

/* A careless parser would take "Content" for the content that was checked. */
static NOINLINE void check_other_name(call_context *context, json_token key) {
    char room[WORD_ROOM];
    const elicit_text word =
        elicit_string_word(room, span_text(context->cursor.text, json_inside(key.at)));
    if (result_member_named((elicit_text){room, elicit_fold_name(room, word)}) < RESULT_META) {
        elicit_diagnose(context, CAUSE_CONFUSABLE_MEMBER, key.at);
    }
}

static elicit_action action_named(elicit_text word) {
    static const elicit_action actions[] = {ELICIT_ACTION_ACCEPT, ELICIT_ACTION_DECLINE,
                                            ELICIT_ACTION_CANCEL, ELICIT_ACTION_NONE};
    return WITH_FAST_PATHS ? lex_action(word.ptr, word.ptr + word.len)
                           : actions[word_index("accept|decline|cancel|", word)];
}

static OWN_FRAME void read_action(result_walk *walk) {
    char room[WORD_ROOM];
    const json_token value = json_value(&walk->context->cursor);
    if (value.kind == JSON_STRING) {
        const elicit_text word = json_word(room, walk->context->cursor.text, value);
        walk->action = action_named(word);
    }
    if (walk->action == ELICIT_ACTION_NONE) {
        elicit_diagnose(walk->context, CAUSE_BAD_ACTION, json_skip(&walk->context->cursor, value));
    }
}

static bool takes_content(const result_walk *walk) {
    return walk->action == ELICIT_ACTION_ACCEPT && walk->reader != NULL;
}

static void check_accepted(result_walk *walk, const json_token *content) {
    walk->checked = true;
    if (content->kind != JSON_OBJECT && content->kind != JSON_NULL) {
        content_refuse(walk->context, CAUSE_CONTENT_KIND, *content);
        return;
    }
    walk->reader(walk->context, content, walk->closure);
}

static HOT_INLINE void read_result_members(result_walk *walk) {
    call_context *const context = walk->context;
    key_stack others = context_stack(context);
    json_token key;
    while (json_member(&context->cursor, &key)) {
        const result_member member = result_member_of(context->cursor.text, key);
        if (member == RESULT_OTHER) {
            walk->has_unknown_members = true;
            check_other_name(context, key);
            elicit_keys_push(context, &others, key.at);
            elicit_json_whole_value(&context->cursor);
            continue;
        }
        if (walk->seen[member]) {
            keys_repeated(context, key.at);
        }
        walk->seen[member] = true;
        if (member == RESULT_ACTION) {
            read_action(walk);
        } else if (member == RESULT_META) {
            elicit_json_whole_value(&context->cursor);
        } else if (takes_content(walk)) {
            const json_token content = json_value(&context->cursor);
            check_accepted(walk, &content);
        } else {
            walk->content = elicit_json_whole_value(&context->cursor).at;
        }
    }
    keys_close_in_place(context, &others);
}

/* The content came before the action, or with an action that has none. */
static void revisit_content(result_walk *walk) {
    json_cursor *const cursor = &walk->context->cursor;
    const json_place end = json_here(cursor);
    json_revisit(cursor, walk->content.offset);
    const json_token content = elicit_json_slow_value(cursor);
    if (takes_content(walk)) {
        check_accepted(walk, &content);
    } else if (content.kind != JSON_NULL &&
               !(content.kind == JSON_OBJECT && json_take(cursor, '}'))) {
        elicit_diagnose(walk->context,
                        walk->reader != NULL ? CAUSE_UNEXPECTED_CONTENT
                                             : CAUSE_CONTENT_WITHOUT_FORM,
                        walk->content);
    }
    elicit_json_seek(cursor, end);
}

result_summary elicit_result_walk(call_context *context, content_reader *reader, void *closure) {
    result_walk walk = {.context = context, .reader = reader, .closure = closure};
    const json_token opening = json_first_value(&context->cursor);
    if (opening.kind != JSON_OBJECT) {
        content_refuse(context, CAUSE_RESULT_KIND, opening);
        return (result_summary){0};
    }
    read_result_members(&walk);
    if (!walk.seen[RESULT_ACTION]) {
        elicit_diagnose(context, CAUSE_NO_ACTION, opening.at);
    } else if (walk.action != ELICIT_ACTION_NONE && walk.content.length != 0) {
        revisit_content(&walk);
    } else if (takes_content(&walk) && !walk.checked) {
        check_accepted(&walk, &(json_token){opening.at, 0, JSON_NULL, false});
    }
    return (result_summary){walk.action, walk.has_unknown_members};
}

result_summary elicit_result_after_content(call_context *context) {
    result_walk walk = {.context = context,
                        .seen = {[RESULT_ACTION] = true, [RESULT_CONTENT] = true}};
    read_result_members(&walk);
    return (result_summary){ELICIT_ACTION_ACCEPT, walk.has_unknown_members};
}

/* ---- For a compiled form ---- */

typedef struct compiled_content {
    const elicit_schema *schema;
    const elicit_answer **answer;
} compiled_content;

static void read_compiled_content(call_context *context, const json_token *opening, void *closure) {
    const compiled_content *const content = closure;
    elicit_value *values = NULL;
    if (content->answer != NULL) {
        elicit_answer *const answer = answer_keep(context, content->schema);
        if (answer == NULL) {
            return;
        }
        values = answer->values;
        *content->answer = answer;
    }
    elicit_content_check(context, content->schema, *opening, values);
}

result_summary elicit_result_at(call_context *context, const elicit_schema *schema,
                                const elicit_answer **answer) {
    compiled_content content = {schema, answer};
    json_token opening;
    if (schema != NULL && result_starts_as_usual(&context->cursor, &opening)) {
        read_compiled_content(context, &opening, &content);
        return result_finish_usual(context);
    }
    return elicit_result_walk(context, schema != NULL ? read_compiled_content : NULL, &content);
}

elicit_status elicit_result_check(elicit_action *action, const elicit_answer **answer,
                                  const elicit_schema *schema, elicit_text result,
                                  elicit_arena *arena, elicit_report *report) {
    if (action != NULL) {
        *action = ELICIT_ACTION_NONE;
    }
    if (!arguments_are_usable(result, arena, report) || action == NULL || schema == NULL) {
        return ELICIT_BAD_ARGUMENT;
    }
    call_context context;
    elicit_action found = ELICIT_ACTION_NONE;
    const elicit_answer *kept = NULL;
    if (context_open(&context, result, &schema->settings, arena, report)) {
        found = elicit_result_at(&context, schema, answer != NULL ? &kept : NULL).action;
        json_finish(&context.cursor);
    }
    const elicit_status status = context_close(&context, kept != NULL);
    if (status <= ELICIT_UNCHECKED) {
        *action = found;
        if (answer != NULL) {
            *answer = kept;
        }
    }
    return status;
}

elicit_status elicit_validate_result(elicit_action *action, const elicit_schema *schema,
                                     elicit_text result, elicit_arena *arena,
                                     elicit_report *report) {
    return elicit_result_check(action, NULL, schema, result, arena, report);
}
