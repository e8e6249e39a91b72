#include "rpc.h"

#include <elicit/form.h>

#include <ctype.h>
#include <string.h>

enum {
    ESCAPE_BYTES = sizeof "\\ud800" - 1,
    READERS_BYTES = 16 * 1024 /* Room for the readers that a usual message takes */
};

/* ---- Any JSON ---- */

static elicit_json_reader *open_json(heap_arena *heap, elicit_text json, elicit_status *status,
                                     elicit_report *report) {
    elicit_json_reader *reader = NULL;
    HEAP_CALL(*status, heap, elicit_json_open(&reader, json, NULL, &heap->arena, report));
    return reader;
}

static elicit_json_reader *open_kind(heap_arena *heap, elicit_text json, elicit_json_kind kind) {
    elicit_status status = ELICIT_OK;
    elicit_json_reader *const reader = json.len > 0 ? open_json(heap, json, &status, NULL) : NULL;
    return reader != NULL && reader->kind == kind ? reader : NULL;
}

elicit_json_reader *cli_json_object(heap_arena *heap, elicit_text json) {
    return open_kind(heap, json, ELICIT_JSON_OBJECT);
}

elicit_json_reader *cli_json_array(heap_arena *heap, elicit_text json) {
    return open_kind(heap, json, ELICIT_JSON_ARRAY);
}

elicit_json_value cli_json_find(elicit_json_reader *object, const char *name) {
    elicit_json_value member;
    (void)elicit_json_find(&member, object, elicit_string(name));
    return member;
}

void cli_json_take(elicit_json_reader *object, const cli_wanted_member *wanted) {
    for (elicit_json_value member; elicit_json_next(&member, object);) {
        for (size_t i = 0; wanted[i].name != NULL && member.name.len > 0; i++) {
            if (member.name.ptr[0] == wanted[i].name[0] &&
                cli_is_word(member.name, wanted[i].name)) {
                *wanted[i].value = member;
            }
        }
    }
}

bool cli_json_is_integer(int64_t *out, const elicit_json_value *value) {
    const elicit_value number = {.kind = ELICIT_VALUE_NUMBER, .text = value->json};
    return value->kind == ELICIT_JSON_NUMBER && elicit_value_int64(out, &number) == ELICIT_OK;
}

/* ---- Masking ---- */

/* `second_digits` are those of the high or of the low surrogates. */
static bool is_surrogate(const char *at, const char *end, const char *second_digits) {
    return end - at >= ESCAPE_BYTES && at[0] == '\\' && at[1] == 'u' &&
           (at[2] == 'd' || at[2] == 'D') && at[3] != '\0' &&
           strchr(second_digits, at[3]) != NULL && isxdigit((unsigned char)at[4]) &&
           isxdigit((unsigned char)at[5]);
}

/* Returns the end of the string whose contents start at `at`. */
static char *mask_string(char *at, const char *end) {
    static const char high[] = "89abAB";
    static const char low[] = "cdefCDEF";
    static const char replacement[ESCAPE_BYTES] = {'\\', 'u', 'f', 'f', 'f', 'd'};
    while (at < end && *at != '"') {
        if (is_surrogate(at, end, high) && is_surrogate(at + ESCAPE_BYTES, end, low)) {
            at += ESCAPE_BYTES;
        } else if (is_surrogate(at, end, high) || is_surrogate(at, end, low)) {
            memcpy(at, replacement, sizeof replacement);
        }
        at += *at == '\\' && end - at > 1 ? 2 : 1;
    }
    return at < end ? at + 1 : at;
}

/* Overwrites each lone surrogate with \ufffd, and each value that is nested too deeply with a 0 and
 * spaces. */
static void mask(char *json, size_t length) {
    const char *const end = json + length;
    char *too_deep = json;
    size_t depth = 0;
    for (char *at = json; at < end;) {
        const char byte = *at++;
        if (byte == '"') {
            at = mask_string(at, end);
        } else if ((byte == '[' || byte == '{') && depth++ == ELICIT_MAX_DEPTH) {
            too_deep = at - 1;
        } else if ((byte == ']' || byte == '}') && depth > 0 && --depth == ELICIT_MAX_DEPTH) {
            memset(too_deep, ' ', (size_t)(at - too_deep));
            *too_deep = '0';
        }
    }
}

void cli_rpc_unmask(const cli_rpc *rpc, elicit_text part) {
    if (rpc->masked != NULL && part.ptr != NULL) {
        const size_t offset = (size_t)(part.ptr - rpc->text.ptr);
        memcpy(rpc->masked + offset, rpc->sent.ptr + offset, part.len);
    }
}

