/* The one interface that the JavaScript and Python packages call: JSON text goes in, and a status
 * and JSON text come out. It owns the arenas and buffers, and makes no judgement of its own.
 *
 * It needs only malloc and the like from the C library. When malloc fails, the status is
 * ELICIT_NO_MEMORY. */
#ifndef BINDINGS_FLAT_H
#define BINDINGS_FLAT_H

#include "verdict/verdict.h"

#include <elicit/generate.h>

/* The memory that calls reuse. One thread uses it at a time. */
typedef struct flat_workspace flat_workspace;

/* A compiled form, with a copy of its text and its options. One thread uses it at a time. */
typedef struct flat_form flat_form;

/* Its text lies in the workspace until the next call, and is not terminated. */
typedef struct flat_reply {
    elicit_status status;
    elicit_action action; /* From flat_validate_result */
    /* Unless a function says otherwise, a verdict as the command writes it, without `file`. It is
     * empty if there is no diagnostic. */
    elicit_text json;
    elicit_text document; /* Only from the functions that say what it is */
} flat_reply;

/* NULL if there is no memory. */
flat_workspace *flat_workspace_new(void);
void flat_workspace_free(flat_workspace *workspace);

/* Says how the positions in later verdicts count. It is VERDICT_BYTES at first. */
void flat_count_in(flat_workspace *workspace, verdict_unit unit);

flat_reply flat_lint(flat_workspace *workspace, elicit_text schema, const elicit_options *options);

/* Checks an elicitation request, or its `params`. Unless `client` is empty it is a
 * ClientCapabilities, and the request is judged as sent to that client. If `client` itself is
 * refused, the verdict is on that. The workspace has a cache for the forms of requests.
 *
 * With ELICIT_OK, `document` is an object with `mode` and a `message` that is safe to show; and
 * either `schema`, a string that holds the form's text, or `url`, `host`, perhaps
 * `elicitationId`, and `risks`: the `reason` and `message` of each warning `unsafe-url`. It is `{}`
 * for a request that is no elicitation. With any other status, `document` is the JSON-RPC error to
 * reply with. */
flat_reply flat_read_request(flat_workspace *workspace, elicit_text request, elicit_text client,
                             const elicit_options *options);

/* Validates the result that a retry or a response has for the form `schema`, which comes from the
 * same cache. If the schema itself is refused, the verdict is on that. */
flat_reply flat_validate_response(flat_workspace *workspace, elicit_text schema, elicit_text result,
                                  const elicit_options *options);

/* `document` is the text as elicit_display writes it, with its lines. */
flat_reply flat_display(flat_workspace *workspace, elicit_text text);

/* With ELICIT_OK, `document` is the mended schema. The verdict has a warning for each change. */
flat_reply flat_fix(flat_workspace *workspace, elicit_text schema, const elicit_options *options);

/* `*out` is NULL unless the status is ELICIT_OK. */
flat_reply flat_compile(flat_form **out, flat_workspace *workspace, elicit_text schema,
                        const elicit_options *options);
void flat_form_free(flat_form *form);

/* The bytes that the form holds. */
size_t flat_form_size(const flat_form *form);

flat_reply flat_validate(flat_workspace *workspace, const flat_form *form, elicit_text content);
flat_reply flat_validate_result(flat_workspace *workspace, const flat_form *form,
                                elicit_text result);

/* ---- Native values ---- */

enum {
    FLAT_MOST_VALUES = 512
};

typedef enum flat_kind {
    FLAT_STRING = 1,
    FLAT_NUMBER = 2,
    FLAT_BOOLEAN = 3,
    FLAT_LIST = 4 /* Its elements are the `count` values that follow it */
} flat_kind;

/* A member of an answer's content, or an element of one. lib/values.js knows this layout. */
typedef struct flat_value {
    uint32_t field; /* From flat_field_index. An element has none */
    flat_kind kind;
    union {
        elicit_text string; /* Decoded */
        double number;      /* It stands for the shortest decimal that gives this double */
        bool boolean;
        uint32_t count;
    };
} flat_value;

/* The index of the field with this decoded name, or ELICIT_NO_INDEX. */
uint32_t flat_field_index(const flat_form *form, elicit_text name);

/* A shortcut for content that a program holds as its own values, which spares writing and reading
 * JSON. It is true only if flat_validate would give ELICIT_OK and no diagnostic. False says
 * nothing, and flat_validate then decides. No field may come twice. */
bool flat_accepts(const flat_form *form, const flat_value *values, size_t count);

/* ---- Hosts ---- */

/* `json` is an array with an object for each field: `name`, `kind` ("string", "number", "integer",
 * "boolean", "choice" or "multiple-choice") and `required`; and where the form has them, `title`,
 * `description`, `format`, `pattern`, `minLength`, `maxLength`, `minimum`, `exclusiveMinimum`,
 * `maximum`, `exclusiveMaximum`, `multipleOf`, `minItems`, `maxItems`, `uniqueItems`, `options`
 * (each a `value` and a `label`) and `default`. */
flat_reply flat_fields(flat_workspace *workspace, const flat_form *form);

/* Checks what a person entered in the field with this decoded name. `entry` is JSON: a string for
 * what was typed, a number, a boolean, an array of option values, or null for nothing. An empty
 * string or array is nothing too, unless the field is required and takes it, or has it as an
 * option.
 *
 * `json` is an object with `status`. It has `value`, as it goes into an answer, if something was
 * entered and the status is ELICIT_OK or ELICIT_UNCHECKED. It has `reason` (such as "too-long") and
 * `message` unless the status is ELICIT_OK, and perhaps a closer reason as `cause`. A name that is
 * no field's, or an entry of a kind that the field cannot take, is ELICIT_BAD_ARGUMENT, and `json`
 * then has `status`, `message` and `field`.
 */
flat_reply flat_check(flat_workspace *workspace, const flat_form *form, elicit_text name,
                      elicit_text entry);

/* Checks each field as flat_check does, under one budget for patterns. `entries` is an object with
 * the entry of each field that has one.
 *
 * `json` is an object with the worst `status`, and `problems`: by the name of each field that has
 * one, what flat_check would say. With ELICIT_OK and ELICIT_UNCHECKED, `document` is the
 * ElicitResult that accepts the form. With ELICIT_BAD_ARGUMENT, `json` has `status`, `message` and
 * perhaps the `field` that it is about. */
flat_reply flat_build_result(flat_workspace *workspace, flat_form *form, elicit_text entries);

/* ---- Generating ---- */

/* Generates the answer with this index of a seed. `flags` are ELICIT_GENERATE_INVALID and
 * ELICIT_GENERATE_RESULT; `is_plain` keeps out what well-known validators disagree on.
 *
 * With ELICIT_OK, `document` is the answer and `json` its label: the `status` that validation must
 * give, and `code`, `pointer` and `field`, each of which may be null. With any other status there
 * is no answer, and `json` has `status`, a `message` that says why, and the `field` or null. */
flat_reply flat_generate(flat_workspace *workspace, const flat_form *form, uint64_t seed,
                         uint64_t index, uint32_t flags, bool is_plain);

#endif
