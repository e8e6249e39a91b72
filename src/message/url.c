#include "message/url.h"

#include "compile/lint/secret.h"
#include "form/format.h"

typedef enum url_scheme {
    SCHEME_OTHER,
    SCHEME_HTTPS,
    SCHEME_HTTP,
    SCHEME_FILE
} url_scheme;
typedef enum url_host {
    HOST_NAME,
    HOST_LOOPBACK,
    HOST_ADDRESS,
    HOST_PUNYCODE
} url_host;

#include "generated/url.h"

static url_scheme take_scheme(elicit_text *url) {
    const char *stop = url->ptr;
    if (url->len == 0) {
        return SCHEME_OTHER;
    }
    const url_scheme scheme = lex_url_scheme(url->ptr, url->ptr + url->len, &stop);
    *url = url_after(*url, (size_t)(stop - url->ptr));
    return scheme;
}

bool elicit_after_file_scheme(elicit_text *rest, elicit_text uri) {
    *rest = uri;
    return take_scheme(rest) == SCHEME_FILE;
}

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
        elicit_diagnose(context, CAUSE_URL_PLAIN_HTTP, at);
    }
    if (kind == HOST_ADDRESS || kind == HOST_PUNYCODE) {
        elicit_diagnose(context, kind == HOST_ADDRESS ? CAUSE_URL_ADDRESS : CAUSE_URL_PUNYCODE, at);
    }
}

elicit_text elicit_check_url(call_context *context, elicit_text url, span at) {
    elicit_text rest = url;
    const url_scheme scheme = take_scheme(&rest);
    const bool is_web = scheme == SCHEME_HTTPS || scheme == SCHEME_HTTP;
    if (!is_web || !elicit_is_uri(url)) {
        elicit_diagnose(context, is_web ? CAUSE_URL_SYNTAX : CAUSE_URL_SCHEME, at);
        return (elicit_text){0};
    }
    elicit_text authority = {rest.ptr, url_length_until(rest, TEXT_OF("/?#"))};
    if (carries_credential(url_after(rest, authority.len))) {
        elicit_diagnose(context, CAUSE_URL_CREDENTIAL, at);
    }
    /* RFC 3986 allows an authority only one "@". */
    const size_t user_info = url_length_until(authority, TEXT_OF("@"));
    if (user_info != authority.len) {
        elicit_diagnose(context, CAUSE_URL_USER_INFO, at);
        authority = url_after(authority, user_info + 1);
    }
    const elicit_text host = host_of(authority);
    check_host(context, host, scheme, at);
    return host;
}
