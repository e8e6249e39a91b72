/* libelicit: compile the `requestedSchema` of an MCP elicitation and validate answers against it.
 *
 * These hold for every function of the library:
 *   - Input is const, has a length, and needs no terminator, padding or alignment.
 *   - All memory comes from the caller's arena. A call that fails gives back all that it took.
 *   - `options` and `report` may be NULL. The status is the same with and without a report.
 *   - Any other NULL pointer, and any unknown flag or revision, is ELICIT_BAD_ARGUMENT.
 *   - A function that writes text takes `(buffer, size, needed)` and terminates its output. It sets
 *     `*needed` to the size of the whole output, terminator included, and returns ELICIT_NO_MEMORY
 *     if `size` is less. `needed` may be NULL, and so may `buffer` if `size` is 0.
 *   - Structs never change size, and their `reserved` words are zero. Enums only gain values, so
 *     give each `switch` a default.
 *   - "Since" gives the release that brought a declaration. A declaration with no such mark is as
 *     old as its header, and a header with no such mark is from 1.0.0.
 *
 * A library that was built with ELICIT_SMALL gives the same statuses and errors, but no advice such
 * as `secret-field`, keeps nothing in a cache, and writes a code's name in place of English.
 * docs/reference/building.md has the list.
 *
 * SPDX-License-Identifier: MIT */
#ifndef ELICIT_ELICIT_H
#define ELICIT_ELICIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ELICIT_VERSION_MAJOR 1
#define ELICIT_VERSION_MINOR 2
#define ELICIT_VERSION_PATCH 0

#ifndef ELICIT_API
#if defined(__GNUC__) && !defined(_WIN32)
#define ELICIT_API __attribute__((visibility("default")))
#else
#define ELICIT_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is linked, as "MAJOR.MINOR.PATCH". */
ELICIT_API const char *elicit_version(void);

/* ---- Text ---------------------------------------------------------------------------------- */

/* A view of bytes that someone else owns. `ptr` may be NULL if `len` is 0. */
typedef struct elicit_text {
    const char *ptr;
    size_t len;
} elicit_text;

/* A view of a terminated string, without its terminator. NULL gives an empty view. */
ELICIT_API elicit_text elicit_string(const char *string);

/* ---- Status -------------------------------------------------------------------------------- */

/* If several statuses apply, a call returns the one with the highest value. The exception is a
 * document that is both malformed and past a limit, which may get either status. */
typedef enum elicit_status {
    ELICIT_OK = 0,          /* No error and nothing left unchecked; there may be warnings */
    ELICIT_UNCHECKED = 1,   /* No error, but a pattern was not evaluated or a response is missing */
    ELICIT_INVALID = 2,     /* The answer or message breaks a rule */
    ELICIT_BAD_SCHEMA = 3,  /* The schema is outside the subset */
    ELICIT_BAD_JSON = 4,    /* Not RFC 8259 in UTF-8, or a name repeats in an object */
    ELICIT_LIMIT = 5,       /* Past a stated limit, or out of a typed read's range */
    ELICIT_NO_MEMORY = 6,   /* The arena or the output buffer is too small; nothing was decided */
    ELICIT_BAD_ARGUMENT = 7 /* Misuse: a NULL, an unknown flag or revision */
} elicit_status;

/* Returns "ok", "unchecked", "invalid", "bad-schema" and so on, or "unknown" for a value that is no
 * status. */
ELICIT_API const char *elicit_status_name(elicit_status status);

/* ---- Memory -------------------------------------------------------------------------------- */

/* A block of the caller's memory. It must not move while anything in it is in use, and dropping it
 * is the only clean-up. One thread uses an arena at a time. The members are private. */
typedef struct elicit_arena {
    unsigned char *memory;
    size_t size;
    size_t used;
    size_t peak;
    uintptr_t reserved[4];
} elicit_arena;

/* A size that always suffices to compile one schema and then validate or read one answer, given
 * their lengths in bytes. Real forms take far less: see elicit_arena_peak. */
