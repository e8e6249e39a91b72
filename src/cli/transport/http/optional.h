/* HTTP is optional. The sources of a folder `http`, and those named `*_http.c`, are left out of a
 * build without it, so other code calls them through CLI_IF_HTTP. */
#ifndef CLI_TRANSPORT_HTTP_OPTIONAL_H
#define CLI_TRANSPORT_HTTP_OPTIONAL_H

#include "base/process.h"
#include "conversation/conversation.h"
#include "output/report_files.h"

#include <stdlib.h>

_Noreturn static inline void cli_exit_without_http(void) {
    cli_error("this build has no HTTP; install the .deb, or run `make`, which builds the command "
              "with libcurl 7.84 or later, libmicrohttpd and zlib");
    exit(CLI_EXIT_TROUBLE);
}

/* The value of `call`, a scalar. A build without HTTP says so instead, and ends the process. */
#if CLI_HAS_HTTP
#define CLI_IF_HTTP(call) (call)
#else
#define CLI_IF_HTTP(call) (cli_exit_without_http(), 0 ? (call) : 0)
#endif

/* ---- proxy.c: a reverse proxy for one URL, which follows what passes through it ---- */

typedef struct cli_proxy_setup {
    uint16_t port;
    const char *url;
    const char *ca_file; /* Or NULL */
    cli_conversation_setup conversation;
    cli_report_files *files; /* The proxy opens them once it listens, and the caller closes them */
} cli_proxy_setup;

/* Forwards until a signal comes or a file cannot be written, and then closes every conversation.
 * Returns false, and reports why, if the proxy could not start. */
bool cli_run_proxy(const cli_proxy_setup *setup);

#endif
