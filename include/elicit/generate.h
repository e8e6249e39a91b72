/* Schemas, answers and requests for fuzzing a host or a server. Each document is valid, or breaks
 * exactly one rule, and comes with a label that says which.
 *
 * The conventions at the top of <elicit/elicit.h> hold here too, and besides:
 *   - A generator is a writer of one line of JSON, and needs no arena. `label` may be NULL.
 *   - On any status but ELICIT_OK the buffer holds "". After ELICIT_NO_MEMORY the source has not
 *     moved, so the same call with `*needed` bytes gives the document that did not fit.
 *   - Within a release, the same source gives the same document on every platform.
 *
 * SPDX-License-Identifier: MIT */
#ifndef ELICIT_GENERATE_H
#define ELICIT_GENERATE_H

#include <elicit/elicit.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Sources ------------------------------------------------------------------------------- */

/* Where a generator's choices come from. Each call moves it on, so one source can give a schema and
 * then answers to it. A copy replays it. The members are private. */
typedef struct elicit_source {
    uint64_t state;
    const unsigned char *bytes;
    size_t size;
    bool seeded;
    uintptr_t reserved[4];
} elicit_source;

/* Pseudo-random choices. Each index of a seed is a stream of its own, so one document of a campaign
 * can be made again without those before it. */
ELICIT_API elicit_source elicit_source_seed(uint64_t seed, uint64_t index);

/* Borrows a fuzzer's input and reads about a byte on each choice, so that coverage guides them.
 * When the bytes run out, or are NULL, every choice is the simplest. */
ELICIT_API elicit_source elicit_source_bytes(const void *bytes, size_t size);

/* ---- Labels -------------------------------------------------------------------------------- */

/* What checking the document must give. With ELICIT_OK it has no error; with any other status it
 * has one, of this code, inside these bytes. Schemas and requests may give warnings besides. */
typedef struct elicit_label {
    elicit_status status;
    elicit_code code; /* With ELICIT_OK it is none, or a near miss that ELICIT_TOLERANT reads */
    uint32_t field;   /* The index of the field with the code, or ELICIT_NO_INDEX */
    uint32_t offset;  /* The wrong member, or the object that lacks a missing one */
    uint32_t length;
    uint32_t reserved[7];
} elicit_label;

/* Writes the RFC 6901 pointer to the label's bytes in its document; "" if it has no code. A pointer
 * holds names as they are, NUL included, so its length is `*needed - 1`. */
ELICIT_API elicit_status elicit_label_pointer(const elicit_label *label, elicit_text document,
                                              char *buffer, size_t size, size_t *needed);

/* ---- Generators ---------------------------------------------------------------------------- */

/* No flag asks for a valid document. A flag of another generator is ELICIT_BAD_ARGUMENT. */
typedef enum elicit_generate_flag {
    /* Break exactly one rule. */
    ELICIT_GENERATE_INVALID = 1,
    /* For answers: a whole ElicitResult, in place of its content. Some decline or cancel. */
    ELICIT_GENERATE_RESULT = 2,
    /* For requests: only the `params` of elicitation/create, for a message of your own. */
    ELICIT_GENERATE_PARAMS = 4,
    /* For requests: keep to one mode, for a client that declared only that. Not both. */
    ELICIT_GENERATE_FORM_ONLY = 8,
    ELICIT_GENERATE_URL_ONLY = 16
} elicit_generate_flag;

/* Writes a `requestedSchema` of the options' revision, labelled for elicit_compile with the same
 * options. A valid one always has an answer. Under ELICIT_TOLERANT some valid ones have a near
 * miss; without it, some invalid ones do. ELICIT_LIMIT if the options lower a limit so far that a
 * label might not hold. */
ELICIT_API elicit_status elicit_generate_schema(elicit_source *dice, uint32_t flags,
                                                const elicit_options *options, elicit_label *label,
                                                char *buffer, size_t size, size_t *needed);

/* Writes the `content` of an answer, labelled for elicit_validate. Values favour the boundaries of
 * their fields, and an invalid answer is a valid one with one change.
 *
 * An optional field that cannot be filled is left out. For a required one, `label->field` names it
 * and the status says why:
 *   ELICIT_INVALID    No value satisfies the field, so no answer exists.
 *   ELICIT_UNCHECKED  No value is known to match its `pattern`: the schema has no engine, the
 * engine gave up, or none of the strings that were tried matched. ELICIT_LIMIT      The answer
 * would be past a limit, or needs a number of over 400 digits. */
ELICIT_API elicit_status elicit_generate_answer(elicit_source *dice, uint32_t flags,
                                                const elicit_schema *schema, elicit_label *label,
                                                char *buffer, size_t size, size_t *needed);

/* Writes the JSON-RPC message, with this `id`, in which a server of the options' revision asks: an
 * elicitation/create request, or from 2026-07-28 an `input_required` result that holds one. It is
 * labelled for a client that declared both modes. Options are read as by elicit_generate_schema;
 * ELICIT_GENERATE_URL_ONLY under 2025-06-18, which has no URL mode, is ELICIT_BAD_ARGUMENT. */
ELICIT_API elicit_status elicit_generate_request(elicit_source *dice, uint32_t flags, uint32_t id,
                                                 const elicit_options *options, elicit_label *label,
                                                 char *buffer, size_t size, size_t *needed);

#ifdef __cplusplus
}
#endif

#endif
