/* Walks an answer to an emitted form, and hands each value to the reader of its field. */
#include "answer/extra.h"
#include "answer/result.h"
#include "emitted/shortcut.h"

_Static_assert(ELICIT_EMITTED_ARENA_SIZE(0, 0) >= sizeof(json_batch) + 64,
               "the fixed part is the tokens, with room for alignment and for rounding");

enum {
    SEEN_WORD_BITS = 32
};

/* Whether the names are the same to a parser that compares as elicit_fold_name says. */
static bool are_confusable(elicit_text a, elicit_text b) {
    for (size_t i = 0;; i++) {
        const char byte = i < a.len ? ascii_fold(a.ptr[i]) : '\0';
        if (byte != (i < b.len ? ascii_fold(b.ptr[i]) : '\0')) {
            return false;
        }
        if (byte == '\0') {
            return true;
        }
    }
}

/* A form has few fields, so they need no index. */
static NOINLINE void read_extra(elicit_emitted_state *state, key_stack *extras, json_token key) {
    call_context *const context = &state->context;
    const elicit_emitted_form *const form = state->form;
    const scratch_mark mark = context_mark(context);
    const elicit_text name = elicit_context_string(context, key);
    extra_member member = {key.at, ELICIT_NO_INDEX, 0,
                           form->closed || (context->settings->flags & ELICIT_CLOSED) != 0};
    for (uint32_t i = 0; i < form->field_count && member.twin == ELICIT_NO_INDEX; i++) {
        if (are_confusable(name, form->fields[i].name)) {
            member.twin = i;
            member.twin_name = form->fields[i].name_offset;
        }
    }
    context_release(context, mark);
    elicit_extra_member(context, extras, &member);
}

/* The fields that an answer has given so far. */
typedef struct given_fields {
    uint32_t *seen;   /* A bit for each field */
    uint32_t missing; /* How many of the required ones are not among them */
    uint32_t next;    /* The field after the last one */
} given_fields;

static HOT_INLINE bool was_given(const given_fields *given, uint32_t index) {
    return (given->seen[index / SEEN_WORD_BITS] >> index % SEEN_WORD_BITS & 1) != 0;
}

static HOT_INLINE void note_given(given_fields *given, unsigned char *out,
                                  const elicit_emitted_field *field, uint32_t index) {
    given->seen[index / SEEN_WORD_BITS] |= UINT32_C(1) << index % SEEN_WORD_BITS;
    given->next = index + 1;
    if (field->presence == ELICIT_NO_INDEX) {
        given->missing--;
    } else {
        *(bool *)(out + field->presence) = true;
    }
}

/* Most answers come in the order of their form, so the field after the last one is tried first. */
static HOT_INLINE uint32_t find_plain_name(const elicit_emitted_form *form, elicit_text name,
                                           uint32_t next) {
    return LIKELY(next < form->field_count && text_equal(form->fields[next].name, name))
               ? next
               : form->names((const unsigned char *)name.ptr, name.len);
}

/* Reads on for as long as each member takes a shortcut. */
static HOT_INLINE void read_plain_members(elicit_emitted_state *state, given_fields *given) {
    json_pairs pairs = json_pairs_open(&state->context.cursor);
    for (json_pair pair; json_pair_ahead(&pair, &pairs); json_pair_take(&pairs, &pair)) {
        const uint32_t index =
            find_plain_name(state->form, span_text(pairs.text, pair.key), given->next);
        if (UNLIKELY(index == ELICIT_NO_INDEX || was_given(given, index))) {
            break;
        }
        const elicit_emitted_field *const field = &state->form->fields[index];
        if (!take_plain_value(state, field, state->out + field->member, pairs.text, &pair)) {
            break;
        }
        note_given(given, state->out, field, index);
    }
    json_pairs_close(&state->context.cursor, &pairs);
}

/* False after the last member. */
static HOT_INLINE bool read_any_member(elicit_emitted_state *state, given_fields *given,
                                       key_stack *extras) {
    call_context *const context = &state->context;
    const elicit_emitted_form *const form = state->form;
    json_token key;
    if (!json_member(&context->cursor, &key)) {
        return false;
    }
    const uint32_t index =
        TAKES_SHORTCUTS && !key.escaped
            ? find_plain_name(form, span_text(context->cursor.text, json_inside(key.at)),
                              given->next)
            : emitted_match(context, form->names, key);
    if (UNLIKELY(index == ELICIT_NO_INDEX)) {
        read_extra(state, extras, json_unpacked(key));
        return true;
    }
    const elicit_emitted_field *const field = &form->fields[index];
    if (UNLIKELY(was_given(given, index))) {
        keys_repeated(context, key.at);
    }
    note_given(given, state->out, field, index);
    field->reader(state, field, state->out + field->member);
    return true;
}

static void read_emitted_content(call_context *context, json_token opening, void *closure) {
    elicit_emitted_state *const state = closure;
    uint32_t seen[ELICIT_EMITTED_MAX_FIELDS / SEEN_WORD_BITS] = {0};
    given_fields given = {seen, state->form->required_count, 0};
    key_stack extras = context_stack(context);
    state->opening = opening.at;
    for (bool more = opening.kind == JSON_OBJECT; more;
         more = read_any_member(state, &given, &extras)) {
        if (TAKES_SHORTCUTS) {
            read_plain_members(state, &given);
        }
    }
    keys_close_in_place(context, &extras);
    for (uint32_t i = 0; UNLIKELY(given.missing != 0) && i < state->form->field_count; i++) {
        if (state->form->fields[i].presence == ELICIT_NO_INDEX && !was_given(&given, i)) {
            elicit_emitted_missing(state, &state->form->fields[i]);
        }
    }
}

static HOT_INLINE void read_bare_content(elicit_emitted_state *state) {
    const json_token opening = json_first_value(&state->context.cursor);
    if (LIKELY(opening.kind == JSON_OBJECT)) {
        read_emitted_content(&state->context, opening, state);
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
            found = elicit_result_walk(context, read_emitted_content, &state).action;
        } else {
            read_bare_content(&state);
        }
        json_finish(&context->cursor);
    }
    if (UNLIKELY(state.long_field != NULL)) {
        refuse_long_integer(&state);
    }
    const elicit_status status = context_close(context, true);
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
