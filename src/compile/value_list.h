/* The arrays of a schema: options, labels, required names and the default of a multiple choice. */
#ifndef ELICIT_COMPILE_VALUE_LIST_H
#define ELICIT_COMPILE_VALUE_LIST_H

#include "compile/compiler.h"

/* An array of the schema, or a "const" as a list of one. A span of length 0 stands for none. */
typedef struct value_list {
    option_set options;      /* `at` and `keyword` from the start, and the rest once indexed */
    span *entries;           /* Strings decoded and without quotes; a null has the offset 0 */
    const uint32_t *choices; /* Of a default: each entry's index among `matched_with`, or none */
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

/* Reads the array that `value` opens, or makes a list of one of the value of a "const". NULL if the
 * call has halted. */
value_list *elicit_list_read(schema_compiler *compiler, elicit_keyword keyword, json_token value);

/* The steps of that, for other readers. `entries` is a workspace array, so nothing else may be kept
 * between opening the list and adding its last entry. */
value_list *elicit_list_open(schema_compiler *compiler, elicit_keyword keyword, json_token opening);
void elicit_list_add(schema_compiler *compiler, value_list *list, json_token entry);
void elicit_list_decode(schema_compiler *compiler, span *strings, uint32_t count);

#endif
