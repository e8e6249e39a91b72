/* The one interface that the JavaScript and Python packages call: JSON text goes in, and a status
 * and JSON text come out. It owns the arenas and buffers, and makes no judgement of its own.
 *
 * It needs only malloc and the like from the C library, so as WebAssembly it imports nothing. When
 * malloc fails, the status is ELICIT_NO_MEMORY. */
#ifndef BINDINGS_FLAT_H
#define BINDINGS_FLAT_H

#include "verdict/verdict.h"

#include <elicit/generate.h>

/* The memory that calls reuse. One thread uses it at a time. */
typedef struct flat_workspace flat_workspace;

/* A compiled form, with a copy of its text and its options. Threads may share it. */
typedef struct flat_form flat_form;

/* Its text lies in the workspace until the next call, and is not terminated. */
typedef struct flat_reply {
    elicit_status status;
    elicit_action action; /* From flat_validate_result */
    /* Unless a function says otherwise, a verdict as the command writes it, without `file`. It is
     * empty if there is no diagnostic. */
    elicit_text json;
    elicit_text document; /* From flat_fix and flat_generate, if the status is ELICIT_OK */
} flat_reply;

/* NULL if there is no memory. */
flat_workspace *flat_workspace_new(void);
void flat_workspace_free(flat_workspace *workspace);

/* Says how the positions in later verdicts count. It is VERDICT_BYTES at first. */
void flat_count_in(flat_workspace *workspace, verdict_unit unit);

flat_reply flat_lint(flat_workspace *workspace, elicit_text schema, const elicit_options *options);

/* Checks an elicitation request, or its `params`. Unless `client` is empty it is a
 * ClientCapabilities, and the request is judged as sent to that client. If `client` itself is
 * refused, the verdict is on that. */
flat_reply flat_lint_request(flat_workspace *workspace, elicit_text request, elicit_text client,
                             const elicit_options *options);

/* The verdict has a warning for each change. */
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

/* `json` is an array with an object for each field: `name`, `kind` ("string", "number", "integer",
 * "boolean", "choice" or "multiple-choice") and `required`; and where the form has them, `title`,
 * `description`, `format`, `pattern`, `minLength`, `maxLength`, `minimum`, `exclusiveMinimum`,
 * `maximum`, `exclusiveMaximum`, `multipleOf`, `minItems`, `maxItems`, `uniqueItems`, `options`
 * (each a `value` and a `label`) and `default`. */
flat_reply flat_fields(flat_workspace *workspace, const flat_form *form);

/* Checks what a person entered in the field with this decoded name. `entry` is JSON: a string for
 * what was typed, a number, a boolean, an array of option values, or null for nothing.
 *
 * `json` is an object with `status`. It has `value`, as it goes into an answer, if something was
 * entered and the status is ELICIT_OK or ELICIT_UNCHECKED. It has `reason` (such as "too-long") and
 * `message` unless the status is ELICIT_OK. A name that is no field's, or an entry of a kind that
 * the field cannot take, is ELICIT_BAD_ARGUMENT, and `json` then has only `status` and `message`.
 */
flat_reply flat_check(flat_workspace *workspace, const flat_form *form, elicit_text name,
                      elicit_text entry);

/* Generates the answer with this index of a seed. `flags` are ELICIT_GENERATE_INVALID and
 * ELICIT_GENERATE_RESULT; `is_plain` keeps out what well-known validators disagree on.
 *
 * With ELICIT_OK, `document` is the answer and `json` its label: the `status` that validation must
 * give, and `code`, `pointer` and `field`, each of which may be null. With any other status there
 * is no answer, and `json` has `status`, a `message` that says why, and the `field` or null. */
flat_reply flat_generate(flat_workspace *workspace, const flat_form *form, uint64_t seed,
                         uint64_t index, uint32_t flags, bool is_plain);

#endif
