#include "generate/sample_format.h"

#include "generate/draw.h"
#include "generate/sample_email.h"
#include "generate/traits.h"

enum {
    SHORTEST_URI = 2,
    SHORTEST_PLAIN_URI = sizeof "http://a.example/" - 1,
    VALUE_ATTEMPTS = 4,
    DATE_POINTS = 10,
    SHORTEST_DATE_TIME = 20
};

bool elicit_sample_fit_length(const generator *g, uint32_t *points, elicit_format format,
                              uint32_t low, uint32_t high) {
    uint32_t least = 0;
    uint32_t most = UINT32_MAX;
    switch (format) {
    case ELICIT_FORMAT_EMAIL:
        least = high >= SHORTEST_PLAIN_EMAIL && generator_avoids(g, ELICIT_TRAIT_UNUSUAL_MAILBOX)
                    ? SHORTEST_PLAIN_EMAIL
                    : SHORTEST_EMAIL;
        most = low > LONGEST_EMAIL ? most : LONGEST_EMAIL;
        break;
    case ELICIT_FORMAT_URI:
        least = high >= SHORTEST_PLAIN_URI && generator_avoids(g, ELICIT_TRAIT_UNUSUAL_URI)
                    ? SHORTEST_PLAIN_URI
                    : SHORTEST_URI;
        break;
    case ELICIT_FORMAT_DATE: least = most = DATE_POINTS; break;
    case ELICIT_FORMAT_DATE_TIME: least = SHORTEST_DATE_TIME; break;
    case ELICIT_FORMAT_NONE: break;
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

static void sample_uri(generator *g, string_sample *sample, uint32_t points) {
    /* Each stays a URI when letters follow. */
    static const char *const examples[] = {
        "https://example.com/",
        "https://example.com:8443/a/../b%20c?d=e&f=%00#g",
        "http://www.example.org/a/b.html?c=1",
        "http://user:word@192.0.2.1/",
        "https://[2001:db8::1]:0/",
        "HTTPS://EXAMPLE.COM/?",
        "mailto:name@example.com",
        "urn:example:a",
        "file:///no/such/file",
        "data:,",
        "a+b-c.d:e",
    };
    const char *example = DRAW_VARIANT(g, examples);
    if (points != 0 && elicit_string(example).len > points) {
        example = points >= SHORTEST_PLAIN_URI ? "http://a.example/" : "a:";
    }
    elicit_sample_add_literal(sample, example);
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
        zone = generator_avoids(g, ELICIT_TRAIT_UTC_OFFSET) ? zone : DRAW_FROM(g, zones);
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

/* The dates that a walk goes through. */
static void sample_date_variant(generator *g, string_sample *sample, elicit_format format) {
    static const char *const dates[] = {"2026-01-01", "2026-12-31", "2024-02-29", "2000-02-29",
                                        "1969-12-31", "9999-12-31", "0000-01-01"};
    static const char *const date_times[] = {
        "2026-01-01T00:00:00Z",      "2026-12-31T23:59:59Z",
        "2024-02-29T12:30:00.123Z",  "1969-12-31T23:59:59.999999Z",
        "2038-01-19T03:14:08Z",      "2026-01-01T00:00:00+05:45",
        "2026-01-01T00:00:00-00:00", "2016-12-31T23:59:60Z",
        "2026-01-01t00:00:00z",      "2026-01-01T00:00:00.123456789012Z",
        "0000-01-01T00:00:00Z",
    };
    elicit_sample_add_literal(sample, format == ELICIT_FORMAT_DATE ? DRAW_VARIANT(g, dates)
                                                                   : DRAW_VARIANT(g, date_times));
}

void elicit_sample_in_format(generator *g, string_sample *sample, elicit_format format,
                             uint32_t points) {
    sample_clear(sample);
    if (g->varying && points == 0 &&
        (format == ELICIT_FORMAT_DATE || format == ELICIT_FORMAT_DATE_TIME)) {
        sample_date_variant(g, sample, format);
        return;
    }
    switch (format) {
    case ELICIT_FORMAT_EMAIL: elicit_sample_email(g, sample, points); break;
    case ELICIT_FORMAT_URI: sample_uri(g, sample, points); break;
    case ELICIT_FORMAT_DATE: sample_date(g, sample); break;
    case ELICIT_FORMAT_DATE_TIME: sample_date_time(g, sample, points); break;
    case ELICIT_FORMAT_NONE: break;
    }
}

uint32_t elicit_sample_not_in_format(generator *g, string_sample *sample, elicit_format format) {
#define LOOSE(text)                                                                                \
    { text, ELICIT_TRAIT_LOOSE_FORMAT }
    static const marked_text non_examples[][10] = {
        [ELICIT_FORMAT_EMAIL] = {{"name", 0},
                                 {"@example.com", 0},
                                 {"name@", 0},
                                 {"a@b@example.com", 0},
                                 {"a..b@example.com", 0},
                                 {"a b@example.com", 0},
                                 {"a@-a.example", 0},
                                 LOOSE("a@example.com\\n"),
                                 LOOSE("Name <a@example.com>"),
                                 LOOSE("\\u00e9@example.com")},
        [ELICIT_FORMAT_URI] = {{"example.com", 0},
                               {"//example.com/", 0},
                               {"/a/b", 0},
                               {"1a://example.com/", 0},
                               {"https://[2001:db8::1/", 0},
                               {"://example.com/", 0},
                               LOOSE("https://example.com/a b"),
                               LOOSE("https://example.com/%zz"),
                               LOOSE("https://example.com/\\u00e9"),
                               LOOSE("https://example.com/{a}")},
        [ELICIT_FORMAT_DATE] = {{"2026-02-29", 0},
                                {"1900-02-29", 0},
                                {"2026-04-31", 0},
                                {"2026-13-01", 0},
                                {"2026-01-00", 0},
                                {"01/02/2026", 0},
                                {"tomorrow", 0},
                                LOOSE("2026-1-1"),
                                LOOSE("20260101"),
                                LOOSE("2026-01-01T00:00:00Z")},
        [ELICIT_FORMAT_DATE_TIME] = {{"2026-02-30T00:00:00Z", 0},
                                     {"2026-01-01T25:00:00Z", 0},
                                     {"2026-01-01T00:60:00Z", 0},
                                     LOOSE("2026-01-01T00:00:00"),
                                     LOOSE("2026-01-01"),
                                     LOOSE("2026-01-01T24:00:00Z"),
                                     LOOSE("2026-01-01T12:00:60Z"),
                                     LOOSE("2026-01-01T00:00Z"),
                                     LOOSE("2026-01-01T00:00:00+24:00"),
                                     LOOSE("2026-01-01T00:00:00.Z")},
    };
#undef LOOSE
    ASSERT_ROWS(non_examples, FORMAT_COUNT);
    const marked_text *const row =
        elicit_draw_row(g, non_examples[format], COUNT_OF(non_examples[0]));
    sample_clear(sample);
    elicit_sample_add_literal(sample, row->text);
    return row->traits;
}

void elicit_sample_value(generator *g, string_sample *sample, elicit_format format,
                         uint32_t points) {
    for (uint32_t i = 0;; i++) {
        const elicit_source before = i < VALUE_ATTEMPTS ? g->source : elicit_draw_simplest(g);
        if (format == ELICIT_FORMAT_NONE) {
            elicit_sample_any(g, sample, points);
        } else {
            elicit_sample_in_format(g, sample, format, 0);
        }
        g->source = i < VALUE_ATTEMPTS ? g->source : before;
        const elicit_text text = sample_text(sample);
        if (generator_take_traits(g, elicit_traits_of_text(text) |
                                         elicit_traits_of_format(text, format))) {
            return;
        }
    }
}
