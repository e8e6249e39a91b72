#include "compile/kind.h"

#include "compile/options.h"
#include "compile/resolve.h"

static span type_or_start(const field_draft *draft, const schema_node *node) {
    return node_has(node, ELICIT_KEYWORD_TYPE) ? node->values[ELICIT_KEYWORD_TYPE] : draft->at;
}

static void refuse_keywords(const schema_compiler *compiler, field_draft *draft,
                            const schema_node *holder, cause_id cause, keyword_set keywords) {
    if (UNLIKELY((holder->present & keywords) != 0)) {
        const uint32_t id = lowest_bit32(holder->present & keywords);
        elicit_node_refuse(draft->node, cause, keyword_public(id),
                           elicit_key_before(compiler->source->text, holder->values[id]));
    }
}

/* Of lists that say the same, the one with titles counts. A "const" narrows it to one option. */
static void choose_options(field_draft *draft) {
    static const uint8_t by_preference[] = {ELICIT_KEYWORD_ONE_OF, ELICIT_KEYWORD_ANY_OF,
                                            ELICIT_KEYWORD_ENUM};
    const schema_node *const options_node = draft->options_node;
    for (size_t i = 0; i < COUNT_OF(by_preference); i++) {
        if (!node_has(options_node, by_preference[i])) {
            continue;
        }
        value_list *const list = node_options(options_node, by_preference[i]);
        if (draft->listed == NULL) {
            draft->listed = list;
        } else if (!elicit_lists_equal(draft->listed, list)) {
            elicit_node_refuse(draft->node, CAUSE_TWO_LISTS, list->options.keyword,
                               list->options.at);
        }
    }
    draft->options = node_has(options_node, ELICIT_KEYWORD_CONST)
                         ? node_options(options_node, ELICIT_KEYWORD_CONST)
                         : draft->listed;
}

/* The one type besides null that a node names or implies; 0 if it has none, or several. */
static uint32_t sole_type(field_draft *draft, const schema_node *node) {
    if (LIKELY(node_has(node, ELICIT_KEYWORD_TYPE))) {
        const uint32_t types = node->types & ~(uint32_t)TYPE_NULL;
        if (UNLIKELY((types & (types - 1)) != 0)) {
            elicit_node_refuse(draft->node, CAUSE_UNION, ELICIT_KEYWORD_TYPE,
                               node->values[ELICIT_KEYWORD_TYPE]);
            return 0;
        }
        return types;
    }
    if (node_has(node, ELICIT_KEYWORD_PROPERTIES)) {
        return TYPE_OBJECT;
    }
    return draft->options != NULL && list_holds(draft->options, JSON_STRING) ? TYPE_STRING : 0;
}

static void check_list(field_draft *draft, const value_list *list, json_kind kind) {
    const schema_node *const options_node = draft->options_node;
    span mismatch = list->kind == kind ? list->other_kind : list->first;
    if (mismatch.length == 0 && draft->kind == ELICIT_FIELD_INTEGER) {
        mismatch = list->fraction;
    }
    /* A null among the options is a near miss, unless the type rules it out. */
    if (mismatch.length == 0 && node_has(options_node, ELICIT_KEYWORD_TYPE) &&
        options_node->nullable.length == 0) {
        mismatch = list->null_at;
    }
    if (mismatch.length != 0) {
        elicit_node_refuse(draft->node, CAUSE_OPTION_TYPE, list->options.keyword, mismatch);
    } else if (list->options.keys.count == 0) {
        elicit_node_refuse(draft->node, CAUSE_NO_OPTIONS, list->options.keyword, list->options.at);
    }
}

static void check_options(schema_compiler *compiler, field_draft *draft, json_kind kind) {
    const value_list *const options = draft->options;
    const value_list *const listed = draft->listed != NULL ? draft->listed : options;
    check_list(draft, listed, kind);
    if (options != listed) {
        const name_set *const only = &options->options.keys;
        check_list(draft, options, kind);
        if (draft->node->error.cause == CAUSE_NONE &&
            elicit_names_find(&listed->options.keys, span_text(only->base, only->names[0])) ==
                ELICIT_NO_INDEX) {
            elicit_node_refuse(draft->node, CAUSE_CONST_OFF_LIST, ELICIT_KEYWORD_CONST,
                               options->options.at);
        }
    }
    compiler->context->used.options += listed->count - listed->nulls;
    if (compiler->context->used.options > compiler->context->settings->max_options) {
        elicit_context_halt(compiler->context, CAUSE_TOO_MANY_OPTIONS, listed->options.at,
                            compiler->context->settings->max_options);
    }
}

