#include "compile/resolve.h"

#include "compile/definitions.h"
#include "compile/node_reader.h"
#include "compile/options.h"
#include "json/decimal.h"

/* Whether two nodes say the same with one keyword. */
static bool nodes_agree(const schema_source *source, const schema_node *outer,
                        const schema_node *inner, uint32_t id) {
    const span a = outer->values[id];
    const span b = inner->values[id];
    if (id == ELICIT_KEYWORD_TYPE) {
        return (outer->types | TYPE_NULL) == (inner->types | TYPE_NULL);
    }
    if ((keyword_bit(id) & OPTION_KEYWORDS) != 0) {
        return elicit_lists_equal(node_options(outer, id), node_options(inner, id));
    }
    switch (id != ELICIT_KEYWORD_ITEMS ? json_kind_of(source->text[a.offset]) : JSON_NONE) {
    case JSON_STRING:
        return text_equal(elicit_source_string(source, a), elicit_source_string(source, b));
    case JSON_NUMBER:
        return elicit_decimal_order(span_text(source->text, a), span_text(source->text, b)) == 0;
    case JSON_BOOLEAN: return a.length == b.length;
    default: return false;
    }
}

static void adopt_keyword(schema_node *outer, const schema_node *inner, uint32_t id) {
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
static void merge_nodes(const schema_source *source, schema_node *outer, const schema_node *inner) {
    const keyword_set constraints = KEYWORD_BIT(TYPE) | OPTION_KEYWORDS | STRING_KEYWORDS |
                                    NUMBER_KEYWORDS | ARRAY_KEYWORDS | KEYWORD_BIT(REF);
    const bool takes_labels =
        !node_has(outer, ELICIT_KEYWORD_ENUM_NAMES) && node_has(inner, ELICIT_KEYWORD_ENUM_NAMES);
    for (keyword_set rest = inner->present; rest != 0; rest &= rest - 1) {
        const uint32_t id = lowest_bit32(rest);
        const bool both = node_has(outer, id);
        if (both && (keyword_bit(id) & constraints) != 0 &&
            !nodes_agree(source, outer, inner, id)) {
            elicit_node_refuse(outer, CAUSE_CONFLICT, (elicit_keyword)id, outer->values[id]);
        } else if (!both || (id == ELICIT_KEYWORD_ENUM && takes_labels)) {
            adopt_keyword(outer, inner, id); /* Labels go by the order of the list beside them */
        }
    }
    for (uint32_t i = 0; i < inner->layer_count && outer->layer_count < NODE_MAX_LAYERS; i++) {
        outer->layers[outer->layer_count++] = inner->layers[i];
    }
    outer->has_id |= inner->has_id;
    for (null_class owner = NULL_OF_FIELD; owner < NULL_CLASSES; owner++) {
        if (node_has_null(inner, owner)) {
            node_note_null(outer, owner, inner->null_keys[owner]);
        }
    }
    if (outer->nullable.length == 0) {
        outer->nullable = inner->nullable;
    }
    if (inner->error.cause != CAUSE_NONE) {
        elicit_node_fail(outer, &inner->error);
    }
}

static void merge_branch(schema_compiler *compiler, schema_node *node) {
    if (node->branch.length == 0) {
        return;
    }
    const schema_node *const branch = elicit_node_read_at(compiler, node->branch.offset);
    if (branch != NULL) {
        if (branch->branch.length != 0) {
            elicit_node_refuse(node, CAUSE_UNION, ELICIT_KEYWORD_ANY_OF, node->branch);
        }
        merge_nodes(compiler->source, node, branch);
    }
    node->branch.length = 0;
}

/* A definition is read once, so the fields that refer to it share its lists. */
static void merge_definition(schema_compiler *compiler, schema_node *node) {
    node->ref = node->values[ELICIT_KEYWORD_REF];
    node->present &= ~KEYWORD_BIT(REF);
    definition *const target =
        node->has_id
            ? NULL
            : elicit_definition_find(compiler, elicit_source_string(compiler->source, node->ref));
    if (target == NULL) {
        elicit_node_refuse(node, CAUSE_BAD_REF, ELICIT_KEYWORD_REF, node->ref);
        return;
    }
    if (target->read == NULL) {
        target->read = elicit_node_read_at(compiler, target->at.offset);
        if (target->read == NULL) {
            return;
        }
        merge_branch(compiler, target->read);
    }
    if (context_halted(compiler->context)) {
        return;
    }
    merge_nodes(compiler->source, node, target->read);
    node->referenced_bytes = target->at.length;
    if (node_has(node, ELICIT_KEYWORD_REF)) {
        node->present &= ~KEYWORD_BIT(REF);
        elicit_node_refuse(node, CAUSE_SECOND_REF, ELICIT_KEYWORD_REF, node->ref);
    }
}

void elicit_node_resolve(schema_compiler *compiler, schema_node *node) {
    call_context *const context = compiler->context;
    node->irregular = true;
    merge_branch(compiler, node);
    if (node_has(node, ELICIT_KEYWORD_REF) && !context_halted(context)) {
        merge_definition(compiler, node);
    }
    /* Each use of a definition costs time, so each counts against the size of the document. */
    context->used.referenced_bytes += node->referenced_bytes;
    if (context->used.referenced_bytes > context->settings->max_bytes - compiler->source->length) {
        elicit_context_halt(context, CAUSE_REFS_TOO_LARGE, node->ref, context->settings->max_bytes);
    }
}
