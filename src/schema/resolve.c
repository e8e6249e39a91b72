/* Merges a nullable branch and a definition into the node that defers to them. */
#include "schema/compiler.h"
#include "json/decimal.h"

/* Whether two nodes say the same with one keyword. */
static bool nodes_agree(const source *from, const node *outer, const node *inner, uint32_t id) {
    const span a = outer->values[id];
    const span b = inner->values[id];
    if (id == ELICIT_KEYWORD_TYPE) {
        return (outer->types | TYPE_NULL) == (inner->types | TYPE_NULL);
    }
    if ((keyword_bit(id) & OPTION_KEYWORDS) != 0) {
        return elicit_lists_equal(node_options(outer, id), node_options(inner, id));
    }
    switch (id != ELICIT_KEYWORD_ITEMS ? json_kind_of(from->text[a.offset]) : JSON_NONE) {
    case JSON_STRING:
        return text_equal(elicit_source_string(from, a), elicit_source_string(from, b));
    case JSON_NUMBER:
        return elicit_decimal_order(span_text(from->text, a), span_text(from->text, b)) == 0;
    case JSON_BOOLEAN: return a.length == b.length;
    default: return false;
    }
}

static void adopt_keyword(node *outer, const node *inner, uint32_t id) {
    outer->present |= keyword_bit(id);
    outer->values[id] = inner->values[id];
    if ((keyword_bit(id) & OPTION_KEYWORDS) != 0) {
        outer->options[id - ELICIT_KEYWORD_ENUM] = node_options(inner, id);
    } else if (id == ELICIT_KEYWORD_TYPE) {
        outer->types = inner->types;
    } else if (id == ELICIT_KEYWORD_ENUM_NAMES) {
        outer->labels = inner->labels;
    } else if (id == ELICIT_KEYWORD_ITEMS) {
        outer->items = inner->items;
    } else if (id == ELICIT_KEYWORD_DEFAULT) {
        outer->default_points = inner->default_points;
        outer->default_list = inner->default_list;
    }
}

/* The outer node's annotations win. A constraint that both have must be the same. */
static void merge_nodes(const source *from, node *outer, const node *inner) {
    const keyword_set constraints = KEYWORD_BIT(TYPE) | OPTION_KEYWORDS | STRING_KEYWORDS |
                                    NUMBER_KEYWORDS | ARRAY_KEYWORDS | KEYWORD_BIT(REF);
    const bool takes_labels =
        !node_has(outer, ELICIT_KEYWORD_ENUM_NAMES) && node_has(inner, ELICIT_KEYWORD_ENUM_NAMES);
    for (keyword_set rest = inner->present; rest != 0; rest &= rest - 1) {
        const uint32_t id = lowest_bit(rest);
        const bool both = node_has(outer, id);
        if (both && (keyword_bit(id) & constraints) != 0 && !nodes_agree(from, outer, inner, id)) {
            elicit_node_refuse(outer, CAUSE_CONFLICT, (elicit_keyword)id, outer->values[id]);
        } else if (!both || (id == ELICIT_KEYWORD_ENUM && takes_labels)) {
            adopt_keyword(outer, inner, id); /* Labels go by the order of the list beside them */
        }
    }
    for (uint32_t i = 0; i < inner->layer_count && outer->layer_count < NODE_MAX_LAYERS; i++) {
        outer->layers[outer->layer_count++] = inner->layers[i];
    }
    outer->rebased |= inner->rebased;
    if (outer->nullable.length == 0) {
        outer->nullable = inner->nullable;
    }
    if (inner->error.why != CAUSE_NONE) {
        elicit_node_fail(outer, &inner->error);
    }
}

static void merge_branch(compiler *state, node *self) {
    if (self->branch.length == 0) {
        return;
    }
    const node *const branch = elicit_node_read_at(state, self->branch.offset);
    if (branch != NULL) {
        if (branch->branch.length != 0) {
            elicit_node_refuse(self, CAUSE_UNION, ELICIT_KEYWORD_ANY_OF, self->branch);
        }
        merge_nodes(state->from, self, branch);
    }
    self->branch.length = 0;
}

/* A definition is read once, so the fields that refer to it share its lists. */
static void merge_definition(compiler *state, node *self) {
    self->ref = self->values[ELICIT_KEYWORD_REF];
    self->present &= ~KEYWORD_BIT(REF);
    definition *const target =
        self->rebased ? NULL
                      : elicit_definition_find(state, elicit_source_string(state->from, self->ref));
    if (target == NULL) {
        elicit_node_refuse(self, CAUSE_BAD_REF, ELICIT_KEYWORD_REF, self->ref);
        return;
    }
    if (target->read == NULL) {
        target->read = elicit_node_read_at(state, target->at.offset);
        if (target->read == NULL) {
            return;
        }
        merge_branch(state, target->read);
    }
    if (job_halted(state->task)) {
        return;
    }
    merge_nodes(state->from, self, target->read);
    self->borrowed = target->at.length;
    if (node_has(self, ELICIT_KEYWORD_REF)) {
        self->present &= ~KEYWORD_BIT(REF);
        elicit_node_refuse(self, CAUSE_SECOND_REF, ELICIT_KEYWORD_REF, self->ref);
    }
}

void elicit_node_resolve(compiler *state, node *self) {
    job *const task = state->task;
    self->irregular = true;
    merge_branch(state, self);
    if (node_has(self, ELICIT_KEYWORD_REF) && !job_halted(task)) {
        merge_definition(state, self);
    }
    /* Each use of a definition costs time, so each counts against the size of the document. */
    state->borrowed += self->borrowed;
    if (state->borrowed > task->given->max_bytes - state->from->length) {
        elicit_job_halt(task, CAUSE_REFS_TOO_LARGE, self->ref, task->given->max_bytes);
    }
}
