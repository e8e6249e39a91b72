/* Transcripts: conversations kept in a file, to be judged later. docs/reference/watch.md has the
 * format, which every later release must read. */
#ifndef CLI_TRANSPORT_TRANSCRIPT_H
#define CLI_TRANSPORT_TRANSCRIPT_H

#include "conversation/conversation.h"
#include "output/report_files.h"

enum {
    CLI_TRANSCRIPT_VERSION = 1
};

/* A conversation that is checked as it happens, and recorded if there is a transcript. Several may
 * share a transcript, and several processes a file that they append to. */
typedef struct cli_live {
    cli_conversation *conversation;
    cli_sink *transcript; /* Or NULL. It tells of any failure to write */
    char id[64];          /* In the transcript */
    size_t lines[2];      /* The messages of each side so far */
} cli_live;

cli_live cli_live_open(const cli_conversation_setup *setup, cli_sink *transcript);

/* Records a message and checks it. A message whose `line` is 0 gets its sender's next number. */
void cli_live_add(cli_live *live, cli_message message);

void cli_live_close(cli_live *live);

/* Follows each conversation of a transcript with this setup, under the name FILE:LINE. False if the
 * file could not be read or is no transcript; that has been reported. */
bool cli_play_transcript(const char *path, const cli_conversation_setup *setup);

#endif
