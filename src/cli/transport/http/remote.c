#include "remote.h"

#include "base/process.h"
#include "base/terminal.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CONNECT_SECONDS = 30,
    MOST_IDLE_CONNECTIONS = 64,
    IDLE_SECONDS = 2, /* Less than servers keep one, so that none closes as a request goes out */
    RECEIVE_BYTES = 64 * 1024,
    LONGEST_WAIT_MS = 1000
};

static char *url_part(const cli_remote *remote, CURLUPart which, unsigned flags) {
    char *part = NULL;
    return curl_url_get(remote->url, which, &part, flags) == CURLUE_OK ? part : NULL;
}

static bool read_url(cli_remote *remote, const char *url) {
    const CURLUcode code = curl_url_set(remote->url, CURLUPART_URL, url, 0);
    char *const scheme = url_part(remote, CURLUPART_SCHEME, 0);
    const bool is_http =
        scheme != NULL && (strcmp(scheme, "http") == 0 || strcmp(scheme, "https") == 0);
    curl_free(scheme);
    if (code != CURLUE_OK || !is_http) {
        cli_error("--url takes a URL that starts with http:// or https://%s%s",
                  code != CURLUE_OK ? ": " : "", code != CURLUE_OK ? curl_url_strerror(code) : "");
        return false;
    }
    char *const host = cli_or_exit(url_part(remote, CURLUPART_HOST, 0));
    char *const port = cli_or_exit(url_part(remote, CURLUPART_PORT, CURLU_DEFAULT_PORT));
    cli_buffer_printf(&remote->name, "%s:%s", host, port);
    curl_free(host);
    curl_free(port);
    remote->path = url_part(remote, CURLUPART_PATH, CURLU_URLDECODE);
    return true;
}

bool cli_remote_open(cli_remote *remote, const char *url, const char *ca_file) {
    const CURLcode code = curl_global_init(CURL_GLOBAL_DEFAULT);
    if (code != CURLE_OK) {
        cli_error("cannot start libcurl: %s", curl_easy_strerror(code));
        exit(CLI_EXIT_TROUBLE);
    }
    *remote = (cli_remote){.transfers = cli_or_exit(curl_multi_init()),
                           .url = cli_or_exit(curl_url()),
                           .ca_file = ca_file};
    (void)curl_multi_setopt(remote->transfers, CURLMOPT_MAXCONNECTS, (long)MOST_IDLE_CONNECTIONS);
    if (ca_file != NULL && access(ca_file, R_OK) != 0) {
        cli_error("cannot read %s: %s", ca_file, strerror(errno));
        return false;
    }
    return read_url(remote, url);
}

void cli_remote_close(cli_remote *remote) {
    (void)curl_multi_cleanup(remote->transfers);
    curl_url_cleanup(remote->url);
    curl_free(remote->path);
    cli_buffer_free(&remote->name);
    curl_global_cleanup();
}

/* ---- Sending ---- */

static void add_header_line(cli_transfer *transfer, const char *line) {
    transfer->headers = cli_or_exit(curl_slist_append(transfer->headers, line));
}

/* libcurl takes "Name;" for an empty value, and "Name:" for leaving out a header of its own. */
void cli_transfer_add_header(cli_transfer *transfer, const char *name, const char *value) {
    cli_buffer line = {0};
    cli_buffer_printf(&line, "%s%s%s", name, value[0] != '\0' ? ": " : ";", value);
    /* libmicrohttpd passes a lone carriage return, at which some servers start another header. */
    for (char *at = line.bytes; (at = strchr(at, '\r')) != NULL;) {
        *at = ' ';
    }
    add_header_line(transfer, line.bytes);
    cli_buffer_free(&line);
}

/* NOLINTBEGIN(readability-non-const-parameter): libcurl calls these through its own types */
static size_t on_header_line(char *line, size_t size, size_t count, void *context) {
    cli_transfer *const transfer = context;
    long status = 0;
    (void)curl_easy_getinfo(transfer->handle, CURLINFO_RESPONSE_CODE, &status);
    if (transfer->status == 0 && status >= 200 && (line[0] == '\r' || line[0] == '\n')) {
        transfer->status = (unsigned)status;
        transfer->callbacks->on_headers(transfer);
    }
    return size * count;
}

static size_t on_body_bytes(char *bytes, size_t size, size_t count, void *context) {
    cli_transfer *const transfer = context;
    if (transfer->status == 0) {
        return 0;
    }
    transfer->is_paused =
        !transfer->callbacks->on_bytes(transfer, (elicit_text){bytes, size * count});
    return transfer->is_paused ? CURL_WRITEFUNC_PAUSE : size * count;
}

