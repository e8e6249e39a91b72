#include "message/url.h"

#include "compile/lint/secret.h"
#include "form/format.h"

typedef enum url_scheme {
    SCHEME_OTHER,
    SCHEME_HTTPS,
    SCHEME_HTTP,
    SCHEME_FILE,
    SCHEME_FILE_PATH /* "file:" with no authority */
} url_scheme;
typedef enum url_host {
    HOST_NAME,
    HOST_LOOPBACK,
    HOST_ADDRESS,
    HOST_PUNYCODE
} url_host;

#include "generated/url.h"

static void warn_of_url(call_context *context, cause_id cause, elicit_reason reason, span at) {
    elicit_diagnose_pending(context,
                            &(pending_diagnostic){.cause = cause, .at = at, .number = reason});
}

static url_scheme take_scheme(elicit_text *url) {
    const char *stop = url->ptr;
    if (url->len == 0) {
        return SCHEME_OTHER;
    }
    const url_scheme scheme = lex_url_scheme(url->ptr, url->ptr + url->len, &stop);
    *url = url_after(*url, (size_t)(stop - url->ptr));
    return scheme;
}

/* ---- Roots ---- */

bool elicit_split_file_uri(elicit_text *host, elicit_text *path, elicit_text uri) {
    const url_scheme scheme = take_scheme(&uri);
    if (scheme != SCHEME_FILE && scheme != SCHEME_FILE_PATH) {
        return false;
    }
    *host = (elicit_text){uri.ptr, url_length_until(uri, TEXT_OF("/"))};
    *path = url_after(uri, host->len);
    return true;
}

char elicit_url_after_drive(elicit_text *rest, elicit_text text) {
    size_t at = 0;
    const char letter = ascii_fold((char)(text.len != 0 ? url_next_byte(text, &at) : 0));
    if (!ascii_is_lower(letter) || at == text.len) {
        return '\0';
    }
    const bool is_bar = text.ptr[at] == '|';
    if (url_next_byte(text, &at) != ':' && !is_bar) {
        return '\0';
    }
    if (rest != NULL) {
        *rest = url_after(text, at);
    }
    return letter;
}

static bool has_when_decoded(elicit_text text, char byte) {
    for (size_t at = 0; at < text.len;) {
        if (url_next_byte(text, &at) == byte) {
            return true;
        }
    }
    return false;
}

/* A host with no path names no folder, so it is most likely a relative path. */
static bool host_is_path(elicit_text host, elicit_text path) {
    return path.len == 0 || elicit_url_after_drive(NULL, host) != '\0' ||
           has_when_decoded(host, '/') || lex_url_top_folder(host.ptr, host.ptr + host.len);
}

void elicit_check_root_uri(call_context *context, elicit_text uri, span at) {
    elicit_text host;
    elicit_text path;
    if (url_length_until(uri, TEXT_OF("\\")) != uri.len) {
        elicit_diagnose(context, CAUSE_ROOT_BACKSLASH, at);
    } else if (!elicit_split_file_uri(&host, &path, uri)) {
        elicit_diagnose(context, CAUSE_ROOT_NOT_FILE, at);
    } else if (!elicit_is_uri(uri)) {
        elicit_diagnose(context, CAUSE_ROOT_SYNTAX, at);
    } else if (has_when_decoded(uri, '\\')) {
        warn_of_url(context, CAUSE_ROOT_ESCAPED_BACKSLASH, ELICIT_REASON_ROOT_BACKSLASH, at);
    } else if (host_is_path(host, path)) {
        warn_of_url(context, CAUSE_ROOT_PATH_AS_HOST, ELICIT_REASON_ROOT_PATH_AS_HOST, at);
    }
}

/* ---- URL mode ---- */

/* Queries have secrets of their own, such as "sig", besides those that a form might ask for.
 * "api_key", "API-Key" and "api%5Fkey" are one name. Only its end matters. */
static bool names_credential(elicit_text name) {
    char letters[32];
    size_t count = 0;
    for (size_t at = 0; at < name.len;) {
        const char byte = ascii_fold((char)url_next_byte(name, &at));
        if (!ascii_is_lower(byte) && !ascii_is_digit(byte)) {
            continue;
        }
        if (count == sizeof letters) {
            memmove(letters, letters + 1, --count);
        }
        letters[count++] = byte;
    }
    for (size_t start = 0; start < count; start++) {
        if (lex_url_credential(letters + start, letters + count, start == 0)) {
            return true;
        }
    }
    return false;
}

/* OAuth puts tokens in the fragment too. */
static bool carries_credential(elicit_text tail) {
    tail = url_after(tail, url_length_until(tail, TEXT_OF("?#")));
    while (tail.len != 0) {
        tail = url_after(tail, 1);
        const elicit_text pair = {tail.ptr, url_length_until(tail, TEXT_OF("&;?#"))};
        const elicit_text name = {pair.ptr, url_length_until(pair, TEXT_OF("="))};
        if (name.len + 1 < pair.len && (names_credential(name) || elicit_asks_for_secret(name))) {
            return true;
        }
        tail = url_after(tail, pair.len);
    }
    return false;
}

