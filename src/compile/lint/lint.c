/* Each rule is a function named after its code. A near miss is reported once for a field, however
 * often the field makes it. */
#include "compile/lint/lint.h"

#include "compile/lint/advice.h"
#include "compile/lint/instruction.h"
#include "compile/lint/pattern.h"
#include "compile/lint/secret.h"
#include "form/check.h"

static void diagnose_keyword(const schema_compiler *compiler, cause_id cause, uint32_t id,
                             span at) {
    elicit_diagnose_keyword(compiler->context, cause, keyword_public(id), at);
}

/* The same, at the keyword's own name. */
static void diagnose_key(const schema_compiler *compiler, cause_id cause, const schema_node *node,
                         uint32_t keyword) {
    diagnose_keyword(compiler, cause, keyword,
                     elicit_key_before(compiler->source->text, node->values[keyword]));
}

static span first_span(span a, span b) {
    return a.length != 0 ? a : b;
}

static bool default_is_null(const schema_compiler *compiler, const field_draft *draft) {
    return draft->default_breaks != ELICIT_KEYWORD_NONE &&
           compiler->source->text[draft->node->values[ELICIT_KEYWORD_DEFAULT].offset] == 'n';
}

static bool has_type_list(const schema_compiler *compiler, const schema_node *node) {
    return node_has(node, ELICIT_KEYWORD_TYPE) && (node->types & TYPE_NULL) == 0 &&
           compiler->source->text[node->values[ELICIT_KEYWORD_TYPE].offset] == '[';
}

static bool lists_titled_options(const field_draft *draft) {
    return draft->listed != NULL && draft->listed->options.keyword != ELICIT_KEYWORD_ENUM;
}

/* ---- Near misses ---- */

static void nullable(const schema_compiler *compiler, const field_draft *draft) {
    span at = first_span(draft->node->nullable, draft->options_node->nullable);
    if (draft->listed != NULL) {
        at = first_span(at, draft->listed->null_at);
    }
    if (at.length != 0) {
        diagnose_keyword(compiler, CAUSE_NULLABLE, ELICIT_KEYWORD_TYPE, at);
    } else if (default_is_null(compiler, draft)) {
        diagnose_keyword(compiler, CAUSE_NULL_DEFAULT, ELICIT_KEYWORD_DEFAULT,
                         draft->node->values[ELICIT_KEYWORD_DEFAULT]);
    }
}

static void missing_type(const schema_compiler *compiler, const field_draft *draft) {
    const schema_node *const options_node = draft->options_node;
    const schema_node *const listed =
        has_type_list(compiler, draft->node) ? draft->node : options_node;
    /* The protocol gives the titled options of a multiple choice no type. */
    if (draft->options != NULL && !node_has(options_node, ELICIT_KEYWORD_TYPE) &&
        (options_node == draft->node || !lists_titled_options(draft))) {
        diagnose_key(compiler, CAUSE_IMPLIED_TYPE, options_node, draft->options->options.keyword);
    } else if (has_type_list(compiler, listed)) {
        diagnose_keyword(compiler, CAUSE_TYPE_LIST, ELICIT_KEYWORD_TYPE,
                         listed->values[ELICIT_KEYWORD_TYPE]);
    }
}

static void diagnose_null(const schema_compiler *compiler, cause_id cause, const schema_node *node,
                          null_class owner) {
    if (node_has_null(node, owner)) {
        const elicit_text text = {compiler->source->text, compiler->source->length};
        const span key = elicit_string_span(text, node->null_keys[owner]);
        diagnose_keyword(compiler, cause, keyword_of(text.ptr, json_string_at(key)), key);
    }
}

static void bad_keyword(const schema_compiler *compiler, const field_draft *draft) {
    const schema_node *const node =
        node_has_null(draft->node, NULL_OF_FIELD) ? draft->node : draft->options_node;
    if (node_has_null(node, NULL_OF_FIELD)) {
        diagnose_null(compiler, CAUSE_NULL_KEYWORD, node, NULL_OF_FIELD);
    } else if (draft->kind == ELICIT_FIELD_MULTIPLE_CHOICE) {
        diagnose_null(compiler, CAUSE_NULL_KEYWORD, draft->node, NULL_OF_ARRAY);
    }
}