/* libcurl repeats a request if a connection that it reused closes with no response. That could run
 * a tool twice, and would hide the failure. */
static int allow_only_once(void *context, char *address, char *local_address, int port,
                           int local_port) {
    cli_transfer *const transfer = context;
    const bool is_repeated = transfer->is_sent;
    (void)address, (void)local_address, (void)port, (void)local_port;
    transfer->is_sent = true;
    return is_repeated ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
}
/* NOLINTEND(readability-non-const-parameter) */

static void set_connection(CURL *handle, const cli_remote *remote) {
    (void)curl_easy_setopt(handle, CURLOPT_CURLU, remote->url);
    (void)curl_easy_setopt(handle, CURLOPT_PROXY, "");
    (void)curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    (void)curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    (void)curl_easy_setopt(handle, CURLOPT_MAXAGE_CONN, (long)IDLE_SECONDS);
    (void)curl_easy_setopt(handle, CURLOPT_BUFFERSIZE, (long)RECEIVE_BYTES);
    /* Under HTTP/2, libcurl goes on buffering for a transfer that is paused. */
    (void)curl_easy_setopt(handle, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    if (remote->ca_file != NULL) {
        (void)curl_easy_setopt(handle, CURLOPT_CAINFO, remote->ca_file);
        (void)curl_easy_setopt(handle, CURLOPT_CAPATH, NULL);
    }
}

void cli_transfer_start(cli_transfer *transfer, cli_remote *remote,
                        const cli_transfer_callbacks *callbacks, const char *method,
                        elicit_text body) {
    CURL *const handle = cli_or_exit(curl_easy_init());
    transfer->handle = handle;
    transfer->remote = remote;
    transfer->callbacks = callbacks;
    transfer->body_length = body.len;
    add_header_line(transfer, "Accept:");
    add_header_line(transfer, "Content-Type:");
    add_header_line(transfer, "Expect:");
    set_connection(handle, remote);
    if (body.len > 0 || strcmp(method, "POST") == 0) {
        (void)curl_easy_setopt(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)body.len);
        (void)curl_easy_setopt(handle, CURLOPT_POSTFIELDS, body.ptr);
    }
    if (strcmp(method, "HEAD") == 0) {
        (void)curl_easy_setopt(handle, CURLOPT_NOBODY, 1L);
    }
    (void)curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, method);
    (void)curl_easy_setopt(handle, CURLOPT_HTTPHEADER, transfer->headers);
    (void)curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, transfer->error);
    (void)curl_easy_setopt(handle, CURLOPT_PRIVATE, transfer);
    (void)curl_easy_setopt(handle, CURLOPT_PREREQFUNCTION, allow_only_once);
    (void)curl_easy_setopt(handle, CURLOPT_PREREQDATA, transfer);
    (void)curl_easy_setopt(handle, CURLOPT_HEADERFUNCTION, on_header_line);
    (void)curl_easy_setopt(handle, CURLOPT_HEADERDATA, transfer);
    (void)curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, on_body_bytes);
    (void)curl_easy_setopt(handle, CURLOPT_WRITEDATA, transfer);
    (void)cli_or_exit(curl_multi_add_handle(remote->transfers, handle) == CURLM_OK ? handle : NULL);
}

/* ---- Receiving ---- */

/* libcurl 7.88 leaves the line's end in an empty value. */
static const char *value_of(const struct curl_header *header) {
    return header->value + strspn(header->value, "\r\n");
}

const char *cli_transfer_find_header(const cli_transfer *transfer, const char *name) {
    struct curl_header *header = NULL;
    const CURLHcode code = curl_easy_header(transfer->handle, name, 0, CURLH_HEADER, -1, &header);
    return code == CURLHE_OK ? value_of(header) : NULL;
}

cli_buffer cli_transfer_list_header(const cli_transfer *transfer, const char *name) {
    cli_buffer list = {0};
    struct curl_header *header = NULL;
    for (size_t i = 0;
         curl_easy_header(transfer->handle, name, i, CURLH_HEADER, -1, &header) == CURLHE_OK; i++) {
        cli_buffer_printf(&list, "%s%s", i > 0 ? ", " : "", value_of(header));
    }
    return list;
}

bool cli_transfer_next_header(cli_transfer *transfer, cli_http_header *header) {
    transfer->last_header =
        curl_easy_nextheader(transfer->handle, CURLH_HEADER, -1, transfer->last_header);
    if (transfer->last_header != NULL) {
        *header = (cli_http_header){transfer->last_header->name, value_of(transfer->last_header)};
    }
    return transfer->last_header != NULL;
}

