/* All that a host or a server needs around a compiled form, with no second JSON parser: the form
 * as data, the check of one field, a builder and a reader of answers, and a rewrite of schemas.
 *
 * The conventions at the top of <elicit/elicit.h> hold here too. Text that comes out is decoded
 * UTF-8, is not terminated, may hold NUL, and lives as long as the schema or answer that it is
 * from.
 *
 * SPDX-License-Identifier: MIT */
#ifndef ELICIT_FORM_H
#define ELICIT_FORM_H

#include <elicit/elicit.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Values -------------------------------------------------------------------------------- */

typedef enum elicit_value_kind {
    ELICIT_VALUE_ABSENT = 0, /* Left out, which is not the same as empty */
    /* `text`. Going in, it is what a person typed, for any field but a multiple choice: a JSON
     * number, `true` or `false`, or an option's value where the field calls for one. An integer
     * field refuses `25.000`, since in many languages that is 25000. */
    ELICIT_VALUE_TEXT = 1,
    ELICIT_VALUE_NUMBER = 2,  /* `text` is an exact JSON number */
    ELICIT_VALUE_BOOLEAN = 3, /* `boolean` */
    ELICIT_VALUE_OPTION = 4,  /* `option`, for a field with options that is no multiple choice */
    ELICIT_VALUE_CHOICES = 5, /* `choices` and `choice_count`, for a multiple choice */
    ELICIT_VALUE_INTEGER = 6, /* Only going in: `integer`, for an integer or a number field */
    ELICIT_VALUE_DEFAULT = 7  /* Only going in: the field's default, or absent if it has none */
} elicit_value_kind;

/* The value of one field. A value that is all zero is absent.
 *
 * In a value that the library gives, `text` is set for anything but a multiple choice, and `option`
 * is the value's index among the field's options or ELICIT_NO_INDEX. For a number, `integer` is the
 * nearest value toward zero that fits: 21 for `21.5`, and INT64_MAX for `1e19`. elicit_value_int64
 * refuses both of those numbers.
 *
 * In a value that you pass in, `kind` names the member that the library reads. You may also pass a
 * field's default in which you have edited one of `text`, `integer`, `boolean` and `option`, and
 * the library then reads that member. If a member that you filled in would be ignored, the call
 * returns ELICIT_BAD_ARGUMENT. That happens for a value with no `kind`, and for a number whose
 * `integer` is neither 0 nor the integer in its `text`. */
typedef struct elicit_value {
    elicit_value_kind kind;
    bool boolean;
    bool is_default; /* Coming out: this is the schema's default, and nobody said it */
    elicit_text text;
    int64_t integer;
    uint32_t option;
    uint32_t choice_count;
    const uint32_t *choices; /* Indexes of options */
    uintptr_t reserved[2];
} elicit_value;

/* The readers below return ELICIT_OK only together with the value itself. They return
 * ELICIT_INVALID for a value that is absent or of another kind. They return ELICIT_BAD_ARGUMENT for
 * NULL, which is what elicit_answer_find gives for a misspelt name. */

/* Reads an integer in any notation, such as `5`, `5.0` or `1e3`. Returns ELICIT_INVALID if the
 * number has a fraction, and ELICIT_LIMIT if it does not fit. `*out` is 0 unless the status is
 * ELICIT_OK. */
ELICIT_API elicit_status elicit_value_int64(int64_t *out, const elicit_value *value);

/* Since 1.1.0. Reads the number times ten to the power of `decimals`, with no floating point:
 * with 2, `21.5` is 2150. It never rounds, so `21.505` is then ELICIT_INVALID, and a product past
 * 64 bits is ELICIT_LIMIT. `*out` is 0 unless the status is ELICIT_OK. To have the form refuse
 * such numbers, give the field bounds and a `multipleOf`. */
ELICIT_API elicit_status elicit_value_fixed(int64_t *out, const elicit_value *value,
                                            uint32_t decimals);

