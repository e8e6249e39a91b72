/* The runtime of the code that `mcp-elicit emit` writes. A program calls the emitted functions, and
 * needs nothing from this header itself.
 *
 * Emitted code describes its form in the constant tables below, and recognises the form's names and
 * options with automata of its own. The library trusts the tables, so write none by hand. Tables of
 * one format keep their layout and meaning in every later release.
 *
 * SPDX-License-Identifier: MIT */
#ifndef ELICIT_EMITTED_H
#define ELICIT_EMITTED_H

#include <elicit/form.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The newest format of tables that this release reads. */
#define ELICIT_EMITTED_FORMAT 1

/* The most fields in a form. */
#define ELICIT_EMITTED_MAX_FIELDS 256

/* A size that suffices to read one answer to a form that has so many texts and numbers to keep. */
#define ELICIT_EMITTED_ARENA_SIZE(kept_fields, answer_bytes)                                       \
    (1344 + 8 * (kept_fields) + 8 * ((answer_bytes) / 5))

/* Recognises the JSON string that starts after the opening quote at `at`, and reads no further than
 * its closing quote. The string's only escapes are \" and \\. ELICIT_NO_INDEX if it is not known.
 */
typedef uint32_t elicit_emitted_automaton(const unsigned char *at);

/* A keyword that is in force. A field's list starts with its options, if it has any, and ends with
 * "type". The options of a number or a boolean have one entry each. */
typedef struct elicit_emitted_keyword {
    elicit_keyword keyword;
    uint32_t offset; /* Its value in the schema's text, for diagnostics */
    uint32_t length;
    elicit_text value; /* A bound, a divisor, a decoded pattern or such an option */
} elicit_emitted_keyword;

typedef struct elicit_emitted_state elicit_emitted_state;
typedef struct elicit_emitted_field elicit_emitted_field;

/* Reads the next value, checks it against `field`, and stores it in `member`. */
typedef void elicit_emitted_reader(elicit_emitted_state *state, const elicit_emitted_field *field,
                                   void *member);

/* Checks the value that was just read, which starts at `offset` and has this decoded text. */
typedef void elicit_emitted_check(elicit_emitted_state *state, const elicit_emitted_field *field,
                                  elicit_text text, uint32_t offset);

struct elicit_emitted_field {
    elicit_text name;
    uint32_t name_offset; /* Its opening quote in the schema's text */
    uint32_t member;      /* The offset of its member in the struct */
    uint32_t size;        /* The size of that member, or of one of its elements */
    uint32_t presence;    /* The offset of its presence flag; ELICIT_NO_INDEX if it is required */
    elicit_emitted_reader *reader;
    elicit_emitted_check *check;       /* For "pattern" or "multipleOf"; otherwise NULL */
    elicit_emitted_automaton *options; /* For a choice, single or multiple; otherwise NULL */
    const elicit_emitted_keyword *keywords;
    /* The bounds of a length or a count. For a number, in millionths, and for an integer, they are
     * a range in which every value is valid, and `keywords` decides on the values outside it. */
    int64_t least;
    int64_t most;
};

typedef struct elicit_emitted_form {
    uint32_t format;
    uint32_t size;                   /* Of the struct */
    elicit_emitted_automaton *names; /* Gives the index of a field */
    const elicit_emitted_field *fields;
    uint32_t field_count;
    uint32_t required_count;
    uint32_t required_offset; /* The value of "required" in the schema's text */
    uint32_t required_length;
    bool closed;
} elicit_emitted_form;

/* The readers. A program links only those that its forms name. The member of a string is an
 * elicit_text, or with `options` an enum; that of a multiple choice is a bool for each option. */
ELICIT_API elicit_emitted_reader elicit_emitted_string;
ELICIT_API elicit_emitted_reader elicit_emitted_email;
ELICIT_API elicit_emitted_reader elicit_emitted_uri;
ELICIT_API elicit_emitted_reader elicit_emitted_date;
ELICIT_API elicit_emitted_reader elicit_emitted_date_time;
ELICIT_API elicit_emitted_reader elicit_emitted_choice; /* One with no other constraint */
ELICIT_API elicit_emitted_reader elicit_emitted_multiple_choice;
ELICIT_API elicit_emitted_reader elicit_emitted_boolean; /* A bool */
ELICIT_API elicit_emitted_reader elicit_emitted_integer; /* An int64_t */
ELICIT_API elicit_emitted_reader elicit_emitted_number;  /* An elicit_value */

/* The checks, which are linked in the same way. */
ELICIT_API elicit_emitted_check elicit_emitted_pattern;
ELICIT_API elicit_emitted_check elicit_emitted_multiple_of;

/* As elicit_read_result and elicit_read_content, but into the form's struct. A format that is newer
 * than this release is ELICIT_BAD_ARGUMENT. */
ELICIT_API elicit_status elicit_emitted_result(elicit_action *action, void *out, elicit_text result,
                                               elicit_arena *arena, elicit_report *report,
                                               const elicit_emitted_form *form);
ELICIT_API elicit_status elicit_emitted_content(void *out, elicit_text content, elicit_arena *arena,
                                                elicit_report *report,
                                                const elicit_emitted_form *form);

/* The same with options. */
ELICIT_API elicit_status elicit_emitted_result_with(elicit_action *action, void *out,
                                                    elicit_text result,
                                                    const elicit_options *options,
                                                    elicit_arena *arena, elicit_report *report,
                                                    const elicit_emitted_form *form);
ELICIT_API elicit_status elicit_emitted_content_with(void *out, elicit_text content,
                                                     const elicit_options *options,
                                                     elicit_arena *arena, elicit_report *report,
                                                     const elicit_emitted_form *form);

#ifdef __cplusplus
}
#endif

#endif
