/* Walks an answer to an emitted form, and hands each value to the reader of its field. */
#include "answer/extra.h"
#include "answer/result.h"
#include "emitted/shortcut.h"
#include "json/pair.h"

_Static_assert(ELICIT_EMITTED_ARENA_SIZE(0, 0) >= sizeof(json_batch) + 64,
               "the fixed part is the tokens, with room for alignment and for rounding");

static char folded_byte(elicit_text name, size_t at) {
    return ascii_fold((char)(at < name.len ? name.ptr[at] : 0));
}

/* Whether the names are the same to a parser that compares as elicit_fold_name says. */
static bool are_confusable(elicit_text a, elicit_text b) {
    for (size_t at = 0;; at++) {
        const char byte = folded_byte(a, at);
        if (byte != folded_byte(b, at)) {
            return false;
        }
        if (byte == '\0') {
            return true;
        }
    }
}

/* A form has few fields, so they need no index. */
static NOINLINE void describe_extra(extra_member *out, elicit_emitted_state *state,
                                    const json_token *key) {
    call_context *const context = &state->context;
    const elicit_emitted_form *const form = state->form;
    const scratch_mark mark = context_mark(context);
    const elicit_text name = elicit_context_string(context, *key);
    *out = (extra_member){key->at, ELICIT_NO_INDEX, 0,
                          form->closed || (context->settings->flags & ELICIT_CLOSED) != 0};
    for (uint32_t i = 0; i < form->field_count && out->twin == ELICIT_NO_INDEX; i++) {
        if (are_confusable(name, form->names->texts[i])) {
            out->twin = i;
            out->twin_name = form->fields[i].name_offset;
        }
    }
    context_release(context, mark);
}

static ALWAYS_INLINE void read_any_member(elicit_emitted_state *state, extra_members *extras,
                                          const json_token *key) {
    call_context *const context = &state->context;
    const elicit_emitted_form *const form = state->form;
    const uint32_t index =
        FOR_SPEED && !key->escaped
            ? emitted_find_plain(form, span_text(context->cursor.text, json_inside(key->at)),
                                 state->next)
            : emitted_match(context, form->names, *key);
    if (UNLIKELY(index == ELICIT_NO_INDEX)) {
        extra_member extra;
        describe_extra(&extra, state, key);
        elicit_extra_member(context, extras, &extra);
        return;
    }
    const elicit_emitted_field *const field = &form->fields[index];
    if (UNLIKELY(emitted_was_given(state, index))) {
        keys_repeated(context, key->at);
    }
    emitted_note_given(state, field, index);
    state->next = index + 1;
    field->reader(state, field, state->out + field->member);
}

static COLD void diagnose_missing_fields(elicit_emitted_state *state) {
    for (uint32_t i = 0; i < state->form->field_count; i++) {
        if (state->form->fields[i].presence == ELICIT_NO_INDEX && !emitted_was_given(state, i)) {
            elicit_emitted_missing(state, &state->form->fields[i]);
        }
    }
}

static HOT_INLINE void read_emitted_members(elicit_emitted_state *state) {
    call_context *const context = &state->context;
    extra_members extras = {.keys = context_stack(context)};
    json_token key;
    for (;;) {
        if (FOR_SPEED) {
            elicit_emitted_plain_members(state);
        }
        if (!json_member(&context->cursor, &key)) {
            break;
        }
        read_any_member(state, &extras, &key);
    }
    keys_close_in_place(context, &extras.keys);
}

static ALWAYS_INLINE void read_content_of(elicit_emitted_state *state, json_token opening) {
    enum {
        FEW_FIELDS = 32
    };
    state->opening = opening.at;
    state->next = 0;
    state->missing = state->form->required_count;
    if (FOR_SPEED && state->form->field_count <= FEW_FIELDS) {
        memset(state->given, 0, FEW_FIELDS / GIVEN_PER_BYTE);
    } else {
        memset(state->given, 0, (state->form->field_count + GIVEN_PER_BYTE - 1) / GIVEN_PER_BYTE);
    }
    if (opening.kind == JSON_OBJECT) {
        read_emitted_members(state);
    }
    if (UNLIKELY(state->missing != 0)) {
        diagnose_missing_fields(state);
    }
}

static void read_emitted_content(call_context *context, const json_token *opening, void *closure) {
    elicit_emitted_state *const state = closure;
    (void)context;
    if (FOR_SPEED && opening == NULL) {
        memset(state->out, 0, state->form->size);
        state->long_field = NULL;
        return;
    }
    read_content_of(state, *opening);
}

