/* Reads the answer to an emitted form inside a message. One pass checks the message and finds the
 * result, and the form's own reader then reads that. So firmware links none of the compiled form.
 */
#include <elicit/emitted.h>

#include "message/envelope.h"

/* The arguments that the two entry points share. */
typedef struct emitted_reading {
    elicit_action *action;
    void *out;
    elicit_text message;
    const elicit_options *options;
    elicit_arena *arena;
    elicit_report *report;
    const elicit_emitted_form *form;
} emitted_reading;

/* Empties the outputs. False if an argument is misused. */
static bool start_reading(const emitted_reading *reading) {
    const bool has_struct = reading->out != NULL && reading->form != NULL &&
                            reading->form->version == ELICIT_EMITTED_VERSION;
    if (reading->action != NULL) {
        *reading->action = ELICIT_ACTION_NONE;
    }
    if (has_struct) {
        memset(reading->out, 0, reading->form->size);
    }
    return arguments_are_usable(reading->message, reading->arena, reading->report) && has_struct &&
           reading->action != NULL;
}

/* `result` lies in the message, and the diagnostics are moved to point into that. */
static elicit_status read_inner_result(const emitted_reading *reading, elicit_text result) {
    elicit_report *const report = reading->report;
    const elicit_status status =
        elicit_emitted_result_with(reading->action, reading->out, result, reading->options,
                                   reading->arena, report, reading->form);
    for (size_t i = 0; report != NULL && i < report->count; i++) {
        report->diagnostics[i].offset += (uint32_t)(result.ptr - reading->message.ptr);
    }
    return status;
}

/* Leaves `*result` alone if the reply is an error. */
static NOINLINE elicit_status find_reply_result(elicit_text *result,
                                                const emitted_reading *reading) {
    call_settings settings;
    message_reader reader;
    call_context *const context = &reader.context;
    rpc_message reply;
    if (!elicit_settings_read(&settings, reading->options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (elicit_reader_open(&reader, reading->message, &settings, reading->arena, reading->report)) {
        do {
            rpc_read(&reader, &reply);
        } while (reader_must_repeat(&reader));
        if (rpc_check_envelope(context, &reply, RPC_REPLY) &&
            elicit_rpc_check_body(context, &reply)) {
            if (elicit_rpc_is_error(&reply)) {
                elicit_check_error(context, reply.body);
            } else {
                *result = span_text(reading->message.ptr, reply.body->whole.at);
            }
        }
    }
    return context_close(context, false);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): `action` is written through `reading` */
elicit_status elicit_emitted_reply(elicit_action *action, void *out, elicit_text reply,
                                   const elicit_options *options, elicit_arena *arena,
                                   elicit_report *report, const elicit_emitted_form *form) {
    const emitted_reading reading = {action, out, reply, options, arena, report, form};
    elicit_text result = {0};
    const elicit_status status =
        start_reading(&reading) ? find_reply_result(&result, &reading) : ELICIT_BAD_ARGUMENT;
    return status == ELICIT_OK && result.ptr != NULL ? read_inner_result(&reading, result) : status;
}

static NOINLINE elicit_status find_retry_result(elicit_text *result, const emitted_reading *reading,
                                                elicit_text key) {
    elicit_options borrowing = reading->options != NULL ? *reading->options : (elicit_options){0};
    borrowing.flags &= ~(uint32_t)ELICIT_COPY;
    const size_t mark = elicit_arena_mark(reading->arena);
    elicit_retry retry;
    const elicit_status status = elicit_read_retry(&retry, reading->message, key, &borrowing,
                                                   reading->arena, reading->report);
    elicit_arena_rewind(reading->arena, mark);
    *result = retry.response;
    if (status != ELICIT_OK || result->ptr != NULL) {
        return status;
    }
    call_settings settings;
    call_context context;
    elicit_settings_read(&settings, NULL);
    context_open(&context, reading->message, &settings, reading->arena, reading->report);
    elicit_diagnose(&context, CAUSE_NO_FORM_RESPONSE, (span){0, (uint32_t)reading->message.len});
    return context_close(&context, false);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): as above */
elicit_status elicit_emitted_retry(elicit_action *action, void *out, elicit_text call,
                                   elicit_text key, const elicit_options *options,
                                   elicit_arena *arena, elicit_report *report,
                                   const elicit_emitted_form *form) {
    const emitted_reading reading = {action, out, call, options, arena, report, form};
    elicit_text result = {0};
    const elicit_status status =
        start_reading(&reading) ? find_retry_result(&result, &reading, key) : ELICIT_BAD_ARGUMENT;
    return status == ELICIT_OK ? read_inner_result(&reading, result) : status;
}
