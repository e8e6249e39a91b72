#include "compile/lint/advice.h"

#include "json/utf8.h"

#include "generated/link.h"

/* ---- hidden-text ---- */

static uint32_t first_hidden_point(elicit_text text) {
    for (size_t i = 0; i < text.len;) {
        if (LIKELY(ascii_is_printable(text.ptr[i]))) {
            i++;
            continue;
        }
        const uint32_t point = elicit_utf8_next(text, &i);
        if (point_is_hidden(point)) {
            return point;
        }
    }
    return UTF8_INVALID;
}

void elicit_advise_hidden(call_context *context, elicit_text decoded, span at) {
    if (!wants_advice(context) || json_was_plain(&context->cursor, at.offset)) {
        return;
    }
    const uint32_t point = first_hidden_point(decoded);
    if (point != UTF8_INVALID) {
        elicit_diagnose_pending(
            context, &(pending_diagnostic){.cause = CAUSE_HIDDEN, .at = at, .number = point});
    }
}

/* ---- url-in-form ---- */

static bool link_starts_at(elicit_text text, size_t at) {
    const bool starts_word =
        at == 0 || !ascii_is_lower(ascii_fold(text.ptr[at - 1])) || text.ptr[at] == ']';
    const bool ends_scheme = text.ptr[at + 1] == ':';
    return (starts_word || ends_scheme) && lex_link(text.ptr + at, text.ptr + text.len);
}

static NOINLINE bool search_link(elicit_text text) {
    for (size_t mark = 1; mark + 1 < text.len; mark++) {
        for (size_t back = 1;
             is_link_mark(text.ptr[mark]) && back <= LINK_BEFORE_MARK && back <= mark; back++) {
            if (link_starts_at(text, mark - back)) {
                return true;
            }
        }
    }
    return false;
}

/* Not 0 if any of 8 bytes is a mark or a digit. */
static HOT_INLINE uint64_t link_marks(uint64_t bytes) {
    return bytes_between(bytes, '.', ':');
}

/* The mark of a link is never the last byte, as the full stop of a sentence is. */
static HOT_INLINE bool holds_link(elicit_text text) {
    if (text.len <= 8) {
        return text.len >= LINK_SHORTEST &&
               UNLIKELY(link_marks((uint64_t)load32(text.ptr) << 32 |
                                   load32(text.ptr + text.len - 1 - 4))) &&
               search_link(text);
    }
    const size_t last = text.len - 1 - 8;
    uint64_t marks = link_marks(load64(text.ptr + last));
    for (size_t at = 0; at < last; at += 8) {
        marks |= link_marks(load64(text.ptr + at));
    }
    return UNLIKELY(marks != 0) && search_link(text);
}

void elicit_advise_text(call_context *context, elicit_text decoded, span at) {
    if (wants_advice(context) && holds_link(decoded)) {
        elicit_diagnose(context, CAUSE_LINK, at);
    }
    elicit_advise_hidden(context, decoded, at);
}

/* ---- Both, on a field ---- */

static HOT_INLINE void advise_string(const schema_compiler *compiler, span at, bool seeks_links) {
    call_context *const context = compiler->context;
    if (LIKELY(json_was_plain(&context->cursor, at.offset))) {
        if (seeks_links && holds_link(span_text(context->cursor.text, json_inside(at)))) {
            elicit_diagnose(context, CAUSE_LINK, at);
        }
    } else if (seeks_links) {
        elicit_advise_text(context, elicit_source_string(compiler->source, at), at);
    } else {
        elicit_advise_hidden(context, elicit_source_string(compiler->source, at), at);
    }
}

/* Finding the quotes of an option takes a walk over it, which only a diagnostic is worth. */
static HOT_INLINE void advise_listed(const schema_compiler *compiler, span inside,
                                     bool seeks_links) {
    const elicit_text text = span_text(compiler->source->decoded, inside);
    if ((seeks_links && holds_link(text)) ||
        (!json_was_plain(&compiler->context->cursor, inside.offset) &&
         first_hidden_point(text) != UTF8_INVALID)) {
        advise_string(compiler, elicit_source_quoted(compiler->source, inside), seeks_links);
    }
}

/* A value may well be a URL, so only a label is searched for links. */
static NOINLINE void advise_options(const schema_compiler *compiler, const form_field *field) {
    for (uint32_t i = 0; i < field->options->keys.count; i++) {
        const span label = option_label(field->options, field->labels, i);
        if (label.offset != 0) {
            advise_listed(compiler, label, true);
        }
        advise_listed(compiler, field->options->values[i], false);
    }
}

void elicit_advise_field(const schema_compiler *compiler, const field_draft *draft) {
    const form_field *const field = draft->field;
    const span *const values = draft->node->values;
    if (!wants_advice(compiler->context)) {
        return;
    }
    advise_string(compiler, draft->key, false);
    if (field_has(field, ELICIT_KEYWORD_TITLE)) {
        advise_string(compiler, values[ELICIT_KEYWORD_TITLE], true);
    }
    if (field_has(field, ELICIT_KEYWORD_DESCRIPTION)) {
        advise_string(compiler, values[ELICIT_KEYWORD_DESCRIPTION], true);
    }
    if (draft->kind == ELICIT_FIELD_STRING && field_has(field, ELICIT_KEYWORD_DEFAULT)) {
        advise_string(compiler, values[ELICIT_KEYWORD_DEFAULT], false);
    }
    if (field->options != NULL &&
        (field->labels != NULL ||
         !json_was_plain(&compiler->context->cursor, field->options->at.offset))) {
        advise_options(compiler, field);
    }
}
