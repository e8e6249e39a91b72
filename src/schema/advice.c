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
        const bool starts_word = i == 0 || !ascii_is_lower(ascii_fold(text.ptr[i - 1]));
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

void elicit_advise_member(job *task, uint32_t keyword, elicit_text decoded, span at) {
    if (keyword == ELICIT_KEYWORD_TITLE || keyword == ELICIT_KEYWORD_DESCRIPTION) {
        elicit_advise_text(task, decoded, at);
    } else if (keyword == ELICIT_KEYWORD_DEFAULT) {
        elicit_advise_hidden(task, decoded, at);
    }
}

static void advise_each(const compiler *state, const span *strings, uint32_t count, bool titles) {
    if (state->task->report == NULL || job_halted(state->task)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (strings[i].length == 0) {
            continue;
        }
        const elicit_text text = span_text(state->from->decoded, strings[i]);
        const span at = elicit_source_quoted(state->from, strings[i]);
        if (titles) {
            elicit_advise_text(state->task, text, at);
        } else {
            elicit_advise_hidden(state->task, text, at);
        }
    }
}

void elicit_advise_labels(const compiler *state, const span *labels, uint32_t count) {
    advise_each(state, labels, count, true);
}

/* A value may well be a URL, so only its label is searched for links. */
void elicit_advise_options(const compiler *state, const value_list *list) {
    if (list_holds(list, JSON_STRING)) {
        advise_each(state, list->entries, list->count, false);
    }
    if (list->titles != NULL) {
        advise_each(state, list->titles, list->count, true);
    }
}
