/* Requests to one URL, through libcurl and without blocking. They go to no other: no redirect is
 * followed, and no proxy of the environment is used. Certificates are verified. */
#ifndef CLI_TRANSPORT_HTTP_REMOTE_H
#define CLI_TRANSPORT_HTTP_REMOTE_H

#include "base/buffer.h"
#include "listener.h"

#include <curl/curl.h>

typedef struct cli_remote {
    CURLM *transfers;
    CURLU *url;
    char *path;
    cli_buffer name; /* Its host and port, for messages: the rest of a URL may hold a secret */
    const char *ca_file;
} cli_remote;

typedef struct cli_transfer cli_transfer;

/* They are called from cli_remote_run. Only the last may stop a transfer. */
typedef struct cli_transfer_callbacks {
    void (*on_headers)(cli_transfer *transfer);

    /* False leaves the bytes, and pauses the transfer until cli_transfer_resume. */
    bool (*on_bytes)(cli_transfer *transfer, elicit_text bytes);

    /* `failure` is NULL if the response came whole. Otherwise it completes "the server ...". */
    void (*on_end)(cli_transfer *transfer, const char *failure);
} cli_transfer_callbacks;

/* One request and its response: the first member of its owner's struct. It starts all zero. */
struct cli_transfer {
    unsigned status; /* 0 until the response's headers have come */
    bool is_paused;

    const cli_transfer_callbacks *callbacks;
    cli_remote *remote;
    CURL *handle; /* NULL unless it is running */
    struct curl_slist *headers;
    struct curl_header *last_header;
    size_t body_length;
    bool is_sent; /* The request has begun to go out */
    char error[CURL_ERROR_SIZE];
};

/* `ca_file` is NULL, or has the certificates to trust in place of the system's; it is borrowed.
 * False if either is unusable, which has been reported. It must be closed either way. */
bool cli_remote_open(cli_remote *remote, const char *url, const char *ca_file);
void cli_remote_close(cli_remote *remote);

/* Does what can be done without waiting. */
void cli_remote_run(cli_remote *remote);

/* Waits as a cli_wait_fn does, and at most until a transfer has work or any thread wakes it. */
void cli_remote_wait(cli_remote *remote, const struct pollfd *others, size_t count, int timeout_ms);
void cli_remote_wake(cli_remote *remote);

/* Adds a header to a request that has not started. */
void cli_transfer_add_header(cli_transfer *transfer, const char *name, const char *value);

/* The body is borrowed until the transfer is stopped. */
void cli_transfer_start(cli_transfer *transfer, cli_remote *remote,
                        const cli_transfer_callbacks *callbacks, const char *method,
                        elicit_text body);

/* Whether some of a running transfer's request has still to go out. */
bool cli_transfer_is_sending(const cli_transfer *transfer);

/* The value of the response's first header with this name, or NULL. */
const char *cli_transfer_find_header(const cli_transfer *transfer, const char *name);

/* Joins the values of all its headers with this name into one list, for the caller to free. The
 * list's `bytes` are NULL if there is none. */
cli_buffer cli_transfer_list_header(const cli_transfer *transfer, const char *name);

/* Gives each header in turn. It cannot be mixed with calls of the functions above. */
bool cli_transfer_next_header(cli_transfer *transfer, cli_http_header *header);

/* The length of the response's body, or CLI_HTTP_UNKNOWN_LENGTH. */
uint64_t cli_transfer_length(const cli_transfer *transfer);

void cli_transfer_resume(cli_transfer *transfer);

/* Drops the connection if the response has not ended, and makes the transfer all zero again. */
void cli_transfer_stop(cli_transfer *transfer);

/* Adds such words as "HTTP 404 Not Found". */
void cli_name_status(cli_buffer *words, unsigned status);

/* Adds words that complete "the server ...", for a status that is not one of success. */
void cli_describe_status(cli_buffer *words, unsigned status);

static inline bool cli_is_success(unsigned status) {
    return status / 100 == 2;
}

static inline bool cli_is_redirect(unsigned status) {
    return status / 100 == 3 && status != 304;
}

#endif
