/* Writes a transcript, while its conversations are followed. */
#include "transcript.h"

#include <time.h>
#include <unistd.h>
#include <unistr.h>

/* A longer message is written in pieces, so that no line of a transcript is past a limit. */
enum {
    PIECE_BYTES = 1024 * 1024
};

static json_builder begin_line(const cli_live *live) {
    json_builder json = cli_json_to_stream(cli_sink_stream(live->transcript));
    json_begin_object(&json, NULL);
    return json;
}

static void end_line(const cli_live *live, json_builder *json) {
    json_end_object(json);
    json_end_line(json);
    (void)cli_sink_flush(live->transcript);
}

cli_live cli_live_open(const cli_conversation_setup *setup, cli_sink *transcript) {
    static unsigned long count;
    cli_live live = {.conversation = cli_conversation_open(setup), .transcript = transcript};
    if (transcript != NULL) {
        struct timespec now = {0};
        (void)clock_gettime(CLOCK_REALTIME, &now);
        (void)snprintf(live.id, sizeof live.id, "%jx.%lx-%jx-%lx", (uintmax_t)now.tv_sec,
                       (unsigned long)now.tv_nsec, (uintmax_t)getpid(), ++count);
        json_builder json = begin_line(&live);
        json_add_count(&json, "transcript", CLI_TRANSCRIPT_VERSION);
        json_add_word(&json, "conversation", live.id);
        if (setup->tests_host) {
            json_add_word(&json, "tests", "host");
        }
        end_line(&live, &json);
    }
    return live;
}

static void add_piece(json_builder *json, elicit_text piece) {
    if (u8_check((const uint8_t *)piece.ptr, piece.len) == NULL) {
        json_add_string(json, "text", piece);
        return;
    }
    cli_buffer hex = {0};
    cli_buffer_add_hex(&hex, piece);
    json_add_string(json, "hex", cli_buffer_text(&hex));
    cli_buffer_free(&hex);
}

static void add_flag(json_builder *json, const char *name, bool is_set) {
    if (is_set) {
        json_add_boolean(json, name, true);
    }
}

static void record(const cli_live *live, const cli_message *message) {
    elicit_text rest = message->text;
    do {
        const elicit_text piece = {rest.ptr, cli_cut_length(rest, PIECE_BYTES)};
        rest = (elicit_text){rest.ptr + piece.len, rest.len - piece.len};
        json_builder json = begin_line(live);
        json_add_word(&json, "conversation", live->id);
        json_add_word(&json, "from", cli_side_name(message->sender));
        json_add_count(&json, "line", message->line);
        if (message->channel != 0) {
            json_add_count(&json, "channel", message->channel);
        }
        if (message->call_line != 0) {
            json_add_count(&json, "call", message->call_line);
        }
        add_flag(&json, "get", message->is_on_get_stream);
        add_flag(&json, "implied", message->is_implied);
        add_flag(&json, "skipped", message->is_skipped);
        add_piece(&json, piece);
        add_flag(&json, "more", rest.len > 0);
        end_line(live, &json);
    } while (rest.len > 0);
}

void cli_live_add(cli_live *live, cli_message message) {
    message.line = message.line != 0 ? message.line : ++live->lines[message.sender];
    if (live->transcript != NULL) {
        record(live, &message);
    }
    cli_conversation_add(live->conversation, &message);
}

void cli_live_close(cli_live *live) {
    if (live->transcript != NULL) {
        json_builder json = begin_line(live);
        json_add_word(&json, "conversation", live->id);
        add_flag(&json, "end", true);
        end_line(live, &json);
    }
    cli_conversation_close(live->conversation);
}