#define ELICIT_ARENA_SIZE(schema_bytes, answer_bytes)                                              \
    (4096 + 48 * ELICIT_AS_SIZE_(schema_bytes) + 12 * ELICIT_AS_SIZE_(answer_bytes))

/* Private. C++ compilers warn of a C cast. */
#ifdef __cplusplus
#define ELICIT_AS_SIZE_(bytes) static_cast<size_t>(bytes)
#else
#define ELICIT_AS_SIZE_(bytes) ((size_t)(bytes))
#endif

/* Computes ELICIT_ARENA_SIZE for lengths that are known only at run time. Returns SIZE_MAX if the
 * size would overflow. */
ELICIT_API size_t elicit_arena_size(size_t schema_bytes, size_t answer_bytes);

/* Returns an empty arena that borrows `memory`, which may have any alignment. If `memory` is NULL,
 * the arena has no room. */
ELICIT_API elicit_arena elicit_arena_init(void *memory, size_t size);

/* A mark is the number of bytes that are in use. Rewinding to a mark drops everything that was kept
 * in the arena after the mark was taken. */
ELICIT_API size_t elicit_arena_mark(const elicit_arena *arena);
ELICIT_API void elicit_arena_rewind(elicit_arena *arena, size_t mark);

/* Returns the most bytes that were ever in use, scratch included. An arena at another alignment may
 * need up to 14 bytes more. */
ELICIT_API size_t elicit_arena_peak(const elicit_arena *arena);

/* ---- Options ------------------------------------------------------------------------------- */

/* A revision of the protocol. Of two dates, the later compares greater. */
typedef enum elicit_revision {
    ELICIT_REVISION_DEFAULT = 0, /* None named; in options, 2026-07-28 in every release */
    ELICIT_REVISION_2025_06_18 = 20250618,
    ELICIT_REVISION_2025_11_25 = 20251125,
    ELICIT_REVISION_2026_07_28 = 20260728
} elicit_revision;

/* Reads a date such as "2025-11-25". Returns ELICIT_INVALID if the date names no revision above. */
ELICIT_API elicit_status elicit_revision_parse(elicit_revision *out, elicit_text date);

/* Returns the date of a revision, which is "2026-07-28" for ELICIT_REVISION_DEFAULT. Returns NULL
 * for a value that is no revision. */
ELICIT_API const char *elicit_revision_name(elicit_revision revision);

typedef enum elicit_flag {
    /* Read near misses, such as nullable fields, with a warning. For hosts: a server that sets it
     * may send a form that other clients refuse. */
    ELICIT_TOLERANT = 1,
    /* Refuse a field that the form did not ask for. */
    ELICIT_CLOSED = 2,
    /* Take `null` in an answer as a field left out. The code that uses the answer must too. */
    ELICIT_NULL_IS_ABSENT = 4,
    /* Copy the document into the arena, for a form that outlives its network buffer. */
    ELICIT_COPY = 8,
    /* Warn of a valid form that a known host mishandles (`host-quirk`). For servers. */
    ELICIT_HOST_QUIRKS = 16
} elicit_flag;

/* The limits that options may lower. They hold for a whole call, however many forms it reads.
 * References count as what they expand to. */
#define ELICIT_MAX_BYTES 67108864
#define ELICIT_MAX_DEPTH 128
#define ELICIT_MAX_FIELDS 10000
#define ELICIT_MAX_OPTIONS 1000000

typedef enum elicit_match {
    ELICIT_MATCH_UNKNOWN = 0, /* The engine cannot compile the pattern, or gave up */
    ELICIT_MATCH_YES = 1,
    ELICIT_MATCH_NO = 2
} elicit_match;

/* An engine for the keyword `pattern`. It searches `subject` for the ECMA-262 `pattern`. Both texts
 * are decoded, are valid UTF-8, and last only for the call. The library sets `*work` to 0 at the
 * start of each of its own calls, and the engine may count its work there, so that one budget
 * covers all forms and fields. The engine must be thread-safe. <elicit/pcre2.h> declares one. */
