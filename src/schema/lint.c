/* The near misses and warnings of a field that has no error. Each rule is named after its code, and
 * a near miss is reported once for a field, however often the field makes it. */
#include "schema/advice.h"
#include "schema/compiler.h"
#include "value/check.h"

static void note_keyword(const compiler *state, cause why, uint32_t keyword, span at) {
    elicit_job_find(state->task,
                    &(finding){.why = why, .keyword = keyword_public(keyword), .at = at});
}

/* The same, at the keyword's own name. */
static void note_key(const compiler *state, cause why, const node *holder, uint32_t keyword) {
    note_keyword(state, why, keyword,
                 elicit_key_before(state->from->text, holder->values[keyword]));
}

static span first_span(span a, span b) {
    return a.length != 0 ? a : b;
}

static bool default_is_null(const compiler *state, const draft *made) {
    return made->default_breaks != ELICIT_KEYWORD_NONE &&
           state->from->text[made->self->values[ELICIT_KEYWORD_DEFAULT].offset] == 'n';
}

static bool has_type_list(const compiler *state, const node *holder) {
    return node_has(holder, ELICIT_KEYWORD_TYPE) && (holder->types & TYPE_NULL) == 0 &&
           state->from->text[holder->values[ELICIT_KEYWORD_TYPE].offset] == '[';
}

static bool lists_titled_options(const draft *made) {
    return made->listed != NULL && made->listed->options.keyword != ELICIT_KEYWORD_ENUM;
}

/* ---- Near misses ---- */

static void nullable(const compiler *state, const draft *made) {
    span at = first_span(made->self->nullable, made->listing->nullable);
    if (made->listed != NULL) {
        at = first_span(at, made->listed->null_at);
    }
    if (at.length != 0) {
        note_keyword(state, CAUSE_NULLABLE, ELICIT_KEYWORD_TYPE, at);
    } else if (default_is_null(state, made)) {
        note_keyword(state, CAUSE_NULL_DEFAULT, ELICIT_KEYWORD_DEFAULT,
                     made->self->values[ELICIT_KEYWORD_DEFAULT]);
    }
}

static void missing_type(const compiler *state, const draft *made) {
    const node *const listing = made->listing;
    const node *const listed = has_type_list(state, made->self) ? made->self : listing;
    /* The protocol gives the titled options of a multiple choice no type. */
    if (made->options != NULL && !node_has(listing, ELICIT_KEYWORD_TYPE) &&
        (listing == made->self || !lists_titled_options(made))) {
        note_key(state, CAUSE_IMPLIED_TYPE, listing, made->options->options.keyword);
    } else if (has_type_list(state, listed)) {
        note_keyword(state, CAUSE_TYPE_LIST, ELICIT_KEYWORD_TYPE,
                     listed->values[ELICIT_KEYWORD_TYPE]);
    }
}

static void ref(const compiler *state, const draft *made) {
    const span at = first_span(made->self->ref, made->listing->ref);
    if (at.length != 0) {
        note_keyword(state, CAUSE_REF, ELICIT_KEYWORD_REF, at);
    }
}

static void option_shape(const compiler *state, const draft *made) {
    const bool multiple = made->kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    const elicit_keyword swapped = multiple ? ELICIT_KEYWORD_ONE_OF : ELICIT_KEYWORD_ANY_OF;
    if (node_has(made->listing, swapped)) {
        note_key(state, multiple ? CAUSE_WANTS_ANY_OF : CAUSE_WANTS_ONE_OF, made->listing, swapped);
    } else if (made->listed->untitled.length != 0) {
        note_keyword(state, CAUSE_UNTITLED, ELICIT_KEYWORD_TITLE, made->listed->untitled);
    }
}

static void unknown_format(const compiler *state, const draft *made) {
    if (node_has(made->self, ELICIT_KEYWORD_FORMAT) &&
        ((made->record->keywords | made->misplaced) & KEYWORD_BIT(FORMAT)) == 0) {
        note_keyword(state, CAUSE_UNKNOWN_FORMAT, ELICIT_KEYWORD_FORMAT,
                     made->self->values[ELICIT_KEYWORD_FORMAT]);
    }
}

static void bad_default(const compiler *state, const draft *made) {
    if (made->default_breaks != ELICIT_KEYWORD_NONE && !default_is_null(state, made)) {
        elicit_job_find(state->task,
                        &(finding){CAUSE_BAD_DEFAULT, made->default_breaks,
                                   made->self->values[ELICIT_KEYWORD_DEFAULT],
                                   broken_limit(made->record, made->default_breaks), 0});
    }
}

static void label_count(const compiler *state, const draft *made) {
    if (has_enum_names(made) && listed_labels(made) == NULL) {
        elicit_job_find(state->task, &(finding){CAUSE_LABEL_COUNT, ELICIT_KEYWORD_ENUM_NAMES,
                                                made->listing->labels->options.at,
                                                made->listed->options.at, made->listed->count});
    }
}

static void duplicate_option(const compiler *state, const draft *made) {
    for (keyword_set rest = made->listing->present & OPTION_KEYWORDS; rest != 0; rest &= rest - 1) {
        const value_list *const list = node_options(made->listing, lowest_bit(rest));
        if (list->repeat.length != 0) {
            note_keyword(state, CAUSE_DUPLICATE_OPTION, list->options.keyword, list->repeat);
            return;
        }
    }
}

static void newer_feature(const compiler *state, const draft *made) {
    if (state->task->given->revision != ELICIT_REVISION_2025_06_18) {
        return;
    }
    if (made->kind == ELICIT_FIELD_MULTIPLE_CHOICE) {
        note_keyword(state, CAUSE_NEWER_ARRAY, ELICIT_KEYWORD_TYPE,
                     made->self->values[ELICIT_KEYWORD_TYPE]);
    } else if (lists_titled_options(made)) {
        note_key(state, CAUSE_NEWER_ONE_OF, made->listing, made->listed->options.keyword);
    }
}