uint64_t cli_transfer_length(const cli_transfer *transfer) {
    const char *const length = cli_transfer_find_header(transfer, "Content-Length");
    return length != NULL && cli_transfer_find_header(transfer, "Transfer-Encoding") == NULL
               ? strtoull(length, NULL, 10)
               : CLI_HTTP_UNKNOWN_LENGTH;
}

bool cli_transfer_is_sending(const cli_transfer *transfer) {
    curl_off_t sent = 0;
    (void)curl_easy_getinfo(transfer->handle, CURLINFO_SIZE_UPLOAD_T, &sent);
    return transfer->status == 0 && (!transfer->is_sent || (uint64_t)sent < transfer->body_length);
}

void cli_transfer_resume(cli_transfer *transfer) {
    transfer->is_paused = false;
    (void)curl_easy_pause(transfer->handle, CURLPAUSE_CONT);
}

void cli_transfer_stop(cli_transfer *transfer) {
    if (transfer->handle != NULL) {
        (void)curl_multi_remove_handle(transfer->remote->transfers, transfer->handle);
        curl_easy_cleanup(transfer->handle);
    }
    curl_slist_free_all(transfer->headers);
    *transfer = (cli_transfer){0};
}

static void describe_failure(cli_buffer *words, const cli_transfer *transfer, CURLcode code) {
    const char *const name = transfer->remote->name.bytes;
    const char *detail = transfer->error[0] != '\0' ? transfer->error : curl_easy_strerror(code);
    long error = 0;
    (void)curl_easy_getinfo(transfer->handle, CURLINFO_OS_ERRNO, &error);
    if (transfer->status != 0) {
        cli_buffer_printf(words, "dropped the stream of its response: %s", detail);
    } else if (transfer->is_sent &&
               (code == CURLE_UNSUPPORTED_PROTOCOL || code == CURLE_WEIRD_SERVER_REPLY)) {
        cli_buffer_printf(words, "at %s does not respond in HTTP", name);
    } else if (transfer->is_sent) {
        cli_buffer_printf(words, "at %s dropped the connection before it responded", name);
    } else if (code == CURLE_PEER_FAILED_VERIFICATION) {
        cli_buffer_printf(words, "at %s has a certificate that is refused: %s%s", name, detail,
                          transfer->remote->ca_file == NULL ? "; --ca-file names one to trust"
                                                            : "");
    } else {
        detail = code == CURLE_COULDNT_CONNECT && error != 0 ? strerror((int)error) : detail;
        cli_buffer_printf(words, "at %s cannot be reached: %s", name, detail);
    }
}

void cli_remote_run(cli_remote *remote) {
    int count = 0;
    (void)curl_multi_perform(remote->transfers, &count);
    for (const CURLMsg *done; (done = curl_multi_info_read(remote->transfers, &count)) != NULL;) {
        char *pointer = NULL;
        cli_buffer failure = {0};
        (void)curl_easy_getinfo(done->easy_handle, CURLINFO_PRIVATE, &pointer);
        cli_transfer *const transfer = (void *)pointer;
        if (done->data.result != CURLE_OK || transfer->status == 0) {
            describe_failure(&failure, transfer, done->data.result);
        }
        transfer->callbacks->on_end(transfer, failure.bytes);
        cli_buffer_free(&failure);
    }
}

/* libcurl asks to be run every few seconds even if it names no time. */
void cli_remote_wait(cli_remote *remote, const struct pollfd *others, size_t count,
                     int timeout_ms) {
    struct curl_waitfd *const list = cli_allocate(count + 1, sizeof *list);
    for (size_t i = 0; i < count; i++) {
        const int events = ((others[i].events & POLLIN) != 0 ? CURL_WAIT_POLLIN : 0) |
                           ((others[i].events & POLLOUT) != 0 ? CURL_WAIT_POLLOUT : 0);
        list[i] = (struct curl_waitfd){.fd = others[i].fd, .events = (short)events};
    }
    (void)curl_multi_poll(remote->transfers, list, (unsigned)count,
                          cli_shorter_wait(timeout_ms, LONGEST_WAIT_MS), NULL);
    free(list);
}

void cli_remote_wake(cli_remote *remote) {
    (void)curl_multi_wakeup(remote->transfers);
}

void cli_name_status(cli_buffer *words, unsigned status) {
    cli_buffer_printf(words, "HTTP %u %s", status, MHD_get_reason_phrase_for(status));
}

void cli_describe_status(cli_buffer *words, unsigned status) {
    cli_buffer_printf(words, "replied with ");
    cli_name_status(words, status);
    if (status == MHD_HTTP_UNAUTHORIZED) {
        cli_buffer_printf(words, ": it wants a token, or another one, in the header Authorization");
    } else if (cli_is_redirect(status)) {
        cli_buffer_printf(words, ": no redirect is followed, so give --url the final URL");
    }
}
