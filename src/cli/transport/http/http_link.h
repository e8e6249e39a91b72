/* The link to a server on Streamable HTTP. */
#ifndef CLI_TRANSPORT_HTTP_HTTP_LINK_H
#define CLI_TRANSPORT_HTTP_HTTP_LINK_H

#include "input/args.h"
#include "transport/link.h"

enum {
    CLI_MOST_HEADER_FLAGS = 32
};

/* All its text is borrowed. */
typedef struct cli_http_link_setup {
    const char *url;
    const char *ca_file;                        /* Or NULL */
    const char *headers[CLI_MOST_HEADER_FLAGS]; /* The values of --header */
    size_t header_count;
} cli_http_link_setup;

static inline void cli_http_link_add_header(cli_http_link_setup *setup, const cli_args *args) {
    if (setup->header_count == CLI_MOST_HEADER_FLAGS) {
        cli_usage_error(args, "--header may come %d times; a file may have more",
                        CLI_MOST_HEADER_FLAGS);
    }
    setup->headers[setup->header_count++] = args->value;
}

/* Also appends the flags that repeat the setup, without its secrets. NULL if the setup is wrong,
 * which has been reported. */
cli_link *cli_http_link(const cli_http_link_setup *setup, cli_buffer *flags);

#endif
