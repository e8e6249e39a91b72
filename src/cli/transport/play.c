/* Reads a transcript, and follows its conversations. */
#include "base/terminal.h"
#include "input/input.h"
#include "rpc/rpc.h"
#include "transcript.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

/* A recorder that was killed wrote no end, so a transcript may have any number of conversations
 * that stay open. Past either limit, the one whose last line lies furthest back is ended. */
enum {
    MOST_OPEN = 16 * 1024,
    MOST_OPEN_BYTES = 4 * ELICIT_MAX_BYTES /* Of their ids, and of messages that have not ended */
};

typedef struct open_conversation {
    cli_entry entry; /* Its key is the id in the transcript */
    cli_conversation *conversation;
    cli_buffer text; /* The pieces of a message so far */
} open_conversation;

/* The members of one line. */
typedef struct transcript_line {
    elicit_json_value transcript, conversation, tests, from, line, channel, call, get, skipped,
        text, hex, more, end;
} transcript_line;

typedef struct transcript_player {
    const cli_conversation_setup *setup;
    cli_input input;
    cli_table open;
    size_t open_bytes;
    bool has_made_room;
    heap_arena heap;
} transcript_player;

/* An absent count is 0. The line is terminated, and a delimiter follows any number in it. */
static bool read_count(uint64_t *count, const elicit_json_value *value) {
    char *end = NULL;
    *count = 0;
    if (value->kind != ELICIT_JSON_NUMBER) {
        return value->kind == ELICIT_JSON_ABSENT;
    }
    errno = 0;
    *count = strtoull(value->json.ptr, &end, 10);
    return errno == 0 && value->json.ptr[0] != '-' && end == value->json.ptr + value->json.len;
}

static bool add_hex(cli_buffer *text, elicit_text hex) {
    for (size_t i = 0; i + 1 < hex.len; i += 2) {
        const char digits[] = {hex.ptr[i], hex.ptr[i + 1], '\0'};
        if (!isxdigit((unsigned char)digits[0]) || !isxdigit((unsigned char)digits[1])) {
            return false;
        }
        const char byte = (char)strtol(digits, NULL, 16);
        cli_buffer_add(text, (elicit_text){&byte, 1});
    }
    return hex.ptr != NULL && hex.len % 2 == 0;
}

/* This function, start_conversation and play_line return NULL, or what is wrong with the line. */
static const char *play_message(const transcript_line *line, open_conversation *open) {
    const elicit_text from = line->from.string;
    const elicit_text piece = line->text.string;
    uint64_t number = 0;
    cli_message message = {.sender = cli_is_word(from, "client") ? CLI_CLIENT : CLI_SERVER,
                           .is_on_get_stream = line->get.boolean,
                           .is_skipped = line->skipped.boolean};
    if (!cli_is_word(from, cli_side_name(message.sender))) {
        return "its \"from\" is not \"client\" or \"server\"";
    }
    if (!read_count(&number, &line->line) || number == 0 ||
        !read_count(&message.channel, &line->channel)) {
        return "its \"line\" or \"channel\" is not a positive integer";
    }
    cli_buffer_add(&open->text, piece);
    if (piece.ptr == NULL && !add_hex(&open->text, line->hex.string)) {
        return "it has no \"text\", and no \"hex\" with pairs of digits";
    }
    if (open->text.length > ELICIT_MAX_BYTES) {
        open->text.length = ELICIT_MAX_BYTES + 1;
    }
    if (!line->more.boolean) {
        message.line = (size_t)number;
        /* Earlier releases let another program use this key, so any other value is ignored. */
        message.call_line = read_count(&number, &line->call) ? (size_t)number : 0;
        message.text = cli_buffer_text(&open->text);
        cli_conversation_add(open->conversation, &message);
        cli_buffer_free(&open->text);
    }
    return NULL;
}

