/* The defence against DNS rebinding and other requests from foreign web pages. */
#ifndef CLI_TRANSPORT_HTTP_LOOPBACK_H
#define CLI_TRANSPORT_HTTP_LOOPBACK_H

#include "exchange.h"

/* NULL if the request has a Host, and each Host and Origin is localhost, 127.0.0.1 or [::1] on any
 * port. Otherwise why it must be refused, which repeats no header's value. */
const char *cli_http_why_foreign(const cli_http_exchange *exchange);

#endif
