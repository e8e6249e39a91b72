/* The `elicitationId` of URL mode under 2025-11-25: each is new, and is completed at most once. */
#include "state.h"

static void follow_id(cli_conversation *conversation, const cli_rpc *rpc,
                      const elicit_request *request) {
    if (request->elicitation_id.ptr == NULL) {
        return;
    }
    cli_queue *const ids = &conversation->elicitation_ids;
    const cli_pending *const earlier = cli_queue_find(ids, request->elicitation_id);
    /* A client that retries too early is told again, by the error -32042, what is still required.
     */
    if (earlier != NULL &&
        !(rpc->outline.envelope == ELICIT_ENVELOPE_ERROR && earlier->awaited > 0 &&
          cli_same_text(earlier->target, request->url))) {
        cli_report_cause(&conversation->reporter, &rpc->origin, CLI_CAUSE_REUSED_ELICITATION_ID);
    }
    cli_queue_add(ids, &conversation->reporter, request->elicitation_id,
                  &(cli_pending){.origin = rpc->origin, .target = request->url, .awaited = 1});
}

void cli_follow_elicitation_ids(cli_conversation *conversation, const cli_rpc *rpc,
                                const cli_compiled *compiled) {
    if (compiled->request != NULL) {
        follow_id(conversation, rpc, compiled->request);
    } else if (compiled->inputs != NULL) {
        for (size_t i = 0; i < compiled->inputs->count; i++) {
            follow_id(conversation, rpc, compiled->inputs->requests[i]);
        }
    } else if (rpc->outline.envelope == ELICIT_ENVELOPE_ERROR ||
               cli_is_present(&rpc->body.elicitation_id)) {
        conversation->elicitation_ids.is_incomplete = true;
    }
}

void cli_follow_completion(cli_conversation *conversation, const cli_rpc *notification) {
    const cli_queue *const ids = &conversation->elicitation_ids;
    cli_pending *const issued = cli_queue_find(ids, notification->body.elicitation_id.string);
    cli_origin origin = notification->origin;
    if (issued == NULL) {
        cli_report_cause(&conversation->reporter, &origin,
                         ids->is_incomplete ? CLI_CAUSE_UNSEEN_ELICITATION_ID
                                            : CLI_CAUSE_UNKNOWN_ELICITATION_ID);
    } else if (issued->awaited == 0) {
        origin.subject = issued->origin.subject;
        cli_report_cause(&conversation->reporter, &origin, CLI_CAUSE_COMPLETED_AGAIN);
    } else {
        issued->awaited = 0;
    }
}
