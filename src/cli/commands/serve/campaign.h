/* The requests that `serve` sends. The settings, the client's declaration and an index decide each.
 */
#ifndef CLI_COMMANDS_SERVE_CAMPAIGN_H
#define CLI_COMMANDS_SERVE_CAMPAIGN_H

#include "cases/cases.h"

#include <elicit/message.h>

typedef struct cli_campaign {
    uint64_t seed;
    uint32_t start; /* The first index of each session */
    cli_selection selection;
} cli_campaign;

/* Makes the message that asks: a call whose id is the index, or under 2026-07-28 the reply to the
 * call whose id is `call_id`, as JSON. False if the selection has no request for this client. */
bool cli_campaign_request(cli_case *out, const cli_campaign *campaign, const elicit_client *client,
                          uint32_t index, elicit_text call_id);

#endif
