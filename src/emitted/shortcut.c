#include "emitted/shortcut.h"
#include "json/decimal.h"
#include "json/pair.h"

static HOT_INLINE bool is_in_range(const elicit_emitted_field *field, int64_t value) {
    return value >= field->least && value <= field->most;
}

/* Unlike emitted_keep, it does not halt the call. A short text is copied with the bytes after it,
 * since memcpy's branches on the length would be mispredicted. */
static HOT_INLINE bool keep_plain_text(elicit_text *out, call_context *context, elicit_text text) {
    enum {
        SHORT_BYTES = 32
    };
    call_workspace *const workspace = &context->workspace;
    const size_t left = (size_t)(context->cursor.text + context->cursor.length - text.ptr);
    const bool is_short = text.len < SHORT_BYTES && left >= SHORT_BYTES &&
                          workspace_room(workspace) >= WORKSPACE_GAP + SHORT_BYTES;
    char *const copy = workspace_keep(workspace, text.len + 1);
    if (UNLIKELY(copy == NULL)) {
        return false;
    }
    *out = (elicit_text){copy, text.len};
    if (LIKELY(is_short)) {
        UNPOISON(copy, SHORT_BYTES);
        COPY_WORD(copy, text.ptr, SHORT_BYTES);
        POISON(copy + text.len + 1, SHORT_BYTES - text.len - 1);
    } else {
        memcpy(copy, text.ptr, text.len);
    }
    copy[text.len] = '\0';
    return true;
}

static NOINLINE FLATTEN bool take_plain_text(elicit_emitted_state *state,
                                             const elicit_emitted_field *field, elicit_text *member,
                                             elicit_text text) {
    return is_in_range(field, (int64_t)text.len) && field->check == NULL &&
           (field->has_format == NULL || field->has_format(text)) &&
           keep_plain_text(member, &state->context, text);
}

static HOT_INLINE bool take_plain_choice(const elicit_emitted_field *field, void *member,
                                         elicit_text text) {
    if (!is_in_range(field, (int64_t)text.len) || field->check != NULL ||
        field->has_format != NULL) {
        return false;
    }
    const uint32_t enumerator = emitted_recognise(field->options, text);
    if (UNLIKELY(enumerator == ELICIT_NO_INDEX)) {
        return false;
    }
    emitted_store_enumerator(member, field->size, enumerator);
    return true;
}

static HOT_INLINE bool take_plain_boolean(const elicit_emitted_field *field, bool *member,
                                          elicit_text text) {
    if (field->least > field->most) {
        return false;
    }
    *member = text.len == TEXT_OF("true").len;
    return true;
}

static HOT_INLINE bool take_plain_integer(const elicit_emitted_field *field, int64_t *member,
                                          elicit_text number) {
    const bool negative = number.ptr[0] == '-';
    int64_t value = 0;
    /* Digits alone, and too few of them to overflow. None but the 0 of zero leads them. */
    if (number.len > DECIMAL_MAX_DIGITS || (number.ptr[negative] == '0' && number.len > 1) ||
        number.len == negative) {
        return false;
    }
    for (size_t i = negative; i < number.len; i++) {
        if (UNLIKELY(!ascii_is_digit(number.ptr[i]))) {
            return false;
        }
        value = value * 10 + (number.ptr[i] - '0');
    }
    value = negative ? -value : value;
    if (!is_in_range(field, value)) {
        return false;
    }
    *member = value;
    return true;
}

static NOINLINE FLATTEN bool take_plain_number(elicit_emitted_state *state,
                                               const elicit_emitted_field *field,
                                               elicit_value *member, elicit_text number) {
    const int64_t million = 1000000;
    int64_t millionths = 0;
    bool whole = false;
    if (!json_primitive_is_number(number) || !decimal_millionths(&millionths, &whole, number) ||
        !is_in_range(field, millionths) ||
        !keep_plain_text(&member->text, &state->context, number)) {
        return false;
    }
    member->kind = ELICIT_VALUE_NUMBER;
    member->option = ELICIT_NO_INDEX;
    member->integer = millionths / million;
    return true;
}

static HOT_INLINE bool take_plain_value(elicit_emitted_state *state,
                                        const elicit_emitted_field *field) {
    const elicit_text value = json_pair_value(&state->context.cursor);
    void *const member = state->out + field->member;
    if (json_pair_has_string(&state->context.cursor)) {
        return field->kind == ELICIT_FIELD_STRING
                   ? take_plain_text(state, field, member, value)
                   : field->kind == ELICIT_FIELD_CHOICE && take_plain_choice(field, member, value);
    }
    switch ((elicit_field_kind)field->kind) {
    case ELICIT_FIELD_BOOLEAN:
        return json_primitive_is_boolean(value) && take_plain_boolean(field, member, value);
    case ELICIT_FIELD_INTEGER: return take_plain_integer(field, member, value);
    case ELICIT_FIELD_NUMBER: return take_plain_number(state, field, member, value);
    case ELICIT_FIELD_STRING:
    case ELICIT_FIELD_CHOICE:
    case ELICIT_FIELD_MULTIPLE_CHOICE: break;
    }
    return false;
}

FLATTEN void elicit_emitted_plain_members(elicit_emitted_state *state) {
    json_cursor *const cursor = &state->context.cursor;
    const elicit_emitted_form *const form = state->form;
    uint32_t index = state->next;
    for (; json_at_pair(cursor); json_take_pair(cursor), index++) {
        index = emitted_find_plain(form, json_pair_key(cursor), index);
        if (UNLIKELY(index == ELICIT_NO_INDEX || emitted_was_given(state, index))) {
            break;
        }
        const elicit_emitted_field *const field = &form->fields[index];
        if (UNLIKELY(!take_plain_value(state, field))) {
            break;
        }
        emitted_note_given(state, field, index);
    }
    state->next = index;
}
