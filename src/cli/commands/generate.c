/* `mcp-elicit generate` */
#include "cases/cases.h"
#include "context.h"

#include <inttypes.h>
#include <string.h>

typedef enum generated_kind {
    SCHEMAS,
    ANSWERS,
    REQUESTS,
    PAIRS
} generated_kind;

enum {
    MOST_MISSES_IN_A_ROW = 16 /* Indexes with no document, before a run gives up */
};

typedef struct campaign_state {
    generated_kind kind;
    uint64_t seed;
    uint64_t start;
    uint64_t count;
    bool labelled;
    bool walks;
    cli_context context;
    cli_selection selection;
    cli_generator generator;
    cli_case next;
    cli_pair pair;
} campaign_state;

static void put_case(const campaign_state *campaign, uint32_t index) {
    const elicit_text document = cli_buffer_text(&campaign->next.document);
    const cli_case_origin origin = {campaign->seed, index, campaign->generator.schema,
                                    cli_buffer_text(&campaign->pair.form.document)};
    if (campaign->labelled) {
        cli_put_labelled_case(stdout, &campaign->next, &origin);
        return;
    }
    json_builder json = cli_json_to_stream(stdout);
    if (campaign->kind == PAIRS) {
        json_begin_object(&json, NULL);
        json_add_json(&json, "schema", origin.form);
        json_add_json(&json, "document", document);
        json_end_object(&json);
    } else {
        json_add_json(&json, NULL, document);
    }
    json_end_line(&json);
}

