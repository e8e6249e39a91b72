#include "generate/sample_format.h"

#include "generate/draw.h"

enum {
    SHORTEST_EMAIL = 3,
    LONGEST_EMAIL = 254, /* RFC 5321 section 4.5.3.1, as are the next two */
    LONGEST_LOCAL_PART = 64,
    LONGEST_LABEL = 63,
    SHORTEST_URI = 2,
    DATE_POINTS = 10,
    SHORTEST_DATE_TIME = 20
};

bool elicit_sample_fit_length(uint32_t *points, elicit_format format, uint32_t low, uint32_t high) {
    uint32_t least = 0;
    uint32_t most = UINT32_MAX;
    switch (format) {
    case ELICIT_FORMAT_EMAIL:
        least = SHORTEST_EMAIL;
        most = low > LONGEST_EMAIL ? most : LONGEST_EMAIL;
        break;
    case ELICIT_FORMAT_URI: least = SHORTEST_URI; break;
    case ELICIT_FORMAT_DATE: least = most = DATE_POINTS; break;
    case ELICIT_FORMAT_DATE_TIME: least = SHORTEST_DATE_TIME; break;
    default: break;
    }
    least = least > low ? least : low;
    most = most < high ? most : high;
    *points = *points < most ? *points : most;
    *points = *points > least ? *points : least;
    /* A fraction of a second takes a point and a digit. */
    if (format == ELICIT_FORMAT_DATE_TIME && *points == SHORTEST_DATE_TIME + 1) {
        *points = least < *points ? *points - 1 : *points + 1;
    }
    return *points <= most;
}

static void sample_email(generator *g, string_sample *sample, uint32_t points) {
    static const char *const examples[] = {
        "name@example.com",    "first.last+tag@mail.example.org",
        "o'brien@example.net", "UPPER@EXAMPLE.COM",
        "1@2.example",         "!#$%&*/=?^_`{|}~-@example.com",
        "a@a-b.example",       "\\\"a b@c\\\"@example.com",
        "a@[192.0.2.1]",       "a@[IPv6:2001:db8::1]",
    };
    if (points == 0) {
        elicit_sample_add_literal(sample, DRAW_FROM(g, examples));
        return;
    }
    const char *const ending = points > 11 ? ".example" : "";
    const uint32_t rest = points - (uint32_t)elicit_string(ending).len;
    const uint32_t local = rest - 2 < LONGEST_LOCAL_PART ? rest - 2 : LONGEST_LOCAL_PART;
    elicit_sample_pad(sample, 'a', local);
    elicit_sample_add_point(sample, '@');
    while (rest - sample->points > LONGEST_LABEL && sample->points < LONGEST_EMAIL) {
        elicit_sample_pad(sample, 'b', sample->points + LONGEST_LABEL - 1);
        elicit_sample_add_point(sample, '.');
    }
    elicit_sample_pad(sample, 'b', rest);
    elicit_sample_add_literal(sample, ending);
}

static void sample_uri(generator *g, string_sample *sample, uint32_t points) {
    /* Each stays a URI when letters follow. */
    static const char *const examples[] = {
        "https://example.com/",
        "https://example.com:8443/a/../b%20c?d=e&f=%00#g",
        "http://user:word@192.0.2.1/",
        "https://[2001:db8::1]:0/",
        "HTTPS://EXAMPLE.COM/?",
        "mailto:name@example.com",
        "urn:example:a",
        "file:///no/such/file",
        "data:,",
        "a+b-c.d:e",
    };
    const char *const example = DRAW_FROM(g, examples);
    elicit_sample_add_literal(sample,
                              points == 0 || elicit_string(example).len <= points ? example : "a:");
    elicit_sample_pad(sample, 'a', points);
}

static void sample_two_digits(string_sample *sample, uint32_t number, const char *suffix) {
    elicit_sample_add_point(sample, '0' + number / 10);
    elicit_sample_add_point(sample, '0' + number % 10);
    elicit_sample_add_literal(sample, suffix);
}

