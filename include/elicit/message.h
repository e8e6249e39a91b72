/* Whole messages: requests and their responses, the inputs, retries and tasks of 2026-07-28, what a
 * client can be asked, and the scope of its roots. Nothing here keeps state between calls,
 * other than the forms in a cache.
 *
 * The conventions at the top of <elicit/elicit.h> hold here too, and these besides:
 *   - A message may come with its JSON-RPC envelope, or as its bare `params`, `result` or `error`.
 *     Diagnostics point into the whole text that was passed in.
 *   - Text that comes out is decoded UTF-8 unless it is called JSON. It is not terminated, and has
 *     a NULL `ptr` if the message does not give it. It borrows the message and the arena; under
 *     ELICIT_COPY, only the arena.
 *   - A function that checks a message returns ELICIT_INVALID if the message breaks a rule, and
 *     ELICIT_BAD_SCHEMA if a form in it is outside the subset.
 *   - `*out` is NULL or all zero unless the status is ELICIT_OK or ELICIT_UNCHECKED.
 *   - elicit_arena_size(request_bytes, response_bytes) suffices for the two whole messages.
 *
 * SPDX-License-Identifier: MIT */
#ifndef ELICIT_MESSAGE_H
#define ELICIT_MESSAGE_H

#include <elicit/form.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Telling documents apart --------------------------------------------------------------- */

typedef enum elicit_document_kind {
    ELICIT_DOCUMENT_OTHER = 0,    /* Such as an answer's content, or a call that is no retry */
    ELICIT_DOCUMENT_SCHEMA = 1,   /* For elicit_compile */
    ELICIT_DOCUMENT_REQUEST = 2,  /* For elicit_read_request */
    ELICIT_DOCUMENT_RESPONSE = 3, /* For elicit_read_response: any other result or error */
    ELICIT_DOCUMENT_INPUTS = 4,   /* For elicit_read_inputs: it asks for input, as a task may */
    ELICIT_DOCUMENT_RETRY = 5     /* For elicit_read_input_responses: a retry, or tasks/update */
} elicit_document_kind;

typedef enum elicit_envelope {
    ELICIT_ENVELOPE_NONE = 0,
    ELICIT_ENVELOPE_CALL = 1, /* It has a `method`; with no `id`, it is a notification */
    ELICIT_ENVELOPE_RESULT = 2,
    ELICIT_ENVELOPE_ERROR = 3
} elicit_envelope;

/* Enough to route a message. The members after `envelope` are set only if there is one. */
typedef struct elicit_outline {
    elicit_document_kind kind;
    elicit_envelope envelope;
    elicit_revision revision; /* What `version` names; ELICIT_REVISION_DEFAULT if nothing known */
    elicit_text version; /* The `protocolVersion` of a call or result, or of a call's `_meta` */
    elicit_text id;      /* As JSON, with a string's escapes in one spelling */
    elicit_text method;
    elicit_text target;  /* The `name` or `uri` that a call is about */
    elicit_text task_id; /* The `taskId` of a call, or of the task in a result */
} elicit_outline;

/* Checks that `json` is JSON, and says what kind of document it looks like, from the names of its
 * members. It judges nothing else, except that it returns ELICIT_UNCHECKED for a `version` that
 * this release does not know.
 *
 * For a document with no envelope the kind is a guess, since a form may have a field of any
 * name. */
ELICIT_API elicit_status elicit_identify(elicit_outline *out, elicit_text json,
                                         const elicit_options *options, elicit_arena *arena,
                                         elicit_report *report);

/* ---- Capabilities -------------------------------------------------------------------------- */

typedef enum elicit_capability {
    ELICIT_CAN_FORM = 1,
    ELICIT_CAN_URL = 2,
    ELICIT_CAN_SAMPLING = 4,
    ELICIT_CAN_SAMPLING_TOOLS = 8,
    ELICIT_CAN_ROOTS = 16,
    ELICIT_CAN_TASKS = 32 /* The extension io.modelcontextprotocol/tasks of 2026-07-28 */
} elicit_capability;

