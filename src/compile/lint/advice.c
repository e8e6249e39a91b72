#include "compile/lint/advice.h"

#include "json/utf8.h"

#include "generated/link.h"

void elicit_advise_hidden(call_context *context, elicit_text decoded, span at) {
    if (!context->wants_advice) {
        return;
    }
    for (size_t i = 0; i < decoded.len;) {
        if (LIKELY(decoded.ptr[i] >= ' ' && decoded.ptr[i] <= '~')) {
            i++;
            continue;
        }
        const uint32_t point = elicit_utf8_next(decoded, &i);
        if (point_is_hidden(point)) {
            elicit_diagnose_pending(
                context, &(pending_diagnostic){.cause = CAUSE_HIDDEN, .at = at, .number = point});
            return;
        }
    }
}

static bool holds_link(elicit_text text) {
    for (size_t i = 0; i < text.len; i++) {
        const bool starts_word =
            i == 0 || !ascii_is_lower(ascii_fold(text.ptr[i - 1])) || text.ptr[i] == ']';
        const bool ends_scheme = i + 1 < text.len && text.ptr[i + 1] == ':';
        if ((starts_word || ends_scheme) && lex_link(text.ptr + i, text.ptr + text.len)) {
            return true;
        }
    }
    return false;
}

void elicit_advise_text(call_context *context, elicit_text decoded, span at) {
    if (context->wants_advice && holds_link(decoded)) {
        elicit_diagnose(context, CAUSE_LINK, at);
    }
    elicit_advise_hidden(context, decoded, at);
}

static void advise_keyword(const schema_compiler *compiler, const field_draft *draft,
                           elicit_keyword keyword) {
    const span at = elicit_field_keyword(draft->field, keyword);
    if (at.length != 0) {
        elicit_advise_text(compiler->context, elicit_source_string(compiler->source, at), at);
    }
}

/* A value may well be a URL, so only a label is searched for links. */
static void advise_option(const schema_compiler *compiler, const form_field *field,
                          uint32_t option) {
    const schema_source *const source = compiler->source;
    const span label = option_label(field->options, field->labels, option);
    if (label.offset != 0) {
        elicit_advise_text(compiler->context, span_text(source->decoded, label),
                           elicit_source_quoted(source, label));
    }
    elicit_advise_hidden(compiler->context, option_text(source, field, option),
                         elicit_source_quoted(source, field->options->values[option]));
}

void elicit_advise_field(const schema_compiler *compiler, const field_draft *draft) {
    const form_field *const field = draft->field;
    elicit_advise_hidden(compiler->context, elicit_source_string(compiler->source, draft->key),
                         draft->key);
    advise_keyword(compiler, draft, ELICIT_KEYWORD_TITLE);
    advise_keyword(compiler, draft, ELICIT_KEYWORD_DESCRIPTION);
    if (draft->kind == ELICIT_FIELD_STRING && field_has(field, ELICIT_KEYWORD_DEFAULT)) {
        const span at = elicit_field_keyword(field, ELICIT_KEYWORD_DEFAULT);
        elicit_advise_hidden(compiler->context, elicit_source_string(compiler->source, at), at);
    }
    for (uint32_t i = 0; i < field_option_count(field); i++) {
        advise_option(compiler, field, i);
    }
}