static void sample_date(generator *g, string_sample *sample) {
    static const uint16_t years[] = {2026, 2024, 2000, 1900, 1970, 1969, 2038, 9999, 1, 0};
    static const uint8_t days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const uint32_t year = DRAW_FROM(g, years);
    const uint32_t month = elicit_draw_between(g, 1, 12);
    const bool leap_day = month == 2 && year % (year % 100 == 0 ? 400 : 4) == 0;
    sample_two_digits(sample, year / 100, "");
    sample_two_digits(sample, year % 100, "-");
    sample_two_digits(sample, month, "-");
    sample_two_digits(sample, elicit_draw_between(g, 1, (uint32_t)days[month - 1] + leap_day), "");
}

static void sample_date_time(generator *g, string_sample *sample, uint32_t points) {
    static const char *const zones[] = {"Z", "Z", "+00:00", "-00:00", "+05:45", "-23:59", "z"};
    static const uint8_t fractions[] = {0, 0, 0, 2, 4, 7, 10, 13}; /* With their point */
    const char *zone = "Z";
    if (draw_one_in(g, 16)) {
        elicit_sample_add_literal(sample, "2016-12-31T23:59:60");
    } else {
        sample_date(g, sample);
        elicit_sample_add_point(sample, draw_one_in(g, 16) ? 't' : 'T');
        sample_two_digits(sample, elicit_draw_between(g, 0, 23), ":");
        sample_two_digits(sample, elicit_draw_between(g, 0, 59), ":");
        sample_two_digits(sample, elicit_draw_between(g, 0, 59), "");
        zone = DRAW_FROM(g, zones);
    }
    const uint32_t whole = sample->points + (uint32_t)elicit_string(zone).len;
    if (points == 0) {
        points = whole + DRAW_FROM(g, fractions);
    } else if (points < whole || points == whole + 1) {
        zone = "Z";
    }
    const uint32_t before_zone = points - (uint32_t)elicit_string(zone).len;
    if (before_zone > sample->points) {
        elicit_sample_add_point(sample, '.');
        elicit_sample_pad(sample, '9', before_zone);
    }
    elicit_sample_add_literal(sample, zone);
}

void elicit_sample_in_format(generator *g, string_sample *sample, elicit_format format,
                             uint32_t points) {
    sample_clear(sample);
    switch (format) {
    case ELICIT_FORMAT_EMAIL: sample_email(g, sample, points); break;
    case ELICIT_FORMAT_URI: sample_uri(g, sample, points); break;
    case ELICIT_FORMAT_DATE: sample_date(g, sample); break;
    default: sample_date_time(g, sample, points);
    }
}

void elicit_sample_not_in_format(generator *g, string_sample *sample, elicit_format format) {
    static const char *const non_examples[][8] = {
        [ELICIT_FORMAT_EMAIL] = {"name", "@example.com", "name@", "a@b@example.com",
                                 "a..b@example.com", "a b@example.com", "a@example.com\\n",
                                 "a@-a.example"},
        [ELICIT_FORMAT_URI] = {"example.com", "//example.com/", "/a/b", "https://example.com/a b",
                               "https://example.com/%zz", "1a://example.com/",
                               "https://example.com/\\u00e9", "https://[2001:db8::1/"},
        [ELICIT_FORMAT_DATE] = {"2026-02-29", "1900-02-29", "2026-04-31", "2026-13-01",
                                "2026-01-00", "2026-1-1", "01/02/2026", "2026-01-01T00:00:00Z"},
        [ELICIT_FORMAT_DATE_TIME] = {"2026-01-01T00:00:00", "2026-01-01", "2026-02-30T00:00:00Z",
                                     "2026-01-01T24:00:00Z", "2026-01-01T12:00:60Z",
                                     "2026-01-01T00:00Z", "2026-01-01T00:00:00+24:00",
                                     "2026-01-01T00:00:00.Z"},
    };
    sample_clear(sample);
    elicit_sample_add_literal(sample, DRAW_FROM(g, non_examples[format]));
}