/* Reads a number as the nearest double, whatever the locale. Returns ELICIT_LIMIT if it overflows.
 * `*out` is 0 unless the status is ELICIT_OK. No other function of the library links floating point
 * or strtod. */
ELICIT_API elicit_status elicit_value_double(double *out, const elicit_value *value);

/* Since 1.1.0. Reads a boolean. `*out` is false unless the status is ELICIT_OK. */
ELICIT_API elicit_status elicit_value_boolean(bool *out, const elicit_value *value);

/* Since 1.1.0. Reads the index of the option that was chosen. `*out` is ELICIT_NO_INDEX unless the
 * status is ELICIT_OK. */
ELICIT_API elicit_status elicit_value_option(uint32_t *out, const elicit_value *value);

/* Since 1.1.0. Copies the text of any single value, as a terminated string. Text that holds a NUL
 * is ELICIT_INVALID. Nothing is cut short: on any status but ELICIT_OK the buffer holds "". */
ELICIT_API elicit_status elicit_value_string(const elicit_value *value, char *buffer, size_t size,
                                             size_t *needed);

/* ---- The form as data ---------------------------------------------------------------------- */

typedef enum elicit_field_kind {
    ELICIT_FIELD_STRING = 1,
    ELICIT_FIELD_NUMBER = 2, /* A number, integer or boolean may have options too */
    ELICIT_FIELD_INTEGER = 3,
    ELICIT_FIELD_BOOLEAN = 4,
    ELICIT_FIELD_CHOICE = 5, /* One string from a list, however the schema spells it */
    ELICIT_FIELD_MULTIPLE_CHOICE = 6
} elicit_field_kind;

typedef enum elicit_format {
    ELICIT_FORMAT_NONE = 0,
    ELICIT_FORMAT_EMAIL = 1,
    ELICIT_FORMAT_URI = 2,
    ELICIT_FORMAT_DATE = 3,
    ELICIT_FORMAT_DATE_TIME = 4
} elicit_format;

/* The upper bound of a length or count that has none, or one too large to matter. */
#define ELICIT_UNBOUNDED UINT32_MAX

/* Text that the schema does not give has a NULL `ptr`. */
typedef struct elicit_field {
    elicit_text name;
    elicit_text title;
    elicit_text description;
    elicit_field_kind kind;
    elicit_format format;
    bool required;
    bool unique_items;
    bool exclusive_minimum; /* `minimum` itself is out of range */
    bool exclusive_maximum;
    uint32_t option_count;
    uint32_t min_length; /* In code points */
    uint32_t max_length;
    uint32_t min_items;
    uint32_t max_items;
    elicit_text minimum; /* Exact JSON numbers; of two bounds on one side, the tighter */
    elicit_text maximum;
    elicit_text multiple_of;
    elicit_text pattern;
    elicit_value default_value;
    uintptr_t reserved[6];
} elicit_field;

typedef struct elicit_option {
    elicit_text value;
    elicit_text label; /* Its title or its entry in `enumNames`, or else the value */
    uintptr_t reserved[4];
} elicit_option;

/* Fields and options are numbered from 0, in schema order. An index past the last is
 * ELICIT_BAD_ARGUMENT. */
ELICIT_API uint32_t elicit_field_count(const elicit_schema *schema);
ELICIT_API elicit_status elicit_field_get(elicit_field *out, const elicit_schema *schema,
                                          uint32_t field);
ELICIT_API elicit_status elicit_option_get(elicit_option *out, const elicit_schema *schema,
                                           uint32_t field, uint32_t option);

/* Returns the index of the field with this name, or ELICIT_NO_INDEX if there is none. */
ELICIT_API uint32_t elicit_field_find(const elicit_schema *schema, elicit_text name);

/* Since 1.2.0. Returns the index of the option with exactly this value, in a choice or a multiple
 * choice. Returns ELICIT_NO_INDEX if there is none, and for any other kind of field. */
ELICIT_API uint32_t elicit_option_find(const elicit_schema *schema, uint32_t field,
                                       elicit_text value);

