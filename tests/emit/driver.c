#include "driver.h"

#include "support/call_series.h"
#include "support/form.h"
#include "support/harness.h"

#include <elicit/message.h>
#include <elicit/pcre2.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static elicit_options some_options(void) {
    static const uint32_t flags[] = {0, ELICIT_CLOSED, ELICIT_NULL_IS_ABSENT,
                                     ELICIT_CLOSED | ELICIT_NULL_IS_ABSENT};
    return (elicit_options){.flags = flags[random_below(LENGTH_OF(flags))],
                            .match = elicit_pcre2_match};
}

static elicit_text wrapped(const char *before, elicit_text text, const char *after) {
    const elicit_text head = elicit_string(before);
    const elicit_text tail = elicit_string(after);
    const size_t length = head.len + text.len + tail.len;
    char *const bytes = allocate(length);
    memcpy(bytes, head.ptr, head.len);
    memcpy(bytes + head.len, text.ptr, text.len);
    memcpy(bytes + head.len + text.len, tail.ptr, tail.len);
    return (elicit_text){bytes, length};
}

/* The emitted reader of a message agrees with the library on whether to act, and on the first fault
 * in the answer. A `key` makes it a retry. */
static void check_message(const driven_form *driven, elicit_text message, elicit_text key,
                          const elicit_options *options) {
    const elicit_schema *const schema = compiled(*driven->form->schema, options);
    elicit_diagnostic first[2];
    elicit_report ours = elicit_report_init(&first[0], 1);
    elicit_report theirs = elicit_report_init(&first[1], 1);
    elicit_response response;
    elicit_arena *const scratch = scratch_for(schema, message.len);
    const elicit_status expected =
        key.ptr != NULL ? elicit_read_form_retry(&response, schema, message, key, scratch, &theirs)
                        : elicit_read_form_response(&response, schema, message, scratch, &theirs);
    elicit_action action = ELICIT_ACTION_CANCEL;
    unsigned char *const out = memset(allocate(driven->form->size), 0xAA, driven->form->size);
    elicit_arena *const arena = arena_of(elicit_arena_size(0, message.len));
    show_on_failure("message", message);
    const elicit_status status =
        driven->read_message(&action, out, message, key, options, arena, &ours);
    if (status == ELICIT_LIMIT) {
        return; /* An integer past 64 bits, which check_emitted covers */
    }
    REQUIRE(action == response.action);
    REQUIRE(status == expected || (status > ELICIT_UNCHECKED && expected > ELICIT_UNCHECKED));
    for (size_t i = 0; action != ELICIT_ACTION_ACCEPT && i < driven->form->size; i++) {
        REQUIRE(out[i] == 0 && elicit_arena_mark(arena) == 0);
    }
    if (ours.count != 0 && first[0].field != ELICIT_NO_INDEX) {
        REQUIRE(first[0].code == first[1].code && first[0].offset == first[1].offset);
    }
}

static void check_messages(const driven_form *driven, elicit_text answer,
                           const elicit_options *options) {
    static const char *const replies[][2] = {
        {"{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":", "}"},
        {"{\"result\": ", ", \"jsonrpc\": \"2.0\", \"id\": \"a\"}"},
        {"{\"jsonrpc\":\"2.0\",\"id\":1,\"error\":{\"code\":1,\"message\":\"\",\"data\":", "}}"},
        {"{\"jsonrpc\":\"2.0\",\"result\":", "}"},
        {"", ""},
    };
    const elicit_text result =
        random_below(2) == 0 ? wrapped("{\"action\":\"accept\",\"content\":", answer, "}") : answer;
    const char *const *const reply = replies[random_below(LENGTH_OF(replies))];
    check_message(driven, wrapped(reply[0], result, reply[1]), (elicit_text){0}, options);
    check_message(driven,
                  wrapped("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":"
                          "{\"requestState\":\"\\n\",\"inputResponses\":{\"k\":",
                          result, "}}}"),
                  elicit_string(random_below(8) == 0 ? "other" : "k"), options);
}

int drive_forms(const driven_form *const *forms, size_t count) {
    for (char line[64]; fgets(line, sizeof line, stdin) != NULL;) {
        char *rest = NULL;
        const size_t form = strtoul(line, &rest, 10);
        const size_t length = strtoul(rest, NULL, 10);
        char *const bytes = allocate(length);
        REQUIRE(form < count && fread(bytes, 1, length, stdin) == length);
        const elicit_text answer = {bytes, length};
        show_on_failure("schema", *forms[form]->form->schema);
        show_on_failure("answer", answer);
        random_seed(hash_of(answer));
        const elicit_options options = some_options();
        check_emitted(forms[form]->form, answer, NULL);
        check_messages(forms[form], answer, &options);
        puts(elicit_status_name(check_emitted(forms[form]->form, answer, &options)));
        free_allocations();
    }
    return 0;
}
