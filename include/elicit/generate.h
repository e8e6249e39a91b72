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
    uintptr_t avoided;
    uintptr_t step;
    uintptr_t variants;
    uintptr_t reserved[1];
} elicit_source;

/* Returns a source of pseudo-random choices. Each index of a seed is a stream of its own, so one
 * document of a campaign can be made again without those before it. */
ELICIT_API elicit_source elicit_source_seed(uint64_t seed, uint64_t index);

/* Returns a source that borrows a fuzzer's input, and reads about one byte for each choice, so that
 * coverage guides the choices. Once the bytes run out, or if they are NULL, every choice is the
 * simplest. */
ELICIT_API elicit_source elicit_source_bytes(const void *bytes, size_t size);

/* Since 1.1.0. Returns a source that goes through one form in a fixed order. Each call of
 * elicit_generate_answer or elicit_generate_response with it gives the next case, so keep to one
 * schema and one set of flags. After the last case, the status is ELICIT_OK and the document is "".
 *
 * The valid cases are the smallest answer, an answer with every field, and then each field at its
 * boundaries. With ELICIT_GENERATE_INVALID, the cases break each rule of each field in turn. A case
 * holds the field that it is about, which `label->field` names, and the required fields with short
 * and ordinary values. Two cases may be the same. A field has at most 256 cases for a rule, and
 * only the first 256 fields get a confusable name. */
ELICIT_API elicit_source elicit_source_walk(void);

/* Since 1.1.0. Keeps these traits, such as ELICIT_ALL_TRAITS, out of the documents that come from
 * `source`. A required field that has no value without a trait still gets that trait, and the
 * label says so. */
ELICIT_API void elicit_source_avoid(elicit_source *source, uint32_t traits);

/* ---- Labels -------------------------------------------------------------------------------- */

/* Who makes the rule that a document breaks. */
typedef enum elicit_basis {
    ELICIT_BASIS_NONE = 0,        /* The document is valid */
    ELICIT_BASIS_JSON_SCHEMA = 1, /* JSON Schema 2020-12, with formats asserted */
    ELICIT_BASIS_PROTOCOL = 2,    /* The specification of MCP */
    ELICIT_BASIS_HARDENING = 3    /* Only this library */
} elicit_basis;

/* Something in a document on which well-known validators disagree. A document with no trait is
 * plain: they all accept it, or all refuse it. An option or a default from the form gives none. */
typedef enum elicit_trait {
    ELICIT_TRAIT_AWKWARD_TEXT = 1 << 0,      /* Controls, or white space at either end */
    ELICIT_TRAIT_ASTRAL = 1 << 1,            /* A character that is two UTF-16 units */
    ELICIT_TRAIT_LONG_TEXT = 1 << 2,         /* Over 255 characters, with no `maxLength` */
    ELICIT_TRAIT_ESCAPES = 1 << 3,           /* A needless `\u` escape */
    ELICIT_TRAIT_UNUSUAL_MAILBOX = 1 << 4,   /* Such as a quoted name or an IP address */
    ELICIT_TRAIT_UNUSUAL_URI = 1 << 5,       /* Any but http or https to a domain */
    ELICIT_TRAIT_UNUSUAL_DATE = 1 << 6,      /* Before year 1000, `t`, `z`, or nanoseconds */
    ELICIT_TRAIT_UTC_OFFSET = 1 << 7,        /* A date-time with an offset in place of `Z` */
    ELICIT_TRAIT_LEAP_SECOND = 1 << 8,       /* Second 60 */
    ELICIT_TRAIT_LOOSE_FORMAT = 1 << 9,      /* Outside its format, but lenient parsers read it */
    ELICIT_TRAIT_BEYOND_DOUBLE = 1 << 10,    /* Over 15 digits, or past 2^53 */
    ELICIT_TRAIT_NUMBER_NOTATION = 1 << 11,  /* `5.0`, `1e3`, `-0` */
    ELICIT_TRAIT_INEXACT_MULTIPLE = 1 << 12, /* Doubles may get its `multipleOf` wrong */
    ELICIT_TRAIT_COERCIBLE = 1 << 13,        /* A wrong type that converts, such as "1" for 1 */
    ELICIT_TRAIT_NULL = 1 << 14,             /* null for an optional field */
    ELICIT_TRAIT_MISSING_DEFAULT = 1 << 15,  /* A required field that has a default is left out */
    ELICIT_TRAIT_REPEATED_CHOICE = 1 << 16,  /* A set would drop the repeat */
    ELICIT_TRAIT_EXTRA_FIELD = 1 << 17,      /* A member that nobody asked for */
    ELICIT_TRAIT_NO_CONTENT = 1 << 18,       /* A valid accept with absent or null content */
    ELICIT_TRAIT_EXTRA_KEYWORD = 1 << 19,    /* In a schema: a keyword that MCP does not list */
    ELICIT_TRAIT_UNUSUAL_NAME = 1 << 20,     /* In a schema: a name or an option such as "" */
    ELICIT_TRAIT_NEAR_MISS = 1 << 21,        /* In a schema: what ELICIT_TOLERANT reads */
    ELICIT_TRAIT_UNSAFE_URL = 1 << 22,       /* In a request: a URL that a host may well refuse */
    ELICIT_TRAIT_LOOSE_KEYWORD = 1 << 23     /* In a schema: a wrong value that clients overlook */
} elicit_trait;