static void ref(const schema_compiler *compiler, const field_draft *draft) {
    const span at = first_span(draft->node->ref, draft->options_node->ref);
    if (at.length != 0) {
        diagnose_keyword(compiler, CAUSE_REF, ELICIT_KEYWORD_REF, at);
    }
}

static void option_shape(const schema_compiler *compiler, const field_draft *draft) {
    const bool multiple = draft->kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    const elicit_keyword swapped = multiple ? ELICIT_KEYWORD_ONE_OF : ELICIT_KEYWORD_ANY_OF;
    if (node_has(draft->options_node, swapped)) {
        diagnose_key(compiler, multiple ? CAUSE_WANTS_ANY_OF : CAUSE_WANTS_ONE_OF,
                     draft->options_node, swapped);
    } else if (draft->listed->untitled.length != 0) {
        diagnose_keyword(compiler, CAUSE_UNTITLED, ELICIT_KEYWORD_TITLE, draft->listed->untitled);
    }
}

static void unknown_format(const schema_compiler *compiler, const field_draft *draft) {
    if (node_has(draft->node, ELICIT_KEYWORD_FORMAT) &&
        ((draft->field->keywords | draft->misplaced) & KEYWORD_BIT(FORMAT)) == 0) {
        diagnose_keyword(compiler, CAUSE_UNKNOWN_FORMAT, ELICIT_KEYWORD_FORMAT,
                         draft->node->values[ELICIT_KEYWORD_FORMAT]);
    }
}

static void bad_default(const schema_compiler *compiler, const field_draft *draft) {
    if (draft->default_breaks != ELICIT_KEYWORD_NONE && !default_is_null(compiler, draft)) {
        elicit_diagnose_pending(
            compiler->context,
            &(pending_diagnostic){CAUSE_BAD_DEFAULT, draft->default_breaks,
                                  draft->node->values[ELICIT_KEYWORD_DEFAULT],
                                  broken_limit(draft->field, draft->default_breaks), 0});
    }
}

static void label_count(const schema_compiler *compiler, const field_draft *draft) {
    if (has_enum_names(draft) && listed_labels(draft) == NULL) {
        elicit_diagnose_pending(compiler->context,
                                &(pending_diagnostic){CAUSE_LABEL_COUNT, ELICIT_KEYWORD_ENUM_NAMES,
                                                      draft->options_node->labels->options.at,
                                                      draft->listed->options.at,
                                                      draft->listed->count});
    }
}

static void duplicate_option(const schema_compiler *compiler, const field_draft *draft) {
    for (keyword_set rest = draft->options_node->present & OPTION_KEYWORDS; rest != 0;
         rest &= rest - 1) {
        const value_list *const list = node_options(draft->options_node, lowest_bit32(rest));
        if (list->repeat.length != 0) {
            diagnose_keyword(compiler, CAUSE_DUPLICATE_OPTION, list->options.keyword, list->repeat);
            return;
        }
    }
}

static void newer_feature(const schema_compiler *compiler, const field_draft *draft) {
    const call_settings *const settings = compiler->context->settings;
    if (draft->kind == ELICIT_FIELD_MULTIPLE_CHOICE &&
        !settings_have(settings, HAS_MULTIPLE_CHOICE)) {
        diagnose_keyword(compiler, CAUSE_NEWER_ARRAY, ELICIT_KEYWORD_TYPE,
                         draft->node->values[ELICIT_KEYWORD_TYPE]);
    } else if (lists_titled_options(draft) && !settings_have(settings, HAS_TITLED_OPTIONS)) {
        diagnose_key(compiler, CAUSE_NEWER_ONE_OF, draft->options_node,
                     draft->listed->options.keyword);
    }
}

/* ---- Warnings ---- */

static HOT_INLINE void diagnose_each_key(const schema_compiler *compiler, cause_id cause,
                                         const schema_node *node, keyword_set keywords) {
    for (keyword_set rest = node->present & keywords; rest != 0; rest &= rest - 1) {
        diagnose_key(compiler, cause, node, lowest_bit32(rest));
    }
}

ASSERT_KNOWS_UP_TO(ITEMS, CONSTRAINT_KEYWORDS, "list it here, unless the protocol has it");

