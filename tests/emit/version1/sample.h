/* Written by `mcp-elicit emit`. Change the form, not this file. */
#ifndef SAMPLE_EMITTED_H
#define SAMPLE_EMITTED_H

#ifdef ELICIT_AMALGAMATED
#include "elicit.h"
#else
#include <elicit/emitted.h>
#endif

#if ELICIT_EMITTED_VERSION < 1
#error "sample.h needs libelicit 1.1 or later"
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum sample_seat {
    SAMPLE_SEAT_ABSENT,
    SAMPLE_SEAT_WINDOW, /* "window" */
    SAMPLE_SEAT_AISLE, /* "aisle" */
    SAMPLE_SEAT_A_B, /* "a"b\" */
    SAMPLE_SEAT_EMPTY, /* "" */
    SAMPLE_SEAT_KOLN /* "Köln" */
} sample_seat;

/* The value of each option, terminated, by its enumerator. */
extern const elicit_text sample_seat_values[6];

typedef enum sample_start {
    SAMPLE_START_ABSENT,
    SAMPLE_START_2031_02_28, /* "2031-02-28": Friday */
    SAMPLE_START_2031_02_29 /* "2031-02-29": Never */
} sample_start;

/* The value of each option, terminated, by its enumerator. */
extern const elicit_text sample_start_values[3];

typedef enum sample_extras {
    SAMPLE_EXTRAS_WIFI, /* "wifi" */
    SAMPLE_EXTRAS_MEAL, /* "meal" */
    SAMPLE_EXTRAS_BIKE, /* "bike" */
    SAMPLE_EXTRAS_COUNT
} sample_extras;

/* The value of each option, terminated, by its enumerator. */
extern const elicit_text sample_extras_values[3];

typedef enum sample_tags {
    SAMPLE_TAGS_A, /* "a": A */
    SAMPLE_TAGS_B, /* "b": B */
    SAMPLE_TAGS_COUNT
} sample_tags;

/* The value of each option, terminated, by its enumerator. */
extern const elicit_text sample_tags_values[2];

/* An accepted answer. Text is decoded UTF-8, is terminated, and may hold a NUL before its
 * end. A field that was left out is all zero, whatever its default is. */
typedef struct sample {
    elicit_text name; /* "name" */
    sample_seat seat; /* "seat" */
    elicit_text mail; /* "mail" */
    elicit_text site; /* "site" */
    elicit_text day; /* "day" */
    elicit_text when; /* "when" */
    elicit_text code; /* "code" */
    int64_t guests; /* "guests" */
    int64_t id; /* "id" */
    int64_t floor; /* "floor" */
    elicit_value price; /* "price" */
    elicit_value step; /* "step" */
    bool paid; /* "paid" */
    bool agreed; /* "agreed" */
    sample_start start; /* "start" */
    bool extras[SAMPLE_EXTRAS_COUNT]; /* "extras" */
    bool tags[SAMPLE_TAGS_COUNT]; /* "tags" */
    elicit_text koln_a; /* "Köln"A" */
    bool has_mail;
    bool has_site;
    bool has_day;
    bool has_when;
    bool has_code;
    bool has_guests;
    bool has_id;
    bool has_floor;
    bool has_price;
    bool has_step;
    bool has_paid;
    bool has_agreed;
    bool has_start;
    bool has_extras;
    bool has_tags;
    bool has_koln_a;
} sample;

/* The requestedSchema to send, compact and terminated. Diagnostics point into this text. */
extern const elicit_text sample_schema;

/* An arena of this size suffices to read any answer of that many bytes. */
#define SAMPLE_ARENA_SIZE(answer_bytes) ELICIT_EMITTED_ARENA_SIZE(10, answer_bytes)

/* Reads an ElicitResult, as elicit_read_result does, except that a valid integer past 64 bits
 * is ELICIT_LIMIT. `*out` is all zero unless `*action` is ELICIT_ACTION_ACCEPT. Its texts are
 * kept in the arena, and it does not borrow `result`. `report` may be NULL. */
elicit_status sample_read(
    elicit_action *action, sample *out, elicit_text result,
    elicit_arena *arena, elicit_report *report);

/* The same for bare content, which is accepted with ELICIT_OK or ELICIT_UNCHECKED. */
elicit_status sample_read_content(
    sample *out, elicit_text content,
    elicit_arena *arena, elicit_report *report);

/* Both again, with options: a pattern engine, ELICIT_CLOSED, ELICIT_NULL_IS_ABSENT, and lower
 * limits on the answer's bytes and depth. */
elicit_status sample_read_with(
    elicit_action *action, sample *out, elicit_text result,
    const elicit_options *options, elicit_arena *arena, elicit_report *report);
elicit_status sample_read_content_with(
    sample *out, elicit_text content,
    const elicit_options *options, elicit_arena *arena, elicit_report *report);

#ifdef __cplusplus
}
#endif

#endif
