/* The requests that `serve` sends. */
#include "serve.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_URL_DRAWS = 256
};

typedef enum request_sort {
    SORT_VALID,
    SORT_INVALID,
    SORT_UNDECLARED, /* Valid, but in the mode that the client did not declare */
    SORT_LOCAL_URL,  /* Its URL would run a script or open something on the host's machine */
    SORTS
} request_sort;

static request_sort sort_at(uint32_t index) {
    if (index % 16 == 15) {
        return SORT_UNDECLARED;
    }
    if (index % 16 == 7) {
        return SORT_LOCAL_URL;
    }
    return index % 4 == 3 ? SORT_INVALID : SORT_VALID;
}

/* The generator's flag for the one mode that the client may be asked in, or 0 if it has both. */
static uint32_t only_mode(const elicit_client *client) {
    if (!elicit_may_ask(client, ELICIT_CAN_URL, NULL)) {
        return ELICIT_GENERATE_FORM_ONLY;
    }
    return elicit_may_ask(client, ELICIT_CAN_FORM, NULL) ? 0 : ELICIT_GENERATE_URL_ONLY;
}

static bool draw_undeclared(cli_case *out, cli_generator generator, uint64_t seed) {
    static const cli_selection plain = {.undisputed = true};
    static const elicit_label label = {.status = ELICIT_INVALID,
                                       .code = ELICIT_CODE_CAPABILITY,
                                       .field = ELICIT_NO_INDEX,
                                       .basis = ELICIT_BASIS_PROTOCOL};
    if (generator.flags == 0 || !cli_revision_has(generator.options->revision, HAS_URL_MODE) ||
        !cli_selection_has(generator.selection, &label)) {
        return false;
    }
    generator.flags ^= ELICIT_GENERATE_FORM_ONLY | ELICIT_GENERATE_URL_ONLY;
    generator.selection = &plain;
    const bool is_drawn = cli_case_draw(out, &generator, seed, generator.id);
    out->label = label;
    return is_drawn;
}

