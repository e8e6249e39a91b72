#include "conversation.h"

#include <stdlib.h>
#include <string.h>

/* Past either, a new finding is counted but not remembered, so each of its kind is a first. */
enum {
    MOST_DISTINCT = 4096,
    MOST_DISTINCT_BYTES = 8 * 1024 * 1024
};

typedef struct distinct_finding {
    cli_entry entry;
    cli_findings findings;
    verdict_finding finding;
    cli_buffer texts; /* Those of the finding */
    char name[];      /* That of its conversation */
} distinct_finding;

size_t cli_tally_left_open(const cli_tally *tally) {
    size_t ended = 0;
    for (cli_outcome outcome = 0; outcome < CLI_OUTCOMES; outcome++) {
        ended += tally->outcomes[outcome];
    }
    return tally->elicitations > ended ? tally->elicitations - ended : 0;
}

bool cli_tally_allows(const cli_tally *tally, cli_code code, elicit_severity severity) {
    return severity == ELICIT_SEVERITY_WARNING && tally->allowed != NULL && tally->allowed[code];
}

static distinct_finding *remember(cli_tally *tally, elicit_text key, const cli_findings *findings,
                                  const verdict_finding *finding) {
    const char *const name = findings->conversation;
    const size_t name_size = name != NULL ? strlen(name) + 1 : 0;
    size_t size = sizeof(distinct_finding) + name_size;
    for (finding_part part = 0; part < FINDING_PARTS; part++) {
        size += finding->parts[part].len;
    }
    if (tally->distinct.count == MOST_DISTINCT ||
        tally->distinct_bytes + size + key.len > MOST_DISTINCT_BYTES) {
        return NULL;
    }
    tally->distinct_bytes += size + key.len;
    distinct_finding *const kept = cli_table_add(&tally->distinct, key, sizeof *kept + name_size);
    char *room = kept->name;
    kept->finding = *finding;
    finding_keep(&kept->finding, &kept->texts);
    cli_buffer_exit_if_short(&kept->texts);
    kept->finding.count = 0;
    kept->findings = *findings;
    kept->findings.conversation = cli_copy_text(&room, (elicit_text){name, name_size}).ptr;
    kept->findings.list = &kept->finding;
    kept->findings.count = 1;
    kept->findings.omitted = 0;
    return kept;
}

size_t cli_tally_add(cli_tally *tally, const cli_findings *findings,
                     const verdict_finding *finding) {
    *(finding->severity == ELICIT_SEVERITY_ERROR ? &tally->errors : &tally->warnings) += 1;
    cli_buffer key = {0};
    cli_key_add_number(&key, findings->sender);
    cli_key_add_number(&key, finding->code);
    cli_key_add_number(&key, finding->severity);
    cli_key_add(&key, elicit_string(findings->subject.kind));
    if (!findings->subject.is_generated) {
        cli_key_add(&key, elicit_string(findings->subject.name));
        cli_key_add(&key, finding->parts[FINDING_POINTER]);
        cli_key_add(&key, finding->parts[FINDING_CAUSE]);
    }
    distinct_finding *kept = cli_table_find(&tally->distinct, cli_buffer_text(&key));
    if (kept == NULL) {
        kept = remember(tally, cli_buffer_text(&key), findings, finding);
    }
    cli_buffer_free(&key);
    return kept != NULL ? ++kept->finding.count : 1;
}

void cli_tally_each_repeated(const cli_tally *tally, cli_findings_fn *on_findings, void *context) {
    CLI_EACH (const distinct_finding, kept, &tally->distinct) {
        if (kept->finding.count > 1) {
            on_findings(context, &kept->findings);
        }
    }
}

static verdict_finding lack(const char *cause, const char *hint) {
    return (verdict_finding){
        .code = ELICIT_CODE_NOT_CHECKED,
        .severity = ELICIT_SEVERITY_ERROR,
        .count = 1,
        .parts = {[FINDING_CAUSE] = elicit_string(cause), [FINDING_HINT] = elicit_string(hint)}};
}

/* Returns a finding with no code if there was something to check. */
static verdict_finding nothing_checked(const cli_tally *tally) {
    const cli_host_counts *const host = &tally->host;
    if (tally->elicitations == 0) {
        return lack("there was no elicitation, so there was nothing to pass",
                    "call a tool that asks for input");
    }
    if (host->requests > 0 && host->responses == 0) {
        return lack("the host answered no request, so there was nothing to pass",
                    "have it answer the valid requests");
    }
    if (host->forms > 0 && host->accepted_forms == 0) {
        return lack("the host accepted no valid form, so no answer was checked",
                    "have it fill in the forms, and accept them");
    }
    const size_t *const outcomes = tally->outcomes;
    if (host->requests > 0 || tally->errors > 0 || outcomes[CLI_ACCEPTED] > 0 ||
        outcomes[CLI_IN_ERROR] == tally->elicitations) {
        return (verdict_finding){0};
    }
    if (outcomes[CLI_DECLINED] + outcomes[CLI_CANCELLED] == 0) {
        return lack("no elicitation was answered in time, so there was nothing to pass",
                    "have the client answer a request before the server stops waiting");
    }
    /* A suite may mean to test only refusals, and those have been checked. */
    verdict_finding finding = lack("no elicitation was accepted, so no form's answer was checked",
                                   "have the client fill in a form, and accept it");
    finding.severity = ELICIT_SEVERITY_WARNING;
    return finding;
}

void cli_tally_close(cli_tally *tally, cli_findings_fn *on_findings, void *context) {
    const verdict_finding finding = nothing_checked(tally);
    if (tally->is_gate && finding.code != ELICIT_CODE_NONE &&
        !cli_tally_allows(tally, finding.code, finding.severity)) {
        *(finding_is_error(&finding) ? &tally->errors : &tally->warnings) += 1;
        on_findings(context, &(cli_findings){.sender = CLI_SERVER,
                                             .blamed = CLI_SERVER,
                                             .status = ELICIT_UNCHECKED,
                                             .list = &finding,
                                             .count = 1});
    }
    CLI_EACH (distinct_finding, kept, &tally->distinct) {
        cli_buffer_free(&kept->texts);
    }
    cli_table_free(&tally->distinct);
    tally->distinct_bytes = 0;
    free(tally->forms.cache_memory);
    tally->forms = (cli_forms){0};
}