typedef elicit_match (*elicit_match_fn)(void *context, elicit_text pattern, elicit_text subject,
                                        uint64_t *work);

/* Compiled forms that are kept between calls, for a program that meets the same forms again. A call
 * that finds a form's exact bytes there, under the same options, does not compile or lint them. It
 * gives what it would give with no cache, diagnostics included, and may need less of the arena. For
 * that, a pattern engine must give the same outcome whenever it gets the same arguments.
 *
 * The cache holds its own copy of each valid form, and never drops one; once it is full, other
 * forms are compiled into the arena. A schema from a call with a cache borrows the cache too. One
 * thread uses a cache at a time, but any thread may use those schemas meanwhile. */
typedef struct elicit_cache elicit_cache;

/* Since 1.2.0. Makes an empty cache in `memory`, which may have any alignment and must not move.
 * That ends the schemas of any cache that was there. A form takes about three times its text, and
 * 500 bytes more. Memory that is NULL, or too small for even an empty cache, gives NULL, which is
 * no cache. */
ELICIT_API elicit_cache *elicit_cache_init(void *memory, size_t size);

/* All zero is the default, in every release. A limit above its default is ELICIT_BAD_ARGUMENT. */
typedef struct elicit_options {
    uint32_t flags; /* elicit_flag values, or'ed */
    elicit_revision revision;
    uint32_t max_bytes;
    uint32_t max_depth;
    uint32_t max_fields;
    uint32_t max_options;
    elicit_match_fn match; /* With none, an answer to a field with a pattern is ELICIT_UNCHECKED */
    void *match_context;   /* Must outlive the schema */
    /* Since 1.2.0. For elicit_compile, elicit_read_request, elicit_read_inputs,
     * elicit_build_request and elicit_build_inputs. */
    elicit_cache *cache;
    uintptr_t reserved[5];
} elicit_options;

/* ---- Reports ------------------------------------------------------------------------------- */