/* What a client has declared. It holds no pointer; a host may fill in its own. */
typedef struct elicit_client {
    /* After `initialize`, set this to the revision of the server's reply, if that differs. */
    elicit_revision revision;
    uint32_t capabilities; /* elicit_capability values, or'ed */
    uintptr_t reserved[4];
} elicit_client;

/* Reads what a client has declared. `json` is an `initialize` request, a request whose `_meta` has
 * the client's capabilities, that `_meta` alone, or a bare ClientCapabilities. The call keeps
 * nothing in the arena.
 *
 * The client's revision is the one that `json` names, or else that of the options. If this release
 * does not know that revision, the call returns ELICIT_UNCHECKED and gives
 * ELICIT_REVISION_DEFAULT. */
ELICIT_API elicit_status elicit_read_client(elicit_client *out, elicit_text json,
                                            const elicit_options *options, elicit_arena *arena,
                                            elicit_report *report);

/* Returns true if the client declared all of `needs`, and its revision has them. `needs` is
 * elicit_capability values, or'ed. Otherwise it returns false, and the report says what is missing,
 * for elicit_build_error. It also returns false on misuse.
 *
 * A form may need more than its mode. elicit_may_send judges a whole request. */
ELICIT_API bool elicit_may_ask(const elicit_client *client, uint32_t needs, elicit_report *report);

/* ---- Requests and responses ---------------------------------------------------------------- */

typedef enum elicit_request_kind {
    ELICIT_REQUEST_FORM = 1,     /* elicitation/create, in form mode */
    ELICIT_REQUEST_URL = 2,      /* elicitation/create, in URL mode */
    ELICIT_REQUEST_SAMPLING = 3, /* sampling/createMessage */
    ELICIT_REQUEST_ROOTS = 4     /* roots/list */
} elicit_request_kind;

/* A request that was read. It lies in the arena and is immutable. Pass on the pointer and never a
 * copy, because private members follow the ones below. */
typedef struct elicit_request {
    elicit_request_kind kind;
    uint32_t needs;              /* elicit_capability values, or'ed */
    elicit_text key;             /* Its name in `inputRequests` */
    elicit_text params;          /* As JSON */
    elicit_text message;         /* In either mode; show it through elicit_display */
    const elicit_schema *schema; /* In form mode, and otherwise NULL */
    elicit_text url;             /* In URL mode: printable ASCII. A host must show all of it, */
    elicit_text host;            /* and should mark this part of it */
    elicit_text elicitation_id;  /* In URL mode under 2025-11-25 */
} elicit_request;

/* Checks an elicitation/create, sampling/createMessage or roots/list request and keeps it.
 *
 * `client` may be NULL. If it is not, the request is judged as sent to that client: the client's
 * revision, unless it is the default, replaces that of the options; the client must have declared
 * what the request needs; and under 2026-07-28 the request may not be a JSON-RPC call of its
 * own. */
ELICIT_API elicit_status elicit_read_request(const elicit_request **out, elicit_text json,
                                             const elicit_client *client,
                                             const elicit_options *options, elicit_arena *arena,
                                             elicit_report *report);

/* Since 1.1.0. Returns true if the client declared all that the request needs, and the client's
 * revision has all that the request uses. It does not matter under which revision the request was
 * read. For example, a multiple choice may not go to a client of 2025-06-18, and a URL with no
 * `elicitationId` may not go to one of 2025-11-25.
 *
 * Otherwise it returns false, and the report says why, with offsets in the text that the request
 * came from. It also returns false on misuse. */
ELICIT_API bool elicit_may_send(const elicit_client *client, const elicit_request *request,
                                elicit_report *report);

typedef enum elicit_response_kind {
    ELICIT_RESPONSE_NONE = 0,
    ELICIT_RESPONSE_RESULT = 1,
    ELICIT_RESPONSE_ERROR = 2, /* A JSON-RPC error */
    ELICIT_RESPONSE_TASK = 3   /* A task handle (2025-11-25): the result follows in tasks/result */
} elicit_response_kind;

