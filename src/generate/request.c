/* Requests in form mode and in URL mode, and the message around them. */
#include <elicit/generate.h>

#include "generate/draw.h"
#include "generate/quote.h"
#include "generate/sample_format.h"
#include "generate/schema.h"

/* The one member that is to be wrong or missing. */
typedef enum request_mutation {
    MUTATE_NOTHING,
    MUTATE_BAD_PAYLOAD, /* The schema or the URL breaks a rule of its own */
    MUTATE_NO_PAYLOAD,
    MUTATE_BAD_MESSAGE,
    MUTATE_NO_MESSAGE,
    MUTATE_BAD_MODE,
    MUTATE_NO_ID /* The elicitationId */
} request_mutation;

static request_mutation draw_request_mutation(generator *g, bool needs_id) {
    if (!generator_has_flag(g, ELICIT_GENERATE_INVALID)) {
        return MUTATE_NOTHING;
    }
    if (!draw_one_in(g, 3)) {
        return MUTATE_BAD_PAYLOAD;
    }
    request_mutation candidates[5] = {MUTATE_NO_PAYLOAD, MUTATE_BAD_MESSAGE, MUTATE_NO_MESSAGE};
    uint32_t count = 3;
    if (generator_has_feature(g, HAS_URL_MODE)) {
        candidates[count++] = MUTATE_BAD_MODE;
    }
    if (needs_id) {
        candidates[count++] = MUTATE_NO_ID;
    }
    return candidates[elicit_draw(g, count)];
}

/* A host under test may well open these, so every name and address is one that RFC 2606, RFC 3849
 * or RFC 5737 reserves for examples. */
static void generate_url(generator *g, bool invalid) {
    static const marked_text valid_urls[] = {
        {"https://example.com/connect", 0},
        {"https://login.example.com:8443/a%20b?state=x%2Fy&next=%2F#done", 0},
        {"https://example.com/a'b(c);d&e$f", 0},
        {"https://example.com.a-long-row-of-labels.that-a-narrow-dialog-cuts-short.example.net/",
         0},
        {"HTTPS://EXAMPLE.COM", ELICIT_TRAIT_UNUSUAL_URI},
        {"http://example.com/connect", ELICIT_TRAIT_UNSAFE_URL},
        {"https://example.com@example.net/", ELICIT_TRAIT_UNSAFE_URL},
        {"https://xn--exmple-cua.example/", ELICIT_TRAIT_UNSAFE_URL},
        {"https://192.0.2.1/", ELICIT_TRAIT_UNSAFE_URL},
        {"https://3221225985/", ELICIT_TRAIT_UNSAFE_URL},
        {"https://[2001:db8::1]/", ELICIT_TRAIT_UNSAFE_URL},
        {"https://example.com/?access_token=none", ELICIT_TRAIT_UNSAFE_URL},
    };
    static const marked_text non_uris[] = {
        {"example.com", 0},
        {"/connect", 0},
        {"//example.com/", 0},
        {"", 0},
        {"https://example.com/a b", ELICIT_TRAIT_LOOSE_FORMAT},
        {"https://example.com\\\\@example.net/", ELICIT_TRAIT_LOOSE_FORMAT},
    };
    /* The protocol asks only for a valid URL. */
    static const char *const refused_uris[] = {
        "javascript:void(0)", "file:///no/such/file",   "data:text/plain,a", "ftp://example.com/",
        "https://",           "https://%65xample.com/",
    };
    const size_t start = generator_member(g, "url", "");
    if (!invalid) {
        elicit_quote_literal(g, DRAW_MARKED(g, valid_urls));
        return;
    }
    const bool is_uri = draw_trait(g, 2, ELICIT_TRAIT_UNUSUAL_URI);
    elicit_quote_literal(g, is_uri ? DRAW_FROM(g, refused_uris) : DRAW_MARKED(g, non_uris));
    elicit_generator_label(g, start, ELICIT_INVALID, ELICIT_CODE_BAD_URL,
                           is_uri ? ELICIT_BASIS_HARDENING : ELICIT_BASIS_PROTOCOL);
}

static void generate_wrong_member(generator *g, const char *name, const char *json) {
    const size_t start = generator_member(g, name, json);
    elicit_generator_label(g, start, ELICIT_INVALID, ELICIT_CODE_BAD_MESSAGE,
                           ELICIT_BASIS_PROTOCOL);
}

static bool draw_url_mode(generator *g) {
    return generator_has_flag(g, ELICIT_GENERATE_URL_ONLY) ||
           (!generator_has_flag(g, ELICIT_GENERATE_FORM_ONLY) &&
            generator_has_feature(g, HAS_URL_MODE) && draw_one_in(g, 4));
}

