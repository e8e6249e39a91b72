/* What the server's lists say of its tools and prompts. */
#include "run.h"

enum {
    MOST_NAME_BYTES = 400,
    MOST_SUMMARY_BYTES = 72,
    WIDEST_NAME = 32
};

static elicit_json_value inner_member(heap_arena *heap, elicit_text entry, const char *outer,
                                      const char *name) {
    return cli_json_member(heap, cli_json_member(heap, entry, outer).json, name);
}

static bool is_destructive(heap_arena *heap, elicit_text tool) {
    return inner_member(heap, tool, "annotations", "destructiveHint").boolean;
}

static void report_unknown(test_run *run, const test_target *target, heap_arena *heap,
                           elicit_text list) {
    cli_buffer names = {0};
    cli_buffer spellings[2] = {0}; /* The nearest so far, and the next candidate */
    cli_nearest nearest = {.word = target->name.bytes};
    elicit_json_reader *const entries = cli_json_array(heap, list);
    for (elicit_json_value entry; elicit_json_next(&entry, entries);) {
        cli_buffer *const name =
            &spellings[nearest.best != NULL && nearest.best == spellings[0].bytes];
        cli_buffer_set(name, cli_json_member(heap, entry.json, "name").string);
        cli_nearest_offer(&nearest, name->bytes);
        if (names.length < MOST_NAME_BYTES) {
            cli_buffer_printf(&names, "%s%s", names.length > 0 ? ", " : "", name->bytes);
        }
    }
    if (nearest.best != NULL) {
        test_results_trouble(run->results, "the server has no %s '%s'; did you mean '%s'?",
                             target->kind->name, nearest.word, nearest.best);
    } else {
        test_results_trouble(run->results, "the server has no %s '%s'; it has %s%s",
                             target->kind->name, nearest.word,
                             names.length > 0 ? names.bytes : "none",
                             names.length >= MOST_NAME_BYTES ? "..." : "");
    }
    cli_buffer_free(&names);
    cli_buffer_free(&spellings[0]);
    cli_buffer_free(&spellings[1]);
}

/* The list that was read last. */
typedef struct server_list {
    const test_target_kind *kind;
    cli_buffer json;
    heap_arena heap;
} server_list;

/* Returns the target's entry, which lasts until the next call, or stops the run. */
static elicit_text find_entry(test_run *run, server_list *list, const test_target *target) {
    const test_target_kind *const kind = target->kind;
    if (kind == NULL || kind->list_method == NULL || test_has_stopped(run)) {
        return (elicit_text){0};
    }
    if (list->kind != kind) {
        list->kind = kind;
        list->json.length = 0;
        if (!test_read_list(&run->client, kind->list_method, kind->list_name, &list->json)) {
            test_results_trouble(run->results, "%s", run->client.failure.bytes);
        }
    }
    elicit_json_reader *const entries = cli_json_array(&list->heap, cli_buffer_text(&list->json));
    for (elicit_json_value entry; elicit_json_next(&entry, entries);) {
        if (cli_same_text(cli_json_member(&list->heap, entry.json, "name").string,
                          cli_buffer_text(&target->name))) {
            return entry.json;
        }
    }
    report_unknown(run, target, &list->heap, cli_buffer_text(&list->json));
    return (elicit_text){0};
}

/* A client may send `task` only to a server that declared it, whatever a tool says of itself. */
static bool has_task_support(const test_run *run, heap_arena *heap, elicit_text tool,
                             const char *level) {
    return run->client.server_runs_tasks &&
           cli_is_word(inner_member(heap, tool, "execution", "taskSupport").string, level);
}

bool test_find_targets(test_run *run) {
    const test_settings *const settings = run->settings;
    server_list list = {0};
    heap_arena *const heap = &list.heap;
    const elicit_text entry = find_entry(run, &list, &settings->target);
    cli_buffer_set(&run->listed, entry);
    run->is_destructive = is_destructive(heap, entry);
    run->asks_for_task = has_task_support(run, heap, entry, "required");
    run->may_ask_for_task = has_task_support(run, heap, entry, "optional");
    for (size_t i = 0; i <= TEST_MOST_BEFORE; i++) {
        const test_target *const target =
            i < TEST_MOST_BEFORE ? &settings->before[i] : &settings->probe;
        run->needs_task[i] =
            has_task_support(run, heap, find_entry(run, &list, target), "required");
    }
    cli_buffer_free(&list.json);
    heap_arena_free(heap);
    return !test_has_stopped(run);
}

/* ---- Arguments ---- */