typedef struct elicit_root {
    elicit_text uri;
    elicit_text name;
    uintptr_t reserved[2];
} elicit_root;

typedef struct elicit_response {
    elicit_response_kind kind;
    elicit_action action;        /* Of an elicitation's result */
    const elicit_answer *answer; /* Of an accepted form, for elicit_answer_get; otherwise NULL */
    elicit_text json;            /* The result or the error, as JSON */
    const elicit_root *roots;    /* Of the result of roots/list */
    size_t root_count;
    uintptr_t reserved[6];
} elicit_response;

/* Checks a response against its request, under the request's options. Pairing the two by id is the
 * caller's job. A decline, an error and a task handle are all well formed, so ELICIT_OK is not
 * consent: test `out->action`.
 *
 * For elicit_describe, the `schema` is the text that the request came from. */
ELICIT_API elicit_status elicit_read_response(elicit_response *out, const elicit_request *request,
                                              elicit_text json, elicit_arena *arena,
                                              elicit_report *report);

/* Since 1.1.0. Checks the response to a form, for a caller that has its schema and not its
 * request. A decline, an error and a task handle are all well formed, so ELICIT_OK is not
 * consent: test `out->action`. */
ELICIT_API elicit_status elicit_read_form_response(elicit_response *out,
                                                   const elicit_schema *schema, elicit_text json,
                                                   elicit_arena *arena, elicit_report *report);

/* Returns true if a file URI names one of the roots, or something below it. The URI and the roots
 * are percent-decoded once. Empty segments are dropped, dot segments are resolved, and whole
 * segments are compared. Only the host and a drive letter match in either case.
 *
 * A URI is outside if it has an encoded slash, a NUL, a backslash, a query, a fragment or another
 * host. It is also outside if it has a ".." that removes an empty segment, or that leaves a drive
 * or a share. Of the roots that are more than 64 segments deep, only the first 16 count.
 *
 * The function compares only text. To guard a file that you will open, use elicit_path_in_roots. A
 * path may hold a "%", so putting "file://" before it does not make a URI. */
ELICIT_API bool elicit_in_roots(const elicit_root *roots, size_t count, elicit_text uri);

/* Since 1.2.0. Returns true if an absolute path, as realpath or GetFinalPathNameByHandle gives it,
 * names one of the roots or something below it. The path has the form `/srv/a`, `C:\work\a` or
 * `\\host\share\a`, and the last two may follow `\\?\`. Nothing in it is decoded. Whole segments
 * are compared, and only a host and a drive letter match in either case.
 *
 * A path is outside if it is relative, or has a ".." or a NUL. A path that starts with a slash is
 * also outside if it has a backslash, or starts with two slashes. A root that is more than 64
 * segments deep does not count.
 *
 * The function compares only text. Resolve symbolic links first, and open the path that you
 * checked. */
ELICIT_API bool elicit_path_in_roots(const elicit_root *roots, size_t count, elicit_text path);

/* ---- Requests inside a reply or a task ----------------------------------------------------- */

/* The requests that a reply or a task holds. The struct lies in the arena and is immutable. Pass on
 * the pointer and never a copy, because private members follow the ones below. */
typedef struct elicit_inputs {
    const elicit_request *const *requests; /* In document order */
    size_t count;
    elicit_text state;   /* `requestState` */
    elicit_text task_id; /* Only if a task asks. The responses then go in tasks/update */
} elicit_inputs;

/* Checks a reply that asks for input, and keeps its requests: an `input_required` result
 * (2026-07-28), or the error -32042 with its URL elicitations (2025-11-25). `method` is that of the
 * call that it replies to, or empty if that is not known. `client` may be NULL. If it is not, its
 * revision, unless that is the default, replaces that of the options, and it must have declared
 * what each request needs. A diagnostic's `request` is an index into `requests`.
 *
 * It also reads a task of 2026-07-28: a handle, the result of tasks/get, or notifications/tasks.
 * One that needs no input has no requests. Each poll repeats those that are still open, and a key
 * means one request for the life of its task, so put each key to the person only once. */