/* What a diagnostic is about. elicit_explain has each one's name and rule. */
typedef enum elicit_code {
    ELICIT_CODE_NONE = 0,

    ELICIT_CODE_NO_MEMORY = 1,
    ELICIT_CODE_LIMIT = 2,
    ELICIT_CODE_JSON_SYNTAX = 3,
    ELICIT_CODE_JSON_ENCODING = 4,
    ELICIT_CODE_DUPLICATE_KEY = 5,

    ELICIT_CODE_ROOT_NOT_OBJECT = 6,
    ELICIT_CODE_NESTED_FIELD = 7,
    ELICIT_CODE_UNSUPPORTED_KEYWORD = 8,
    ELICIT_CODE_FREE_ARRAY = 9,
    ELICIT_CODE_UNKNOWN_TYPE = 10,
    ELICIT_CODE_BAD_KEYWORD = 11,
    ELICIT_CODE_UNSATISFIABLE = 12,
    ELICIT_CODE_UNKNOWN_REQUIRED = 13,

    ELICIT_CODE_NULLABLE = 14,
    ELICIT_CODE_MISSING_TYPE = 15,
    ELICIT_CODE_MISSING_PROPERTIES = 16,
    ELICIT_CODE_REF = 17,
    ELICIT_CODE_OPTION_SHAPE = 18,
    ELICIT_CODE_UNKNOWN_FORMAT = 19,
    ELICIT_CODE_BAD_DEFAULT = 20,
    ELICIT_CODE_LABEL_COUNT = 21,
    ELICIT_CODE_DUPLICATE_OPTION = 22,
    ELICIT_CODE_NEWER_FEATURE = 23,

    ELICIT_CODE_EXTRA_CONSTRAINT = 24,
    ELICIT_CODE_UNKNOWN_KEYWORD = 25,
    ELICIT_CODE_MISPLACED_KEYWORD = 26,
    ELICIT_CODE_ROOT_ANNOTATION = 27,
    ELICIT_CODE_LEGACY_ENUM_NAMES = 28,
    ELICIT_CODE_SECRET_FIELD = 29,
    ELICIT_CODE_URL_IN_FORM = 30,
    ELICIT_CODE_HIDDEN_TEXT = 31,
    ELICIT_CODE_REWRITTEN = 32,

    ELICIT_CODE_REQUIRED = 33,
    ELICIT_CODE_TYPE = 34,
    ELICIT_CODE_ENUM = 35,
    ELICIT_CODE_MIN_LENGTH = 36,
    ELICIT_CODE_MAX_LENGTH = 37,
    ELICIT_CODE_FORMAT = 38,
    ELICIT_CODE_MINIMUM = 39,
    ELICIT_CODE_MAXIMUM = 40,
    ELICIT_CODE_MULTIPLE_OF = 41,
    ELICIT_CODE_MIN_ITEMS = 42,
    ELICIT_CODE_MAX_ITEMS = 43,
    ELICIT_CODE_PATTERN = 44,
    ELICIT_CODE_PATTERN_UNCHECKED = 45,
    ELICIT_CODE_NULL_VALUE = 46,
    ELICIT_CODE_UNKNOWN_FIELD = 47,
    ELICIT_CODE_CONFUSABLE_FIELD = 48,
    ELICIT_CODE_DUPLICATE_CHOICE = 49,
    ELICIT_CODE_BAD_ACTION = 50,
    ELICIT_CODE_UNEXPECTED_CONTENT = 51,

    ELICIT_CODE_BAD_MESSAGE = 52,
    ELICIT_CODE_CAPABILITY = 53,
    ELICIT_CODE_BAD_URL = 54,
    ELICIT_CODE_UNSAFE_URL = 55,
    ELICIT_CODE_MISSING_RESPONSE = 56,
    ELICIT_CODE_STATE_MISMATCH = 57,
    ELICIT_CODE_UNKNOWN_REVISION = 58,

    /* Only a conversation has these, so no function of the library gives them. */
    ELICIT_CODE_UNANSWERED = 59,
    ELICIT_CODE_CLIENT_ERROR = 60,
    ELICIT_CODE_NOT_CHECKED = 61,

    ELICIT_CODE_PATTERN_DIALECT = 62,
    ELICIT_CODE_UNKNOWN_DIALECT = 63,
    ELICIT_CODE_HOST_QUIRK = 64
} elicit_code;

typedef enum elicit_severity {
    ELICIT_SEVERITY_ERROR = 1,
    ELICIT_SEVERITY_WARNING = 2
} elicit_severity;

typedef enum elicit_keyword {
    ELICIT_KEYWORD_NONE = 0,
    ELICIT_KEYWORD_TYPE = 1,
    ELICIT_KEYWORD_ENUM = 2,
    ELICIT_KEYWORD_CONST = 3,
    ELICIT_KEYWORD_ONE_OF = 4,
    ELICIT_KEYWORD_ANY_OF = 5,
    ELICIT_KEYWORD_MIN_LENGTH = 6,
    ELICIT_KEYWORD_MAX_LENGTH = 7,
    ELICIT_KEYWORD_FORMAT = 8,
    ELICIT_KEYWORD_PATTERN = 9,
    ELICIT_KEYWORD_MINIMUM = 10,
    ELICIT_KEYWORD_EXCLUSIVE_MINIMUM = 11,
    ELICIT_KEYWORD_MAXIMUM = 12,
    ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM = 13,
    ELICIT_KEYWORD_MULTIPLE_OF = 14,
    ELICIT_KEYWORD_MIN_ITEMS = 15,
    ELICIT_KEYWORD_MAX_ITEMS = 16,
    ELICIT_KEYWORD_UNIQUE_ITEMS = 17,
    ELICIT_KEYWORD_ITEMS = 18,
    ELICIT_KEYWORD_TITLE = 19,
    ELICIT_KEYWORD_DESCRIPTION = 20,
    ELICIT_KEYWORD_DEFAULT = 21,
    ELICIT_KEYWORD_ENUM_NAMES = 22,
    ELICIT_KEYWORD_REF = 23,
    ELICIT_KEYWORD_PROPERTIES = 24,
    ELICIT_KEYWORD_REQUIRED = 25,
    ELICIT_KEYWORD_ADDITIONAL_PROPERTIES = 26
} elicit_keyword;

