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
    RESULT_OTHER,
    /* These are other members too, but they may make a whole document a JSON-RPC message. */
    RESULT_OF_ENVELOPE,
    RESULT_BODY /* If its value is an object */
} result_member;

#include "generated/result.h"

/* Content that comes before its action is read where it stands, on the speculation that the action
 * is an accept. Until that is known, its diagnostics wait in the unused part of the report's array.
 * If the trial is undone, the content counts as passed over. A call undoes at most one trial, so
 * the pattern engine's budget still bounds the call. */
typedef struct content_trial {
    elicit_report waiting;
    elicit_status status; /* The call's, if the trial stands */
    size_t total;         /* These three are as they were before the trial */
    engine_work work;
    kept_mark kept;
} content_trial;

typedef struct result_walk {
    call_context *context;
    content_reader *reader;
    void *closure;
    elicit_action action;
    bool seen[RESULT_OTHER];
    bool checked;
    bool may_be_envelope;
    bool is_on_trial;
    span content; /* If it came before its action, or with one that has none */
    content_trial *trial;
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

static void undo_trial(result_walk *walk) {
    call_context *const context = walk->context;
    workspace_release_kept(&context->workspace, walk->trial->kept);
    context->work = walk->trial->work;
    context->may_try_content = walk->is_on_trial = false;
    walk->reader(context, NULL, walk->closure);
}

/* Reads the object at the cursor on trial. If it halts the call, or its diagnostics do not fit, the
 * trial is undone at once, and the cursor is back before the object. */
static NOINLINE void try_content(result_walk *walk) {
    call_context *const context = walk->context;
    content_trial *const trial = walk->trial;
    elicit_report *const report = context->report;
    const json_cursor cursor = context->cursor;
    const elicit_status status = context->status;
    const scratch_mark scratch = context_mark(context);
    *trial =
        (content_trial){.work = context->work, .kept = workspace_mark_kept(&context->workspace)};
    if (report != NULL) {
        trial->total = report->total;
        trial->waiting = *report;
        trial->waiting.capacity -= report->count;
        trial->waiting.diagnostics =
            report->capacity != 0 ? report->diagnostics + report->count : NULL;
        report_clear(&trial->waiting);
        context->report = &trial->waiting;
    }
    const json_token opening = json_value(&context->cursor);
    if (!context_halted(context)) {
        walk->reader(context, &opening, walk->closure);
    }
    walk->content = (span){opening.at.offset, context->cursor.at - opening.at.offset};
    walk->is_on_trial = true;
    trial->status = context->status;
    context->status = status;
    context->report = report;
    if (context_halted(context) ||
        (report != NULL && report->capacity != 0 && trial->waiting.total > trial->waiting.count)) {
        undo_trial(walk);
        context_release(context, scratch);
        context_leave_field(context);
        context->cursor = cursor;
        json_drop_tokens(&context->cursor);
    }
}

/* Lets the trial stand if the result is an accept, and no later member has used the report. */
static NOINLINE void settle_trial(result_walk *walk) {
    call_context *const context = walk->context;
    const content_trial *const trial = walk->trial;
    elicit_report *const report = context->report;
    if (!takes_content(walk) || context_halted(context) ||
        (report != NULL && report->total != trial->total)) {
        undo_trial(walk);
        return;
    }
    context->status = trial->status > context->status ? trial->status : context->status;
    if (report != NULL) {
        report->count += trial->waiting.count;
        report->total += trial->waiting.total;
        report->errors += trial->waiting.errors;
    }
    walk->checked = true;
    walk->content = (span){0, 0};
}

static void read_early_content(result_walk *walk) {
    call_context *const context = walk->context;
    if (FOR_SPEED && !walk->seen[RESULT_ACTION] && walk->reader != NULL &&
        context->may_try_content && json_container_ahead(&context->cursor) == JSON_OBJECT) {
        try_content(walk);
    }
    if (!FOR_SPEED || !walk->is_on_trial) {
        walk->content = elicit_json_whole_value(&context->cursor).at;
    }
}

static HOT_INLINE void read_result_members(result_walk *walk) {
    call_context *const context = walk->context;
    key_stack others = context_stack(context);
    json_token key;
    while (json_member(&context->cursor, &key)) {
        const result_member member = result_member_of(context->cursor.text, key);
        if (member >= RESULT_OTHER) {
            walk->may_be_envelope |=
                !WITH_FAST_PATHS || member == RESULT_OF_ENVELOPE ||
                (member == RESULT_BODY && json_container_ahead(&context->cursor) == JSON_OBJECT);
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
            read_early_content(walk);
        }
    }
    keys_close_in_place(context, &others);
}

/* The content came before the action and has not been checked, or it came with an action that has
 * none. */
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
    content_trial trial;
    result_walk walk = {.context = context,
                        .reader = reader,
                        .closure = closure,
                        .trial = FOR_SPEED ? &trial : NULL};
    const json_token opening = json_first_value(&context->cursor);
    if (opening.kind != JSON_OBJECT) {
        content_refuse(context, CAUSE_RESULT_KIND, opening);
        return (result_summary){0};
    }
    read_result_members(&walk);
    if (FOR_SPEED && walk.is_on_trial) {
        settle_trial(&walk);
    }
    if (!walk.seen[RESULT_ACTION]) {
        elicit_diagnose(context, CAUSE_NO_ACTION, opening.at);
    } else if (walk.action != ELICIT_ACTION_NONE && walk.content.length != 0) {
        revisit_content(&walk);
    } else if (takes_content(&walk) && !walk.checked) {
        check_accepted(&walk, &(json_token){opening.at, 0, JSON_NULL, false});
    }
    return (result_summary){walk.action, walk.may_be_envelope};
}

result_summary elicit_result_after_content(call_context *context) {
    result_walk walk = {.context = context,
                        .seen = {[RESULT_ACTION] = true, [RESULT_CONTENT] = true}};
    read_result_members(&walk);
    return (result_summary){ELICIT_ACTION_ACCEPT, walk.may_be_envelope};
}

/* ---- For a compiled form ---- */

typedef struct compiled_content {
    const elicit_schema *schema;
    const elicit_answer **answer;
} compiled_content;

static HOT_INLINE void read_compiled_content(call_context *context, const json_token *opening,
                                             void *closure) {
    const compiled_content *const content = closure;
    elicit_value *values = NULL;
    if (FOR_SPEED && opening == NULL) {
        if (content->answer != NULL) {
            *content->answer = NULL;
        }
        return;
    }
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
    if (schema != NULL && result_enter_content(&context->cursor, &opening)) {
        read_compiled_content(context, &opening, &content);
        return result_leave_content(context);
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
