/* Transcripts: conversations kept in a file, to be judged later. docs/watch.md has the format,
 * which every later release must read. */
#ifndef CLI_TRANSPORT_TRANSCRIPT_H
#define CLI_TRANSPORT_TRANSCRIPT_H

#include "conversation/conversation.h"
#include "output/sink.h"

enum {
    CLI_TRANSCRIPT_VERSION = 1
};

/* One conversation on its way into a transcript. Several may share a sink, and several processes a
 * file that they append to. */
typedef struct cli_recording {
    cli_sink *sink;
    char id[64];
} cli_recording;

/* The sink tells of any failure. */
cli_recording cli_recording_start(cli_sink *sink);

/* The same for a conversation that tests a host, so that it is played as one. */
cli_recording cli_recording_start_host_test(cli_sink *sink);

void cli_record(const cli_recording *recording, const cli_message *message);
void cli_recording_end(const cli_recording *recording);

/* Follows each conversation of a transcript with this setup, under the name FILE:LINE. False if the
 * file could not be read or is no transcript; that has been reported. */
bool cli_play_transcript(const char *path, const cli_conversation_setup *setup);

#endif
