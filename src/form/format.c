#include "form/format.h"

typedef enum ip_piece {
    IP_GROUP,
    IP_COLON,
    IP_GAP,
    IP_V4,
    IP_OTHER
} ip_piece;

typedef enum mail_host {
    MAIL_DOMAIN,
    MAIL_IPV4,
    MAIL_IPV6,
    MAIL_NO_HOST
} mail_host;

typedef enum uri_head {
    URI_NONE,
    URI_SCHEME,
    URI_AUTHORITY,
    URI_IPV6
} uri_head;

typedef enum time_zone {
    TIME_NONE,
    TIME_UTC,
    TIME_OFFSET,
    TIME_LOCAL
} time_zone;

#include "generated/format.h"

/* ---- Addresses ---- */

/* Whether digits and dots are four numbers up to 255. Only a mailbox may pad one with zeros, to
 * three digits. */
static bool is_ipv4(const char *at, const char *end, bool for_mail) {
    for (uint32_t numbers = 1;; numbers++, at++) {
        const char *const first = at;
        int32_t number = 0;
        for (; at < end && *at != '.' && at - first < 3; at++) {
            number = number * 10 + (*at - '0');
        }
        if (at == first || number > 255 || (*first == '0' && at - first > 1 && !for_mail)) {
            return false;
        }
        if (at == end || *at != '.') {
            return at == end && numbers == 4;
        }
    }
}

/* In a URI "::" stands for at least one group, and in a mailbox for at least two. */
static bool is_ipv6(const char *at, const char *end, bool for_mail) {
    uint32_t groups = 0;
    uint32_t gaps = 0;
    ip_piece last = IP_OTHER;
    while (at < end && groups <= 8 && gaps <= 1) {
        ip_piece piece = IP_OTHER;
        const char *const start = at;
        at = lex_ip_piece(at, end, &piece);
        const bool after_group = last == IP_GROUP;
        if (piece == IP_GAP && (after_group || last == IP_OTHER)) {
            gaps++;
        } else if (piece == IP_GROUP && !after_group && at - start <= 4) {
            groups++;
        } else if (piece == IP_V4 && !after_group && at == end && is_ipv4(start, end, for_mail)) {
            groups += 2;
        } else if (piece != IP_COLON || !after_group || at == end) {
            return false;
        }
        last = piece;
    }
    return gaps == 0 ? groups == 8 : gaps == 1 && groups <= (for_mail ? 6U : 7U);
}

/* Just past the last `bracket` before `end`, which the grammar has seen. */
static const char *after_last(char bracket, const char *end) {
    while (end[-1] != bracket) {
        end--;
    }
    return end;
}

bool elicit_is_mailbox(elicit_text text) {
    const char *const end = text.ptr + text.len;
    switch (lex_mailbox(text.ptr, end)) {
    case MAIL_DOMAIN: return true;
    case MAIL_IPV4: return is_ipv4(after_last('[', end), end - 1, true);
    case MAIL_IPV6: return is_ipv6(after_last('[', end) + TEXT_OF("IPv6:").len, end - 1, true);
    default: return false;
    }
}

bool elicit_is_uri(elicit_text text) {
    if (text.len == 0) {
        return false;
    }
    const char *const end = text.ptr + text.len;
    const char *stop = end;
    const uri_head head = lex_uri_head(text.ptr, end, &stop);
    if (head == URI_NONE ||
        (head == URI_IPV6 && !is_ipv6(after_last('[', stop), after_last(']', stop) - 1, false))) {
        return false;
    }
    if (stop == end) {
        return true;
    }
    return (head == URI_SCHEME || *stop == '/' || *stop == '?' || *stop == '#') &&
           lex_uri_tail(stop, end);
}

/* ---- Dates and times ---- */

enum {
    DATE_BYTES = 10,
    DAY_MINUTES = 24 * 60
};

static int32_t two_digits(const char *at) {
    return (at[0] - '0') * 10 + (at[1] - '0');
}

static bool starts_with_date(elicit_text text) {
    static const uint8_t month_days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (text.len < DATE_BYTES || !lex_full_date(text.ptr)) {
        return false;
    }
    const int32_t month = two_digits(text.ptr + 5);
    const int32_t day = two_digits(text.ptr + 8);
    if (UNLIKELY(month == 2 && day == 29)) {
        const int32_t year_in_century = two_digits(text.ptr + 2);
        return (year_in_century != 0 ? year_in_century : two_digits(text.ptr)) % 4 == 0;
    }
    return month >= 1 && month <= 12 && day >= 1 && day <= month_days[month - 1];
}

/* The minutes in "hh:mm", or -1 if no clock shows that. */
static int32_t clock_minutes(const char *at) {
    const int32_t hour = two_digits(at);
    const int32_t minute = two_digits(at + 3);
    return hour <= 23 && minute <= 59 ? hour * 60 + minute : -1;
}

/* TIME_NONE unless the text is a real day and time. A leap second ends a UTC day. */
static time_zone date_time_zone(elicit_text text) {
    if (!starts_with_date(text)) {
        return TIME_NONE;
    }
    const char *const time = text.ptr + DATE_BYTES;
    const char *const end = text.ptr + text.len;
    const time_zone zone = lex_time(time, end);
    if (zone == TIME_NONE) {
        return TIME_NONE;
    }
    const int32_t local = clock_minutes(time + 1);
    const int32_t offset = zone == TIME_OFFSET ? clock_minutes(end - 5) : 0;
    const int32_t second = two_digits(time + 7);
    if (local < 0 || offset < 0 || second > 60) {
        return TIME_NONE;
    }
    if (LIKELY(second < 60) || zone == TIME_LOCAL) {
        return zone;
    }
    const int32_t utc = local + (end[-6] == '-' ? offset : DAY_MINUTES - offset);
    return utc % DAY_MINUTES == DAY_MINUTES - 1 ? zone : TIME_NONE;
}

bool elicit_is_date(elicit_text text) {
    return text.len == DATE_BYTES && starts_with_date(text);
}

bool elicit_is_date_time(elicit_text text) {
    const time_zone zone = date_time_zone(text);
    return zone == TIME_UTC || zone == TIME_OFFSET;
}

bool elicit_lacks_offset(elicit_text text) {
    return date_time_zone(text) == TIME_LOCAL;
}

bool elicit_has_format(elicit_text text, elicit_format format) {
    switch (format) {
    case ELICIT_FORMAT_EMAIL: return elicit_is_mailbox(text);
    case ELICIT_FORMAT_URI: return elicit_is_uri(text);
    case ELICIT_FORMAT_DATE: return elicit_is_date(text);
    case ELICIT_FORMAT_DATE_TIME: return elicit_is_date_time(text);
    case ELICIT_FORMAT_NONE: break;
    }
    return true;
}
