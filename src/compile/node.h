/* A node: one schema object of a field, as it was read and with what has been merged into it. */
#ifndef ELICIT_COMPILE_NODE_H
#define ELICIT_COMPILE_NODE_H

#include "compile/keyword.h"
#include "compile/value_list.h"

/* A field's own object, its nullable branch, a definition, and that definition's branch. */
enum {
    NODE_MAX_LAYERS = 4
};

/* The keyword_ids whose values a node holds. Of a class, it holds the first. */
enum {
    NODE_KEYWORDS = KEYWORD_FOR_ARRAYS + 1
};

/* Whose keyword a null belongs to. Where that is another type, the keyword is only misplaced. */
typedef enum null_class {
    NULL_OF_FIELD,
    NULL_OF_ARRAY,
    NULL_OF_OBJECT,
    NULL_CLASSES
} null_class;

typedef struct schema_node {
    keyword_set present; /* Members below that belong to a keyword are set only if it is here */
    keyword_set refused; /* Keywords that it has, but whose value is wrong or null */
    bool irregular;      /* It has a list of types or a null keyword, or others were merged in */
    bool has_id;         /* It has an "$id", so a reference inside it does not start at the root */
    uint8_t nulls;       /* A bit for each of `null_keys` that is set */
    uint32_t types;      /* A type_set */
    uint32_t referenced_bytes; /* The bytes of the definition that was merged in */
    uint32_t layer_count;
    span branch;                      /* The other branch of a nullable union, until it is merged */
    span nullable;                    /* Where null is allowed */
    span ref;                         /* The reference that was followed */
    span unknown_key;                 /* The first unknown key, until it is reported */
    pending_diagnostic error;         /* See elicit_node_fail */
    uint32_t layers[NODE_MAX_LAYERS]; /* Where each object starts, the outermost first */
    uint32_t default_points;
    uint32_t null_keys[NULL_CLASSES]; /* Where the first keyword whose value is null starts */
    value_list *options[ELICIT_KEYWORD_ANY_OF - ELICIT_KEYWORD_ENUM + 1];
    value_list *labels;
    value_list *default_list;
    struct schema_node *items;
    span values[NODE_KEYWORDS];
} schema_node;

static inline bool node_has(const schema_node *node, uint32_t keyword) {
    return (node->present & keyword_bit(keyword)) != 0;
}

static inline value_list *node_options(const schema_node *node, uint32_t keyword) {
    return node->options[keyword - ELICIT_KEYWORD_ENUM];
}

static inline bool node_has_null(const schema_node *node, null_class owner) {
    return (node->nulls >> owner & 1) != 0;
}

static inline void node_note_null(schema_node *node, null_class owner, uint32_t key) {
    if (!node_has_null(node, owner)) {
        node->nulls |= (uint8_t)(1U << owner);
        node->irregular = true;
        node->null_keys[owner] = key;
    }
}

/* A field reports one error: of those that it has, the first whose code applies first. */
COLD void elicit_node_fail(schema_node *node, const pending_diagnostic *error);
COLD void elicit_node_refuse(schema_node *node, cause_id cause, elicit_keyword keyword, span at);

#endif
