/* The keys under which a call waits for its reply. */
#ifndef CLI_CONVERSATION_ID_H
#define CLI_CONVERSATION_ID_H

#include "base/table.h"

#include <elicit/json.h>

/* Makes `key` that of an id. Ids of equal value have the same key, such as 2 and 2.0. It gives the
 * length of a prefix that ids share if a peer could have made one from the other: 7 and "7", "a"
 * and "A", or two integers that round to the same double. */
size_t cli_id_key(cli_buffer *key, uint64_t channel, const elicit_json_value *id);

/* Whether two such keys are of the same id, in whichever channels. An absent key is of none. */
bool cli_same_id(elicit_text a, elicit_text b);

#endif
