/* `mcp-elicit generate` */
#include "asking.h"

#include <elicit/generate.h>

#include <inttypes.h>
#include <string.h>

typedef enum product {
    SCHEMAS,
    ANSWERS,
    REQUESTS
} product;

typedef struct campaign {
    product product;
    uint32_t flags;
    uint64_t seed;
    uint64_t start;
    uint64_t count;
    bool labelled;
    cli_judge judge;
    const elicit_schema *schema; /* For answers */
    cli_buffer document;
    cli_buffer pointer;
} campaign;

static elicit_status generate_into(campaign *c, uint32_t index, elicit_label *label,
                                   size_t *needed) {
    elicit_source source = elicit_source_seed(c->seed, index);
    const elicit_options *options = &c->judge.options;
    char *bytes = c->document.bytes;
    const size_t size = c->document.capacity;
    switch (c->product) {
    case SCHEMAS:
        return elicit_generate_schema(&source, c->flags, options, label, bytes, size, needed);
    case ANSWERS:
        return elicit_generate_answer(&source, c->flags, c->schema, label, bytes, size, needed);
    default:
        return elicit_generate_request(&source, c->flags, index, options, label, bytes, size,
                                       needed);
    }
}

/* The name of the field that an answer's label names; a NULL `ptr` if it names none. */
static elicit_text field_name(const campaign *c, const elicit_label *label) {
    elicit_field field = {0};
    if (c->schema != NULL && label->field != ELICIT_NO_INDEX) {
        (void)elicit_field_get(&field, c->schema, label->field);
    }
    return field.name;
}

static void put_member(const char *name, elicit_text value) {
    (void)printf(",\"%s\":%s", name, value.ptr == NULL ? "null" : "");
    if (value.ptr != NULL) {
        cli_put_json_string(stdout, value);
    }
}

static void put_label(campaign *c, uint32_t index, const elicit_label *label) {
    const elicit_rule *rule = elicit_explain(label->code);
    elicit_status status = ELICIT_OK;
    size_t needed = 0;
    do {
        status = elicit_label_pointer(label, cli_buffer_text(&c->document), c->pointer.bytes,
                                      c->pointer.capacity, &needed);
    } while (cli_buffer_retry(&c->pointer, status, needed));
    (void)printf("{\"seed\":%" PRIu64 ",\"index\":%" PRIu32, c->seed, index);
    put_member("status", elicit_string(elicit_status_name(label->status)));
    put_member("code", rule != NULL ? elicit_string(rule->name) : (elicit_text){0});
    put_member("pointer", rule != NULL ? cli_buffer_text(&c->pointer) : (elicit_text){0});
    if (c->product == ANSWERS) {
        put_member("field", field_name(c, label));
    }
    (void)fputs(",\"document\":", stdout);
}

static void report_obstacle(const campaign *c, elicit_status status, const elicit_label *label) {
    const elicit_text name = field_name(c, label);
    const int length = name.len < 200 ? (int)name.len : 200;
    if (name.ptr == NULL) {
        cli_error("the document would be past a limit");
    } else if (status == ELICIT_INVALID) {
        cli_error("the form has no answer: no value satisfies its required field \"%.*s\"", length,
                  name.ptr);
    } else if (status == ELICIT_UNCHECKED) {
        cli_error("found no string that matches the pattern of the required field \"%.*s\"; give "
                  "the field a \"default\" that does, or simplify the pattern",
                  length, name.ptr);
    } else {
        cli_error("the required field \"%.*s\" takes the answer past a limit: 64 MiB in all, or "
                  "400 digits in a number",
                  length, name.ptr);
    }
}

static cli_exit put_documents(campaign *c) {
    (void)cli_buffer_room(&c->document, 1 << 16);
    for (uint64_t i = 0; i < c->count && !ferror(stdout); i++) {
        const uint32_t index = (uint32_t)(c->start + i);
        elicit_label label;
        elicit_status status = ELICIT_OK;
        size_t needed = 0;
        do {
            status = generate_into(c, index, &label, &needed);
        } while (cli_buffer_retry(&c->document, status, needed));
        if (status != ELICIT_OK) {
            report_obstacle(c, status, &label);
            return CLI_EXIT_FINDINGS;
        }
        if (c->labelled) {
            put_label(c, index, &label);
        }
        cli_put_json(stdout, cli_buffer_text(&c->document));
        (void)fputs(c->labelled ? "}\n" : "\n", stdout);
    }
    return CLI_EXIT_OK;
}

static cli_exit answer_document(campaign *c, const cli_document *document) {
    cli_buffer memory = {0};
    cli_asking asking;
    elicit_outline outline;
    if (!cli_outline(&outline, &c->judge, document)) {
        return CLI_EXIT_FINDINGS;
    }
    const cli_verdict verdict =
        cli_read_asking(&asking, &c->judge, document, outline.kind, &memory);
    const bool holds_one = asking.inputs != NULL && asking.inputs->count == 1;
    cli_exit outcome = CLI_EXIT_TROUBLE;
    c->schema = holds_one ? asking.inputs->requests[0]->schema : asking.schema;
    if (verdict.status != ELICIT_OK) {
        outcome = cli_judge_print(&c->judge, &verdict);
    } else if (c->schema == NULL) {
        outcome = cli_cannot_judge(document, "answers need a schema, or one request in form mode");
    } else {
        outcome = put_documents(c);
    }
    cli_buffer_free(&memory);
    return outcome;
}

