#include "output/json.h"
#include "transcript.h"

#include <inttypes.h>
#include <time.h>
#include <unistd.h>
#include <unistr.h>

/* A longer message is written in pieces, so that no line of a transcript is past a limit. */
enum {
    PIECE_BYTES = 1024 * 1024
};

static cli_recording start_recording(cli_sink *sink, const char *members) {
    static unsigned long count;
    cli_recording recording = {.sink = sink};
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_REALTIME, &now);
    (void)snprintf(recording.id, sizeof recording.id, "%jx.%lx-%jx-%lx", (uintmax_t)now.tv_sec,
                   (unsigned long)now.tv_nsec, (uintmax_t)getpid(), ++count);
    (void)fprintf(cli_sink_stream(sink), "{\"transcript\":%d,\"conversation\":\"%s\"%s}\n",
                  CLI_TRANSCRIPT_VERSION, recording.id, members);
    (void)cli_sink_flush(sink);
    return recording;
}

cli_recording cli_recording_start(cli_sink *sink) {
    return start_recording(sink, "");
}

cli_recording cli_recording_start_host_test(cli_sink *sink) {
    return start_recording(sink, ",\"tests\":\"host\"");
}

/* It does not end inside a character. */
static size_t piece_length(elicit_text rest) {
    if (rest.len <= PIECE_BYTES) {
        return rest.len;
    }
    size_t length = PIECE_BYTES;
    while (length > PIECE_BYTES - 3 && (rest.ptr[length] & 0xC0) == 0x80) {
        length--;
    }
    return length;
}

static void put_piece(FILE *stream, elicit_text piece) {
    if (u8_check((const uint8_t *)piece.ptr, piece.len) == NULL) {
        (void)fputs(",\"text\":", stream);
        cli_put_json_string(stream, piece);
        return;
    }
    (void)fputs(",\"hex\":\"", stream);
    for (size_t i = 0; i < piece.len; i++) {
        (void)fprintf(stream, "%02x", (unsigned char)piece.ptr[i]);
    }
    (void)fputc('"', stream);
}

void cli_record(const cli_recording *recording, const cli_message *message) {
    FILE *const stream = cli_sink_stream(recording->sink);
    elicit_text rest = message->text;
    do {
        const elicit_text piece = {rest.ptr, piece_length(rest)};
        rest = (elicit_text){rest.ptr + piece.len, rest.len - piece.len};
        (void)fprintf(stream, "{\"conversation\":\"%s\",\"from\":\"%s\",\"line\":%zu",
                      recording->id, cli_side_name(message->sender), message->line);
        if (message->channel != 0) {
            (void)fprintf(stream, ",\"channel\":%" PRIu64, message->channel);
        }
        (void)fputs(message->is_skipped ? ",\"skipped\":true" : "", stream);
        put_piece(stream, piece);
        (void)fputs(rest.len > 0 ? ",\"more\":true}\n" : "}\n", stream);
        (void)cli_sink_flush(recording->sink);
    } while (rest.len > 0);
}

void cli_recording_end(const cli_recording *recording) {
    (void)fprintf(cli_sink_stream(recording->sink), "{\"conversation\":\"%s\",\"end\":true}\n",
                  recording->id);
    (void)cli_sink_flush(recording->sink);
}
