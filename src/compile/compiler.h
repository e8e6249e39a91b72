/* What the stages of compiling share. A field passes through them in this order:
 *
 *     node.c      reads its schema object as it stands, with list.c and titled.c for the arrays
 *     resolve.c   merges in a nullable branch and a definition (definitions.c)
 *     shape.c     decides its kind and options, or the first error that fits
 *     settle.c    makes the field record, with bounds.c and default.c
 *     lint.c      reports its near misses and warnings, with advice.c
 *
 * compile.c reads the root, and fields.c takes each field through them. */
#ifndef ELICIT_COMPILE_COMPILER_H
#define ELICIT_COMPILE_COMPILER_H

#include "compile/keyword.h"
#include "compile/source.h"

/* An array of the schema, or a "const" as a list of one. A span of length 0 stands for none. */
typedef struct value_list {
    option_set options;      /* `at` and `keyword` from the start, and the rest once indexed */
    span *entries;           /* Strings decoded and without quotes; a null has the offset 0 */
    const uint32_t *choices; /* Of a default: each entry's index among `matched_with` */
    /* The members from here on start as zero. */
    const option_set *matched_with;
    span *titles; /* Of the entries of "oneOf" or "anyOf", if any has one */
    uint32_t count;
    uint32_t nulls;
    bool annotated;  /* An option has more than its value, title and type */
    json_kind kind;  /* Of the first entry that is not null */
    span first;      /* That entry */
    span other_kind; /* The first that is of another kind, and not null */
    span null_at;
    span fraction;
    span repeat;
    span untitled;
} value_list;

/* Whether every entry but the nulls is of one kind, and there is such an entry. */
static inline bool list_holds(const value_list *list, json_kind kind) {
    return list->kind == kind && list->other_kind.length == 0;
}

/* An entry that is not of one kind, if there is any. */
static inline span list_first_other(const value_list *list, json_kind kind) {
    const span other = list->kind == kind ? list->other_kind : list->first;
    return other.length != 0 ? other : list->null_at;
}

/* A field's own object, its nullable branch, a definition, and that definition's branch. */
enum {
    NODE_MAX_LAYERS = 4
};

/* The keyword_ids whose values a node holds. Of a class, it holds the first. */
enum {
    NODE_KEYWORDS = KEYWORD_FOR_ARRAYS + 1
};

/* One schema object, and whatever has been merged into it. */
typedef struct schema_node {
    keyword_set present; /* Members below that belong to a keyword are set only if it is here */
    keyword_set refused; /* Those that it has, but with a value that does not count */
    bool irregular;      /* Its type is a list, or it has deferred to another node */
    bool has_id;         /* It has an "$id", so a reference inside it does not start at the root */
    uint32_t types;      /* A type_set */
    uint32_t referenced_bytes; /* The bytes of the definition that was merged in */
    uint32_t layer_count;
    span branch;                      /* The other branch of a nullable union, until it is merged */
    span nullable;                    /* Where null is allowed */
    span ref;                         /* The reference that was followed */
    span unknown_key;                 /* The first unknown key, until it is reported */
    pending_diagnostic error;         /* The one that comes first in the order of codes */
    uint32_t layers[NODE_MAX_LAYERS]; /* Where each object starts, the outermost first */
    uint32_t default_points;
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

/* A field, on its way from a node to a record. */
typedef struct field_draft {
    span key;
    span at; /* The opening of its schema */
    schema_node *node;
    const schema_node *options_node; /* Where the options stand: `node`, or its items */
    value_list *listed;              /* The list under "oneOf", "anyOf" or "enum", if any */
    value_list *options;             /* The "const" if there is one, or else that list */
    elicit_field_kind kind;
    keyword_set misplaced;
    elicit_keyword default_breaks;
    form_field *field;
} field_draft;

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

typedef struct definition_table definition_table;
typedef struct schema_compiler schema_compiler;

/* Sees each field that has no error, after its diagnostics. It leaves the cursor where it was. */
typedef void field_visitor(schema_compiler *compiler, const field_draft *draft);

struct schema_compiler {
    call_context *context;
    schema_source *source;
    json_place start;
    definition_table *definitions; /* NULL until the first reference */
    uint32_t options;              /* Counted against the limit so far */
    uint32_t referenced_bytes;     /* Bytes that references have added */
    uint64_t probe_work;           /* The pattern engine's count, for lint alone */
    field_visitor *visit;
    void *visitor_context;
};

/* ---- list.c and titled.c. Each gives NULL if the call has halted. ---- */

/* Reads the array that `value` opens, or makes a list of one of the value of a "const". */
value_list *elicit_list_read(schema_compiler *compiler, elicit_keyword keyword, json_token value);

/* Reads the array of a "oneOf" or "anyOf". NULL also if it holds no options but a union. */
value_list *elicit_alternatives_read(schema_compiler *compiler, schema_node *node,
                                     elicit_keyword keyword, json_token opening);

/* The steps of reading, for titled.c. Nothing else may be kept between opening and closing. */
value_list *elicit_list_open(schema_compiler *compiler, elicit_keyword keyword, json_token opening);
void elicit_list_add(schema_compiler *compiler, value_list *list, json_token entry);
void elicit_list_decode(schema_compiler *compiler, span *strings, uint32_t count);

/* Fills in `options` and finds repeats, if the entries are scalars of one kind. */
void elicit_list_index(schema_compiler *compiler, value_list *list);

/* Whether two indexed lists have the same options, in any order. */
bool elicit_lists_equal(const value_list *a, const value_list *b);

/* ---- node.c ---- */

/* Reads the value at the cursor as the schema of a field, and gives its first token's span. */
span elicit_node_read(schema_compiler *compiler, schema_node *node);

/* The same for the value at `offset`, into a node that is kept. The cursor stays where it was. */
schema_node *elicit_node_read_at(schema_compiler *compiler, uint32_t offset);

COLD void elicit_node_fail(schema_node *node, const pending_diagnostic *error);
COLD void elicit_node_refuse(schema_node *node, cause_id cause, elicit_keyword keyword, span at);

/* ---- definitions.c and resolve.c ---- */

typedef struct definition {
    span at;
    schema_node *read; /* NULL until a reference needs it */
} definition;

/* The definition that a decoded "$ref" names, or NULL. */
definition *elicit_definition_find(schema_compiler *compiler, elicit_text reference);

/* Merges in what a node defers to. A second call only counts the bytes again. */
void elicit_node_resolve(schema_compiler *compiler, schema_node *node);

/* ---- From a node to a record. An error goes to `draft->node`. ---- */

void elicit_draft_decide_kind(schema_compiler *compiler, field_draft *draft);
void elicit_draft_build_field(schema_compiler *compiler, field_draft *draft);
void elicit_draft_read_counts(schema_compiler *compiler, field_draft *draft, elicit_keyword least,
                              elicit_keyword most);
void elicit_draft_read_bounds(schema_compiler *compiler, field_draft *draft);

/* The keyword that the field's default breaks, or none; a good default goes into the record. */
elicit_keyword elicit_draft_check_default(schema_compiler *compiler, field_draft *draft);

void elicit_draft_lint(schema_compiler *compiler, const field_draft *draft);

/* ---- fields.c ---- */

/* Reads the object of "properties", which the cursor has opened, or stands in for it. */
void elicit_fields_read(schema_compiler *compiler, elicit_schema *schema);
void elicit_fields_none(schema_compiler *compiler, elicit_schema *schema);

/* Indexes the decoded keys of an object, and halts the call if one repeats. */
void elicit_index_keys(schema_compiler *compiler, name_set *keys);

#endif