/* Those of later releases too. */
#define ELICIT_ALL_TRAITS UINT32_MAX

/* The verdict that a document should get. With ELICIT_OK, the document has no error. With any other
 * status it has one error, of this code and inside these bytes. It may have warnings too. */
typedef struct elicit_label {
    elicit_status status;
    elicit_code code; /* With ELICIT_OK it is none, or a near miss that ELICIT_TOLERANT reads */
    uint32_t field;   /* The index of the field with the code, or ELICIT_NO_INDEX */
    uint32_t offset;  /* The wrong member, or the object that lacks a missing one */
    uint32_t length;
    elicit_basis basis;
    uint32_t traits;      /* Of elicit_trait */
    elicit_action action; /* Of an answer; ELICIT_ACTION_NONE for a bad action or an error reply */
    uint32_t reserved[4];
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
    /* For answers: a whole ElicitResult, in place of its content. Some decline or cancel, and some
     * lack content or have `_meta`. */
    ELICIT_GENERATE_RESULT = 2,
    /* For requests: only the `params` of elicitation/create, for a message of your own. */
    ELICIT_GENERATE_PARAMS = 4,
    /* For requests: keep to one mode, for a client that declared only that. Not both. */
    ELICIT_GENERATE_FORM_ONLY = 8,
    ELICIT_GENERATE_URL_ONLY = 16,
    /* For invalid answers: the one change may give errors besides that of the label. A bad date
     * may then break a `pattern` too, and absent content may lack several required fields. */
    ELICIT_GENERATE_MANY_ERRORS = 32
} elicit_generate_flag;

/* Writes a `requestedSchema` of the options' revision. The label is the verdict of elicit_compile
 * under the same options. A valid schema always has a valid answer. Under ELICIT_TOLERANT some
 * valid schemas have a near miss, and without it some invalid ones do. Returns ELICIT_LIMIT if the
 * options lower a limit so far that a label might not hold. */
ELICIT_API elicit_status elicit_generate_schema(elicit_source *source, uint32_t flags,
                                                const elicit_options *options, elicit_label *label,
                                                char *buffer, size_t size, size_t *needed);

/* Writes the `content` of an answer, labelled for elicit_validate. Values favour the boundaries of
 * their fields, and an invalid answer is a valid one with one change. Valid answers include those
 * that give only a warning: a repeated choice, or a member that the form did not ask for.
 *
 * An optional field that cannot be filled is left out. For a required one, `label->field` names it
 * and the status says why:
 *   ELICIT_INVALID    No value satisfies the field, so no answer exists.
 *   ELICIT_UNCHECKED  No value is known to match its `pattern`: the schema has no engine,
 *                     the engine gave up, or no guess matched. Another call may find one.
 *   ELICIT_LIMIT      The answer would be past a limit, or needs a number of over 400 digits. */
ELICIT_API elicit_status elicit_generate_answer(elicit_source *source, uint32_t flags,
                                                const elicit_schema *schema, elicit_label *label,
                                                char *buffer, size_t size, size_t *needed);

/* Since 1.1.0. Writes the JSON-RPC response, with this `id`, to an elicitation/create request for
 * the form. It holds a whole result, or now and then an error, which is valid. If the result is to
 * be an accept and a required field cannot be filled, `label->field` names it, and the status is
 * ELICIT_INVALID, ELICIT_UNCHECKED or ELICIT_LIMIT, for the reasons listed at
 * elicit_generate_answer. */
ELICIT_API elicit_status elicit_generate_response(elicit_source *source, uint32_t flags,
                                                  uint32_t id, const elicit_schema *schema,
                                                  elicit_label *label, char *buffer, size_t size,
                                                  size_t *needed);

/* Writes the JSON-RPC message, with this `id`, in which a server of the options' revision asks a
 * question. That is an elicitation/create request, or from 2026-07-28 an `input_required` result
 * that holds one. The label is for a client that declared both modes.
 *
 * Under ELICIT_TOLERANT some valid requests have a near miss. Returns ELICIT_LIMIT if the options
 * lower a limit so far that a label might not hold. Returns ELICIT_BAD_ARGUMENT for
 * ELICIT_GENERATE_URL_ONLY under 2025-06-18, which has no URL mode. */
ELICIT_API elicit_status elicit_generate_request(elicit_source *source, uint32_t flags, uint32_t id,
                                                 const elicit_options *options, elicit_label *label,
                                                 char *buffer, size_t size, size_t *needed);

#ifdef __cplusplus
}
#endif

#endif
