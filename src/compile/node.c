#include "compile/node.h"

/* Where an error stands in the order in which a field's errors apply. */
static size_t error_rank(cause_id cause) {
    static const elicit_code in_order[] = {
        ELICIT_CODE_NESTED_FIELD, ELICIT_CODE_UNSUPPORTED_KEYWORD, ELICIT_CODE_FREE_ARRAY,
        ELICIT_CODE_UNKNOWN_TYPE, ELICIT_CODE_BAD_KEYWORD,         ELICIT_CODE_UNSATISFIABLE,
    };
    size_t rank = 0;
    while (rank < COUNT_OF(in_order) && in_order[rank] != elicit_cause_code(cause)) {
        rank++;
    }
    ASSERT(rank < COUNT_OF(in_order));
    return rank;
}

void elicit_node_fail(schema_node *node, const pending_diagnostic *error) {
    if (node->error.cause == CAUSE_NONE ||
        error_rank(error->cause) < error_rank(node->error.cause)) {
        node->error = *error;
    }
}

void elicit_node_refuse(schema_node *node, cause_id cause, elicit_keyword keyword, span at) {
    elicit_node_fail(node, &(pending_diagnostic){.cause = cause, .keyword = keyword, .at = at});
}
