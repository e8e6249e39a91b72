/* Reads the members of an object or the elements of an array, for the parts of a conversation that
 * the other headers leave to you: a JSON-RPC batch, a call's `arguments`, a result's `isError`.
 * It reads one level; to go deeper, open a value's `json` in turn.
 *
 *     elicit_json_reader *result = NULL;
 *     elicit_json_value is_error;
 *     if (elicit_json_open(&result, json, NULL, &arena, NULL) == ELICIT_OK &&
 *         elicit_json_find(&is_error, result, elicit_string("isError"))) {
 *         failed = is_error.boolean;
 *     }
 *
 * Since 1.1.0. The conventions at the top of <elicit/elicit.h> hold here too.
 *
 * SPDX-License-Identifier: MIT */
#ifndef ELICIT_JSON_H
#define ELICIT_JSON_H

#include <elicit/elicit.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum elicit_json_kind {
    ELICIT_JSON_ABSENT = 0,
    ELICIT_JSON_NULL = 1,
    ELICIT_JSON_BOOLEAN = 2,
    ELICIT_JSON_NUMBER = 3,
    ELICIT_JSON_STRING = 4,
    ELICIT_JSON_ARRAY = 5,
    ELICIT_JSON_OBJECT = 6
} elicit_json_kind;

/* A reader lies in the arena, and one thread uses it at a time. Pass on the pointer and never a
 * copy, because private members follow the ones below. */
typedef struct elicit_json_reader {
    elicit_json_kind kind; /* Of the whole text */
    size_t count;          /* Its members or elements; 0 for a scalar */
} elicit_json_reader;

/* A member or an element. Its text lasts as long as the reader, is not terminated, and has a NULL
 * `ptr` where it does not apply. Decoded text is UTF-8 and may hold a NUL. */
typedef struct elicit_json_value {
    elicit_json_kind kind;
    bool boolean;          /* The value is `true` */
    elicit_text json;      /* The value as it is written */
    elicit_text string;    /* A string, decoded */
    elicit_text name;      /* A member's name, decoded */
    elicit_text name_json; /* The name as it is written, with its quotes */
    uintptr_t reserved[4];
} elicit_json_value;

/* Checks that all of `json` is JSON and that no name repeats in its outermost object, and keeps a
 * reader in the arena. This is the only step that can fail, and `*out` is then NULL. The reader
 * borrows `json` unless ELICIT_COPY is set. elicit_arena_size(0, json.len) suffices. */
ELICIT_API elicit_status elicit_json_open(elicit_json_reader **out, elicit_text json,
                                          const elicit_options *options, elicit_arena *arena,
                                          elicit_report *report);

/* Gives the next member or element. After the last, or for a NULL, it is false and `*out` is all
 * zero. */
ELICIT_API bool elicit_json_next(elicit_json_value *out, elicit_json_reader *reader);

/* Gives the member whose decoded name is exactly `name`. If there is none, or for a NULL, it is
 * false and `*out` is all zero. It reads from the first member each time, and does not change what
 * elicit_json_next gives. */
ELICIT_API bool elicit_json_find(elicit_json_value *out, elicit_json_reader *reader,
                                 elicit_text name);

#ifdef __cplusplus
}
#endif

#endif