static cli_exit answer_file(campaign *c, const char *path) {
    cli_input input;
    const cli_exit outcome =
        cli_input_whole(&input, path) ? answer_document(c, &input.document) : CLI_EXIT_TROUBLE;
    (void)cli_input_close(&input);
    return outcome;
}

static product read_product(const cli_args *args) {
    static const char *const names[] = {"schema", "answer", "request"};
    cli_need_operands(args, 1, SIZE_MAX, "one of schema, answer and request");
    cli_nearest nearest = {.word = args->operands[0]};
    for (product candidate = SCHEMAS; candidate <= REQUESTS; candidate++) {
        if (strcmp(nearest.word, names[candidate]) == 0) {
            const size_t count = candidate == ANSWERS ? 2 : 1;
            cli_need_operands(args, count, count,
                              candidate == ANSWERS ? "answer and a SCHEMA" : names[candidate]);
            return candidate;
        }
        cli_nearest_offer(&nearest, names[candidate]);
    }
    cli_unknown(args, "kind of document", &nearest);
}

static void read_arguments(campaign *c, cli_args *args) {
    static const char *const kinds[] = {"content", "result", NULL};
    static const char *const modes[] = {"form", "url", NULL};
    bool has_as = false;
    uint32_t as = 0;
    uint32_t mode = 0;
    while (cli_next_option(args)) {
        if (cli_is(args, "--invalid")) {
            c->flags |= ELICIT_GENERATE_INVALID;
        } else if (cli_is(args, "--seed")) {
            c->seed = cli_number(args, 0, UINT64_MAX);
        } else if (cli_is(args, "--start")) {
            c->start = cli_number(args, 0, UINT32_MAX);
        } else if (cli_is(args, "--count")) {
            c->count = cli_number(args, 1, UINT32_MAX);
        } else if (cli_is(args, "--labels")) {
            c->labelled = true;
        } else if (cli_is(args, "--as")) {
            has_as = true;
            as = cli_choice(args, kinds) == 1 ? ELICIT_GENERATE_RESULT : 0;
        } else if (cli_is(args, "--mode")) {
            mode =
                cli_choice(args, modes) == 1 ? ELICIT_GENERATE_URL_ONLY : ELICIT_GENERATE_FORM_ONLY;
        } else if (!cli_schema_option(args, &c->judge.options)) {
            cli_unknown_option(args);
        }
    }
    c->product = read_product(args);
    if (has_as && c->product != ANSWERS) {
        cli_usage_error(args, "--as is only for answers");
    }
    if (mode != 0 && c->product != REQUESTS) {
        cli_usage_error(args, "--mode is only for requests");
    }
    if (mode == ELICIT_GENERATE_URL_ONLY &&
        c->judge.options.revision == ELICIT_REVISION_2025_06_18) {
        cli_usage_error(args, "revision 2025-06-18 has no URL mode");
    }
    if (c->start + c->count - 1 > UINT32_MAX) {
        cli_usage_error(args, "--start and --count go past the last index, %" PRIu32, UINT32_MAX);
    }
    c->flags |= as | mode;
}

static int run_generate(cli_args *args) {
    campaign c = {.count = 1, .judge = cli_judge_init(stderr)};
    read_arguments(&c, args);
    const cli_exit outcome =
        c.product == ANSWERS ? answer_file(&c, args->operands[1]) : put_documents(&c);
    cli_buffer_free(&c.document);
    cli_buffer_free(&c.pointer);
    cli_judge_free(&c.judge);
    return (int)outcome;
}

const cli_command cli_generate_command = {
    "generate", "Generate schemas, answers or requests for fuzzing",
    "Write documents for testing a host or a server, one to a line. Each is valid or, with\n"
    "--invalid, breaks exactly one rule. Within a release, a seed gives the same documents on\n"
    "every platform.\n"
    "\n"
    "Usage: mcp-elicit generate schema [OPTIONS]\n"
    "       mcp-elicit generate answer [OPTIONS] SCHEMA\n"
    "       mcp-elicit generate request [OPTIONS]\n"
    "\n"
    "Options:\n"
    "  --invalid            Break one rule in each document\n"
    "  --seed N             Choose another campaign than 0\n"
    "  --count N            Write this many documents, not 1\n"
    "  --start N            Begin at this index, not 0, to make one document again\n"
    "  --labels             Wrap each with its seed, index, status, code and pointer\n"
    "  --as content|result  For answers: bare content (the default), or whole results\n"
    "  --mode form|url      For requests: keep to one mode\n"
    "  --revision DATE      2025-06-18, 2025-11-25 or 2026-07-28 (the default)\n"
    "  --tolerant           Count a schema's near misses as valid, as a host would\n"
    "  --closed             Count a field that the form did not ask for as a fault\n"
    "  --null-is-absent     Do not count null in an answer as a fault\n"
    "\n"
    "SCHEMA is a requestedSchema or a request, and '-' is standard input. The exit status is 1 if\n"
    "it is refused or no answer to it is found, and 2 on wrong usage or an unreadable file.\n",
    run_generate};
