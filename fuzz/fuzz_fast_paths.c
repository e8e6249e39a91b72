/* A form or a message that asks, the answer to it, and up to two more documents for the cache.
 * Neither the grammar of envelopes nor a cache, whatever it holds, changes what any call gives. */
#include "support/input.h"
#include "support/outcome.h"
#include "support/tree.h"

#include <elicit/message.h>

#include <string.h>

/* An engine whose outcome depends on the work that the call has done before. */
static elicit_match match_within_budget(void *context, elicit_text pattern, elicit_text subject,
                                        uint64_t *work) {
    (void)context;
    if (*work > 6) {
        return ELICIT_MATCH_UNKNOWN;
    }
    *work += 1 + subject.len;
    return (hash_of(pattern) + hash_of(subject)) % 4 != 0 ? ELICIT_MATCH_YES : ELICIT_MATCH_NO;
}

/* Sets one limit so low that the documents may or may not pass it, or none. */
static void lower_a_limit(elicit_options *options, elicit_text question) {
    switch (random_below(12)) {
    case 0: options->max_depth = 1 + (uint32_t)random_below(10); break;
    case 1: options->max_fields = 1 + (uint32_t)random_below(6); break;
    case 2: options->max_options = 1 + (uint32_t)random_below(12); break;
    case 3: options->max_bytes = (uint32_t)(question.len + random_below(100)); break;
    default: break;
    }
}

static outcome_input choose_call(const fuzz_input *input) {
    static const elicit_code ignored[] = {ELICIT_CODE_NONE, ELICIT_CODE_EXTRA_CONSTRAINT,
                                          ELICIT_CODE_UNKNOWN_FIELD, ELICIT_CODE_REF};
    static const elicit_client clients[] = {
        {.revision = ELICIT_REVISION_2025_11_25, .capabilities = ELICIT_CAN_FORM},
        {.capabilities = ELICIT_CAN_FORM | ELICIT_CAN_TASKS},
        {.capabilities = ELICIT_CAN_URL}};
    static const char *const methods[] = {"", "", "", "tools/call", "tools/call", "tasks/get"};
    outcome_input call = {.question = copy_text(input->documents[0]),
                          .answer = copy_text(input->documents[1]),
                          .options = input->options};
    call.client = random_below(4) == 0 ? &clients[random_below(LENGTH_OF(clients))] : NULL;
    call.method = elicit_string(methods[random_below(LENGTH_OF(methods))]);
    call.has_report = random_below(4) != 0;
    call.capacity = random_below(2) == 0 ? random_below(4) : 64;
    call.ignored = ignored[random_below(LENGTH_OF(ignored))];
    if (call.options.match != NULL) {
        call.options.match = match_within_budget;
    }
    lower_a_limit(&call.options, call.question);
    return call;
}

/* Lets the cache see a document in each of the ways that it can, and then destroys the document. */
static void show_to_cache(elicit_text document, const elicit_options *options, bool has_report) {
    const elicit_text copy = copy_text(document);
    const size_t size = 3 * elicit_arena_size(copy.len, 0);
    char *const memory = allocate(size);
    elicit_arena arena = elicit_arena_init(memory, size);
    elicit_report counts = elicit_report_init(NULL, 0);
    elicit_report *const report = has_report ? &counts : NULL;
    const elicit_schema *schema = NULL;
    const elicit_request *request = NULL;
    const elicit_inputs *inputs = NULL;
    elicit_compile(&schema, copy, options, &arena, report);
    elicit_read_request(&request, copy, NULL, options, &arena, report);
    elicit_read_inputs(&inputs, copy, elicit_string(""), NULL, options, &arena, report);
    const size_t used = elicit_arena_mark(&arena);
    elicit_arena_rewind(&arena, 0);
    memset(memory, '?', used);
    overwrite_copy(copy);
}

/* The same text at another offset. */
static elicit_text shifted(elicit_text text) {
    text_builder out = {0};
    builder_add(&out, (elicit_text){"   ", random_below(4)});
    builder_add(&out, text);
    return builder_text(&out);
}

/* Shows the cache some of the documents, and some of their forms with no message around them. Most
 * are read as the call under test will read them, and some with another flag or report. */
static void fill_cache(const fuzz_input *input, const outcome_input *call) {
    for (size_t turns = random_below(4); turns != 0; turns--) {
        const elicit_text document =
            input->documents[random_below(2) == 0 ? 0 : random_below(input->count)];
        const tree parsed = random_below(2) == 0 ? tree_read(document) : (tree){0};
        const bool has_report = call->has_report != (random_below(8) == 0);
        elicit_options options = call->options;
        options.flags ^= random_below(6) == 0 ? 1U << random_below(5) : 0;
        for (size_t i = 0; parsed.nodes != NULL && i < parsed.count; i++) {
            if (same_text(parsed.nodes[i].key, elicit_string("\"requestedSchema\""))) {
                show_to_cache(shifted(parsed.nodes[i].text), &options, has_report);
            }
        }
        if (parsed.nodes == NULL) {
            show_to_cache(shifted(document), &options, has_report);
        }
    }
}

static void check_outcome(const outcome_input *call, elicit_text expected) {
    const elicit_text found = outcome_of(call);
    show_on_failure("found", found);
    REQUIRE(same_text(found, expected));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fuzz_input input = input_read(data, size);
    outcome_input call = choose_call(&input);
    const elicit_text expected = reference_outcome_of(&call);
    show_on_failure("expected", expected);
    check_outcome(&call, expected);

    const size_t cache_size =
        random_below(3) == 0 ? random_below(600 + 4 * size) : 4096 + 32 * size;
    const size_t misalignment = random_below(8);
    call.options.cache =
        elicit_cache_init((char *)allocate(misalignment + cache_size) + misalignment, cache_size);
    fill_cache(&input, &call);
    check_outcome(&call, expected);
    check_outcome(&call, expected); /* The first has kept what it could */
    free_allocations();
    return 0;
}
