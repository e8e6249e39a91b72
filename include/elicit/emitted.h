/* The runtime of the code that `mcp-elicit emit` writes. A program calls the emitted functions, and
 * needs nothing from this header itself.
 *
 * Emitted code describes its form in the constant tables below, and recognises the form's names and
 * options with automata of its own. The library trusts the tables, so write none by hand. Tables of
 * one version keep their layout and meaning in every later release.
 *
 * Since 1.1.0.
 *
 * SPDX-License-Identifier: MIT */
#ifndef ELICIT_EMITTED_H
#define ELICIT_EMITTED_H

#include <elicit/form.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The newest version of the tables that this release reads. */
#define ELICIT_EMITTED_VERSION 1

/* The most fields in a form. */
#define ELICIT_EMITTED_MAX_FIELDS 256

/* A size that suffices to read one answer to a form that has so many texts and numbers to keep. */
#define ELICIT_EMITTED_ARENA_SIZE(kept_fields, answer_bytes)                                       \
    (1344 + 8 * (kept_fields) + 8 * ((answer_bytes) / 5))

/* Recognises the JSON string that starts after its opening quote at `at`, and reads no further than
 * its closing quote. Its only escapes are \" and \\. ELICIT_NO_INDEX if it is not known. */
typedef uint32_t elicit_emitted_automaton(const unsigned char *at);

/* The names of a form, or the options of a field. */
typedef struct elicit_emitted_words {
    elicit_emitted_automaton *automaton;
    const elicit_text *texts; /* Decoded, by the automaton's results */
    const uint16_t *guesses;  /* NULL, or the result to try first, by elicit_emitted_slot */
    uint16_t seed;
    uint16_t bits;
} elicit_emitted_words;

/* A hash of 1 to 32 bits, the same on every platform; 0 for any other `bits`. */
ELICIT_API uint32_t elicit_emitted_slot(elicit_text text, uint16_t seed, uint16_t bits);

/* Whether decoded text has one format. */
typedef bool elicit_emitted_format(elicit_text text);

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

/* A function that the field has no need of is NULL. */
struct elicit_emitted_field {
    uint32_t name_offset; /* The opening quote of its name in the schema's text */
    uint8_t kind;         /* An elicit_field_kind */
    uint8_t format;       /* An elicit_format */
    uint16_t size;        /* That of its member in the struct, or of one element */
    uint32_t member;      /* The offset of that member */
    uint32_t presence;    /* The offset of its presence flag; ELICIT_NO_INDEX if it is required */
    elicit_emitted_reader *reader;
    const elicit_emitted_words *options; /* For a choice, single or multiple */
    elicit_emitted_format *has_format;
    elicit_emitted_check *check; /* For "pattern" or "multipleOf" */
    const elicit_emitted_keyword *keywords;
    /* The bounds of a length or a count. For a boolean, an integer, or a number in millionths, they
     * are a range in which every value is valid, and `keywords` decides on any other value. */
    int64_t least;
    int64_t most;
};

typedef struct elicit_emitted_form {
    uint32_t version;
    uint32_t size;                     /* Of the struct */
    const elicit_emitted_words *names; /* Their results are the indexes of fields */
    const elicit_emitted_field *fields;
    uint32_t field_count;
    uint32_t required_count;
    uint32_t required_offset; /* The value of "required" in the schema's text */
    uint32_t required_length;
    bool closed;
} elicit_emitted_form;

/* The functions for fields. A program links only those that its forms name. */
ELICIT_API elicit_emitted_reader
    elicit_emitted_string; /* Into an elicit_text, or a choice's enum */
ELICIT_API elicit_emitted_reader elicit_emitted_choice;          /* One with no other constraint */
ELICIT_API elicit_emitted_reader elicit_emitted_multiple_choice; /* Into a bool for each option */
ELICIT_API elicit_emitted_reader elicit_emitted_boolean;
ELICIT_API elicit_emitted_reader elicit_emitted_integer; /* Into an int64_t */
ELICIT_API elicit_emitted_reader elicit_emitted_number;  /* Into an elicit_value */

ELICIT_API elicit_emitted_format elicit_emitted_email;
ELICIT_API elicit_emitted_format elicit_emitted_uri;
ELICIT_API elicit_emitted_format elicit_emitted_date;
ELICIT_API elicit_emitted_format elicit_emitted_date_time;

ELICIT_API elicit_emitted_check elicit_emitted_pattern;
ELICIT_API elicit_emitted_check elicit_emitted_multiple_of;

/* Each of the rest validates an answer, and reads an accepted one into the form's struct, which is
 * otherwise all zero. A version that is newer than this release is ELICIT_BAD_ARGUMENT.
 *
 * These two take an ElicitResult, and its bare content. */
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

/* Since 1.2.0. Takes a JSON-RPC reply, or its bare result or error. An error is ELICIT_OK with
 * ELICIT_ACTION_NONE. */
ELICIT_API elicit_status elicit_emitted_reply(elicit_action *action, void *out, elicit_text reply,
                                              const elicit_options *options, elicit_arena *arena,
                                              elicit_report *report,
                                              const elicit_emitted_form *form);

/* Since 1.2.0. Takes a retry or tasks/update, or its params. With no response under `key`, it is
 * ELICIT_UNCHECKED with ELICIT_ACTION_NONE. It does not check the state. */
ELICIT_API elicit_status elicit_emitted_retry(elicit_action *action, void *out, elicit_text call,
                                              elicit_text key, const elicit_options *options,
                                              elicit_arena *arena, elicit_report *report,
                                              const elicit_emitted_form *form);

#ifdef __cplusplus
}
#endif

#endif
