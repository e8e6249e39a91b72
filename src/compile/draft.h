/* A draft: one field while it is being compiled. Its errors go to its node. */
#ifndef ELICIT_COMPILE_DRAFT_H
#define ELICIT_COMPILE_DRAFT_H

#include "compile/node.h"

struct field_draft {
    span key;
    span at; /* The opening of its schema */
    schema_node *node;
    const schema_node *options_node; /* Where the options stand: `node`, or its items */
    value_list *listed;              /* The list under "oneOf", "anyOf" or "enum", if any */
    value_list *options;             /* The "const" if there is one, or else that list */
    elicit_field_kind kind;
    keyword_set misplaced;         /* Keywords of another type, which are ignored */
    elicit_keyword default_breaks; /* The first keyword that the default breaks, if any */
    bool default_unchecked;        /* The pattern was not evaluated for the default */
    form_field *field;             /* The result */
};

static inline bool has_enum_names(const field_draft *draft) {
    return node_has(draft->options_node, ELICIT_KEYWORD_ENUM_NAMES) && draft->listed != NULL &&
           draft->listed->options.keyword == ELICIT_KEYWORD_ENUM;
}

/* The labels of `draft->listed` by position, or NULL. */
static inline const span *listed_labels(const field_draft *draft) {
    const value_list *const listed = draft->listed;
    if (!has_enum_names(draft)) {
        return listed->titles;
    }
    return draft->options_node->labels->count == listed->count
               ? draft->options_node->labels->entries
               : NULL;
}

#endif