static HOT_INLINE elicit_action read_emitted_result(elicit_emitted_state *state) {
    json_token opening;
    if (!result_enter_content(&state->context.cursor, &opening)) {
        return elicit_result_walk(&state->context, read_emitted_content, state).action;
    }
    read_content_of(state, opening);
    return result_leave_content(&state->context).action;
}

static HOT_INLINE void read_bare_content(elicit_emitted_state *state) {
    const json_token opening = json_first_value(&state->context.cursor);
    if (LIKELY(opening.kind == JSON_OBJECT)) {
        read_emitted_content(&state->context, &opening, state);
    } else {
        content_refuse(&state->context, CAUSE_CONTENT_KIND, opening);
    }
}

/* An integer that does not fit is an error only where the library would have accepted the answer.
 */
static COLD void refuse_long_integer(elicit_emitted_state *state) {
    if (state->context.status <= ELICIT_UNCHECKED) {
        elicit_emitted_enter(state, state->long_field);
        elicit_context_halt(&state->context, CAUSE_LONG_INTEGER, state->long_integer, 0);
    }
}

/* What the entry points share. */
typedef struct emitted_call {
    bool is_result;
    elicit_action *action; /* Of a result */
    const elicit_emitted_form *form;
    const call_settings *settings; /* NULL if the options are misused */
} emitted_call;

static ALWAYS_INLINE elicit_status read_emitted(emitted_call call, void *out, elicit_text text,
                                                elicit_arena *arena, elicit_report *report) {
    elicit_emitted_state state;
    call_context *const context = &state.context;
    elicit_action found = ELICIT_ACTION_NONE;
    const bool has_struct =
        out != NULL && call.form != NULL && call.form->version == ELICIT_EMITTED_VERSION;
    if (call.action != NULL) {
        *call.action = ELICIT_ACTION_NONE;
    }
    if (has_struct) {
        memset(out, 0, call.form->size);
    }
    if (!arguments_are_usable(text, arena, report) || !has_struct || call.settings == NULL ||
        (call.is_result && call.action == NULL)) {
        return ELICIT_BAD_ARGUMENT;
    }
    state.form = call.form;
    state.out = out;
    state.long_field = NULL;
    if (context_open(context, text, call.settings, arena, report)) {
        if (call.is_result) {
            found = read_emitted_result(&state);
        } else {
            read_bare_content(&state);
        }
        json_finish(&context->cursor);
    }
    if (UNLIKELY(state.long_field != NULL)) {
        refuse_long_integer(&state);
    }
    const elicit_status status =
        context_close(context, !call.is_result || found == ELICIT_ACTION_ACCEPT);
    if (UNLIKELY(status > ELICIT_UNCHECKED)) {
        memset(out, 0, call.form->size);
    } else if (call.is_result) {
        *call.action = found;
    }
    return status;
}

/* Those of the defaults that bear on an answer. With them, the check of options is not linked. */
static const call_settings answer_defaults = {.max_bytes = ELICIT_MAX_BYTES,
                                              .max_depth = ELICIT_MAX_DEPTH};

elicit_status elicit_emitted_result(elicit_action *action, void *out, elicit_text result,
                                    elicit_arena *arena, elicit_report *report,
                                    const elicit_emitted_form *form) {
    return read_emitted((emitted_call){true, action, form, &answer_defaults}, out, result, arena,
                        report);
}

elicit_status elicit_emitted_content(void *out, elicit_text content, elicit_arena *arena,
                                     elicit_report *report, const elicit_emitted_form *form) {
    return read_emitted((emitted_call){false, NULL, form, &answer_defaults}, out, content, arena,
                        report);
}

elicit_status elicit_emitted_result_with(elicit_action *action, void *out, elicit_text result,
                                         const elicit_options *options, elicit_arena *arena,
                                         elicit_report *report, const elicit_emitted_form *form) {
    call_settings settings;
    const bool known = elicit_settings_read(&settings, options);
    return read_emitted((emitted_call){true, action, form, known ? &settings : NULL}, out, result,
                        arena, report);
}

elicit_status elicit_emitted_content_with(void *out, elicit_text content,
                                          const elicit_options *options, elicit_arena *arena,
                                          elicit_report *report, const elicit_emitted_form *form) {
    call_settings settings;
    const bool known = elicit_settings_read(&settings, options);
    return read_emitted((emitted_call){false, NULL, form, known ? &settings : NULL}, out, content,
                        arena, report);
}
