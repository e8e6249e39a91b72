#include "checker.h"

#include <stdlib.h>

enum {
    FIRST_ARENA_BYTES = 256 * 1024,
    ARENA_GROWTH = 4
};

cli_checker cli_checker_init(elicit_options options) {
    elicit_diagnostic *const diagnostics = cli_allocate(CLI_MAX_DIAGNOSTICS, sizeof *diagnostics);
    return (cli_checker){.options = options,
                         .printer = {.stream = stderr, .hide_snippets = true, .hide_status = true},
                         .report = elicit_report_init(diagnostics, CLI_MAX_DIAGNOSTICS)};
}

void cli_checker_free(cli_checker *checker) {
    free(checker->report.diagnostics);
    cli_buffer_free(&checker->outline_memory);
    cli_buffer_free(&checker->memory);
}

void cli_report_findings(cli_checker *checker, const cli_document *line,
                         const cli_pending *against) {
    const elicit_report *const report = &checker->report;
    size_t warnings = report->total - report->errors;
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *const diagnostic = &report->diagnostics[i];
        warnings -= diagnostic->severity == ELICIT_SEVERITY_WARNING &&
                    checker->printer.allowed[diagnostic->code];
    }
    if (report->errors + warnings == 0) {
        return;
    }
    checker->errors += report->errors;
    checker->warnings += warnings;
    const cli_verdict status = {.status = checker->status,
                                .report = report,
                                .document = *line,
                                .schema = against != NULL ? against->message : (cli_document){0},
                                .options = &checker->options};
    (void)cli_print(&checker->printer, &status);
    (void)fflush(checker->printer.stream);
}

/* The size that always suffices is far more than real messages take, so an arena starts small:
 *
 *     for (attempt run = begin(checker, &block); again(&run);) {
 *         checker->status = ...(&run.arena);
 *     } */
typedef struct attempt {
    const cli_checker *checker;
    cli_buffer *block;
    size_t size;
    elicit_arena arena;
} attempt;

static attempt first_attempt(const cli_checker *checker, cli_buffer *block) {
    if (block->capacity > FIRST_ARENA_BYTES) {
        cli_buffer_free(block);
    }
    return (attempt){.checker = checker, .block = block};
}

static bool next_attempt(attempt *run) {
    const bool can_grow = run->block->capacity >= run->size && run->size < SIZE_MAX / 8;
    if (run->size != 0 && (run->checker->status != ELICIT_NO_MEMORY || !can_grow)) {
        return false;
    }
    run->size = run->size == 0 ? FIRST_ARENA_BYTES : run->size * ARENA_GROWTH;
    run->arena = cli_arena(run->block, run->size);
    return true;
}

elicit_outline cli_check_outline(cli_checker *checker, elicit_text line) {
    elicit_outline outline = {0};
    for (attempt run = first_attempt(checker, &checker->outline_memory); next_attempt(&run);) {
        checker->status =
            elicit_identify(&outline, line, &checker->options, &run.arena, &checker->report);
    }
    return outline;
}

elicit_client cli_check_client(cli_checker *checker, elicit_text line) {
    elicit_client client = {0};
    for (attempt run = first_attempt(checker, &checker->memory); next_attempt(&run);) {
        checker->status =
            elicit_read_client(&client, line, &checker->options, &run.arena, &checker->report);
    }
    return client;
}

static const elicit_client *client_of(const cli_pending *pending) {
    return pending->peer.is_known ? &pending->peer.client : NULL;
}

/* To check its answer, a request is read as a host would read it, whatever was found in it. */
static elicit_options host_options(const cli_checker *checker, const cli_pending *pending) {
    elicit_options options = checker->options;
    options.flags |= ELICIT_TOLERANT;
    if (pending->peer.is_known) {
        options.revision = pending->peer.client.revision;
    }
    return options;
}

static const elicit_request *reread_request(cli_checker *checker, const cli_pending *pending,
                                            elicit_arena *arena) {
    const elicit_options options = host_options(checker, pending);
    const elicit_request *request = NULL;
    checker->status =
        elicit_read_request(&request, pending->message.text, NULL, &options, arena, NULL);
    return request;
}

