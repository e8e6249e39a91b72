/* A plain reader of RFC 8259 that shares nothing with the library. It is the oracle for syntax, and
 * reformats a document for the properties that need the same JSON in other bytes. */
#ifndef ELICIT_FUZZ_TREE_H
#define ELICIT_FUZZ_TREE_H

#include "support/harness.h"

typedef struct tree_node tree_node;
struct tree_node {
    elicit_text key;  /* With its quotes; empty unless the parent is an object */
    elicit_text text; /* The whole value */
    tree_node *parent;
    tree_node *first;
    tree_node *next;
};

typedef struct tree {
    tree_node *nodes; /* In document order; NULL if the text is not JSON */
    size_t count;
    size_t depth;
} tree;

tree tree_read(elicit_text text);

static inline bool node_is(const tree_node *node, char first_byte) {
    return node != NULL && node->text.ptr[0] == first_byte;
}

/* The first member with this decoded name; NULL if there is none, or `object` is no object. */
const tree_node *node_member(const tree_node *object, elicit_text name);

/* Whether a name repeats among the members of this object, or of any object. */
bool node_repeats_name(const tree_node *object);
bool tree_repeats_name(const tree *self);

/* Whether an RFC 6901 pointer names a value. */
bool tree_has_pointer(const tree *self, elicit_text pointer);

/* The same JSON with other white space, other escapes and its members in another order. */
elicit_text tree_reformatted(const tree *self);

#endif
