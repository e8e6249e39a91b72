/* A host under 2025-11-25, which writes no JSON by hand. It prints how it declares itself, reads
 * one request that comes in pieces, warns of its link in German, and prints its reply. */
#include <elicit/write.h>

#include <stdio.h>

enum {
    MAX_JSON = 4096,
    PIECE = 16
};

static const elicit_client client = {.revision = ELICIT_REVISION_2025_11_25,
                                     .capabilities = ELICIT_CAN_URL};

/* Reads pieces until they are a whole document, or cannot become one. */
static elicit_status receive(elicit_outline *outline, elicit_text *call, elicit_arena *arena,
                             elicit_report *report) {
    static char bytes[MAX_JSON];
    *call = (elicit_text){bytes, 0};
    elicit_status status = ELICIT_OK;
    size_t count = 0;
    do {
        count = call->len + PIECE <= sizeof bytes ? fread(bytes + call->len, 1, PIECE, stdin) : 0;
        call->len += count;
        status = elicit_identify(outline, *call, NULL, arena, report);
    } while (count != 0 && elicit_is_truncated(report, *call));
    return status;
}

static void warn(const elicit_report *report) {
    for (size_t i = 0; i < report->count; i++) {
        const elicit_reason cause = report->diagnostics[i].cause;
        char english[128];
        if (cause == ELICIT_REASON_URL_PLAIN_HTTP) {
            (void)puts("Diese Verbindung ist nicht verschlüsselt");
        } else if (cause != ELICIT_REASON_NONE &&
                   elicit_problem_describe(&(elicit_problem){.reason = cause}, english,
                                           sizeof english, NULL) == ELICIT_OK) {
            (void)puts(english);
        }
    }
}

int main(void) {
    static char memory[ELICIT_ARENA_SIZE(MAX_JSON, MAX_JSON)];
    static char body[MAX_JSON];
    static char json[MAX_JSON];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    elicit_diagnostic diagnostics[8];
    elicit_report report = elicit_report_init(diagnostics, 8);
    elicit_outline outline;
    elicit_text call;
    if (elicit_build_client(&client, elicit_string("kiosk"), elicit_string("1.0.0"), json,
                            sizeof json, NULL) != ELICIT_OK ||
        puts(json) < 0 || receive(&outline, &call, &arena, &report) != ELICIT_OK) {
        return 1;
    }

    elicit_reply_spec reply = {.id = outline.id};
    elicit_status status =
        elicit_read_request(&reply.request, call, &client, NULL, &arena, &report);
    if (status == ELICIT_OK) {
        warn(&report); /* This person then says no */
        status = elicit_build_action(ELICIT_ACTION_DECLINE, body, sizeof body, NULL);
        reply.result = elicit_string(body);
    } else {
        status = elicit_build_error(&report, call, call, client.revision, body, sizeof body, NULL);
        reply.error = elicit_string(body);
    }
    if (status == ELICIT_OK) {
        status = elicit_build_reply(&reply, &arena, NULL, json, sizeof json, NULL);
    }
    return status != ELICIT_OK || puts(json) < 0;
}