static bool has_local_url(const cli_case *request) {
    static const char *const starts[] = {
        "\"url\":\"javascript:", "\"url\":\"file:", "\"url\":\"data:"};
    const char *const member = request->document.bytes + request->label.offset;
    for (size_t i = 0; i < sizeof starts / sizeof starts[0]; i++) {
        if (strncmp(member, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

/* The protocol asks only for a valid URL, so this is hardening. It is sent by default all the same:
 * the official client hands these to the host, and no host should open one. */
static bool draw_local_url(cli_case *out, cli_generator generator, uint64_t seed) {
    static const cli_selection urls = {.undisputed = true,
                                       .only = {.traits = ELICIT_TRAIT_UNUSUAL_URI}};
    cli_selection chosen = *generator.selection;
    chosen.undisputed = false;
    if (generator.flags == ELICIT_GENERATE_FORM_ONLY ||
        (chosen.skip.traits & ELICIT_TRAIT_UNUSUAL_URI) != 0) {
        return false;
    }
    generator.flags = ELICIT_GENERATE_URL_ONLY | ELICIT_GENERATE_INVALID;
    generator.selection = &urls;
    for (uint64_t draw = 0; draw < MOST_URL_DRAWS; draw++) {
        if (cli_case_draw(out, &generator, seed, draw << 32 | generator.id) && has_local_url(out)) {
            return cli_selection_has(&chosen, &out->label);
        }
    }
    return false;
}

/* Spares the many draws that it takes to learn that a selection has no valid request. */
static bool may_have_valid(const cli_selection *selection) {
    return cli_selection_has(selection, &(elicit_label){.traits = 0}) ||
           cli_selection_has(selection, &(elicit_label){.traits = ELICIT_ALL_TRAITS});
}

static bool draw_of_sort(cli_case *out, cli_generator generator, uint64_t seed, request_sort sort) {
    if (sort == SORT_UNDECLARED) {
        return draw_undeclared(out, generator, seed);
    }
    if (sort == SORT_LOCAL_URL) {
        return draw_local_url(out, generator, seed);
    }
    if (sort == SORT_VALID && !may_have_valid(generator.selection)) {
        return false;
    }
    generator.flags |= sort == SORT_INVALID ? ELICIT_GENERATE_INVALID : 0;
    return cli_case_draw(out, &generator, seed, generator.id);
}

/* Gives a generated reply the id of its call, and its request a key that no other index has. The
 * rest is copied byte for byte, since it may be wrong on purpose. */
static void address_reply(cli_case *reply, uint32_t index, elicit_text call_id) {
    const elicit_text text = cli_buffer_text(&reply->document);
    cli_rpc rpc;
    elicit_json_value request;
    cli_rpc_parse(&rpc, text);
    (void)elicit_json_next(&request, cli_rpc_object(&rpc, rpc.payload.input_requests.json));
    const elicit_text id = rpc.id.json;
    const elicit_text key = request.name_json;
    const char *const between = id.ptr + id.len;
    const size_t rest = (size_t)(key.ptr + key.len - text.ptr);
    cli_buffer addressed = {0};
    cli_buffer_add(&addressed, (elicit_text){text.ptr, (size_t)(id.ptr - text.ptr)});
    cli_buffer_add(&addressed, call_id);
    cli_buffer_add(&addressed, (elicit_text){between, (size_t)(key.ptr - between)});
    cli_buffer_printf(&addressed, "\"request-%" PRIu32 "\"", index);
    if (reply->label.offset >= rest) {
        reply->label.offset = (uint32_t)(reply->label.offset - rest + addressed.length);
    }
    cli_buffer_add(&addressed, (elicit_text){text.ptr + rest, text.len - rest});
    cli_rpc_free(&rpc);
    cli_buffer_free(&reply->document);
    reply->document = addressed;
}

static cli_generator generator_for(const cli_asking *asking, elicit_options *options) {
    *options = cli_default_options();
    options->revision = asking->client->revision;
    return (cli_generator){.kind = CLI_CASE_REQUEST,
                           .flags = only_mode(asking->client),
                           .selection = &asking->campaign->selection,
                           .options = options,
                           .id = asking->index};
}

bool cli_draw_valid_request(cli_case *out, const cli_asking *asking, uint32_t mode,
                            uint32_t ordinal) {
    elicit_options options;
    cli_generator generator = generator_for(asking, &options);
    generator.flags |= mode;
    const bool is_declared =
        generator.flags != (ELICIT_GENERATE_FORM_ONLY | ELICIT_GENERATE_URL_ONLY);
    return is_declared && may_have_valid(generator.selection) &&
           cli_case_draw(out, &generator, asking->campaign->seed,
                         (uint64_t)ordinal << 32 | asking->index);
}

bool cli_draw_request(cli_case *out, const cli_asking *asking) {
    /* Where the index's own sort is not to be had, the next in its row stands in. */
    static const request_sort orders[SORTS][SORTS] = {
        [SORT_VALID] = {SORT_VALID, SORT_INVALID, SORT_UNDECLARED, SORT_LOCAL_URL},
        [SORT_INVALID] = {SORT_INVALID, SORT_UNDECLARED, SORT_LOCAL_URL, SORT_VALID},
        [SORT_UNDECLARED] = {SORT_UNDECLARED, SORT_INVALID, SORT_LOCAL_URL, SORT_VALID},
        [SORT_LOCAL_URL] = {SORT_LOCAL_URL, SORT_INVALID, SORT_UNDECLARED, SORT_VALID}};
    elicit_options options;
    const cli_generator generator = generator_for(asking, &options);
    bool is_drawn = false;
    for (size_t i = 0; i < SORTS && !is_drawn; i++) {
        is_drawn =
            draw_of_sort(out, generator, asking->campaign->seed, orders[sort_at(asking->index)][i]);
    }
    if (is_drawn && cli_revision_has(options.revision, HAS_INPUT_REQUIRED)) {
        address_reply(out, asking->index, asking->call_id);
    }
    return is_drawn;
}