/* `start` is where the object starts, or the member that holds it. */
static void generate_params(generator *g, size_t start, uint32_t id) {
    static const char *const non_modes[] = {"\"Form\"", "\"voice\"", "1"};
    static const char *const non_messages[] = {"null", "7", "[\"Sure?\"]", "{\"text\":\"Sure?\"}"};
    const bool by_url = draw_url_mode(g);
    const bool needs_id = by_url && generator_has_feature(g, HAS_ELICITATION_ID);
    const request_mutation mutation = draw_request_mutation(g, needs_id);
    elicit_write_byte(&g->out, '{');
    if (mutation == MUTATE_BAD_MODE) {
        generate_wrong_member(g, "mode", DRAW_FROM(g, non_modes));
    } else if (by_url || (generator_has_feature(g, HAS_URL_MODE) && !draw_one_in(g, 3))) {
        generator_member(g, "mode", by_url ? "\"url\"" : "\"form\"");
    }
    if (mutation == MUTATE_BAD_MESSAGE) {
        generate_wrong_member(g, "message", DRAW_FROM(g, non_messages));
    } else if (mutation != MUTATE_NO_MESSAGE) {
        generator_member(g, "message", "");
        elicit_quote_prose(g);
    }
    if (needs_id && mutation != MUTATE_NO_ID) {
        generator_member(g, "elicitationId", "\"generated-");
        elicit_write_unsigned(&g->out, id);
        elicit_write_byte(&g->out, '"');
    }
    if (mutation != MUTATE_NO_PAYLOAD && by_url) {
        generate_url(g, mutation == MUTATE_BAD_PAYLOAD);
    } else if (mutation != MUTATE_NO_PAYLOAD) {
        /* A label has one code, so the schema gets no near miss if another member is wrong. */
        if (mutation != MUTATE_NOTHING && mutation != MUTATE_BAD_PAYLOAD) {
            g->settings.flags &= ~(uint32_t)ELICIT_TOLERANT;
        }
        elicit_generator_schema(g, generator_member(g, "requestedSchema", ""),
                                mutation == MUTATE_BAD_PAYLOAD);
    }
    elicit_write_byte(&g->out, '}');
    if (mutation != MUTATE_NOTHING && g->label.code == ELICIT_CODE_NONE) {
        elicit_generator_label(g, start, ELICIT_INVALID, ELICIT_CODE_BAD_MESSAGE,
                               ELICIT_BASIS_PROTOCOL);
    }
}

static void generate_message(generator *g, uint32_t id) {
    const bool in_result = generator_has_feature(g, HAS_INPUT_REQUIRED);
    elicit_write_raw(&g->out, "{\"jsonrpc\":\"2.0\",\"id\":");
    elicit_write_unsigned(&g->out, id);
    if (in_result) {
        generator_member(g, "result", "{\"resultType\":\"input_required\"");
        if (draw_one_in(g, 2)) {
            string_sample state;
            elicit_sample_value(g, &state, ELICIT_FORMAT_NONE, 1 + elicit_draw(g, 24));
            generator_member(g, "requestState", "");
            elicit_quote_sample(g, &state);
        }
        generator_member(g, "inputRequests", "{\"question\":{");
    }
    generator_member(g, "method", "\"elicitation/create\"");
    generate_params(g, generator_member(g, "params", ""), id);
    elicit_write_raw(&g->out, in_result ? "}}}}" : "}");
}

elicit_status elicit_generate_request(elicit_source *source, uint32_t flags, uint32_t id,
                                      const elicit_options *options, elicit_label *label,
                                      char *buffer, size_t size, size_t *needed) {
    const uint32_t known = ELICIT_GENERATE_INVALID | ELICIT_GENERATE_PARAMS |
                           ELICIT_GENERATE_FORM_ONLY | ELICIT_GENERATE_URL_ONLY;
    generator g;
    elicit_status status = ELICIT_BAD_ARGUMENT;
    if (elicit_generator_open(&g, source, flags, known, buffer, size, needed)) {
        status = elicit_generator_read_settings(&g, options);
    }
    if (generator_has_flag(&g, ELICIT_GENERATE_URL_ONLY) &&
        (generator_has_flag(&g, ELICIT_GENERATE_FORM_ONLY) ||
         !generator_has_feature(&g, HAS_URL_MODE))) {
        status = ELICIT_BAD_ARGUMENT;
    }
    if (status == ELICIT_OK && generator_has_flag(&g, ELICIT_GENERATE_PARAMS)) {
        generate_params(&g, 0, id);
    } else if (status == ELICIT_OK) {
        generate_message(&g, id);
    }
    return elicit_generator_close(&g, status, source, label);
}