ELICIT_API elicit_status elicit_read_inputs(const elicit_inputs **out, elicit_text json,
                                            elicit_text method, const elicit_client *client,
                                            const elicit_options *options, elicit_arena *arena,
                                            elicit_report *report);

/* Checks a retry against the `input_required` result that it follows. The retry has to repeat the
 * state, and each response is checked against the request with the same key. Extra responses are
 * ignored. `out[i]` gets the response to `inputs->requests[i]`, and `count` is `inputs->count`. If
 * you pass NULL and 0, the call keeps nothing.
 *
 * If a response is missing, its kind is ELICIT_RESPONSE_NONE and the status is ELICIT_UNCHECKED, so
 * ask again. The error -32042 has no retry with responses, so its inputs are ELICIT_BAD_ARGUMENT.
 *
 * If a task asked, `retry` has to be tasks/update for that task. An update that answers only some
 * of the requests is ELICIT_OK, so test the `kind` of each response. An update that answers none is
 * ELICIT_UNCHECKED. */
ELICIT_API elicit_status elicit_read_input_responses(elicit_response *out, size_t count,
                                                     const elicit_inputs *inputs, elicit_text retry,
                                                     elicit_arena *arena, elicit_report *report);

typedef struct elicit_retry {
    elicit_text state;    /* The client can forge it: authenticate it yourself */
    elicit_text response; /* As JSON, and not yet checked: see elicit_read_form_retry */
    /* As JSON, to check with elicit_read_content; `{}` if the call has none. The client sends them
     * anew with each retry, and may have changed them. */
    elicit_text arguments;
    uintptr_t reserved[2];
} elicit_retry;

/* Gives the arguments of any call, its state, and its response under `key`. This is for a server
 * that keeps nothing between calls. A first call has no state and no response, and is ELICIT_OK. A
 * response has to be a bare result. The status is ELICIT_INVALID if it is an error or a task
 * handle, or has an envelope. */
ELICIT_API elicit_status elicit_read_retry(elicit_retry *out, elicit_text json, elicit_text key,
                                           const elicit_options *options, elicit_arena *arena,
                                           elicit_report *report);

/* Since 1.1.0. Checks the response under `key`, in a retry or in tasks/update, against its form. It
 * does not check the state or the task's id. If there is no such response, it returns
 * ELICIT_UNCHECKED, and `out->kind` is ELICIT_RESPONSE_NONE. A decline is well formed, so ELICIT_OK
 * is not consent: test `out->action`. */
ELICIT_API elicit_status elicit_read_form_retry(elicit_response *out, const elicit_schema *schema,
                                                elicit_text json, elicit_text key,
                                                elicit_arena *arena, elicit_report *report);

/* Since 1.1.0. Checks that a call's `requestState` is exactly `issued`, which is decoded text.
 * With a NULL `ptr`, no state was issued, and the call must have none. It checks no response, and
 * keeps nothing in the arena. Its time does not depend on where two states differ. */
ELICIT_API elicit_status elicit_validate_state(elicit_text issued, elicit_text json,
                                               const elicit_options *options, elicit_arena *arena,
                                               elicit_report *report);

/* ---- Refusing ------------------------------------------------------------------------------ */

/* Writes a report as a JSON-RPC error object. The report's array must not be empty. `document` is
 * the text that was checked, and `schema` is the text that the schema came from.
 *
 * The error's code is -32602, and `data.diagnostics` has the `code`, `severity`, `pointer` and
 * `message` of each diagnostic. These faults get another code:
 *   - A lack of memory is -32603.
 *   - Under 2026-07-28, a missing capability is -32021, with `data.requiredCapabilities`. Under
 *     earlier revisions, missing roots are -32601.
 *   - An unknown protocol version is -32022, with `data.requested` and `data.supported`. The latter
 *     lists `revision`, or for ELICIT_REVISION_DEFAULT all that this release knows. */
ELICIT_API elicit_status elicit_build_error(const elicit_report *report, elicit_text document,
                                            elicit_text schema, elicit_revision revision,
                                            char *buffer, size_t size, size_t *needed);

#ifdef __cplusplus
}
#endif

#endif