/* Writes an object with a null for each argument that a tool or a prompt requires. */
static void write_required(cli_buffer *out, heap_arena *heap, elicit_text entry) {
    json_builder json = cli_json_to_buffer(out);
    elicit_json_reader *const of_tool =
        cli_json_array(heap, inner_member(heap, entry, "inputSchema", "required").json);
    elicit_json_reader *const of_prompt =
        cli_json_array(heap, cli_json_member(heap, entry, "arguments").json);
    out->length = 0;
    json_begin_object(&json, NULL);
    for (elicit_json_value item; elicit_json_next(&item, of_tool != NULL ? of_tool : of_prompt);) {
        const bool is_required = cli_json_member(heap, item.json, "required").boolean;
        const elicit_text name =
            is_required ? cli_json_member(heap, item.json, "name").string : item.string;
        if (name.ptr != NULL) {
            json_add_name(&json, name);
            json_add_word(&json, NULL, NULL);
        }
    }
    json_end_object(&json);
}

void test_add_missing_arguments(cli_buffer *names, const test_run *run) {
    heap_arena heap = {0};
    cli_buffer required = {0};
    write_required(&required, &heap, cli_buffer_text(&run->listed));
    elicit_json_reader *const members = cli_json_object(&heap, cli_buffer_text(&required));
    elicit_json_reader *const arguments =
        cli_json_object(&heap, cli_buffer_text(&run->settings->target.arguments));
    for (elicit_json_value member, given; elicit_json_next(&member, members);) {
        (void)elicit_json_find(&given, arguments, member.name);
        if (given.kind <= ELICIT_JSON_NULL) {
            cli_buffer_add(names, elicit_string(names->length > 0 ? ", " : ""));
            cli_buffer_add_quoted(names, member.name);
        }
    }
    cli_buffer_free(&required);
    heap_arena_free(&heap);
}

/* ---- --list ---- */

static void put_suite_entry(FILE *out, heap_arena *heap, elicit_text tool) {
    cli_buffer required = {0};
    json_builder json = cli_json_to_stream(out);
    write_required(&required, heap, tool);
    json_begin_object(&json, NULL);
    json_add_string(&json, "tool", cli_json_member(heap, tool, "name").string);
    json_add_json(&json, "args", cli_buffer_text(&required));
    json_add_word(&json, "acted", NULL);
    json_end_object(&json);
    cli_buffer_free(&required);
}

static void put_line(FILE *out, heap_arena *heap, elicit_text tool, size_t width) {
    const elicit_text name = cli_json_member(heap, tool, "name").string;
    elicit_text summary =
        cli_text_start(cli_json_member(heap, tool, "description").string, MOST_SUMMARY_BYTES);
    const char *const line_end = summary.len > 0 ? memchr(summary.ptr, '\n', summary.len) : NULL;
    summary.len = line_end != NULL ? (size_t)(line_end - summary.ptr) : summary.len;
    cli_put_text(out, name);
    if (summary.len > 0 || is_destructive(heap, tool)) {
        (void)fprintf(out, "%*s  %s", name.len < width ? (int)(width - name.len) : 0, "",
                      is_destructive(heap, tool) ? "(destructive) " : "");
        cli_put_text(out, summary);
    }
    (void)fputc('\n', out);
}

static size_t width_of_names(heap_arena *heap, elicit_text list) {
    size_t width = 0;
    elicit_json_reader *const tools = cli_json_array(heap, list);
    for (elicit_json_value tool; elicit_json_next(&tool, tools);) {
        const size_t length = cli_json_member(heap, tool.json, "name").string.len;
        width = length > width && length <= WIDEST_NAME ? length : width;
    }
    return width;
}

bool test_put_tools(FILE *out, test_client *client, bool as_suite) {
    heap_arena heap = {0};
    cli_buffer list = {0};
    const bool is_read =
        test_read_list(client, test_tools.list_method, test_tools.list_name, &list);
    const size_t width = width_of_names(&heap, cli_buffer_text(&list));
    elicit_json_reader *const tools =
        is_read ? cli_json_array(&heap, cli_buffer_text(&list)) : NULL;
    const char *separator = "\n  ";
    (void)fputs(is_read && as_suite ? "{\"tools\": [" : "", out);
    for (elicit_json_value tool; elicit_json_next(&tool, tools); separator = ",\n  ") {
        if (as_suite) {
            (void)fputs(separator, out);
            put_suite_entry(out, &heap, tool.json);
        } else {
            put_line(out, &heap, tool.json, width);
        }
    }
    (void)fputs(is_read && as_suite ? "\n]}\n" : "", out);
    cli_buffer_free(&list);
    heap_arena_free(&heap);
    return is_read;
}