void cli_rpc_mask_again(const cli_rpc *rpc) {
    if (rpc->masked != NULL) {
        mask(rpc->masked, rpc->text.len);
    }
}

/* Returns the reader of a masked copy, or NULL if masking does not make the text JSON. */
static elicit_json_reader *open_masked(cli_rpc *rpc) {
    elicit_status status = ELICIT_OK;
    cli_buffer_add(&rpc->copy, rpc->text);
    mask(rpc->copy.bytes, rpc->copy.length);
    elicit_json_reader *const reader =
        open_json(&rpc->heap, cli_buffer_text(&rpc->copy), &status, NULL);
    if (reader != NULL) {
        rpc->text = cli_buffer_text(&rpc->copy);
        rpc->masked = rpc->copy.bytes;
        rpc->status = status;
    }
    return reader;
}

/* ---- Messages ---- */

static void identify(cli_rpc *rpc, elicit_report *report) {
    HEAP_CALL(rpc->status, &rpc->heap,
              elicit_identify(&rpc->outline, rpc->text, NULL, &rpc->heap.arena, report));
}

static void read_payload(cli_payload *payload, elicit_json_reader *reader) {
    payload->reader = reader;
    cli_json_take(reader, (const cli_wanted_member[]){{"_meta", &payload->meta},
                                                      {"arguments", &payload->arguments},
                                                      {"requestId", &payload->request_id},
                                                      {"elicitationId", &payload->elicitation_id},
                                                      {"resultType", &payload->result_type},
                                                      {"code", &payload->code},
                                                      {"inputRequests", &payload->input_requests},
                                                      {"inputResponses", &payload->input_responses},
                                                      {"requestState", &payload->request_state},
                                                      {"action", &payload->action},
                                                      {"content", &payload->content},
                                                      {"task", &payload->task},
                                                      {"taskId", &payload->task_id},
                                                      {"status", &payload->status},
                                                      {NULL, NULL}});
}

static void read_object(cli_rpc *rpc, elicit_json_reader *reader) {
    const cli_wanted_member wanted[] = {{"jsonrpc", &rpc->jsonrpc},
                                        {"id", &rpc->id},
                                        {"method", &rpc->method},
                                        {"params", &rpc->params},
                                        {"result", &rpc->result},
                                        {"error", &rpc->error},
                                        {NULL, NULL}};
    cli_json_take(reader, wanted);
    rpc->id_key = cli_id_of(&rpc->id);
    identify(rpc, NULL);
    const elicit_text payloads[] = {[ELICIT_ENVELOPE_NONE] = {0},
                                    [ELICIT_ENVELOPE_CALL] = rpc->params.json,
                                    [ELICIT_ENVELOPE_RESULT] = rpc->result.json,
                                    [ELICIT_ENVELOPE_ERROR] = rpc->error.json};
    read_payload(&rpc->payload, cli_rpc_object(rpc, payloads[rpc->outline.envelope]));
}

void cli_rpc_parse(cli_rpc *out, elicit_text text) {
    *out = (cli_rpc){.sent = text, .text = text, .heap = heap_arena_init(0, READERS_BYTES)};
    elicit_json_reader *reader = open_json(&out->heap, text, &out->status, NULL);
    if (reader == NULL && text.len <= ELICIT_MAX_BYTES) {
        reader = open_masked(out);
    }
    out->kind = reader != NULL ? reader->kind : ELICIT_JSON_ABSENT;
    if (out->kind == ELICIT_JSON_OBJECT) {
        read_object(out, reader);
    } else if (out->kind == ELICIT_JSON_ARRAY && reader->count > 0) {
        out->batch = reader;
    }
}

void cli_rpc_parse_part(cli_rpc *out, const cli_rpc *whole, elicit_text part) {
    const size_t offset = (size_t)(part.ptr - whole->text.ptr);
    cli_rpc_parse(out, part);
    if (whole->masked != NULL && out->masked == NULL) {
        out->masked = whole->masked + offset;
        out->sent.ptr = whole->sent.ptr + offset;
    }
}

void cli_rpc_diagnose(cli_rpc *rpc, elicit_report *report) {
    if (rpc->kind == ELICIT_JSON_ABSENT) {
        (void)open_json(&rpc->heap, rpc->text, &rpc->status, report);
    } else {
        identify(rpc, report);
    }
}

void cli_rpc_free(cli_rpc *rpc) {
    heap_arena_free(&rpc->heap);
    cli_buffer_free(&rpc->id_key.key);
    cli_buffer_free(&rpc->copy);
}
