/* Turns diagnostics and the conversation's own causes into findings, counts them, and hands those
 * of one message to the callback together. */
#ifndef CLI_CONVERSATION_REPORTER_H
#define CLI_CONVERSATION_REPORTER_H

#include "conversation.h"
#include "followed.h"

typedef enum cli_cause {
    CLI_CAUSE_NONE,
#define CAUSE(name, code, severity, pointer, cause, hint) CLI_CAUSE_##name,
#include "causes.def"
#undef CAUSE
} cli_cause;

typedef struct cli_reporter {
    cli_conversation_setup setup;
    cli_buffer name;
    elicit_report report;  /* For each call of the library */
    cli_buffer ignored;    /* The codes that it ignores */
    cli_findings findings; /* Those that wait for the callback */
    cli_buffer list;       /* Their verdict_finding values, */
    cli_buffer texts;      /* and for each the cli_buffer that has its texts */

    /* The setup's options, but where `shares_budget` is set, calls of the library count their work
     * on patterns together. A message that is checked in parts then has one budget. */
    elicit_options options;
    bool shares_budget;
    uint64_t match_work;
} cli_reporter;

/* It must not move afterwards. */
void cli_reporter_init(cli_reporter *reporter, const cli_conversation_setup *setup);
void cli_reporter_free(cli_reporter *reporter);

/* Reports the diagnostics of the last call of the library, which was on this message. `schema` is
 * as for elicit_describe. */
void cli_report_diagnostics(cli_reporter *reporter, const cli_followed *message,
                            elicit_status status, elicit_text schema);

void cli_report_cause(cli_reporter *reporter, const cli_origin *origin, cli_cause cause);

/* The same, with a few words after the cause. */
void cli_report_detail(cli_reporter *reporter, const cli_origin *origin, cli_cause cause,
                       elicit_text detail);

/* The same, with the code and the cause of a diagnostic of another message, which is `text`. */
void cli_report_fault(cli_reporter *reporter, const cli_origin *origin, cli_cause cause,
                      const elicit_diagnostic *fault, elicit_text text);

/* Calls the callback on the findings that wait, if there are any. */
void cli_reporter_flush(cli_reporter *reporter);

#endif
