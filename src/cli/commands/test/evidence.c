/* Whether the tool acted: the pattern of --acted on its result, and the probe around its call. */
#include "run.h"

#include <elicit/pcre2.h>

enum {
    MOST_SHOWN_BYTES = 200
};

/* ---- Replies ---- */

/* Returns the blocks of the result of a tool, a resource or a prompt. */
static elicit_json_reader *blocks_of(heap_arena *heap, elicit_text result) {
    static const char *const names[] = {"content", "contents", "messages"};
    elicit_json_reader *const members = cli_json_object(heap, result);
    elicit_json_reader *blocks = NULL;
    for (size_t i = 0; blocks == NULL && i < sizeof names / sizeof names[0]; i++) {
        blocks = cli_json_array(heap, cli_json_find(members, names[i]).json);
    }
    return blocks;
}

static elicit_text text_of(heap_arena *heap, elicit_text block) {
    const elicit_text in_message = cli_json_member(heap, block, "content").json;
    return cli_json_member(heap, in_message.ptr != NULL ? in_message : block, "text").string;
}

elicit_text test_reply_text(heap_arena *heap, const test_call *call) {
    if (call->outcome != TEST_RESULT && call->outcome != TEST_FAILURE) {
        return elicit_string(call->outcome == TEST_KEPT_ASKING ? "the question again" : NULL);
    }
    const elicit_text reply = cli_buffer_text(&call->reply);
    elicit_json_reader *const blocks = blocks_of(heap, reply);
    elicit_json_value block;
    const elicit_text text = elicit_json_next(&block, blocks) && blocks->count == 1
                                 ? text_of(heap, block.json)
                                 : (elicit_text){0};
    return text.len > 0 ? text : reply;
}

void test_write_reply_content(cli_buffer *out, const test_call *call) {
    static const char *const names[] = {"content", "structuredContent", "contents", "messages",
                                        "message"};
    heap_arena heap = {0};
    elicit_json_reader *const members = cli_json_object(&heap, cli_buffer_text(&call->reply));
    out->length = 0;
    cli_key_add_number(out, call->outcome);
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        cli_key_add(out, cli_json_find(members, names[i]).json);
    }
    heap_arena_free(&heap);
}

/* ---- The pattern ---- */

static bool matches(test_run *run, elicit_text text) {
    uint64_t work = 0;
    const elicit_match match =
        text.ptr != NULL
            ? elicit_pcre2_match(NULL, cli_buffer_text(&run->settings->acted), text, &work)
            : ELICIT_MATCH_NO;
    if (match == ELICIT_MATCH_UNKNOWN) {
        test_results_trouble(
            run->results,
            "--acted could not be matched against a result of %zu bytes; give a simpler pattern",
            text.len);
    }
    return match == ELICIT_MATCH_YES;
}

static bool result_matches(test_run *run, elicit_text result) {
    heap_arena heap = {0};
    elicit_json_reader *const blocks = blocks_of(&heap, result);
    bool is_found = false;
    for (elicit_json_value block; !is_found && elicit_json_next(&block, blocks);) {
        is_found = matches(run, text_of(&heap, block.json));
    }
    heap_arena_free(&heap);
    return is_found || matches(run, result);
}

/* ---- The calls around a case ---- */

static test_call *call_to_end(test_run *run, const test_target *target, bool as_task,
                              const test_plan *plan) {
    test_call *const call = test_call_begin(&run->caller, target, as_task, plan);
    test_call_finish(&run->caller, call);
    return call;
}

static bool has_reply(const test_call *call) {
    return call->outcome == TEST_RESULT || call->outcome == TEST_FAILURE;
}

/* A question that comes during a probe may be left over from a case, so each is cancelled. An error
 * is a result like any other, since a probe may look for what the tool deletes. */
static test_call *probe(test_run *run, bool *has_changed) {
    test_call *const call = call_to_end(run, &run->settings->probe,
                                        run->needs_task[TEST_MOST_BEFORE], &test_plan_to_cancel);
    if (!has_reply(call)) {
        return call;
    }
    cli_buffer earlier = run->probed;
    run->probed = (cli_buffer){0};
    test_write_reply_content(&run->probed, call);
    *has_changed = !test_same(&earlier, &run->probed);
    cli_buffer_free(&earlier);
    test_call_free(call);
    return NULL;
}

/* A call may fail because the last case left its work in place. That matters only if the tool then
 * does not ask or act. */
static void note_failure(test_run *run, const test_call *call) {
    heap_arena heap = {0};
    const elicit_text shown = cli_text_start(test_reply_text(&heap, call), MOST_SHOWN_BYTES);
    run->before_failure.length = 0;
    cli_buffer_printf(&run->before_failure, "; the call of '%s' before it failed: %.*s",
                      call->target->name.bytes, (int)shown.len, shown.ptr);
    heap_arena_free(&heap);
}

test_call *test_prepare(test_run *run) {
    const test_settings *const settings = run->settings;
    cli_buffer_set(&run->before_failure, elicit_string(""));
    for (size_t i = 0; i < settings->before_count; i++) {
        test_call *const call =
            call_to_end(run, &settings->before[i], run->needs_task[i], &(test_plan){0});
        if (!has_reply(call)) {
            return call;
        }
        if (call->outcome == TEST_FAILURE) {
            note_failure(run, call);
        }
        test_call_free(call);
    }
    if (settings->probe.kind == NULL) {
        return NULL;
    }
    const bool is_first = run->probed.length == 0;
    bool has_changed = false;
    test_call *broken = probe(run, &has_changed);
    if (is_first && broken == NULL && (broken = probe(run, &has_changed)) == NULL && has_changed) {
        test_results_trouble(run->results,
                             "the result of the probe '%s' changes by itself, so it cannot show "
                             "whether the tool acts; give another, or --acted",
                             settings->probe.name.bytes);
    }
    return broken;
}

void test_observe(test_run *run, test_call *call, bool may_probe) {
    const test_settings *const settings = run->settings;
    if (call->outcome == TEST_RESULT) {
        call->has_acted = settings->acted.length > 0
                              ? result_matches(run, cli_buffer_text(&call->reply))
                              : !test_has_evidence(settings);
    }
    if (settings->probe.kind != NULL && may_probe && run->client.is_connected) {
        test_call *const broken = probe(run, &call->has_changed_probe);
        call->has_acted |= call->has_changed_probe;
        call->was_probed = broken == NULL;
        if (broken != NULL && broken->outcome == TEST_CRASHED) {
            call->outcome = TEST_CRASHED;
            cli_buffer_set(&call->reply, cli_buffer_text(&broken->reply));
            cli_buffer_set(&call->log, cli_buffer_text(&broken->log));
        }
        test_call_free(broken);
    }
}