static void extra_constraint(const schema_compiler *compiler, const field_draft *draft) {
    const keyword_set extras = KEYWORD_BIT(PATTERN) | KEYWORD_BIT(EXCLUSIVE_MINIMUM) |
                               KEYWORD_BIT(EXCLUSIVE_MAXIMUM) | KEYWORD_BIT(MULTIPLE_OF) |
                               KEYWORD_BIT(UNIQUE_ITEMS);
    const bool of_strings = draft->options == NULL || draft->options->kind == JSON_STRING;
    diagnose_each_key(compiler, CAUSE_EXTRA_CONSTRAINT, draft->node,
                      draft->field->keywords & extras);
    diagnose_each_key(compiler, CAUSE_EXTRA_CONSTRAINT, draft->options_node,
                      of_strings ? KEYWORD_BIT(CONST) : OPTION_KEYWORDS);
}

static void misplaced_keyword(const schema_compiler *compiler, const field_draft *draft) {
    const bool multiple = draft->options_node != draft->node;
    diagnose_each_key(compiler, CAUSE_MISPLACED, draft->node,
                      draft->misplaced & ~KEYWORD_BIT(REQUIRED));
    diagnose_each_key(compiler, CAUSE_MISPLACED_REQUIRED, draft->node, KEYWORD_BIT(REQUIRED));
    diagnose_null(compiler, CAUSE_MISPLACED, draft->node, NULL_OF_OBJECT);
    diagnose_null(compiler, CAUSE_MISPLACED, draft->options_node, NULL_OF_ARRAY);
    if (multiple) {
        diagnose_null(compiler, CAUSE_MISPLACED, draft->options_node, NULL_OF_OBJECT);
        diagnose_each_key(compiler, CAUSE_MISPLACED, draft->options_node, TYPED_KEYWORDS);
        diagnose_each_key(compiler, CAUSE_MISPLACED_LABELS, draft->node, KEYWORD_BIT(ENUM_NAMES));
    }
    if (!has_enum_names(draft)) {
        diagnose_each_key(compiler, CAUSE_MISPLACED_LABELS, draft->options_node,
                          KEYWORD_BIT(ENUM_NAMES));
    }
}

static void legacy_enum_names(const schema_compiler *compiler, const field_draft *draft) {
    if (has_enum_names(draft) && listed_labels(draft) != NULL &&
        settings_have(compiler->context->settings, HAS_TITLED_OPTIONS)) {
        diagnose_key(compiler, CAUSE_ENUM_NAMES, draft->options_node, ELICIT_KEYWORD_ENUM_NAMES);
    }
}

/* The probe has a count of its own, so that asking for a report changes no status. */
static void pattern_unchecked(schema_compiler *compiler, const field_draft *draft) {
    const call_settings *const settings = compiler->context->settings;
    const span pattern = draft->node->values[ELICIT_KEYWORD_PATTERN];
    const elicit_match match =
        settings->match != NULL ? settings->match(settings->match_context,
                                                  elicit_source_string(compiler->source, pattern),
                                                  TEXT_OF(""), &compiler->context->work.probe)
                                : ELICIT_MATCH_UNKNOWN;
    if (match != ELICIT_MATCH_YES && match != ELICIT_MATCH_NO) {
        diagnose_keyword(compiler,
                         settings->match != NULL ? CAUSE_PATTERN_UNUSABLE : CAUSE_NO_ENGINE,
                         ELICIT_KEYWORD_PATTERN, pattern);
    } else if (draft->default_unchecked) {
        diagnose_keyword(compiler, CAUSE_DEFAULT_NOT_MATCHED, ELICIT_KEYWORD_PATTERN,
                         draft->node->values[ELICIT_KEYWORD_DEFAULT]);
    }
}

static void pattern_dialect(const schema_compiler *compiler, const field_draft *draft) {
    const span at = draft->node->values[ELICIT_KEYWORD_PATTERN];
    elicit_advise_pattern(compiler->context, elicit_source_string(compiler->source, at), at);
}

static bool keyword_tells_secret(const schema_compiler *compiler, const field_draft *draft,
                                 elicit_keyword keyword) {
    return node_has(draft->node, keyword) && elicit_asks_for_secret(elicit_source_string(
                                                 compiler->source, draft->node->values[keyword]));
}

