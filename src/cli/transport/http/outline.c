#include "outline.h"

#include "base/table.h"
#include "conversation/id.h"
#include "conversation/mask.h"
#include "conversation/memory.h"

#include <ctype.h>

enum {
    FIRST_ARENA_BYTES = 32 * 1024
};

static bool identify(cli_outline *out, elicit_text message) {
    cli_memory memory = cli_memory_init(FIRST_ARENA_BYTES);
    elicit_outline outline;
    elicit_status status = ELICIT_OK;
    do {
        status = elicit_identify(&outline, message, NULL, &memory.arena, NULL);
    } while (cli_memory_retry(&memory, status));
    if (status <= ELICIT_UNCHECKED) {
        out->envelope = outline.envelope;
        out->revision = outline.revision;
        if (outline.id.len > 0) {
            const elicit_json_kind kind =
                outline.id.ptr[0] == '-' || isdigit((unsigned char)outline.id.ptr[0])
                    ? ELICIT_JSON_NUMBER
                    : ELICIT_JSON_STRING;
            (void)cli_id_key(
                &out->id, 0,
                &(elicit_json_value){.kind = kind, .json = outline.id, .string = outline.id});
        }
        cli_buffer_add(&out->method, outline.method);
        cli_buffer_add(&out->target, outline.target.ptr != NULL ? outline.target : outline.task_id);
    }
    cli_memory_free(&memory);
    return status <= ELICIT_UNCHECKED;
}

/* A conversation follows what masking makes readable, so that must be routed too. */
cli_outline cli_outline_of(elicit_text message) {
    cli_outline outline = {0};
    if (!identify(&outline, message) && message.len <= ELICIT_MAX_BYTES) {
        cli_buffer copy = {0};
        cli_buffer_add(&copy, message);
        cli_mask(copy.bytes, copy.length);
        (void)identify(&outline, cli_buffer_text(&copy));
        cli_buffer_free(&copy);
    }
    return outline;
}

void cli_outline_free(cli_outline *outline) {
    cli_buffer_free(&outline->id);
    cli_buffer_free(&outline->method);
    cli_buffer_free(&outline->target);
}

bool cli_outline_is_method(const cli_outline *outline, const char *method) {
    return cli_is_word(cli_buffer_text(&outline->method), method);
}

bool cli_outline_awaits_reply(const cli_outline *outline) {
    return outline->envelope == ELICIT_ENVELOPE_CALL && outline->id.length > 0;
}

bool cli_is_reply_to(const cli_outline *call, elicit_text message) {
    cli_outline reply = cli_outline_of(message);
    const bool is_reply = cli_outline_awaits_reply(call) &&
                          reply.envelope != ELICIT_ENVELOPE_CALL &&
                          cli_same_id(cli_buffer_text(&call->id), cli_buffer_text(&reply.id));
    cli_outline_free(&reply);
    return is_reply;
}
