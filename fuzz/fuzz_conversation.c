/* A conversation, one message a line after "c " or "s " for its sender. A server's message may
 * start with "g " for the GET stream, or with the digit of the line whose stream it came on. The
 * tally holds just what the callback was told; a conversation gives the same findings alone as
 * beside another on one tally; allowing every warning leaves the errors; a gate makes no finding
 * milder; and a host under test that answered nothing does not pass. */
#include "support/harness.h"
#include "support/input.h"

#include "conversation/conversation.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_CODES = 256
};

typedef struct findings_log {
    const cli_message *message; /* The one that is being added, or NULL */
    size_t count;
    uint64_t hash;
} findings_log;

static void check_finding(const findings_log *log, const cli_findings *findings,
                          const verdict_finding *finding) {
    const elicit_rule *const rule = cli_rule(finding->code);
    REQUIRE(rule != NULL && finding->count > 0 && finding->parts[FINDING_CAUSE].len > 0);
    REQUIRE(finding->severity == ELICIT_SEVERITY_ERROR || rule->level != ELICIT_LEVEL_ERROR);
    REQUIRE(finding->severity != ELICIT_SEVERITY_ERROR || findings->status != ELICIT_OK);
    REQUIRE(finding->parts[FINDING_POINTER].len == 0 ||
            finding->parts[FINDING_POINTER].ptr[0] == '/');
    REQUIRE(finding->column >= 1 && finding->column <= finding->offset + 1);
    if (log->message != NULL && findings->line == log->message->line) {
        REQUIRE(findings->sender == log->message->sender);
        REQUIRE(finding->offset <= log->message->text.len);
    }
}

static void log_findings(void *context, const cli_findings *findings) {
    findings_log *const log = context;
    REQUIRE(findings->count + findings->omitted > 0);
    log->count += findings->count + findings->omitted;
    for (size_t i = 0; i < findings->count; i++) {
        const verdict_finding *const finding = &findings->list[i];
        check_finding(log, findings, finding);
        log->hash = log->hash * 31 + findings->line + finding->offset +
                    hash_of(finding->parts[FINDING_POINTER]) +
                    hash_of(finding->parts[FINDING_CAUSE]) + hash_of(finding->parts[FINDING_HINT]) +
                    hash_of(elicit_string(findings->subject.name));
    }
}

static void ignore_findings(void *context, const cli_findings *findings) {
    (void)context;
    (void)findings;
}

/* Gives each message to `count` conversations in turn, which is at most 2. */
static void play(const fuzz_input *input, cli_tally *tally, findings_log *logs, size_t count,
                 bool tests_host) {
    cli_conversation *conversations[2];
    for (size_t i = 0; i < count; i++) {
        conversations[i] = cli_conversation_open(&(cli_conversation_setup){
            input->options, "name", tally, log_findings, &logs[i], tests_host});
    }
    size_t number = 0;
    for (elicit_text rest = input->body; rest.len > 2;) {
        const char *const end = memchr(rest.ptr + 2, '\n', rest.len - 2);
        const size_t length = end != NULL ? (size_t)(end - rest.ptr) : rest.len;
        const cli_message message = {
            .sender = rest.ptr[0] == 'c' ? CLI_CLIENT : CLI_SERVER,
            .line = ++number,
            .text = copy_text((elicit_text){rest.ptr + 2, length - 2}),
            .channel = (unsigned char)rest.ptr[1],
            .call_line = isdigit((unsigned char)rest.ptr[0]) ? (size_t)(rest.ptr[0] - '0') : 0,
            .is_on_get_stream = rest.ptr[0] == 'g'};
        for (size_t i = 0; i < count; i++) {
            logs[i].message = &message;
            cli_conversation_add(conversations[i], &message);
            logs[i].message = NULL;
        }
        overwrite_copy(message.text);
        rest = end != NULL ? (elicit_text){end + 1, rest.len - length - 1} : (elicit_text){0};
    }
    size_t told = 0;
    for (size_t i = 0; i < count; i++) {
        cli_conversation_close(conversations[i]);
        told += logs[i].count;
    }
    REQUIRE(told == tally->errors + tally->warnings);
    cli_tally_close(tally, ignore_findings, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fuzz_input input = input_read(data, size);
    bool every_code[MOST_CODES];
    memset(every_code, true, sizeof every_code);
    findings_log logs[5] = {{0}};
    cli_tally alone = {0};
    cli_tally shared = {.is_gate = true};
    cli_tally host_test = {.is_gate = true};
    cli_tally allowing = {.allowed = every_code};
    play(&input, &alone, &logs[0], 1, false);
    play(&input, &shared, &logs[1], 2, false);
    play(&input, &allowing, &logs[3], 1, false);
    play(&input, &host_test, &logs[4], 1, true);
    REQUIRE(host_test.errors > 0 || host_test.host.requests == 0 || host_test.host.responses > 0);
    REQUIRE(logs[1].hash == logs[0].hash && logs[2].hash == logs[0].hash);
    REQUIRE(shared.elicitations == 2 * alone.elicitations && shared.errors >= 2 * alone.errors);
    REQUIRE(shared.elicitations > 0 || shared.errors > 0);
    REQUIRE(allowing.errors == alone.errors && allowing.warnings == 0);
    free_allocations();
    return 0;
}
