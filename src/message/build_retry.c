/* Writes the calls that bring a host's responses: a retry, and a task's update. */
#include <elicit/write.h>

#include "message/inputs.h"
#include "report/context.h"
#include "write/builder.h"
#include "json/string.h"

typedef struct retry_writer {
    json_builder builder;
    const elicit_retry_spec *spec;
    json_cursor *cursor; /* On the call, which is valid JSON */
    bool misused;
} retry_writer;

static bool responses_are_usable(const elicit_inputs *inputs, const elicit_text *responses,
                                 size_t count) {
    bool usable = inputs != NULL && count == inputs->count;
    for (size_t i = 0; usable && i < count; i++) {
        usable = responses != NULL && text_is_usable(responses[i]);
    }
    return usable;
}

static bool accept_responses(json_builder *builder, const elicit_text *responses, size_t count) {
    bool valid = true;
    for (size_t i = 0; valid && i < count; i++) {
        valid = responses[i].ptr == NULL || elicit_builder_accept(builder, responses[i]);
    }
    return valid;
}

static void write_responses(writer *out, const elicit_inputs *inputs,
                            const elicit_text *responses) {
    elicit_write_key(out, "inputResponses");
    elicit_write_byte(out, '{');
    for (size_t i = 0; i < inputs->count; i++) {
        if (responses[i].ptr != NULL) {
            elicit_write_comma(out);
            elicit_write_string(out, inputs->requests[i]->key);
            elicit_write_byte(out, ':');
            elicit_write_compact(out, responses[i]);
        }
    }
    elicit_write_byte(out, '}');
}

static elicit_status close_with_responses(json_builder *builder, const elicit_inputs *inputs) {
    if (elicit_builder_written(builder)) {
        builder->status = elicit_read_input_responses(NULL, 0, inputs, builder_text(builder),
                                                      builder->arena, builder->report);
    }
    return elicit_builder_close(builder);
}

/* ---- A retry ---- */

/* The retry after the error -32042 has no responses. */
static bool follows_url_required(const elicit_retry_spec *spec) {
    return !settings_have(&inputs_kept(spec->inputs)->settings, HAS_INPUT_REQUIRED);
}

static size_t retry_response_count(const elicit_retry_spec *spec) {
    return follows_url_required(spec) ? 0 : spec->count;
}

static bool retry_spec_is_usable(const elicit_retry_spec *spec) {
    return spec->inputs != NULL &&
           (follows_url_required(spec) ||
            responses_are_usable(spec->inputs, spec->responses, spec->count)) &&
           spec->inputs->task_id.ptr == NULL && text_is_usable(spec->call) &&
           text_is_usable(spec->id) && reserved_is_zero(spec->reserved, COUNT_OF(spec->reserved));
}

static bool retry_key_is(const retry_writer *retry, json_token key, const char *name) {
    char room[WORD_ROOM];
    return text_equal(json_word(room, retry->cursor->text, key), elicit_string(name));
}

static elicit_text next_call_value(const retry_writer *retry) {
    return span_text(retry->cursor->text, elicit_json_whole_value(retry->cursor).at);
}

static void copy_call_member(retry_writer *retry, json_token key) {
    writer *const out = &retry->builder.out;
    elicit_write_comma(out);
    elicit_write_text(out, span_text(retry->cursor->text, key.at));
    elicit_write_byte(out, ':');
    elicit_write_compact(out, next_call_value(retry));
}

/* False, and the call is misused, if the value at the cursor is no object. */
static bool enter_call_object(retry_writer *retry) {
    retry->misused |= elicit_json_slow_value(retry->cursor).kind != JSON_OBJECT;
    elicit_write_byte(&retry->builder.out, '{');
    return !retry->misused;
}

static void write_retry_params(retry_writer *retry) {
    const elicit_retry_spec *const spec = retry->spec;
    writer *const out = &retry->builder.out;
    json_token key;
    if (!enter_call_object(retry)) {
        return;
    }
    while (elicit_json_member(retry->cursor, &key)) {
        retry->misused |= spec->id.ptr == NULL && retry_key_is(retry, key, "method");
        if (retry_key_is(retry, key, "inputResponses") ||
            retry_key_is(retry, key, "requestState")) {
            next_call_value(retry);
        } else {
            copy_call_member(retry, key);
        }
    }
    if (retry_response_count(spec) != 0) {
        write_responses(out, spec->inputs, spec->responses);
    }
    if (spec->inputs->state.ptr != NULL) {
        elicit_write_key(out, "requestState");
        elicit_write_string(out, spec->inputs->state);
    }
    elicit_write_byte(out, '}');
}

