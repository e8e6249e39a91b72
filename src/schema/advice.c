#include "schema/advice.h"

#include "json/utf8.h"

#include "generated/link.h"

void elicit_advise_hidden(job *task, elicit_text decoded, span at) {
    if (task->report == NULL) {
        return;
    }
    for (size_t i = 0; i < decoded.len;) {
        if (LIKELY(decoded.ptr[i] >= ' ' && decoded.ptr[i] <= '~')) {
            i++;
            continue;
        }
        const uint32_t point = elicit_utf8_next(decoded, &i);
        if (point_is_hidden(point)) {
            elicit_job_find(task, &(finding){.why = CAUSE_HIDDEN, .at = at, .number = point});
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

void elicit_advise_text(job *task, elicit_text decoded, span at) {
    if (task->report != NULL && holds_link(decoded)) {
        elicit_job_note(task, CAUSE_LINK, at);
    }
    elicit_advise_hidden(task, decoded, at);
}

static void advise_keyword(const compiler *state, const draft *made, elicit_keyword keyword) {
    const span at = elicit_field_keyword(made->record, keyword);
    if (at.length != 0) {
        elicit_advise_text(state->task, elicit_source_string(state->from, at), at);
    }
}

/* A value may well be a URL, so only a label is searched for links. */
static void advise_option(const compiler *state, const field_record *rules, uint32_t option) {
    const source *const from = state->from;
    const span label = option_label(rules->options, rules->labels, option);
    if (label.offset != 0) {
        elicit_advise_text(state->task, span_text(from->decoded, label),
                           elicit_source_quoted(from, label));
    }
    elicit_advise_hidden(state->task, option_text(from, rules, option),
                         elicit_source_quoted(from, rules->options->values[option]));
}

void elicit_advise_field(const compiler *state, const draft *made) {
    const field_record *const rules = made->record;
    elicit_advise_hidden(state->task, elicit_source_string(state->from, made->key), made->key);
    advise_keyword(state, made, ELICIT_KEYWORD_TITLE);
    advise_keyword(state, made, ELICIT_KEYWORD_DESCRIPTION);
    if (made->kind == ELICIT_FIELD_STRING && field_has(rules, ELICIT_KEYWORD_DEFAULT)) {
        const span at = elicit_field_keyword(rules, ELICIT_KEYWORD_DEFAULT);
        elicit_advise_hidden(state->task, elicit_source_string(state->from, at), at);
    }
    for (uint32_t i = 0; i < field_option_count(rules); i++) {
        advise_option(state, rules, i);
    }
}
