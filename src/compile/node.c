#include "compile/node.h"

/* A field's errors apply in the order of their codes. */
static elicit_code error_rank(cause_id cause) {
    const elicit_code code = elicit_cause_code(cause);
    ASSERT(code >= ELICIT_CODE_NESTED_FIELD && code <= ELICIT_CODE_UNSATISFIABLE);
    return code;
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
