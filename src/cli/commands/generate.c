/* `mcp-elicit generate` */
#include "output/json.h"
#include "server_document.h"

#include <elicit/generate.h>

#include <inttypes.h>
#include <string.h>

typedef enum generated_kind {
    SCHEMAS,
    ANSWERS,
    REQUESTS
} generated_kind;

typedef struct campaign_state {
    generated_kind kind;
    uint32_t flags;
    uint64_t seed;
    uint64_t start;
    uint64_t count;
    bool labelled;
    cli_context context;
    const elicit_schema *schema; /* For answers */
    cli_buffer document;
    cli_buffer pointer;
} campaign_state;

static elicit_status generate_into(campaign_state *campaign, uint32_t index, elicit_label *label,
                                   size_t *needed) {
    elicit_source source = elicit_source_seed(campaign->seed, index);
    const elicit_options *options = &campaign->context.options;
    char *bytes = campaign->document.bytes;
    const size_t size = campaign->document.capacity;
    switch (campaign->kind) {
    case SCHEMAS:
        return elicit_generate_schema(&source, campaign->flags, options, label, bytes, size,
                                      needed);
    case ANSWERS:
        return elicit_generate_answer(&source, campaign->flags, campaign->schema, label, bytes,
                                      size, needed);
    default:
        return elicit_generate_request(&source, campaign->flags, index, options, label, bytes, size,
                                       needed);
    }
}

/* The name of the field that an answer's label names; a NULL `ptr` if it names none. */
static elicit_text field_name(const campaign_state *campaign, const elicit_label *label) {
    elicit_field field = {0};
    if (campaign->schema != NULL && label->field != ELICIT_NO_INDEX) {
        (void)elicit_field_get(&field, campaign->schema, label->field);
    }
    return field.name;
}

static void put_member(const char *name, elicit_text value) {
    (void)printf(",\"%s\":%s", name, value.ptr == NULL ? "null" : "");
    if (value.ptr != NULL) {
        cli_put_json_string(stdout, value);
    }
}

static void put_label(campaign_state *campaign, uint32_t index, const elicit_label *label) {
    const elicit_rule *rule = elicit_explain(label->code);
    elicit_status status = ELICIT_OK;
    size_t needed = 0;
    do {
        status = elicit_label_pointer(label, cli_buffer_text(&campaign->document),
                                      campaign->pointer.bytes, campaign->pointer.capacity, &needed);
    } while (cli_buffer_retry(&campaign->pointer, status, needed));
    (void)printf("{\"seed\":%" PRIu64 ",\"index\":%" PRIu32, campaign->seed, index);
    put_member("status", elicit_string(elicit_status_name(label->status)));
    put_member("code", rule != NULL ? elicit_string(rule->name) : (elicit_text){0});
    put_member("pointer", rule != NULL ? cli_buffer_text(&campaign->pointer) : (elicit_text){0});
    if (campaign->kind == ANSWERS) {
        put_member("field", field_name(campaign, label));
    }
    (void)fputs(",\"document\":", stdout);
}