static void write_retry_call(retry_writer *retry) {
    writer *const out = &retry->builder.out;
    bool has_params = false;
    json_token key;
    if (!enter_call_object(retry)) {
        return;
    }
    elicit_write_raw(out, "\"jsonrpc\":\"2.0\",\"id\":");
    elicit_write_compact(out, retry->spec->id);
    while (!retry->misused && elicit_json_member(retry->cursor, &key)) {
        if (retry_key_is(retry, key, "jsonrpc")) {
            next_call_value(retry);
        } else if (retry_key_is(retry, key, "id")) {
            retry->misused |= text_equal(next_call_value(retry), retry->spec->id);
        } else if (retry_key_is(retry, key, "params")) {
            has_params = true;
            elicit_write_key(out, "params");
            write_retry_params(retry);
        } else {
            copy_call_member(retry, key);
        }
    }
    retry->misused |= !has_params;
    elicit_write_byte(out, '}');
}

static bool accept_retry_parts(json_builder *builder, const elicit_retry_spec *spec) {
    return elicit_builder_accept(builder, spec->call) &&
           (spec->id.ptr == NULL || elicit_builder_accept(builder, spec->id)) &&
           accept_responses(builder, spec->responses, retry_response_count(spec));
}

static void write_retry(retry_writer *retry) {
    call_settings settings;
    call_context context;
    elicit_settings_read(&settings, NULL);
    retry->cursor = &context.cursor;
    if (context_open(&context, retry->spec->call, &settings, retry->builder.arena, NULL)) {
        if (retry->spec->id.ptr != NULL) {
            write_retry_call(retry);
        } else {
            write_retry_params(retry);
        }
    }
    const elicit_status status = context_close(&context, false);
    retry->builder.status = retry->misused ? ELICIT_BAD_ARGUMENT : status;
    retry->cursor = NULL;
}

elicit_status elicit_build_retry(const elicit_retry_spec *retry, elicit_arena *arena,
                                 elicit_report *report, char *buffer, size_t size, size_t *needed) {
    retry_writer state = {.spec = retry};
    json_builder *const builder = &state.builder;
    if (!elicit_builder_open(builder, arena, report, buffer, size, needed) || retry == NULL ||
        !retry_spec_is_usable(retry)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (accept_retry_parts(builder, retry)) {
        write_retry(&state);
    }
    if (!follows_url_required(retry)) {
        return close_with_responses(builder, retry->inputs);
    }
    if (elicit_builder_written(builder)) {
        const elicit_options options = {.revision = inputs_kept(retry->inputs)->settings.revision};
        builder->status =
            elicit_validate_state((elicit_text){0}, builder_text(builder), &options, arena, report);
    }
    return elicit_builder_close(builder);
}

/* ---- A task's update ---- */

static bool update_spec_is_usable(const elicit_task_update_spec *spec) {
    return responses_are_usable(spec->inputs, spec->responses, spec->count) &&
           spec->inputs->task_id.ptr != NULL && text_is_usable(spec->id) &&
           text_is_usable(spec->meta) && reserved_is_zero(spec->reserved, COUNT_OF(spec->reserved));
}

static void write_task_update(json_builder *builder, const elicit_task_update_spec *spec) {
    writer *const out = &builder->out;
    if (spec->id.ptr != NULL) {
        elicit_write_raw(out, "{\"jsonrpc\":\"2.0\"");
        elicit_builder_member(builder, "id", spec->id);
        elicit_write_raw(out, ",\"method\":\"tasks/update\",\"params\":");
    }
    elicit_write_raw(out, "{\"taskId\":");
    elicit_write_string(out, spec->inputs->task_id);
    write_responses(out, spec->inputs, spec->responses);
    elicit_builder_member(builder, "_meta", spec->meta);
    elicit_write_raw(out, spec->id.ptr != NULL ? "}}" : "}");
}

elicit_status elicit_build_task_update(const elicit_task_update_spec *update, elicit_arena *arena,
                                       elicit_report *report, char *buffer, size_t size,
                                       size_t *needed) {
    json_builder builder;
    if (!elicit_builder_open(&builder, arena, report, buffer, size, needed) || update == NULL ||
        !update_spec_is_usable(update)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (accept_responses(&builder, update->responses, update->count)) {
        write_task_update(&builder, update);
    }
    return close_with_responses(&builder, update->inputs);
}