/* Returns true if the schema itself, or ELICIT_CLOSED, refuses fields that were not asked for. */
ELICIT_API bool elicit_schema_is_closed(const elicit_schema *schema);

typedef enum elicit_lines {
    ELICIT_ONE_LINE = 0,   /* For names and labels: tabs and line ends are made visible too */
    ELICIT_MANY_LINES = 1, /* For messages: tabs stay, and each line end becomes LF */
    /* Since 1.2.0. For limits and the values of numbers: a JSON number is written as a person would
     * write it, `2.0` as `2` and `1e6` as `1000000`, unless that takes over 20 more zeros. Any
     * other text is shown on one line. */
    ELICIT_PLAIN_NUMBER = 2
} elicit_lines;

/* Writes any bytes so that they are safe to show as plain text: controls and direction overrides
 * become `<U+202E>`, and bytes that are not UTF-8 `<0xFF>`. It does not escape HTML or Markdown. A
 * short buffer gets the whole characters that fit. */
ELICIT_API elicit_status elicit_display(elicit_text text, elicit_lines lines, char *buffer,
                                        size_t size, size_t *needed);

/* ---- Checking what a person typed ---------------------------------------------------------- */

typedef struct elicit_problem {
    elicit_reason reason;
    elicit_keyword keyword;
    uint32_t field;
    /* The keyword's value as the schema spells it, such as `50` or `1e6`; it borrows the schema.
     * Show it through elicit_display, with ELICIT_PLAIN_NUMBER. */
    elicit_text limit;
    uintptr_t detail; /* Private */
    /* Since 1.2.0. A closer reason, such as ELICIT_REASON_BAD_MONTH where `reason` is
     * ELICIT_REASON_NOT_DATE; ELICIT_REASON_NONE if there is none. */
    elicit_reason cause;
    uintptr_t reserved[2];
} elicit_problem;

/* Checks one value against the rules of its field. If it breaks one, returns ELICIT_INVALID and
 * describes the first fault in `*problem`, unless `problem` is NULL. Returns ELICIT_UNCHECKED if
 * the field's pattern was not evaluated. Returns ELICIT_BAD_ARGUMENT if the field cannot take that
 * kind of value, or if a member of the value would be ignored. The call keeps nothing in the
 * arena. */
ELICIT_API elicit_status elicit_field_check(const elicit_schema *schema, uint32_t field,
                                            const elicit_value *value, elicit_arena *arena,
                                            elicit_problem *problem);

/* Writes an English sentence to show beside the field, such as "Enter at most 50 characters". A
 * short buffer gets the whole characters that fit. For the sentence of a diagnostic's `cause`,
 * pass a problem that is zero but for that `reason`. */
ELICIT_API elicit_status elicit_problem_describe(const elicit_problem *problem, char *buffer,
                                                 size_t size, size_t *needed);

/* ---- Building a result --------------------------------------------------------------------- */

/* Writes the ElicitResult that accepts the form. `values[i]` is for field `i`, and `count` is the
 * number of fields. An integer such as `1e3` is written in plain digits if it fits 64 bits.
 *
 * The call checks each value first. At the first one that breaks a rule, it returns ELICIT_INVALID
 * and describes the fault in `*problem`, unless `problem` is NULL. It returns ELICIT_BAD_ARGUMENT
 * for a value that its field cannot take, and ELICIT_UNCHECKED if a pattern was not evaluated. On
 * ELICIT_OK and ELICIT_UNCHECKED the buffer holds the result, and on any other status it holds
 * "". */
ELICIT_API elicit_status elicit_build_answer(const elicit_schema *schema,
                                             const elicit_value *values, size_t count,
                                             elicit_arena *arena, elicit_problem *problem,
                                             char *buffer, size_t size, size_t *needed);

/* Writes an ElicitResult with no content: a decline, a cancel, or the accept of URL mode. */
ELICIT_API elicit_status elicit_build_action(elicit_action action, char *buffer, size_t size,
                                             size_t *needed);

