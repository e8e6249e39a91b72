/* Without --acted, a run keeps some of the tool's replies, shows them, and proposes a pattern. */
#include "run.h"

#include <ctype.h>

enum {
    MOST_REPLIES = 4, /* Of each kind */
    MOST_REPLY_BYTES = 80
};

void test_keep_reply(test_run *run, const test_call *call, test_reply_kind kind) {
    cli_table *const replies = &run->replies[kind];
    if (test_has_evidence(run->settings) || call->outcome != TEST_RESULT ||
        replies->count == MOST_REPLIES) {
        return;
    }
    heap_arena heap = {0};
    const elicit_text text = cli_text_start(test_reply_text(&heap, call), MOST_REPLY_BYTES);
    if (cli_table_find(replies, text) == NULL) {
        (void)cli_table_add(replies, text, sizeof(cli_entry));
    }
    heap_arena_free(&heap);
}

static bool is_in_word(char byte) {
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80;
}

/* Returns the fewest words that begin a reply to a valid answer and no reply to a decline. */
static elicit_text telling_start(const test_run *run) {
    const cli_entry *const acted = run->replies[TEST_REPLY_TO_VALID].oldest;
    for (size_t length = 1; acted != NULL && length <= acted->key.len; length++) {
        const elicit_text start = {acted->key.ptr, length};
        const bool ends_word = is_in_word(start.ptr[length - 1]) &&
                               (length == acted->key.len || !is_in_word(start.ptr[length]));
        if (ends_word && cli_table_range(&run->replies[TEST_REPLY_TO_NO], start).count == 0) {
            return start;
        }
    }
    return (elicit_text){0};
}

static void add_pattern(cli_buffer *text, elicit_text start) {
    cli_buffer pattern = {0};
    cli_buffer_printf(&pattern, "^");
    for (size_t i = 0; i < start.len; i++) {
        const char byte = start.ptr[i];
        if ((unsigned char)byte < ' ') {
            cli_buffer_printf(&pattern, "\\x%02x", (unsigned)byte);
        } else {
            cli_buffer_printf(&pattern, "%s%c", strchr("\\^$.|?*+()[]{}", byte) != NULL ? "\\" : "",
                              byte);
        }
    }
    cli_add_shell_word(text, cli_buffer_text(&pattern));
    cli_buffer_free(&pattern);
}

void test_propose_pattern(test_run *run) {
    static const char *const names[TEST_REPLY_KINDS] = {"a valid answer", "a person who said no",
                                                        "an invalid response"};
    const elicit_text start = telling_start(run);
    cli_buffer text = {0};
    cli_buffer_printf(&text, "which replies mean that the tool acted.");
    for (test_reply_kind kind = 0; kind < TEST_REPLY_KINDS; kind++) {
        for (const cli_entry *reply = run->replies[kind].oldest; reply != NULL;
             reply = reply->newer) {
            if (reply->older == NULL) {
                cli_buffer_printf(&text, " To %s it replied ", names[kind]);
            }
            cli_buffer_add_quoted(&text, reply->key);
            cli_buffer_printf(&text, "%s", reply->newer != NULL ? ", " : ".");
        }
    }
    if (start.len > 0) {
        cli_buffer_printf(&text, " Try --acted");
        add_pattern(&text, start);
    } else if (run->replies[TEST_REPLY_TO_VALID].count > 0) {
        cli_buffer_printf(&text,
                          " The tool may act on a no, or else only --probe can tell these apart");
    }
    test_results_gap(run->results, "%s", text.bytes);
    cli_buffer_free(&text);
}