/* Returns the keyword as a schema spells it, such as "maxLength". Returns "" for
 * ELICIT_KEYWORD_NONE and for an unknown value. */
ELICIT_API const char *elicit_keyword_name(elicit_keyword keyword);

/* What to tell a person. One sentence fits each reason, so a translation is a table of these, and
 * elicit_problem_describe has the English for each. */
typedef enum elicit_reason {
    ELICIT_REASON_NONE = 0,

    /* Why a value that was typed is refused. */
    ELICIT_REASON_REQUIRED = 1,
    ELICIT_REASON_NOT_UTF8 = 2,
    ELICIT_REASON_NOT_NUMBER = 3,
    ELICIT_REASON_DECIMAL_COMMA = 4,
    ELICIT_REASON_NOT_INTEGER = 5,
    ELICIT_REASON_NOT_BOOLEAN = 6,
    ELICIT_REASON_NOT_OPTION = 7,
    ELICIT_REASON_NOT_CONST = 8,
    ELICIT_REASON_TOO_SHORT = 9,
    ELICIT_REASON_TOO_LONG = 10,
    ELICIT_REASON_NOT_EMAIL = 11,
    ELICIT_REASON_NOT_URI = 12,
    ELICIT_REASON_NOT_DATE = 13,
    ELICIT_REASON_NOT_DATE_TIME = 14,
    ELICIT_REASON_NO_OFFSET = 15, /* A date-time that only lacks `Z` or `+01:00` */
    ELICIT_REASON_NO_MATCH = 16,
    ELICIT_REASON_TOO_SMALL = 17,
    ELICIT_REASON_NOT_ABOVE = 18, /* An exclusive minimum */
    ELICIT_REASON_TOO_LARGE = 19,
    ELICIT_REASON_NOT_BELOW = 20, /* An exclusive maximum */
    ELICIT_REASON_NOT_MULTIPLE = 21,
    ELICIT_REASON_TOO_FEW = 22,
    ELICIT_REASON_TOO_MANY = 23,
    ELICIT_REASON_CHOSEN_TWICE = 24,
    ELICIT_REASON_PAST_LIMIT = 25, /* With ELICIT_LIMIT: too long, or too large an exponent */
    ELICIT_REASON_UNCHECKED = 26,  /* With ELICIT_UNCHECKED: the pattern was not evaluated */

    /* The rest are since 1.2.0. */
    ELICIT_REASON_AMBIGUOUS_POINT = 27, /* `25.000` for an integer, which may mean 25000 */

    /* The `cause` that keeps text from being a number or from having its format. */
    ELICIT_REASON_INVISIBLE = 28, /* An invisible character, or white space at either end */
    ELICIT_REASON_NOT_ASCII = 29,
    ELICIT_REASON_DATE_SHAPE = 30, /* Not YYYY-MM-DD */
    ELICIT_REASON_BAD_MONTH = 31,
    ELICIT_REASON_BAD_DAY = 32,    /* The month has no such day */
    ELICIT_REASON_AFTER_DATE = 33, /* Text follows what should be a date alone */
    ELICIT_REASON_NO_TIME = 34,
    ELICIT_REASON_NO_SEPARATOR = 35, /* No `T` between the date and the time */
    ELICIT_REASON_TIME_SHAPE = 36,   /* Not hh:mm:ss */
    ELICIT_REASON_BAD_TIME = 37,     /* The hour, the minute or the second is out of range */
    ELICIT_REASON_NO_SECONDS = 38,
    ELICIT_REASON_NO_SECONDS_OR_OFFSET = 39,
    ELICIT_REASON_BAD_FRACTION = 40, /* Of a second */
    ELICIT_REASON_BAD_OFFSET = 41,

    /* The `cause` of the warning `unsafe-url`. */
    ELICIT_REASON_URL_PLAIN_HTTP = 42,
    ELICIT_REASON_URL_USER_INFO = 43, /* Text before an `@` can pass for the host */
    ELICIT_REASON_URL_PUNYCODE = 44,
    ELICIT_REASON_URL_IP_HOST = 45,
    ELICIT_REASON_URL_CREDENTIAL = 46, /* A parameter such as `api_key`, or a signed token */
    ELICIT_REASON_URL_EMAIL = 47,      /* It carries an email address */
    ELICIT_REASON_ROOT_BACKSLASH = 48,
    ELICIT_REASON_ROOT_PATH_AS_HOST = 49
} elicit_reason;

