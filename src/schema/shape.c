/* Decides what kind of field a node describes, and which options it has. */
#include "schema/compiler.h"

static span type_or_start(const draft *made, const node *self) {
    return node_has(self, ELICIT_KEYWORD_TYPE) ? self->values[ELICIT_KEYWORD_TYPE] : made->at;
}

static void refuse_keywords(const compiler *state, draft *made, const node *holder, cause why,
                            keyword_set keywords) {
    if (UNLIKELY((holder->present & keywords) != 0)) {
        const uint32_t id = lowest_bit(holder->present & keywords);
        elicit_node_refuse(made->self, why, keyword_public(id),
                           elicit_key_before(state->from->text, holder->values[id]));
    }
}

/* Of lists that say the same, the one with titles counts. A "const" narrows it to one option. */
static void choose_options(draft *made) {
    static const uint8_t by_preference[] = {ELICIT_KEYWORD_ONE_OF, ELICIT_KEYWORD_ANY_OF,
                                            ELICIT_KEYWORD_ENUM};
    const node *const listing = made->listing;
    for (size_t i = 0; i < COUNT_OF(by_preference); i++) {
        if (!node_has(listing, by_preference[i])) {
            continue;
        }
        value_list *const list = node_options(listing, by_preference[i]);
        if (made->listed == NULL) {
            made->listed = list;
        } else if (!elicit_lists_equal(made->listed, list)) {
            elicit_node_refuse(made->self, CAUSE_TWO_LISTS, list->options.keyword,
                               list->options.at);
        }
    }
    made->options = node_has(listing, ELICIT_KEYWORD_CONST)
                        ? node_options(listing, ELICIT_KEYWORD_CONST)
                        : made->listed;
}

/* The one type besides null that a node names or implies; 0 if it has none, or several. */
static uint32_t sole_type(draft *made, const node *self) {
    if (LIKELY(node_has(self, ELICIT_KEYWORD_TYPE))) {
        const uint32_t types = self->types & ~(uint32_t)TYPE_NULL;
        if (UNLIKELY((types & (types - 1)) != 0)) {
            elicit_node_refuse(made->self, CAUSE_UNION, ELICIT_KEYWORD_TYPE,
                               self->values[ELICIT_KEYWORD_TYPE]);
            return 0;
        }
        return types;
    }
    if (node_has(self, ELICIT_KEYWORD_PROPERTIES)) {
        return TYPE_OBJECT;
    }
    return made->options != NULL && list_holds(made->options, JSON_STRING) ? TYPE_STRING : 0;
}

static void check_list(draft *made, const value_list *list, json_kind kind) {
    const node *const listing = made->listing;
    span misfit = list->kind == kind ? list->odd : list->first;
    if (misfit.length == 0 && made->kind == ELICIT_FIELD_INTEGER) {
        misfit = list->fraction;
    }
    /* A null among the options is a near miss, unless the type rules it out. */
    if (misfit.length == 0 && node_has(listing, ELICIT_KEYWORD_TYPE) &&
        listing->nullable.length == 0) {
        misfit = list->null_at;
    }
    if (misfit.length != 0) {
        elicit_node_refuse(made->self, CAUSE_OPTION_TYPE, list->options.keyword, misfit);
    } else if (list->options.keys.count == 0) {
        elicit_node_refuse(made->self, CAUSE_NO_OPTIONS, list->options.keyword, list->options.at);
    }
}

static void check_options(compiler *state, draft *made, json_kind kind) {
    const value_list *const options = made->options;
    const value_list *const listed = made->listed != NULL ? made->listed : options;
    check_list(made, listed, kind);
    if (options != listed) {
        const name_set *const only = &options->options.keys;
        check_list(made, options, kind);
        if (made->self->error.why == CAUSE_NONE &&
            elicit_names_find(&listed->options.keys, span_text(only->base, only->names[0])) ==
                ELICIT_NO_INDEX) {
            elicit_node_refuse(made->self, CAUSE_CONST_OFF_LIST, ELICIT_KEYWORD_CONST,
                               options->options.at);
        }
    }
    state->options += listed->count - listed->nulls;
    if (state->options > state->task->given->max_options) {
        elicit_job_halt(state->task, CAUSE_TOO_MANY_OPTIONS, listed->options.at,
                        state->task->given->max_options);
    }
}