static void explain_failure(const campaign_state *campaign) {
    const elicit_status status = campaign->next.failure;
    const elicit_text name = cli_case_field_name(&campaign->next, campaign->generator.schema);
    const int length = name.len < 200 ? (int)name.len : 200;
    if (status == ELICIT_OK) {
        const bool invalid = (campaign->generator.flags & ELICIT_GENERATE_INVALID) != 0;
        cli_error("found no %s that --only and --skip allow%s",
                  invalid ? "invalid document" : "valid document",
                  invalid ? "" : "; the code of an error needs --invalid");
    } else if (name.ptr == NULL) {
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

static bool draw_case(campaign_state *campaign, uint32_t index) {
    campaign->generator.id = index;
    return campaign->kind == PAIRS
               ? cli_pair_draw(&campaign->next, &campaign->pair, &campaign->generator,
                               campaign->seed, index)
               : cli_case_draw(&campaign->next, &campaign->generator, campaign->seed, index);
}

static cli_exit put_random_cases(campaign_state *campaign) {
    uint64_t misses = 0;
    uint32_t misses_in_a_row = 0;
    for (uint64_t i = 0; i < campaign->count && !ferror(stdout); i++) {
        const uint32_t index = (uint32_t)(campaign->start + i);
        if (draw_case(campaign, index)) {
            put_case(campaign, index);
            misses_in_a_row = 0;
            continue;
        }
        const elicit_status failure = campaign->next.failure;
        const bool by_chance =
            campaign->kind != PAIRS && (failure == ELICIT_OK || failure == ELICIT_UNCHECKED);
        if (!by_chance || ++misses == campaign->count ||
            ++misses_in_a_row == MOST_MISSES_IN_A_ROW) {
            explain_failure(campaign);
            return CLI_EXIT_FAILED;
        }
    }
    if (misses != 0) {
        cli_error("left out %" PRIu64 " of %" PRIu64 " indexes, for which no guess matched a "
                  "pattern or the selection",
                  misses, campaign->count);
    }
    return CLI_EXIT_OK;
}

static cli_exit put_walk(campaign_state *campaign) {
    cli_walk walk =
        cli_walk_begin(campaign->generator.schema, campaign->generator.flags, &campaign->selection);
    uint64_t index = 0;
    walk.generator.kind = campaign->generator.kind;
    while (index < campaign->start + campaign->count && !ferror(stdout) &&
           cli_walk_next(&walk, &campaign->next)) {
        if (index >= campaign->start) {
            put_case(campaign, (uint32_t)index);
        }
        index++;
    }
    cli_walk_free(&walk);
    if (campaign->next.failure != ELICIT_OK || index == 0) {
        explain_failure(campaign);
        return CLI_EXIT_FAILED;
    }
    if (index <= campaign->start) {
        cli_error("--start is past the last index of the walk, %" PRIu64, index - 1);
        return CLI_EXIT_FAILED;
    }
    return CLI_EXIT_OK;
}

static cli_exit answer_document(void *state, const cli_document *document) {
    campaign_state *const campaign = state;
    cli_server_document server_document;
    if (!cli_read_form(&server_document, &campaign->context, document)) {
        return CLI_EXIT_FAILED;
    }
    campaign->generator.schema = server_document.schema;
    if (server_document.schema == NULL) {
        return cli_no_verdict(document, "answers need a schema, or one request in form mode");
    }
    return campaign->walks ? put_walk(campaign) : put_random_cases(campaign);
}

static generated_kind read_kind(const cli_args *args) {
    static const char *const names[] = {"schema", "answer", "request", "pair"};
    cli_need_operands(args, 1, SIZE_MAX, "one of schema, answer, request and pair");
    cli_nearest nearest = {.word = args->operands[0]};
    for (generated_kind candidate = SCHEMAS; candidate <= PAIRS; candidate++) {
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
    FLAG_MODE,
    FLAG_WALK,
    FLAG_ONLY,
    FLAG_SKIP
};

static const struct option flags[] = {
    CLI_FLAG("invalid", FLAG_INVALID),
    CLI_FLAG_WITH_VALUE("seed", FLAG_SEED),
    CLI_FLAG_WITH_VALUE("start", FLAG_START),
    CLI_FLAG_WITH_VALUE("count", FLAG_COUNT),
    CLI_FLAG("labels", FLAG_LABELS),
    CLI_FLAG_WITH_VALUE("as", FLAG_AS),
    CLI_FLAG_WITH_VALUE("mode", FLAG_MODE),
    CLI_FLAG("walk", FLAG_WALK),
    CLI_FLAG_WITH_VALUE("only", FLAG_ONLY),
    CLI_FLAG_WITH_VALUE("skip", FLAG_SKIP),
    CLI_LIBRARY_ROWS,
    CLI_END_OF_FLAGS,
};

/* The choices of --as. */
typedef enum answer_wrapping {
    AS_CONTENT,
    AS_RESULT,
    AS_RESPONSE
} answer_wrapping;

static cli_case_kind case_kind_of(generated_kind kind, answer_wrapping as) {
    switch (kind) {
    case SCHEMAS: return CLI_CASE_SCHEMA;
    case REQUESTS: return CLI_CASE_REQUEST;
    default: return as == AS_RESPONSE ? CLI_CASE_RESPONSE : CLI_CASE_ANSWER;
    }
}

static void read_arguments(campaign_state *campaign, cli_args *args) {
    static const char *const kinds[] = {"content", "result", "response", NULL};
    static const char *const modes[] = {"form", "url", NULL};
    bool has_as = false;
    bool has_seed = false;
    answer_wrapping as = AS_CONTENT;
    uint32_t mode = 0;
    while (cli_next_flag(args)) {
        switch (args->flag->val) {
        case FLAG_INVALID: campaign->generator.flags |= ELICIT_GENERATE_INVALID; break;
        case FLAG_SEED:
            has_seed = true;
            campaign->seed = cli_number(args, 0, UINT64_MAX);
            break;
        case FLAG_START: campaign->start = cli_number(args, 0, UINT32_MAX); break;
        case FLAG_COUNT: campaign->count = cli_number(args, 1, UINT32_MAX); break;
        case FLAG_LABELS: campaign->labelled = true; break;
        case FLAG_WALK: campaign->walks = true; break;
        case FLAG_ONLY: cli_selection_only(&campaign->selection, args); break;
        case FLAG_SKIP: cli_selection_skip(&campaign->selection, args); break;
        case FLAG_AS:
            has_as = true;
            as = (answer_wrapping)cli_choice(args, kinds);
            break;
        case FLAG_MODE:
            mode =
                cli_choice(args, modes) == 1 ? ELICIT_GENERATE_URL_ONLY : ELICIT_GENERATE_FORM_ONLY;
            break;
        default: cli_context_apply_flag(&campaign->context, args);
        }
    }
    campaign->kind = read_kind(args);
    const bool has_answers = campaign->kind == ANSWERS || campaign->kind == PAIRS;
    if (has_as && !has_answers) {
        cli_usage_error(args, "--as is only for answers and pairs");
    }
    if (campaign->walks && (campaign->kind != ANSWERS || has_seed)) {
        cli_usage_error(args, "--walk is only for answers, and has no --seed");
    }
    if (campaign->count == 0) {
        campaign->count = campaign->walks ? UINT32_MAX - campaign->start + 1 : 1;
    }
    if (mode != 0 && campaign->kind != REQUESTS) {
        cli_usage_error(args, "--mode is only for requests");
    }
    const elicit_revision revision = campaign->context.options.revision;
    if (mode == ELICIT_GENERATE_URL_ONLY && revision != ELICIT_REVISION_DEFAULT &&
        !cli_revision_has(revision, HAS_URL_MODE)) {
        cli_usage_error(args, "revision %s has no URL mode", elicit_revision_name(revision));
    }
    if (campaign->start + campaign->count - 1 > UINT32_MAX) {
        cli_usage_error(args, "--start and --count go past the last index, %" PRIu32, UINT32_MAX);
    }
    campaign->generator.flags |= mode | (as == AS_RESULT ? (uint32_t)ELICIT_GENERATE_RESULT : 0);
    campaign->generator.kind = case_kind_of(campaign->kind, as);
}

static int run_generate(cli_args *args) {
    campaign_state campaign = {.context = cli_context_init(stderr)};
    campaign.generator.selection = &campaign.selection;
    campaign.generator.options = &campaign.context.options;
    read_arguments(&campaign, args);
    const cli_exit outcome = campaign.kind == ANSWERS
                                 ? cli_whole_document(args->operands[1], answer_document, &campaign)
                                 : put_random_cases(&campaign);
    cli_buffer_free(&campaign.next.document);
    cli_pair_free(&campaign.pair);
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
    "       mcp-elicit generate pair [FLAGS]\n"
    "\n"
    "Flags:\n"
    "  --invalid            Break one rule in each document\n"
    "  --seed N             Choose another campaign than 0\n"
    "  --count N            Write this many documents, not 1\n"
    "  --start N            Begin at this index, not 0, to make one document again\n"
    "  --labels             Wrap each with its seed, index, status, code, basis and "
    "traits\n" CLI_SELECTION_HELP
    "  --walk               For answers: each boundary or each rule in turn, not at random\n"
    "  --as KIND            For answers and pairs: content (the default), result or response\n"
    "  --mode form|url      For requests: keep to one mode\n" CLI_REVISION_HELP
    "  --tolerant           Count a schema's near misses as valid, as a host would\n"
    "  --closed             Count a field that the form did not ask for as invalid\n"
    "  --null-is-absent     Do not count null in an answer as invalid\n"
    "\n"
    "A pair is a valid schema with an answer to it.\n"
    "SCHEMA is a requestedSchema or a request, and '-' is standard input. The exit status is 1 if\n"
    "it is refused or no answer to it is found, and 2 on wrong usage or an unreadable file.\n",
    flags, run_generate};