/* In place of the index of a field, an option or a request. */
#define ELICIT_NO_INDEX UINT32_MAX

/* One fault in a document. It holds no pointer, so it outlives the arena. */
typedef struct elicit_diagnostic {
    elicit_code code;
    elicit_severity severity;
    elicit_keyword keyword; /* The keyword broken or misused, if any */
    uint32_t field;         /* The field's index in schema order, or ELICIT_NO_INDEX */
    uint32_t offset;        /* The bytes at fault, in the whole text that was passed in */
    uint32_t length;
    uint32_t limit_offset; /* The keyword's value, in the text that the schema came from */
    uint32_t limit_length; /* 0 if there is none */
    uint32_t detail[4];    /* Private: what elicit_describe needs besides */
    /* Since 1.2.0. An `input_required` result, a task and the error -32042 hold several requests.
     * This is the index of the one that has the fault, or whose response in a retry or an update
     * has it. Otherwise it is ELICIT_NO_INDEX. */
    uint32_t request;
    /* Since 1.2.0. For `unsafe-url`, what is unsafe. For `format`, the part that is wrong, if that
     * is known. Otherwise ELICIT_REASON_NONE. */
    elicit_reason cause;
    uint32_t reserved[2];
} elicit_diagnostic;

/* The diagnostics of one call. Each call resets the counts, and fills the array in the order of the
 * document. If the array is too short, errors displace warnings, and `total` exceeds `count`. A
 * document that is not JSON, or is past a limit, gets only that one diagnostic. */
typedef struct elicit_report {
    elicit_diagnostic *diagnostics;
    size_t capacity;
    size_t count;  /* Diagnostics in the array */
    size_t total;  /* Diagnostics found */
    size_t errors; /* Errors among the total */
    /* Warnings with these codes are neither kept nor counted. No error or status is affected. */
    const elicit_code *ignored;
    size_t ignored_count;
    uintptr_t reserved[1];
} elicit_report;

/* Returns a report that borrows the array. With NULL and 0, the report only counts diagnostics. */
ELICIT_API elicit_report elicit_report_init(elicit_diagnostic *diagnostics, size_t capacity);

typedef enum elicit_part {
    ELICIT_PART_MESSAGE = 0, /* The cause, a semicolon and the hint */
    ELICIT_PART_CAUSE = 1,   /* What is wrong, naming the field and the limit */
    ELICIT_PART_HINT = 2,    /* How to mend it */
    ELICIT_PART_POINTER = 3  /* The RFC 6901 pointer to the place; for `required`, to the content */
} elicit_part;

/* Writes one part of a diagnostic. `document` is the text that was checked, and `schema` the text
 * that the schema came from; for a diagnostic of elicit_compile they are the same.
 *
 * The English is one line, safe to show, and never repeats an answer's value; its wording may
 * change. A pointer holds names as they are, NUL included, so its length is `*needed - 1`. A short
 * buffer gets the whole characters that fit. */
ELICIT_API elicit_status elicit_describe(const elicit_diagnostic *diagnostic, elicit_part part,
                                         elicit_text document, elicit_text schema, char *buffer,
                                         size_t size, size_t *needed);

/* Gives the line and the column of a byte offset, both counted from 1. Columns count code points,
 * and a line ends at LF, CRLF or CR. */
ELICIT_API elicit_status elicit_locate(size_t *line, size_t *column, elicit_text document,
                                       size_t offset);

