#include "rpc.h"

#include "id.h"

#include <string.h>

enum {
    FIRST_ARENA_BYTES = 32 * 1024
};

/* A name, and where its member goes. A list of them ends in a NULL name. */
typedef struct wanted_member {
    const char *name;
    elicit_json_value *value;
} wanted_member;

size_t cli_count_columns(elicit_text text) {
    size_t columns = 0;
    for (size_t i = 0; i < text.len; i++) {
        columns += (text.ptr[i] & 0xC0) != 0x80;
    }
    return columns;
}

cli_rpc cli_rpc_init(const cli_origin *origin, uint64_t channel, elicit_text text) {
    return (cli_rpc){.origin = *origin,
                     .channel = channel,
                     .text = text,
                     .original = text.ptr,
                     .memory = cli_memory_init(FIRST_ARENA_BYTES)};
}

void cli_rpc_free(cli_rpc *rpc) {
    cli_memory_free(&rpc->memory);
    cli_buffer_free(&rpc->id_key);
}

bool cli_rpc_is_method(const cli_rpc *rpc, const char *method) {
    return cli_is_word(rpc->outline.method, method);
}

static elicit_json_reader *open_json(cli_rpc *rpc, elicit_text json, elicit_status *status,
                                     elicit_report *report) {
    elicit_json_reader *reader = NULL;
    do {
        *status = elicit_json_open(&reader, json, NULL, &rpc->memory.arena, report);
    } while (cli_memory_retry(&rpc->memory, *status));
    return reader;
}

elicit_json_reader *cli_rpc_open(cli_rpc *rpc, elicit_status *status, elicit_report *report) {
    return open_json(rpc, rpc->text, status, report);
}

elicit_json_reader *cli_rpc_object(cli_rpc *rpc, elicit_text json) {
    elicit_status status = ELICIT_OK;
    return json.len > 0 && json.ptr[0] == '{' ? open_json(rpc, json, &status, NULL) : NULL;
}

elicit_json_value cli_rpc_member(cli_rpc *rpc, elicit_text json, const char *name) {
    elicit_json_value member;
    (void)elicit_json_find(&member, cli_rpc_object(rpc, json), elicit_string(name));
    return member;
}

static void take_members(elicit_json_reader *reader, const wanted_member *wanted) {
    elicit_json_value member;
    while (elicit_json_next(&member, reader)) {
        for (size_t i = 0; wanted[i].name != NULL; i++) {
            if (cli_is_word(member.name, wanted[i].name)) {
                *wanted[i].value = member;
            }
        }
    }
}

static void read_body(cli_body *body, elicit_json_reader *reader) {
    take_members(reader, (const wanted_member[]){{"_meta", &body->meta},
                                                 {"arguments", &body->arguments},
                                                 {"requestId", &body->request_id},
                                                 {"elicitationId", &body->elicitation_id},
                                                 {"resultType", &body->result_type},
                                                 {"code", &body->code},
                                                 {"inputRequests", &body->input_requests},
                                                 {"inputResponses", &body->input_responses},
                                                 {"requestState", &body->request_state},
                                                 {"action", &body->action},
                                                 {"content", &body->content},
                                                 {"task", &body->task},
                                                 {"taskId", &body->task_id},
                                                 {"status", &body->status},
                                                 {NULL, NULL}});
}

elicit_status cli_rpc_identify(cli_rpc *rpc, elicit_report *report) {
    elicit_status status = ELICIT_OK;
    do {
        status = elicit_identify(&rpc->outline, rpc->text, NULL, &rpc->memory.arena, report);
    } while (cli_memory_retry(&rpc->memory, status));
    return status;
}

elicit_status cli_rpc_read(cli_rpc *rpc, elicit_json_reader *reader, elicit_report *report) {
    cli_envelope *const envelope = &rpc->envelope;
    take_members(reader, (const wanted_member[]){{"jsonrpc", &envelope->jsonrpc},
                                                 {"id", &envelope->id},
                                                 {"method", &envelope->method},
                                                 {"params", &envelope->params},
                                                 {"result", &envelope->result},
                                                 {"error", &envelope->error},
                                                 {NULL, NULL}});
    if (envelope->id.kind == ELICIT_JSON_STRING || envelope->id.kind == ELICIT_JSON_NUMBER) {
        rpc->near_id_length = cli_id_key(&rpc->id_key, rpc->channel, &envelope->id);
    }
    const elicit_status status = cli_rpc_identify(rpc, report);
    const elicit_text bodies[] = {[ELICIT_ENVELOPE_NONE] = {0},
                                  [ELICIT_ENVELOPE_CALL] = envelope->params.json,
                                  [ELICIT_ENVELOPE_RESULT] = envelope->result.json,
                                  [ELICIT_ENVELOPE_ERROR] = envelope->error.json};
    read_body(&rpc->body, cli_rpc_object(rpc, bodies[rpc->outline.envelope]));
    return status;
}

void cli_rpc_unmask(const cli_rpc *rpc, elicit_text part) {
    if (rpc->masked != NULL && part.ptr != NULL) {
        const size_t offset = (size_t)(part.ptr - rpc->text.ptr);
        memcpy(rpc->masked + offset, rpc->original + offset, part.len);
    }
}

void cli_rpc_unmask_entries(cli_rpc *rpc, elicit_text entries) {
    elicit_json_reader *const reader = rpc->masked != NULL ? cli_rpc_object(rpc, entries) : NULL;
    elicit_json_value entry;
    while (elicit_json_next(&entry, reader)) {
        if (cli_rpc_member(rpc, entry.json, "action").kind != ELICIT_JSON_ABSENT ||
            cli_is_word(cli_rpc_member(rpc, entry.json, "method").string, "elicitation/create")) {
            cli_rpc_unmask(rpc, entry.json);
        }
    }
}
