#include "checker.h"

#include <stdlib.h>

enum {
    FIRST_ARENA_BYTES = 256 * 1024,
    ARENA_GROWTH = 4
};

watch_checker watch_checker_init(void) {
    elicit_diagnostic *const diagnostics = cli_allocate(CLI_MAX_DIAGNOSTICS, sizeof *diagnostics);
    return (watch_checker){.options = cli_default_options(),
                           .printer = {.stream = stderr, .hide_source = true, .hide_status = true},
                           .report = elicit_report_init(diagnostics, CLI_MAX_DIAGNOSTICS)};
}

void watch_checker_free(watch_checker *checker) {
    free(checker->report.diagnostics);
    cli_buffer_free(&checker->outline_memory);
    cli_buffer_free(&checker->memory);
}

void watch_report(watch_checker *checker, const cli_document *line, const watch_pending *against) {
    const elicit_report *const report = &checker->report;
    size_t warnings = report->total - report->errors;
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *const found = &report->diagnostics[i];
        warnings -=
            found->severity == ELICIT_SEVERITY_WARNING && checker->printer.allowed[found->code];
    }
    if (report->errors + warnings == 0) {
        return;
    }
    checker->errors += report->errors;
    checker->warnings += warnings;
    const cli_verdict verdict = {.status = checker->status,
                                 .report = report,
                                 .document = *line,
                                 .schema = against != NULL ? against->message : (cli_document){0},
                                 .options = &checker->options};
    (void)cli_print(&checker->printer, &verdict);
    (void)fflush(checker->printer.stream);
}

/* The size that always suffices is far more than real messages take, so an arena starts small:
 *
 *     for (attempt run = begin(checker, &block); again(&run);) {
 *         checker->status = ...(&run.arena);
 *     } */
typedef struct attempt {
    const watch_checker *checker;
    cli_buffer *block;
    size_t size;
    elicit_arena arena;
} attempt;

static attempt begin(const watch_checker *checker, cli_buffer *block) {
    if (block->capacity > FIRST_ARENA_BYTES) {
        cli_buffer_free(block);
    }
    return (attempt){.checker = checker, .block = block};
}

static bool again(attempt *next) {
    const bool can_grow = next->block->capacity >= next->size && next->size < SIZE_MAX / 8;
    if (next->size != 0 && (next->checker->status != ELICIT_NO_MEMORY || !can_grow)) {
        return false;
    }
    next->size = next->size == 0 ? FIRST_ARENA_BYTES : next->size * ARENA_GROWTH;
    next->arena = cli_arena(next->block, next->size);
    return true;
}

elicit_outline watch_outline(watch_checker *checker, elicit_text line) {
    elicit_outline outline = {0};
    for (attempt run = begin(checker, &checker->outline_memory); again(&run);) {
        checker->status =
            elicit_identify(&outline, line, &checker->options, &run.arena, &checker->report);
    }
    return outline;
}

elicit_client watch_check_client(watch_checker *checker, elicit_text line) {
    elicit_client client = {0};
    for (attempt run = begin(checker, &checker->memory); again(&run);) {
        checker->status =
            elicit_read_client(&client, line, &checker->options, &run.arena, &checker->report);
    }
    return client;
}

static const elicit_client *client_of(const watch_pending *asking) {
    return asking->terms.is_known ? &asking->terms.client : NULL;
}

/* To check its answer, a request is read as a host would read it, whatever was found in it. */
static elicit_options as_a_host(const watch_checker *checker, const watch_pending *asking) {
    elicit_options options = checker->options;
    options.flags |= ELICIT_TOLERANT;
    if (asking->terms.is_known) {
        options.revision = asking->terms.client.revision;
    }
    return options;
}

static const elicit_request *reread_request(watch_checker *checker, const watch_pending *asking,
                                            elicit_arena *arena) {
    const elicit_options options = as_a_host(checker, asking);
    const elicit_request *request = NULL;
    checker->status =
        elicit_read_request(&request, asking->message.text, NULL, &options, arena, NULL);
    return request;
}

static const elicit_inputs *reread_inputs(watch_checker *checker, const watch_pending *asking,
                                          elicit_arena *arena) {
    const elicit_options options = as_a_host(checker, asking);
    const elicit_inputs *inputs = NULL;
    checker->status = elicit_read_inputs(&inputs, asking->message.text, elicit_string(NULL), NULL,
                                         &options, arena, NULL);
    return inputs;
}

static void count_elicitation(watch_checker *checker, const elicit_request *request) {
    checker->elicitations +=
        request->kind == ELICIT_REQUEST_FORM || request->kind == ELICIT_REQUEST_URL;
}

void watch_check_request(watch_checker *checker, watch_pending *asking) {
    const elicit_request *request = NULL;
    elicit_status verdict = ELICIT_OK;
    for (attempt run = begin(checker, &checker->memory); again(&run);) {
        checker->status = verdict =
            elicit_read_request(&request, asking->message.text, client_of(asking),
                                &checker->options, &run.arena, &checker->report);
        if (request == NULL && verdict != ELICIT_NO_MEMORY) {
            request = reread_request(checker, asking, &run.arena);
        }
    }
    checker->status = verdict;
    asking->is_unreadable = request == NULL;
    if (request != NULL) {
        count_elicitation(checker, request);
    }
}

void watch_check_inputs(watch_checker *checker, watch_pending *asking) {
    const elicit_inputs *inputs = NULL;
    elicit_status verdict = ELICIT_OK;
    for (attempt run = begin(checker, &checker->memory); again(&run);) {
        checker->status = verdict =
            elicit_read_inputs(&inputs, asking->message.text, asking->method, client_of(asking),
                               &checker->options, &run.arena, &checker->report);
        if (inputs == NULL && verdict != ELICIT_NO_MEMORY) {
            inputs = reread_inputs(checker, asking, &run.arena);
        }
    }
    checker->status = verdict;
    asking->is_unreadable = inputs == NULL;
    asking->state = inputs != NULL ? inputs->state : (elicit_text){0};
    for (size_t i = 0; inputs != NULL && i < inputs->count; i++) {
        count_elicitation(checker, inputs->requests[i]);
    }
}

static void find_nothing(watch_checker *checker) {
    checker->report = elicit_report_init(checker->report.diagnostics, checker->report.capacity);
    checker->status = ELICIT_OK;
}

void watch_check_response(watch_checker *checker, const watch_pending *asking, elicit_text line) {
    find_nothing(checker);
    for (attempt run = begin(checker, &checker->memory); !asking->is_unreadable && again(&run);) {
        const elicit_request *const request = reread_request(checker, asking, &run.arena);
        elicit_response response;
        if (request != NULL) {
            checker->status =
                elicit_read_response(&response, request, line, &run.arena, &checker->report);
        }
    }
}

void watch_check_retry(watch_checker *checker, const watch_pending *asking, elicit_text line) {
    find_nothing(checker);
    for (attempt run = begin(checker, &checker->memory); !asking->is_unreadable && again(&run);) {
        const elicit_inputs *const inputs = reread_inputs(checker, asking, &run.arena);
        if (inputs != NULL) {
            checker->status =
                elicit_read_input_responses(NULL, 0, inputs, line, &run.arena, &checker->report);
        }
    }
}

elicit_text watch_check_lone_retry(watch_checker *checker, elicit_text line) {
    elicit_retry retry = {0};
    for (attempt run = begin(checker, &checker->memory); again(&run);) {
        checker->status = elicit_read_retry(&retry, line, elicit_string(NULL), &checker->options,
                                            &run.arena, &checker->report);
    }
    return retry.state;
}