static void explain_failure(const campaign_state *campaign, elicit_status status,
                            const elicit_label *label) {
    const elicit_text name = field_name(campaign, label);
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

static cli_exit put_documents(campaign_state *campaign) {
    (void)cli_buffer_room(&campaign->document, 1 << 16);
    for (uint64_t i = 0; i < campaign->count && !ferror(stdout); i++) {
        const uint32_t index = (uint32_t)(campaign->start + i);
        elicit_label label;
        elicit_status status = ELICIT_OK;
        size_t needed = 0;
        do {
            status = generate_into(campaign, index, &label, &needed);
        } while (cli_buffer_retry(&campaign->document, status, needed));
        if (status != ELICIT_OK) {
            explain_failure(campaign, status, &label);
            return CLI_EXIT_FAILED;
        }
        if (campaign->labelled) {
            put_label(campaign, index, &label);
        }
        cli_put_json(stdout, cli_buffer_text(&campaign->document));
        (void)fputs(campaign->labelled ? "}\n" : "\n", stdout);
    }
    return CLI_EXIT_OK;
}

static cli_exit answer_document(campaign_state *campaign, const cli_document *document) {
    cli_buffer memory = {0};
    cli_server_document server_document;
    elicit_outline outline;
    if (!cli_outline(&outline, &campaign->context, document)) {
        return CLI_EXIT_FAILED;
    }
    const cli_verdict verdict = cli_read_server_document(&server_document, &campaign->context,
                                                         document, outline.kind, &memory);
    const bool holds_one = server_document.inputs != NULL && server_document.inputs->count == 1;
    cli_exit outcome = CLI_EXIT_TROUBLE;
    campaign->schema =
        holds_one ? server_document.inputs->requests[0]->schema : server_document.schema;
    if (verdict.status != ELICIT_OK) {
        outcome = cli_print_verdict(&campaign->context, &verdict);
    } else if (campaign->schema == NULL) {
        outcome = cli_no_verdict(document, "answers need a schema, or one request in form mode");
    } else {
        outcome = put_documents(campaign);
    }
    cli_buffer_free(&memory);
    return outcome;
}

static cli_exit answer_file(campaign_state *campaign, const char *path) {
    cli_input input;
    const cli_exit outcome = cli_input_whole(&input, path)
                                 ? answer_document(campaign, &input.document)
                                 : CLI_EXIT_TROUBLE;
    (void)cli_input_close(&input);
    return outcome;
}

static generated_kind read_kind(const cli_args *args) {
    static const char *const names[] = {"schema", "answer", "request"};
    cli_need_operands(args, 1, SIZE_MAX, "one of schema, answer and request");
    cli_nearest nearest = {.word = args->operands[0]};
    for (generated_kind candidate = SCHEMAS; candidate <= REQUESTS; candidate++) {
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

enum {
    FLAG_INVALID = CLI_FLAG_OWN,
    FLAG_SEED,
    FLAG_START,
    FLAG_COUNT,
    FLAG_LABELS,
    FLAG_AS,
    FLAG_MODE
};

static const struct option flags[] = {
    CLI_FLAG("invalid", FLAG_INVALID),
    CLI_FLAG_WITH_VALUE("seed", FLAG_SEED),
    CLI_FLAG_WITH_VALUE("start", FLAG_START),
    CLI_FLAG_WITH_VALUE("count", FLAG_COUNT),
    CLI_FLAG("labels", FLAG_LABELS),
    CLI_FLAG_WITH_VALUE("as", FLAG_AS),
    CLI_FLAG_WITH_VALUE("mode", FLAG_MODE),
    CLI_LIBRARY_ROWS,
    CLI_END_OF_FLAGS,
};

static void read_arguments(campaign_state *campaign, cli_args *args) {
    static const char *const kinds[] = {"content", "result", NULL};
    static const char *const modes[] = {"form", "url", NULL};
    bool has_as = false;
    uint32_t as = 0;
    uint32_t mode = 0;
    while (cli_next_flag(args)) {
        switch (args->flag->val) {
        case FLAG_INVALID: campaign->flags |= ELICIT_GENERATE_INVALID; break;
        case FLAG_SEED: campaign->seed = cli_number(args, 0, UINT64_MAX); break;
        case FLAG_START: campaign->start = cli_number(args, 0, UINT32_MAX); break;
        case FLAG_COUNT: campaign->count = cli_number(args, 1, UINT32_MAX); break;
        case FLAG_LABELS: campaign->labelled = true; break;
        case FLAG_AS:
            has_as = true;
            as = cli_choice(args, kinds) == 1 ? ELICIT_GENERATE_RESULT : 0;
            break;
        case FLAG_MODE:
            mode =
                cli_choice(args, modes) == 1 ? ELICIT_GENERATE_URL_ONLY : ELICIT_GENERATE_FORM_ONLY;
            break;
        default: cli_context_apply_flag(&campaign->context, args);
        }
    }
    campaign->kind = read_kind(args);
    if (has_as && campaign->kind != ANSWERS) {
        cli_usage_error(args, "--as is only for answers");
    }
    if (mode != 0 && campaign->kind != REQUESTS) {
        cli_usage_error(args, "--mode is only for requests");
    }
    if (mode == ELICIT_GENERATE_URL_ONLY &&
        campaign->context.options.revision == ELICIT_REVISION_2025_06_18) {
        cli_usage_error(args, "revision 2025-06-18 has no URL mode");
    }
    if (campaign->start + campaign->count - 1 > UINT32_MAX) {
        cli_usage_error(args, "--start and --count go past the last index, %" PRIu32, UINT32_MAX);
    }
    campaign->flags |= as | mode;
}

static int run_generate(cli_args *args) {
    campaign_state campaign = {.count = 1, .context = cli_context_init(stderr)};
    read_arguments(&campaign, args);
    const cli_exit outcome = campaign.kind == ANSWERS ? answer_file(&campaign, args->operands[1])
                                                      : put_documents(&campaign);
    cli_buffer_free(&campaign.document);
    cli_buffer_free(&campaign.pointer);
    cli_context_free(&campaign.context);
    return (int)outcome;
}

const cli_command cli_generate_command = {
    "generate", "Generate schemas, answers or requests for fuzzing",
    "Write documents for testing a host or a server, one to a line. Each is valid or, with\n"
    "--invalid, breaks exactly one rule. Within a release, a seed gives the same documents on\n"
    "every platform.\n"
    "\n"
    "Usage: mcp-elicit generate schema [FLAGS]\n"
    "       mcp-elicit generate answer [FLAGS] SCHEMA\n"
    "       mcp-elicit generate request [FLAGS]\n"
    "\n"
    "Flags:\n"
    "  --invalid            Break one rule in each document\n"
    "  --seed N             Choose another campaign than 0\n"
    "  --count N            Write this many documents, not 1\n"
    "  --start N            Begin at this index, not 0, to make one document again\n"
    "  --labels             Wrap each with its seed, index, status, code and pointer\n"
    "  --as content|result  For answers: bare content (the default), or whole results\n"
    "  --mode form|url      For requests: keep to one mode\n"
    "  --revision DATE      2025-06-18, 2025-11-25 or 2026-07-28 (the default)\n"
    "  --tolerant           Count a schema's near misses as valid, as a host would\n"
    "  --closed             Count a field that the form did not ask for as invalid\n"
    "  --null-is-absent     Do not count null in an answer as invalid\n"
    "\n"
    "SCHEMA is a requestedSchema or a request, and '-' is standard input. The exit status is 1 if\n"
    "it is refused or no answer to it is found, and 2 on wrong usage or an unreadable file.\n",
    flags, run_generate};