static void decide_items(schema_compiler *compiler, field_draft *draft, schema_node *items) {
    schema_node *const node = draft->node;
    const span at = node->values[ELICIT_KEYWORD_ITEMS];
    items->has_id |= node->has_id;
    elicit_node_resolve(compiler, items);
    if (context_halted(compiler->context)) {
        return;
    }
    if (items->error.cause != CAUSE_NONE) {
        elicit_node_fail(node, &items->error);
    }
    draft->options_node = items;
    choose_options(draft);
    const uint32_t type = sole_type(draft, items);
    const value_list *const options = draft->options;
    if (type == TYPE_OBJECT || type == TYPE_ARRAY) {
        elicit_node_refuse(node, CAUSE_NESTED_ITEMS, ELICIT_KEYWORD_ITEMS, at);
    } else if (options == NULL || (type != TYPE_STRING && node_has(items, ELICIT_KEYWORD_TYPE)) ||
               (options->kind != JSON_NONE && !list_holds(options, JSON_STRING))) {
        elicit_node_refuse(node, CAUSE_FREE_ARRAY, ELICIT_KEYWORD_ITEMS, at);
    } else {
        refuse_keywords(compiler, draft, items, CAUSE_UNSUPPORTED, STRING_KEYWORDS);
        check_options(compiler, draft, JSON_STRING);
    }
}

static void decide_array(schema_compiler *compiler, field_draft *draft) {
    schema_node *const node = draft->node;
    draft->kind = ELICIT_FIELD_MULTIPLE_CHOICE;
    draft->listed = draft->options = NULL;
    refuse_keywords(compiler, draft, node, CAUSE_OPTIONS_ON_ARRAY, OPTION_KEYWORDS);
    refuse_keywords(compiler, draft, node, CAUSE_UNSUPPORTED, keyword_bit(KEYWORD_FOR_ARRAYS));
    if (node->items != NULL) {
        decide_items(compiler, draft, node->items);
    } else {
        elicit_node_refuse(node, CAUSE_FREE_ARRAY, ELICIT_KEYWORD_ITEMS,
                           type_or_start(draft, node));
    }
}

static COLD void refuse_type(field_draft *draft, uint32_t type) {
    schema_node *const node = draft->node;
    if (type == TYPE_OBJECT) {
        elicit_node_refuse(node, CAUSE_NESTED_OBJECT, ELICIT_KEYWORD_TYPE,
                           node->ref.length != 0 ? node->ref : type_or_start(draft, node));
    } else if (node_has(node, ELICIT_KEYWORD_TYPE)) {
        elicit_node_refuse(node, CAUSE_OTHER_TYPE, ELICIT_KEYWORD_TYPE, type_or_start(draft, node));
    } else if (node->unknown_key.length != 0) {
        elicit_node_refuse(node, CAUSE_NO_TYPE_BUT, ELICIT_KEYWORD_TYPE, node->unknown_key);
    } else {
        elicit_node_refuse(node, CAUSE_NO_TYPE, ELICIT_KEYWORD_TYPE, draft->at);
    }
}

void elicit_draft_decide_kind(schema_compiler *compiler, field_draft *draft) {
    json_kind kind = JSON_NUMBER;
    draft->options_node = draft->node;
    if ((draft->node->present & OPTION_KEYWORDS) != 0) {
        choose_options(draft);
    }
    const uint32_t type = sole_type(draft, draft->node);
    switch (type) {
    case TYPE_STRING:
        draft->kind = draft->options != NULL ? ELICIT_FIELD_CHOICE : ELICIT_FIELD_STRING;
        kind = JSON_STRING;
        break;
    case TYPE_BOOLEAN:
        draft->kind = ELICIT_FIELD_BOOLEAN;
        kind = JSON_BOOLEAN;
        break;
    case TYPE_NUMBER: draft->kind = ELICIT_FIELD_NUMBER; break;
    case TYPE_INTEGER: draft->kind = ELICIT_FIELD_INTEGER; break;
    case TYPE_ARRAY: decide_array(compiler, draft); return;
    default: refuse_type(draft, type); return;
    }
    if (draft->options != NULL) {
        check_options(compiler, draft, kind);
    }
}
