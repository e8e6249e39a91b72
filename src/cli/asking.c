#include "asking.h"

bool cli_outline(elicit_outline *out, cli_judge *judge, const cli_document *document) {
    elicit_arena arena = cli_arena(&judge->memory, elicit_arena_size(0, document->text.len));
    cli_verdict verdict = {.report = &judge->report, .document = *document};
    verdict.status = elicit_identify(out, document->text, &judge->options, &arena, &judge->report);
    if (verdict.status == ELICIT_OK || verdict.status == ELICIT_UNCHECKED) {
        return true;
    }
    (void)cli_judge_print(judge, &verdict);
    return false;
}

static elicit_status read_as(cli_asking *out, cli_judge *judge, elicit_text json,
                             elicit_document_kind kind, elicit_arena *arena) {
    const elicit_client *client = judge->client_file != NULL ? &judge->client : NULL;
    const elicit_options *options = &judge->options;
    switch (kind) {
    case ELICIT_DOCUMENT_REQUEST:
        return elicit_read_request(&out->request, json, client, options, arena, &judge->report);
    case ELICIT_DOCUMENT_INPUTS:
        return elicit_read_inputs(&out->inputs, json, elicit_string(NULL), client, options, arena,
                                  &judge->report);
    default: return elicit_compile(&out->schema, json, options, arena, &judge->report);
    }
}

cli_verdict cli_read_asking(cli_asking *out, cli_judge *judge, const cli_document *document,
                            elicit_document_kind kind, cli_buffer *memory) {
    cli_verdict verdict = {
        .report = &judge->report, .document = *document, .options = &judge->options};
    *out = (cli_asking){0};
    do {
        elicit_arena arena = cli_arena(memory, elicit_arena_size(document->text.len, 0));
        verdict.status = read_as(out, judge, document->text, kind, &arena);
        verdict.arena_bytes = elicit_arena_peak(&arena);
        out->kept_bytes = elicit_arena_mark(&arena);
    } while (cli_judge_again(judge));
    if (out->request != NULL) {
        out->schema = out->request->schema;
    }
    /* The likely slip is two files in the wrong order. */
    if (verdict.status == ELICIT_BAD_SCHEMA &&
        (kind == ELICIT_DOCUMENT_RESPONSE || kind == ELICIT_DOCUMENT_RETRY)) {
        verdict.remark = "looks like an answer";
    }
    return verdict;
}

cli_verdict cli_read_client(elicit_client *out, cli_judge *judge, const cli_document *document) {
    elicit_arena arena = cli_arena(&judge->memory, elicit_arena_size(document->text.len, 0));
    cli_verdict verdict = {.report = &judge->report, .document = *document};
    verdict.status =
        elicit_read_client(out, document->text, &judge->options, &arena, &judge->report);
    verdict.arena_bytes = elicit_arena_peak(&arena);
    return verdict;
}

cli_exit cli_load_client(cli_judge *judge) {
    if (judge->client_file == NULL) {
        return CLI_EXIT_OK;
    }
    cli_exit outcome = CLI_EXIT_TROUBLE;
    cli_input input;
    if (cli_input_whole(&input, judge->client_file)) {
        const cli_verdict verdict = cli_read_client(&judge->client, judge, &input.document);
        outcome = verdict.status == ELICIT_OK ? CLI_EXIT_OK : cli_judge_print(judge, &verdict);
    }
    if (judge->client.revision != ELICIT_REVISION_DEFAULT) {
        /* The server's reply has the last word on the revision, and --revision stands for it. */
        if (judge->options.revision == ELICIT_REVISION_DEFAULT) {
            judge->options.revision = judge->client.revision;
        }
        judge->client.revision = judge->options.revision;
    }
    (void)cli_input_close(&input);
    return outcome;
}