/* Whether `starts_as_sought` holds for a word of the text. A word is made of letters, digits and
 * `marks`, any of which may be percent-encoded. */
static bool has_word(elicit_text text, elicit_text marks,
                     bool (*starts_as_sought)(const char *at, const char *end)) {
    for (size_t start = 0, at = 0; start < text.len;) {
        const size_t end = at;
        const char byte = (char)(at < text.len ? url_next_byte(text, &at) : 0);
        if (!ascii_is_lower(ascii_fold(byte)) && !ascii_is_digit(byte) &&
            text_find(marks, byte) == NULL) {
            if (starts_as_sought(text.ptr + start, text.ptr + end)) {
                return true;
            }
            start = at;
        }
    }
    return false;
}

static elicit_text host_of(elicit_text host_and_port) {
    const bool bracketed = host_and_port.len != 0 && host_and_port.ptr[0] == '[';
    return (elicit_text){host_and_port.ptr, bracketed
                                                ? url_length_until(host_and_port, TEXT_OF("]")) + 1
                                                : url_length_until(host_and_port, TEXT_OF(":"))};
}

static url_host kind_of_host(elicit_text host) {
    if (lex_url_loopback_address(host.ptr, host.ptr + host.len)) {
        return HOST_LOOPBACK;
    }
    if (host.ptr[0] == '[') {
        return HOST_ADDRESS;
    }
    url_host kind = HOST_NAME;
    while (host.len != 0 && kind != HOST_PUNYCODE) {
        const size_t length = url_length_until(host, TEXT_OF("."));
        kind = lex_url_label(host.ptr, host.ptr + length);
        host = url_after(host, length < host.len ? length + 1 : length);
    }
    return kind;
}

static void check_host(call_context *context, elicit_text host, url_scheme scheme, span at) {
    if (host.len == 0 || memchr(host.ptr, '%', host.len) != NULL) {
        elicit_diagnose(context, host.len == 0 ? CAUSE_URL_NO_HOST : CAUSE_URL_ESCAPED_HOST, at);
        return;
    }
    const url_host kind = kind_of_host(host);
    if (scheme == SCHEME_HTTP && kind != HOST_LOOPBACK) {
        warn_of_url(context, CAUSE_URL_PLAIN_HTTP, ELICIT_REASON_URL_PLAIN_HTTP, at);
    }
    if (kind == HOST_ADDRESS) {
        warn_of_url(context, CAUSE_URL_ADDRESS, ELICIT_REASON_URL_IP_HOST, at);
    } else if (kind == HOST_PUNYCODE) {
        warn_of_url(context, CAUSE_URL_PUNYCODE, ELICIT_REASON_URL_PUNYCODE, at);
    }
}

/* `port` is empty, or a colon and digits. */
static bool port_exists(elicit_text port) {
    uint32_t number = 0;
    for (size_t i = 1; i < port.len && number <= UINT16_MAX; i++) {
        number = number * 10 + (uint32_t)(port.ptr[i] - '0');
    }
    return number <= UINT16_MAX;
}

elicit_text elicit_check_url(call_context *context, elicit_text url, span at) {
    elicit_text rest = url;
    const url_scheme scheme = take_scheme(&rest);
    if (scheme != SCHEME_HTTPS && scheme != SCHEME_HTTP) {
        elicit_diagnose(context, CAUSE_URL_SCHEME, at);
        return (elicit_text){0};
    }
    /* Parsers disagree on the host of a loose authority, so that part is held to RFC 3986. */
    elicit_text authority = {rest.ptr, url_length_until(rest, TEXT_OF("/?#"))};
    const elicit_text tail = url_after(rest, authority.len);
    if (!elicit_is_uri((elicit_text){url.ptr, url.len - tail.len}) ||
        (tail.len != 0 && !lex_url_tail(tail.ptr, tail.ptr + tail.len))) {
        elicit_diagnose(context, CAUSE_URL_SYNTAX, at);
        return (elicit_text){0};
    }
    if (carries_credential(tail)) {
        warn_of_url(context, CAUSE_URL_CREDENTIAL, ELICIT_REASON_URL_CREDENTIAL, at);
    } else if (has_word(tail, TEXT_OF("-_."), lex_url_signed_token)) {
        warn_of_url(context, CAUSE_URL_SIGNED_TOKEN, ELICIT_REASON_URL_CREDENTIAL, at);
    }
    if (has_word(tail, TEXT_OF("-_.+@%"), lex_url_mailbox)) {
        warn_of_url(context, CAUSE_URL_EMAIL, ELICIT_REASON_URL_EMAIL, at);
    }
    /* RFC 3986 allows an authority only one "@". */
    const size_t user_info = url_length_until(authority, TEXT_OF("@"));
    if (user_info != authority.len) {
        warn_of_url(context, CAUSE_URL_USER_INFO, ELICIT_REASON_URL_USER_INFO, at);
        authority = url_after(authority, user_info + 1);
    }
    const elicit_text host = host_of(authority);
    check_host(context, host, scheme, at);
    if (!port_exists(url_after(authority, host.len))) {
        elicit_diagnose(context, CAUSE_URL_PORT, at);
    }
    return host;
}
