/* Writes what is sent, from C data: a schema, the request around it, the reply that asks for input,
 * and a host's capabilities, reply, retry or task update. All text is escaped, and the output is
 * compact JSON on one line.
 *
 *     const elicit_field_spec fields[] = {
 *         {.name = ELICIT_TEXT("branch"), .kind = ELICIT_FIELD_CHOICE, .required = true,
 *          .options = branches, .option_count = branch_count},
 *         {.name = ELICIT_TEXT("replicas"), .kind = ELICIT_FIELD_INTEGER,
 *          .minimum = elicit_integer(1), .maximum = elicit_integer(quota)},
 *     };
 *     status = elicit_build_schema(fields, 2, NULL, &arena, &report, json, sizeof json, NULL);
 *
 * Since 1.1.0. The conventions at the top of <elicit/elicit.h> hold here too, and these besides:
 *   - A spec is only read during the call, and nothing in it may lie in the buffer. Zero, or a NULL
 *     `ptr`, leaves a member out. Text is plain UTF-8 unless it is called JSON.
 *   - A builder checks its own output, never tolerantly, and lists the faults in the report. It
 *     keeps nothing in the arena, for which elicit_arena_size(*needed, 0) suffices.
 *
 * A builder that takes a report returns one of these:
 *   ELICIT_OK            Send the output.
 *   ELICIT_UNCHECKED     Send the output. A pattern was not evaluated, or a response is missing.
 *   ELICIT_INVALID       The message breaks a rule.
 *   ELICIT_BAD_SCHEMA    A form in it is outside the subset.
 *   ELICIT_BAD_JSON      Text is not UTF-8, a name repeats, or a member that is called JSON is not.
 *   ELICIT_LIMIT         The output is past a limit.
 *   ELICIT_NO_MEMORY     The buffer is too small, or the arena is if `*needed` is at most `size`.
 *   ELICIT_BAD_ARGUMENT  The call or its spec is misused.
 *
 * On the last two, the buffer holds "", and nothing was checked. Other output that is refused stays
 * in the buffer without its closing brace, so that it is no JSON. If a member that is called JSON
 * is not JSON, or is past a limit, the buffer holds that member instead. Either way, pass the
 * buffer to elicit_describe as both the `document` and the `schema`.
 *
 * SPDX-License-Identifier: MIT */
#ifndef ELICIT_WRITE_H
#define ELICIT_WRITE_H

#include <elicit/message.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Initialises an elicit_text with a string literal, in a static table too. */
#define ELICIT_TEXT(literal)                                                                       \
    { "" literal, sizeof(literal) - 1 }

/* Returns a value of the kind ELICIT_VALUE_INTEGER, for a bound, a default or an answer. */
ELICIT_API elicit_value elicit_integer(int64_t integer);

/* Writes text as a JSON string, with its quotes: for an id, or for JSON of your own. Text that is
 * not UTF-8 is ELICIT_BAD_JSON. On any status but ELICIT_OK the buffer holds "". */
ELICIT_API elicit_status elicit_quote(elicit_text text, char *buffer, size_t size, size_t *needed);

/* ---- A schema ------------------------------------------------------------------------------ */

/* A field to write. One with no `name`, or with a value that is filled in but has no `kind`, is
 * ELICIT_BAD_ARGUMENT. */