/* Since 1.2.0. Returns true if `document` is bad JSON only because it ends too early, so that more
 * bytes could complete it. An empty document counts as truncated. `report` is that of the call that
 * read the document, and needs room for one diagnostic. Returns false on misuse. */
ELICIT_API bool elicit_is_truncated(const elicit_report *report, elicit_text document);

typedef enum elicit_level {
    ELICIT_LEVEL_ERROR = 1,     /* An error, unless its rule names a case that is a near miss */
    ELICIT_LEVEL_NEAR_MISS = 2, /* An error, but a warning under ELICIT_TOLERANT */
    ELICIT_LEVEL_WARNING = 3    /* A warning, unless its rule says when it is an error */
} elicit_level;

/* One row of the table of codes. The library owns it and may add members at the end. */
typedef struct elicit_rule {
    const char *name; /* Such as "max-length" */
    elicit_level level;
    const char *topic;   /* "document", "schema", "answer" or "message" */
    const char *summary; /* One line */
    const char *detail;  /* One paragraph: the rule, its reason and the mend */
    const char *wrong;   /* A document that gives the code, or "" */
    const char *right;   /* The same, mended, or "" */
    const char *schema;  /* For an answer, the schema that the two are checked against; else "" */
} elicit_rule;

/* Returns the rule of a code. Codes run from 1 without gaps. Returns NULL for ELICIT_CODE_NONE and
 * for a value past the last code. */
ELICIT_API const elicit_rule *elicit_explain(elicit_code code);

/* Since 1.1.0. Returns the name of a code, such as "max-length", or NULL for a value that is no
 * code. Unlike elicit_explain, it does not link the text of the rules into the program. */
ELICIT_API const char *elicit_code_name(elicit_code code);

/* ---- Schemas and answers ------------------------------------------------------------------- */

/* A compiled form. It is immutable: threads may share it, each with an arena of its own. For
 * such an arena, ELICIT_ARENA_SIZE(0, schema_bytes + answer_bytes) always suffices to validate or
 * read one answer. */
typedef struct elicit_schema elicit_schema;

/* Lints a `requestedSchema`, and keeps its compiled form in the arena. Returns ELICIT_BAD_SCHEMA if
 * the schema is outside the subset. `*out` is NULL unless the status is ELICIT_OK.
 *
 * The compiled form borrows `json` unless ELICIT_COPY is set. It has a copy of the options, which
 * also govern each validation against it. */
ELICIT_API elicit_status elicit_compile(const elicit_schema **out, elicit_text json,
                                        const elicit_options *options, elicit_arena *arena,
                                        elicit_report *report);

/* Returns the text that the schema came from, or the copy of it. This is the `schema` to pass to
 * elicit_describe. */
ELICIT_API elicit_text elicit_schema_text(const elicit_schema *schema);

/* Checks the `content` object of an accepted answer, and returns ELICIT_INVALID if it breaks a rule
 * of the form. A whole result or message in its place is ELICIT_INVALID too, unless the form has
 * fields with the names of its members, such as `action`. The call keeps nothing in the arena,
 * which may be the one that holds the schema. */
ELICIT_API elicit_status elicit_validate(const elicit_schema *schema, elicit_text content,
                                         elicit_arena *arena, elicit_report *report);

typedef enum elicit_action {
    ELICIT_ACTION_NONE = 0,
    ELICIT_ACTION_ACCEPT = 1,
    ELICIT_ACTION_DECLINE = 2,
    ELICIT_ACTION_CANCEL = 3
} elicit_action;

/* Checks a whole ElicitResult, and returns ELICIT_INVALID if it has no valid action, or accepts
 * with content that breaks a rule of the form. The call keeps nothing in the arena.
 *
 * A decline is well formed, so ELICIT_OK is not consent. Test `*action`, which is
 * ELICIT_ACTION_NONE unless the status is ELICIT_OK or ELICIT_UNCHECKED. */
ELICIT_API elicit_status elicit_validate_result(elicit_action *action, const elicit_schema *schema,
                                                elicit_text result, elicit_arena *arena,
                                                elicit_report *report);

#ifdef __cplusplus
}
#endif

#endif