/* ---- Warnings ---- */

static void note_each_key(const compiler *state, cause why, const node *holder,
                          keyword_set keywords) {
    for (keyword_set rest = holder->present & keywords; rest != 0; rest &= rest - 1) {
        note_key(state, why, holder, lowest_bit(rest));
    }
}

static void extra_constraint(const compiler *state, const draft *made) {
    const keyword_set extras = KEYWORD_BIT(PATTERN) | KEYWORD_BIT(EXCLUSIVE_MINIMUM) |
                               KEYWORD_BIT(EXCLUSIVE_MAXIMUM) | KEYWORD_BIT(MULTIPLE_OF) |
                               KEYWORD_BIT(UNIQUE_ITEMS);
    const bool of_strings = made->options == NULL || made->options->kind == JSON_STRING;
    note_each_key(state, CAUSE_EXTRA_CONSTRAINT, made->self, made->record->keywords & extras);
    note_each_key(state, CAUSE_EXTRA_CONSTRAINT, made->listing,
                  of_strings ? KEYWORD_BIT(CONST) : OPTION_KEYWORDS);
}

static void misplaced_keyword(const compiler *state, const draft *made) {
    const bool multiple = made->listing != made->self;
    note_each_key(state, CAUSE_MISPLACED, made->self, made->misplaced & ~KEYWORD_BIT(REQUIRED));
    note_each_key(state, CAUSE_MISPLACED_REQUIRED, made->self, KEYWORD_BIT(REQUIRED));
    if (multiple) {
        note_each_key(state, CAUSE_MISPLACED, made->listing, TYPED_KEYWORDS);
        note_each_key(state, CAUSE_MISPLACED_LABELS, made->self, KEYWORD_BIT(ENUM_NAMES));
    }
    if (!has_enum_names(made)) {
        note_each_key(state, CAUSE_MISPLACED_LABELS, made->listing, KEYWORD_BIT(ENUM_NAMES));
    }
}

static void legacy_enum_names(const compiler *state, const draft *made) {
    if (has_enum_names(made) && listed_labels(made) != NULL &&
        state->task->given->revision != ELICIT_REVISION_2025_06_18) {
        note_key(state, CAUSE_ENUM_NAMES, made->listing, ELICIT_KEYWORD_ENUM_NAMES);
    }
}

/* The probe has a count of its own, so that asking for a report changes no verdict. */
static void pattern_unchecked(compiler *state, const draft *made) {
    const settings *const given = state->task->given;
    if (!field_has(made->record, ELICIT_KEYWORD_PATTERN)) {
        return;
    }
    const span pattern = made->self->values[ELICIT_KEYWORD_PATTERN];
    const elicit_match match =
        given->match != NULL
            ? given->match(given->match_context, elicit_source_string(state->from, pattern),
                           TEXT_OF(""), &state->probe_work)
            : ELICIT_MATCH_UNKNOWN;
    if (match != ELICIT_MATCH_YES && match != ELICIT_MATCH_NO) {
        note_keyword(state, CAUSE_PATTERN_UNUSABLE, ELICIT_KEYWORD_PATTERN, pattern);
    }
}

static bool keyword_tells_secret(const compiler *state, const draft *made, elicit_keyword keyword) {
    return node_has(made->self, keyword) &&
           elicit_asks_for_secret(elicit_source_string(state->from, made->self->values[keyword]));
}

static void secret_field(const compiler *state, const draft *made) {
    const span *const values = made->self->values;
    if (made->options != NULL || made->kind == ELICIT_FIELD_BOOLEAN) {
        return;
    }
    if (keyword_tells_secret(state, made, ELICIT_KEYWORD_FORMAT)) {
        /* A rewrite drops this format, and with it the only sign, so it must not mute the warning.
         */
        const uint64_t muted = state->task->muted;
        state->task->muted = 0;
        note_keyword(state, CAUSE_SECRET, ELICIT_KEYWORD_FORMAT, values[ELICIT_KEYWORD_FORMAT]);
        state->task->muted = muted;
    } else if (elicit_asks_for_secret(elicit_source_string(state->from, made->key))) {
        note_keyword(state, CAUSE_SECRET, ELICIT_KEYWORD_NONE, made->key);
    } else if (keyword_tells_secret(state, made, ELICIT_KEYWORD_TITLE)) {
        note_keyword(state, CAUSE_SECRET, ELICIT_KEYWORD_TITLE, values[ELICIT_KEYWORD_TITLE]);
    }
}

static NOINLINE void report_warnings(compiler *state, const draft *made) {
    extra_constraint(state, made);
    misplaced_keyword(state, made);
    legacy_enum_names(state, made);
    pattern_unchecked(state, made);
    secret_field(state, made);
    elicit_advise_field(state, made);
}

static NOINLINE void report_near_misses(const compiler *state, const draft *made) {
    nullable(state, made);
    missing_type(state, made);
    ref(state, made);
    unknown_format(state, made);
    bad_default(state, made);
    if (made->listed != NULL) {
        option_shape(state, made);
        label_count(state, made);
        duplicate_option(state, made);
    }
    newer_feature(state, made);
}

void elicit_draft_lint(compiler *state, const draft *made) {
    /* Most fields have one type, no options and no keyword that is out of force. */
    if (made->self->irregular || made->options != NULL ||
        made->self->present != made->record->keywords) {
        report_near_misses(state, made);
    }
    if (state->task->report != NULL) {
        report_warnings(state, made);
    }
}