typedef struct elicit_field_spec {
    elicit_text name;
    elicit_text title;
    elicit_text description;
    elicit_field_kind kind; /* 0 is ELICIT_FIELD_STRING */
    bool required;

    /* For a choice or a multiple choice; and for a number, integer or boolean, whose options are
     * spelt as in JSON. An option with no `label` shows its value. A string takes none. */
    const elicit_option *options;
    size_t option_count;

    /* Text, an integer, a boolean, or one or several indexes into `options`. */
    elicit_value default_value;

    /* The bounds of a number: elicit_integer(), or an ELICIT_VALUE_NUMBER with its `text`. Since
     * 1.2.0, they also bound the count of a multiple choice, and the length in code points of a
     * field whose `kind` is given as ELICIT_FIELD_STRING. There, 0 is a bound and less is
     * refused. */
    elicit_value minimum;
    elicit_value maximum;
    elicit_format format;

    /* These also bound a length or a count, but here 0 means that there is no bound. For a value
     * that you compute, use `minimum` and `maximum`. A bound that is given in both ways is
     * ELICIT_BAD_ARGUMENT. */
    uint32_t min_length;
    uint32_t max_length;
    uint32_t min_items;
    uint32_t max_items;

    /* Clients may not show these, so each gives the warning `extra-constraint`. */
    bool exclusive_minimum;
    bool exclusive_maximum;
    bool unique_items;
    elicit_value multiple_of;
    elicit_text pattern;
    uintptr_t reserved[6];
} elicit_field_spec;

/* Writes a `requestedSchema` with these fields in this order, spelt for the options' revision,
 * and lints it. A diagnostic's `field`, if any, indexes `fields`. A constraint that the field's
 * kind does not take is ELICIT_BAD_SCHEMA. */
ELICIT_API elicit_status elicit_build_schema(const elicit_field_spec *fields, size_t count,
                                             const elicit_options *options, elicit_arena *arena,
                                             elicit_report *report, char *buffer, size_t size,
                                             size_t *needed);

/* ---- Requests ------------------------------------------------------------------------------ */

/* A request to write. A member that its kind does not take is ELICIT_BAD_ARGUMENT. */
typedef struct elicit_request_spec {
    elicit_request_kind kind;   /* 0 is URL mode if there is a `url`, and otherwise form mode */
    elicit_text id;             /* As JSON, such as `7` or `"a"`; only for elicit_build_request */
    elicit_text key;            /* Its name in `inputRequests`; only for elicit_build_inputs */
    elicit_text message;        /* In either mode */
    elicit_text schema;         /* In form mode, as JSON */
    elicit_text url;            /* In URL mode */
    elicit_text elicitation_id; /* In URL mode; 2025-11-25 needs it, and the others leave it out */
    elicit_text params;         /* For sampling or roots, as JSON */
    uintptr_t reserved[6];
} elicit_request_spec;

/* Writes the params of an elicitation. With an `id`, it writes the whole JSON-RPC call of any
 * request.
 *
 * `client` may be NULL. If it is not, the request is written for the client's revision. It is then
 * ELICIT_INVALID if it needs a capability that the client did not declare, or if it is a call of
 * its own under 2026-07-28. */
ELICIT_API elicit_status elicit_build_request(const elicit_request_spec *request,
                                              const elicit_client *client,
                                              const elicit_options *options, elicit_arena *arena,
                                              elicit_report *report, char *buffer, size_t size,
                                              size_t *needed);

typedef struct elicit_inputs_spec {
    elicit_text id; /* Of the call that this replies to, as JSON */
    const elicit_request_spec *requests;
    size_t count;
    elicit_text state; /* `requestState`. The client can read and change it: seal it yourself */
    uintptr_t reserved[6];
} elicit_inputs_spec;

/* Writes an `input_required` result, or with an `id` the whole JSON-RPC reply. `client` may be
 * NULL. If it is not, the result is written for the client's revision, and is ELICIT_INVALID if a
 * request needs a capability that the client did not declare.
 *
 * 2025-11-25 has no such result. Under that revision, requests that are all in URL mode and have no
 * state are written as the error -32042, and any others are ELICIT_INVALID. */
ELICIT_API elicit_status elicit_build_inputs(const elicit_inputs_spec *inputs,
                                             const elicit_client *client,
                                             const elicit_options *options, elicit_arena *arena,
                                             elicit_report *report, char *buffer, size_t size,
                                             size_t *needed);

/* ---- What a host sends --------------------------------------------------------------------- */

