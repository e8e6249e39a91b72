/* A reverse proxy for one URL, which follows the conversations that pass through it. */
#ifndef CLI_TRANSPORT_HTTP_PROXY_H
#define CLI_TRANSPORT_HTTP_PROXY_H

#include "conversation/conversation.h"
#include "output/report_files.h"

typedef struct cli_proxy cli_proxy;

/* Starts to listen. `ca_file` may be NULL, and is borrowed. NULL if that failed, which has been
 * reported. */
cli_proxy *cli_proxy_open(uint16_t port, const char *url, const char *ca_file);

/* Forwards until a signal comes or one of the files cannot be written. */
void cli_proxy_run(cli_proxy *proxy, const cli_conversation_setup *setup,
                   const cli_report_files *files);

/* Drops every connection, and closes every conversation. */
void cli_proxy_close(cli_proxy *proxy);

#endif