static const elicit_inputs *reread_inputs(cli_checker *checker, const cli_pending *pending,
                                          elicit_arena *arena) {
    const elicit_options options = host_options(checker, pending);
    const elicit_inputs *inputs = NULL;
    checker->status = elicit_read_inputs(&inputs, pending->message.text, elicit_string(NULL), NULL,
                                         &options, arena, NULL);
    return inputs;
}

static void count_elicitation(cli_checker *checker, const elicit_request *request) {
    checker->elicitations +=
        request->kind == ELICIT_REQUEST_FORM || request->kind == ELICIT_REQUEST_URL;
}

void cli_check_request(cli_checker *checker, cli_pending *pending) {
    const elicit_request *request = NULL;
    elicit_status status = ELICIT_OK;
    for (attempt run = first_attempt(checker, &checker->memory); next_attempt(&run);) {
        checker->status = status =
            elicit_read_request(&request, pending->message.text, client_of(pending),
                                &checker->options, &run.arena, &checker->report);
        if (request == NULL && status != ELICIT_NO_MEMORY) {
            request = reread_request(checker, pending, &run.arena);
        }
    }
    checker->status = status;
    pending->is_unreadable = request == NULL;
    if (request != NULL) {
        count_elicitation(checker, request);
    }
}

void cli_check_inputs(cli_checker *checker, cli_pending *pending) {
    const elicit_inputs *inputs = NULL;
    elicit_status status = ELICIT_OK;
    for (attempt run = first_attempt(checker, &checker->memory); next_attempt(&run);) {
        checker->status = status =
            elicit_read_inputs(&inputs, pending->message.text, pending->method, client_of(pending),
                               &checker->options, &run.arena, &checker->report);
        if (inputs == NULL && status != ELICIT_NO_MEMORY) {
            inputs = reread_inputs(checker, pending, &run.arena);
        }
    }
    checker->status = status;
    pending->is_unreadable = inputs == NULL;
    pending->state = inputs != NULL ? inputs->state : (elicit_text){0};
    for (size_t i = 0; inputs != NULL && i < inputs->count; i++) {
        count_elicitation(checker, inputs->requests[i]);
    }
}

static void clear_findings(cli_checker *checker) {
    checker->report = elicit_report_init(checker->report.diagnostics, checker->report.capacity);
    checker->status = ELICIT_OK;
}

void cli_check_response(cli_checker *checker, const cli_pending *pending, elicit_text line) {
    clear_findings(checker);
    for (attempt run = first_attempt(checker, &checker->memory);
         !pending->is_unreadable && next_attempt(&run);) {
        const elicit_request *const request = reread_request(checker, pending, &run.arena);
        elicit_response response;
        if (request != NULL) {
            checker->status =
                elicit_read_response(&response, request, line, &run.arena, &checker->report);
        }
    }
}

void cli_check_retry(cli_checker *checker, const cli_pending *pending, elicit_text line) {
    clear_findings(checker);
    for (attempt run = first_attempt(checker, &checker->memory);
         !pending->is_unreadable && next_attempt(&run);) {
        const elicit_inputs *const inputs = reread_inputs(checker, pending, &run.arena);
        if (inputs != NULL) {
            checker->status =
                elicit_read_input_responses(NULL, 0, inputs, line, &run.arena, &checker->report);
        }
    }
}

elicit_text cli_check_lone_retry(cli_checker *checker, elicit_text line) {
    elicit_retry retry = {0};
    for (attempt run = first_attempt(checker, &checker->memory); next_attempt(&run);) {
        checker->status = elicit_read_retry(&retry, line, elicit_string(NULL), &checker->options,
                                            &run.arena, &checker->report);
    }
    return retry.state;
}

void cli_check_no_state(cli_checker *checker, elicit_text line) {
    for (attempt run = first_attempt(checker, &checker->memory); next_attempt(&run);) {
        checker->status = elicit_validate_state((elicit_text){0}, line, &checker->options,
                                                &run.arena, &checker->report);
    }
}