static void shape_items(compiler *state, draft *made, node *items) {
    node *const self = made->self;
    const span at = self->values[ELICIT_KEYWORD_ITEMS];
    items->rebased |= self->rebased;
    elicit_node_resolve(state, items);
    if (job_halted(state->task)) {
        return;
    }
    if (items->error.why != CAUSE_NONE) {
        elicit_node_fail(self, &items->error);
    }
    made->listing = items;
    choose_options(made);
    const uint32_t type = sole_type(made, items);
    const value_list *const options = made->options;
    if (type == TYPE_OBJECT || type == TYPE_ARRAY) {
        elicit_node_refuse(self, CAUSE_NESTED_ITEMS, ELICIT_KEYWORD_ITEMS, at);
    } else if (options == NULL || (type != TYPE_STRING && node_has(items, ELICIT_KEYWORD_TYPE)) ||
               (options->kind != JSON_NONE && !list_holds(options, JSON_STRING))) {
        elicit_node_refuse(self, CAUSE_FREE_ARRAY, ELICIT_KEYWORD_ITEMS, at);
    } else {
        refuse_keywords(state, made, items, CAUSE_UNSUPPORTED, STRING_KEYWORDS);
        check_options(state, made, JSON_STRING);
    }
}

static void shape_array(compiler *state, draft *made) {
    node *const self = made->self;
    made->kind = ELICIT_FIELD_MULTIPLE_CHOICE;
    made->listed = made->options = NULL;
    refuse_keywords(state, made, self, CAUSE_OPTIONS_ON_ARRAY, OPTION_KEYWORDS);
    refuse_keywords(state, made, self, CAUSE_UNSUPPORTED, keyword_bit(KEYWORD_FOR_ARRAYS));
    if (self->items != NULL) {
        shape_items(state, made, self->items);
    } else {
        elicit_node_refuse(self, CAUSE_FREE_ARRAY, ELICIT_KEYWORD_ITEMS, type_or_start(made, self));
    }
}

static COLD void refuse_type(draft *made, uint32_t type) {
    node *const self = made->self;
    if (type == TYPE_OBJECT) {
        elicit_node_refuse(self, CAUSE_NESTED_OBJECT, ELICIT_KEYWORD_TYPE,
                           self->ref.length != 0 ? self->ref : type_or_start(made, self));
    } else if (node_has(self, ELICIT_KEYWORD_TYPE)) {
        elicit_node_refuse(self, CAUSE_OTHER_TYPE, ELICIT_KEYWORD_TYPE, type_or_start(made, self));
    } else if (self->stranger.length != 0) {
        elicit_node_refuse(self, CAUSE_NO_TYPE_BUT, ELICIT_KEYWORD_TYPE, self->stranger);
    } else {
        elicit_node_refuse(self, CAUSE_NO_TYPE, ELICIT_KEYWORD_TYPE, made->at);
    }
}

void elicit_draft_shape(compiler *state, draft *made) {
    json_kind kind = JSON_NUMBER;
    made->listing = made->self;
    if ((made->self->present & OPTION_KEYWORDS) != 0) {
        choose_options(made);
    }
    const uint32_t type = sole_type(made, made->self);
    switch (type) {
    case TYPE_STRING:
        made->kind = made->options != NULL ? ELICIT_FIELD_CHOICE : ELICIT_FIELD_STRING;
        kind = JSON_STRING;
        break;
    case TYPE_BOOLEAN:
        made->kind = ELICIT_FIELD_BOOLEAN;
        kind = JSON_BOOLEAN;
        break;
    case TYPE_NUMBER: made->kind = ELICIT_FIELD_NUMBER; break;
    case TYPE_INTEGER: made->kind = ELICIT_FIELD_INTEGER; break;
    case TYPE_ARRAY: shape_array(state, made); return;
    default: refuse_type(made, type); return;
    }
    if (made->options != NULL) {
        check_options(state, made, kind);
    }
}