static const char *start_conversation(transcript_player *player, const transcript_line *line,
                                      elicit_text id) {
    uint64_t version = 0;
    if (!read_count(&version, &line->transcript) || version != CLI_TRANSCRIPT_VERSION) {
        return "this release reads only version 1; a later one may have written it";
    }
    if (id.ptr == NULL || cli_table_find(&player->open, id) != NULL) {
        return "its \"conversation\" is missing, or is open already";
    }
    const cli_document *const document = &player->input.document;
    cli_buffer name = {0};
    cli_buffer_printf(&name, "%s:%zu", cli_file_name(document->file), document->line);
    cli_conversation_setup setup = *player->setup;
    setup.name = name.bytes;
    setup.tests_host = cli_is_word(line->tests.string, "host");
    open_conversation *const open = cli_table_add(&player->open, id, sizeof *open);
    open->conversation = cli_conversation_open(&setup);
    player->open_bytes += id.len;
    cli_buffer_free(&name);
    return NULL;
}

/* Returns false if the conversation ends inside a message. */
static bool end_conversation(transcript_player *player, open_conversation *open, bool is_whole) {
    const bool has_no_piece = open->text.length == 0;
    (is_whole && has_no_piece ? cli_conversation_close : cli_conversation_free)(open->conversation);
    player->open_bytes -= open->entry.key.len + open->text.length;
    cli_buffer_free(&open->text);
    cli_table_remove(&player->open, &open->entry);
    return has_no_piece;
}

static const char *play_line(transcript_player *player) {
    transcript_line members = {0};
    transcript_line *const line = &members;
    heap_arena_reset(&player->heap, 0, player->input.document.text.len);
    elicit_json_reader *const object = cli_json_object(&player->heap, player->input.document.text);
    if (object == NULL) {
        return "the line is not a JSON object";
    }
    const cli_wanted_member wanted[] = {{"transcript", &line->transcript},
                                        {"conversation", &line->conversation},
                                        {"tests", &line->tests},
                                        {"from", &line->from},
                                        {"line", &line->line},
                                        {"channel", &line->channel},
                                        {"call", &line->call},
                                        {"get", &line->get},
                                        {"skipped", &line->skipped},
                                        {"text", &line->text},
                                        {"hex", &line->hex},
                                        {"more", &line->more},
                                        {"end", &line->end},
                                        {NULL, NULL}};
    cli_json_take(object, wanted);
    const elicit_text id = line->conversation.string;
    if (line->transcript.kind != ELICIT_JSON_ABSENT) {
        return start_conversation(player, line, id);
    }
    open_conversation *const open = id.ptr != NULL ? cli_table_find(&player->open, id) : NULL;
    if (open == NULL) {
        return player->has_made_room ? "the line is of no conversation that is open; at most "
                                       "16,384 can be open at once"
                                     : "the line is of no conversation that has begun; watch "
                                       "--record writes a transcript";
    }
    if (line->end.boolean) {
        return end_conversation(player, open, true) ? NULL : "it ends inside a message";
    }
    cli_table_touch(&player->open, &open->entry);
    player->open_bytes -= open->text.length;
    const char *const wrong = play_message(line, open);
    player->open_bytes += open->text.length;
    return wrong;
}

static const char *make_room(transcript_player *player) {
    while (player->open.count > MOST_OPEN || player->open_bytes > MOST_OPEN_BYTES) {
        player->has_made_room = true;
        if (!end_conversation(player, (void *)player->open.oldest, true)) {
            return "too many conversations are open at once, and one of them is inside a message";
        }
    }
    return NULL;
}

bool cli_play_transcript(const char *path, const cli_conversation_setup *setup) {
    transcript_player player = {.setup = setup};
    const char *wrong = NULL;
    size_t line = 0;
    cli_input_open(&player.input, path, true);
    while (wrong == NULL && !ferror(stdout) && cli_input_next(&player.input)) {
        line = player.input.document.line;
        wrong = play_line(&player);
        wrong = wrong != NULL ? wrong : make_room(&player);
    }
    while (player.open.oldest != NULL) {
        if (!end_conversation(&player, (void *)player.open.oldest, wrong == NULL) &&
            wrong == NULL) {
            wrong = "it ends inside a message";
        }
    }
    cli_table_free(&player.open);
    heap_arena_free(&player.heap);
    if (wrong != NULL) {
        cli_error("%s:%zu: cannot read this as a transcript: %s", cli_file_name(path), line, wrong);
    }
    return cli_input_close(&player.input) && wrong == NULL;
}