/* Since 1.2.0. Writes how a host declares itself under the client's revision: the params of
 * `initialize`, or from 2026-07-28 the `_meta` of each call. `name` and `version` are the host's
 * own. With neither, it writes only the ClientCapabilities, for an SDK that adds the rest. A
 * capability that the revision lacks is left out. Text that is not UTF-8 is ELICIT_BAD_JSON. On any
 * status but ELICIT_OK the buffer holds "". */
ELICIT_API elicit_status elicit_build_client(const elicit_client *client, elicit_text name,
                                             elicit_text version, char *buffer, size_t size,
                                             size_t *needed);

/* A reply has a `result`, an `error`, or for roots/list the `roots`. */
typedef struct elicit_reply_spec {
    elicit_text id;                /* As JSON: that of the call, as elicit_identify gives it */
    const elicit_request *request; /* What was asked. With NULL, only the envelope is checked */
    elicit_text result;            /* As JSON, such as elicit_build_answer writes */
    elicit_text error;             /* As JSON, such as elicit_build_error writes */
    const elicit_root *roots;
    size_t root_count;
    uintptr_t reserved[6];
} elicit_reply_spec;

/* Since 1.2.0. Writes the JSON-RPC reply to a call, and checks it against the `request`. For
 * elicit_describe, the `schema` is the text that the request came from. With no `id`, it writes the
 * bare result of roots/list, for a retry; any other reply with no `id` is ELICIT_BAD_ARGUMENT. */
ELICIT_API elicit_status elicit_build_reply(const elicit_reply_spec *reply, elicit_arena *arena,
                                            elicit_report *report, char *buffer, size_t size,
                                            size_t *needed);

typedef struct elicit_retry_spec {
    /* As JSON: the whole call that was sent, if there is an `id`, and otherwise its params. */
    elicit_text call;
    elicit_text id;              /* As JSON. The protocol needs a new one */
    const elicit_inputs *inputs; /* What the reply to that call asked for */
    /* As JSON, such as elicit_build_answer writes. `responses[i]` is for `inputs->requests[i]`, and
     * `count` is `inputs->count`. One that is left out makes the status ELICIT_UNCHECKED. */
    const elicit_text *responses;
    size_t count;
    uintptr_t reserved[6];
} elicit_retry_spec;

/* Writes the call again, with the responses and the server's state in place of any that it had.
 * Returns ELICIT_INVALID if a response does not fit its request, and ELICIT_UNCHECKED if one is
 * missing. Returns ELICIT_BAD_ARGUMENT for a whole call with no new id, for params with an id, and
 * for the inputs of a task. For elicit_describe, the `schema` is the text that `inputs` came from.
 *
 * After the error -32042, a retry is the same call with a new id, to send once the person has
 * finished at the URLs. Since 1.2.0 this function writes that retry too, and then ignores
 * `responses` and `count`. */
ELICIT_API elicit_status elicit_build_retry(const elicit_retry_spec *retry, elicit_arena *arena,
                                            elicit_report *report, char *buffer, size_t size,
                                            size_t *needed);

typedef struct elicit_task_update_spec {
    elicit_text id;              /* As JSON */
    elicit_text meta;            /* As JSON: the `_meta` that the host puts in each of its calls */
    const elicit_inputs *inputs; /* What the task asked for */
    /* As JSON. `responses[i]` is for `inputs->requests[i]`, and `count` is `inputs->count`. Any may
     * be left out, for a later update. */
    const elicit_text *responses;
    size_t count;
    uintptr_t reserved[6];
} elicit_task_update_spec;

/* Writes the params of tasks/update, or with an `id` the whole call. Returns ELICIT_INVALID if a
 * response does not fit its request, and ELICIT_UNCHECKED if all responses are left out. Returns
 * ELICIT_BAD_ARGUMENT for inputs that are not a task's. For elicit_describe, the `schema` is the
 * text that `inputs` came from. */
ELICIT_API elicit_status elicit_build_task_update(const elicit_task_update_spec *update,
                                                  elicit_arena *arena, elicit_report *report,
                                                  char *buffer, size_t size, size_t *needed);

#ifdef __cplusplus
}
#endif

#endif