static void diagnose_secret(const schema_compiler *compiler, const field_draft *draft,
                            cause_id cause, elicit_keyword keyword) {
    if (elicit_may_hold_secret(compiler->source, draft->field)) {
        diagnose_keyword(compiler, cause, keyword,
                         keyword != ELICIT_KEYWORD_NONE ? draft->node->values[keyword]
                                                        : draft->key);
    }
}

static void secret_field(const schema_compiler *compiler, const field_draft *draft) {
    const span *const values = draft->node->values;
    if (!field_is_typed_in(draft->field)) {
        return;
    }
    if (draft->field->format == ELICIT_FORMAT_NONE &&
        keyword_tells_secret(compiler, draft, ELICIT_KEYWORD_FORMAT)) {
        diagnose_secret(compiler, draft, CAUSE_SECRET_FORMAT, ELICIT_KEYWORD_FORMAT);
    } else if (elicit_asks_for_secret(elicit_source_string(compiler->source, draft->key))) {
        diagnose_secret(compiler, draft, CAUSE_SECRET, ELICIT_KEYWORD_NONE);
    } else if (keyword_tells_secret(compiler, draft, ELICIT_KEYWORD_TITLE)) {
        diagnose_secret(compiler, draft, CAUSE_SECRET, ELICIT_KEYWORD_TITLE);
    } else if (node_has(draft->node, ELICIT_KEYWORD_DESCRIPTION) &&
               elicit_instructs_secret(
                   elicit_source_string(compiler->source, values[ELICIT_KEYWORD_DESCRIPTION]))) {
        diagnose_secret(compiler, draft, CAUSE_SECRET, ELICIT_KEYWORD_DESCRIPTION);
    }
}

/* A choice of strings with a type and one faultless list, which every revision or this one has. */
static HOT_INLINE bool is_simple_choice(const schema_compiler *compiler, const field_draft *draft) {
    const keyword_set others = draft->node->present & ~draft->field->keywords;
    const value_list *const list = draft->listed;
    return draft->kind == ELICIT_FIELD_CHOICE && node_has(draft->node, ELICIT_KEYWORD_TYPE) &&
           (others == KEYWORD_BIT(ENUM) ||
            (others == KEYWORD_BIT(ONE_OF) &&
             settings_have(compiler->context->settings, HAS_TITLED_OPTIONS))) &&
           (draft->node->nullable.length | list->null_at.length | list->repeat.length |
            list->untitled.length) == 0;
}

/* Most fields have one type, no keyword that is out of force, and no options or such a list. */
static HOT_INLINE bool is_simple(const schema_compiler *compiler, const field_draft *draft) {
    return !draft->node->irregular &&
           (draft->options == NULL ? draft->node->present == draft->field->keywords
                                   : FOR_SPEED && is_simple_choice(compiler, draft));
}

static NOINLINE void report_warnings(schema_compiler *compiler, const field_draft *draft) {
    if (!WITH_FAST_PATHS || !is_simple(compiler, draft)) {
        misplaced_keyword(compiler, draft);
        legacy_enum_names(compiler, draft);
    }
    if (!WITH_ADVICE) {
        return;
    }
    extra_constraint(compiler, draft);
    if (field_has(draft->field, ELICIT_KEYWORD_PATTERN)) {
        pattern_dialect(compiler, draft);
        pattern_unchecked(compiler, draft);
    }
    secret_field(compiler, draft);
    elicit_advise_field(compiler, draft);
}

static NOINLINE void report_near_misses(const schema_compiler *compiler, const field_draft *draft) {
    nullable(compiler, draft);
    missing_type(compiler, draft);
    bad_keyword(compiler, draft);
    ref(compiler, draft);
    unknown_format(compiler, draft);
    bad_default(compiler, draft);
    if (draft->listed != NULL) {
        option_shape(compiler, draft);
        label_count(compiler, draft);
        duplicate_option(compiler, draft);
    }
    newer_feature(compiler, draft);
}

void elicit_draft_lint(schema_compiler *compiler, const field_draft *draft) {
    if (!is_simple(compiler, draft)) {
        report_near_misses(compiler, draft);
    }
    if (compiler->context->report != NULL) {
        report_warnings(compiler, draft);
    }
}