/* ---- Reading a result ---------------------------------------------------------------------- */

typedef struct elicit_answer elicit_answer;

/* Checks a bare ElicitResult, and returns ELICIT_INVALID if it has no valid action, or accepts with
 * content that breaks a rule of the form. It keeps an accepted answer in the arena. That answer
 * borrows the schema, but not `result`.
 *
 * A decline is well formed, so ELICIT_OK is not consent. `*answer` is NULL unless `*action` is
 * ELICIT_ACTION_ACCEPT, and `*action` is ELICIT_ACTION_NONE unless the status is ELICIT_OK or
 * ELICIT_UNCHECKED. */
ELICIT_API elicit_status elicit_read_result(elicit_action *action, const elicit_answer **answer,
                                            const elicit_schema *schema, elicit_text result,
                                            elicit_arena *arena, elicit_report *report);

/* Since 1.1.0. Checks a bare object against the form, and keeps it in the arena as an answer. The
 * object is the `content` that an SDK hands over after an accept, or a call's `arguments`. The
 * answer borrows the schema, but not `content`.
 *
 * Returns ELICIT_INVALID if the object breaks a rule of the form. A whole result or message in its
 * place is ELICIT_INVALID too, unless the form has fields with the names of its members, such as
 * `action`. `*answer` is NULL unless the status is ELICIT_OK or ELICIT_UNCHECKED. */
ELICIT_API elicit_status elicit_read_content(const elicit_answer **answer,
                                             const elicit_schema *schema, elicit_text content,
                                             elicit_arena *arena, elicit_report *report);

/* Since 1.1.0. Returns the value of the field with this name, to pass to a reader such as
 * elicit_value_int64. The value is absent if the person left the field out, and it lives as long as
 * the answer. Returns NULL if the form has no such field, or if `answer` is NULL. */
ELICIT_API const elicit_value *elicit_answer_find(const elicit_answer *answer, elicit_text name);

/* Gives the value of the field with this index, which is absent if the person left the field out. A
 * multiple choice lists each option once, in the order of the answer. For an index that names no
 * field, it returns ELICIT_BAD_ARGUMENT and gives an absent value. */
ELICIT_API elicit_status elicit_answer_get(elicit_value *out, const elicit_answer *answer,
                                           uint32_t field);

/* Gives the value of the field with this index. If the person left the field out, that is the
 * field's default with `is_default` set, or an absent value if there is no default. For an index
 * that names no field, it returns ELICIT_BAD_ARGUMENT and gives an absent value. */
ELICIT_API elicit_status elicit_answer_get_or_default(elicit_value *out,
                                                      const elicit_answer *answer, uint32_t field);

/* ---- Rewriting a schema -------------------------------------------------------------------- */

/* Reads a schema tolerantly, and writes it as compact JSON in the strict subset of the options'
 * revision. Constraints and `x-` members stay. The report gets a warning for each change, and none
 * of lint's other advice.
 *
 * Returns ELICIT_BAD_SCHEMA if the schema cannot be read even tolerantly, or if the revision cannot
 * express it. Returns ELICIT_LIMIT if the output would be past a limit. On any status but ELICIT_OK
 * the buffer holds "". */
ELICIT_API elicit_status elicit_rewrite(elicit_text json, const elicit_options *options,
                                        elicit_arena *arena, elicit_report *report, char *buffer,
                                        size_t size, size_t *needed);

/* Writes the corrected member for a near miss, such as `"note":{"type":"string"}`. `document` and
 * `options` are those that gave the diagnostic. Returns ELICIT_BAD_SCHEMA if there is no
 * correction. */
ELICIT_API elicit_status elicit_suggest(const elicit_diagnostic *diagnostic, elicit_text document,
                                        const elicit_options *options, elicit_arena *arena,
                                        char *buffer, size_t size, size_t *needed);

#ifdef __cplusplus
}
#endif

#endif
