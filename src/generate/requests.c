/* Requests in form mode and in URL mode, and the message around them. */
#include "generate/sketch.h"

/* The one member that is to be wrong or missing. */
typedef enum ask_fault {
    ASK_SOUND,
    ASK_PAYLOAD, /* The schema or the URL breaks a rule of its own */
    ASK_NO_PAYLOAD,
    ASK_MESSAGE,
    ASK_NO_MESSAGE,
    ASK_MODE,
    ASK_NO_ID /* The elicitationId, which only 2025-11-25 has */
} ask_fault;

static ask_fault ask_draw_fault(json_draft *d, bool needs_id) {
    if (!draft_has(d, ELICIT_GENERATE_INVALID)) {
        return ASK_SOUND;
    }
    if (!draw_one_in(d, 3)) {
        return ASK_PAYLOAD;
    }
    const uint32_t last = sketch_is_first_revision(d) ? ASK_NO_MESSAGE : ASK_MODE + needs_id;
    return (ask_fault)(ASK_NO_PAYLOAD + elicit_draw(d, last - ASK_PAYLOAD));
}

/* A host under test may well open these, so every name and address is one that RFC 2606, RFC 3849
 * or RFC 5737 reserves for examples. */
static void ask_url(json_draft *d, bool invalid) {
    static const char *const sound[] = {
        "https://example.com/connect",
        "https://login.example.com:8443/a%20b?state=x%2Fy&next=%2F#done",
        "HTTPS://EXAMPLE.COM",
        "https://example.com/a'b(c);d&e$f",
        "https://example.com.a-long-row-of-labels.that-a-narrow-dialog-cuts-short.example.net/",
        /* These draw unsafe-url. */
        "http://example.com/connect",
        "https://example.com@example.net/",
        "https://xn--exmple-cua.example/",
        "https://192.0.2.1/",
        "https://3221225985/",
        "https://[2001:db8::1]/",
        "https://example.com/?access_token=none",
    };
    static const char *const broken[] = {
        "javascript:void(0)",
        "file:///no/such/file",
        "data:text/plain,a",
        "ftp://example.com/",
        "/connect",
        "//example.com/",
        "example.com",
        "",
        "https://",
        "https://%65xample.com/",
        "https://example.com/a b",
        "https://example.com\\\\@example.net/",
    };
    const size_t start = draft_member(d, "url", "");
    elicit_draft_spelt(d, invalid ? DRAW_FROM(d, broken) : DRAW_FROM(d, sound));
    if (invalid) {
        elicit_draft_blame(d, start, ELICIT_INVALID, ELICIT_CODE_BAD_URL);
    }
}

static void ask_wrong_member(json_draft *d, const char *name, const char *json) {
    const size_t start = draft_member(d, name, json);
    elicit_draft_blame(d, start, ELICIT_INVALID, ELICIT_CODE_BAD_MESSAGE);
}

static bool ask_draw_url_mode(json_draft *d) {
    return draft_has(d, ELICIT_GENERATE_URL_ONLY) ||
           (!draft_has(d, ELICIT_GENERATE_FORM_ONLY) && !sketch_is_first_revision(d) &&
            draw_one_in(d, 4));
}

/* `start` is where the object starts, or the member that holds it. */
static void ask_params(json_draft *d, size_t start, uint32_t id) {
    static const char *const non_modes[] = {"\"Form\"", "\"voice\"", "1"};
    static const char *const non_messages[] = {"null", "7", "[\"Sure?\"]", "{\"text\":\"Sure?\"}"};
    const bool by_url = ask_draw_url_mode(d);
    const bool needs_id = by_url && d->options.revision == ELICIT_REVISION_2025_11_25;
    const ask_fault fault = ask_draw_fault(d, needs_id);
    elicit_write_byte(&d->out, '{');
    if (fault == ASK_MODE) {
        ask_wrong_member(d, "mode", DRAW_FROM(d, non_modes));
    } else if (by_url || (!sketch_is_first_revision(d) && !draw_one_in(d, 3))) {
        draft_member(d, "mode", by_url ? "\"url\"" : "\"form\"");
    }
    if (fault == ASK_MESSAGE) {
        ask_wrong_member(d, "message", DRAW_FROM(d, non_messages));
    } else if (fault != ASK_NO_MESSAGE) {
        draft_member(d, "message", "");
        elicit_draft_prose(d);
    }
    if (needs_id && fault != ASK_NO_ID) {
        draft_member(d, "elicitationId", "\"generated-");
        elicit_write_unsigned(&d->out, id);
        elicit_write_byte(&d->out, '"');
    }
    if (fault != ASK_NO_PAYLOAD && by_url) {
        ask_url(d, fault == ASK_PAYLOAD);
    } else if (fault != ASK_NO_PAYLOAD) {
        /* A label has one code, so a request with a fault of its own gets no near miss. */
        d->options.flags &= fault > ASK_PAYLOAD ? ~(uint32_t)ELICIT_TOLERANT : UINT32_MAX;
        elicit_sketch_schema(d, draft_member(d, "requestedSchema", ""), fault == ASK_PAYLOAD);
    }
    elicit_write_byte(&d->out, '}');
    if (fault != ASK_SOUND && d->label.code == ELICIT_CODE_NONE) {
        elicit_draft_blame(d, start, ELICIT_INVALID, ELICIT_CODE_BAD_MESSAGE);
    }
}

static void ask_message(json_draft *d, uint32_t id) {
    const bool in_result = d->options.revision >= ELICIT_REVISION_2026_07_28;
    elicit_write_raw(&d->out, "{\"jsonrpc\":\"2.0\",\"id\":");
    elicit_write_unsigned(&d->out, id);
    if (in_result) {
        draft_member(d, "result", "{\"resultType\":\"input_required\"");
        if (draw_one_in(d, 2)) {
            phrase state;
            elicit_phrase_any(d, &state, 1 + elicit_draw(d, 24));
            draft_member(d, "requestState", "");
            elicit_draft_phrase(d, &state);
        }
        draft_member(d, "inputRequests", "{\"question\":{");
    }
    draft_member(d, "method", "\"elicitation/create\"");
    ask_params(d, draft_member(d, "params", ""), id);
    elicit_write_raw(&d->out, in_result ? "}}}}" : "}");
}

elicit_status elicit_generate_request(elicit_source *dice, uint32_t flags, uint32_t id,
                                      const elicit_options *options, elicit_label *label,
                                      char *buffer, size_t size, size_t *needed) {
    const uint32_t known = ELICIT_GENERATE_INVALID | ELICIT_GENERATE_PARAMS |
                           ELICIT_GENERATE_FORM_ONLY | ELICIT_GENERATE_URL_ONLY;
    json_draft d;
    elicit_status status = ELICIT_BAD_ARGUMENT;
    if (elicit_draft_open(&d, dice, flags, known, buffer, size, needed)) {
        status = elicit_sketch_options(&d, options);
    }
    if (draft_has(&d, ELICIT_GENERATE_URL_ONLY) &&
        (draft_has(&d, ELICIT_GENERATE_FORM_ONLY) || sketch_is_first_revision(&d))) {
        status = ELICIT_BAD_ARGUMENT;
    }
    if (status == ELICIT_OK && draft_has(&d, ELICIT_GENERATE_PARAMS)) {
        ask_params(&d, 0, id);
    } else if (status == ELICIT_OK) {
        ask_message(&d, id);
    }
    return elicit_draft_close(&d, status, dice, label);
}
