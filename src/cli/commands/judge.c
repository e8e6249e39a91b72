/* `mcp-elicit judge`: checks the conversations that `watch` or `serve` recorded. */
#include "command.h"
#include "gate.h"
#include "transport/transcript.h"

static const struct option flags[] = {CLI_GATE_ROWS, CLI_END_OF_FLAGS};

static int run_judge(cli_args *args) {
    cli_gate gate = {.options = cli_default_options(),
                     .printer = {.stream = stdout, .palette = cli_palette_for(stdout)},
                     .tally = {.is_gate = true}};
    while (cli_next_flag(args)) {
        cli_gate_apply_flag(&gate, args);
    }
    cli_need_operands(args, 1, SIZE_MAX, "TRANSCRIPT...");
    const cli_conversation_setup setup = cli_gate_setup(&gate);
    bool is_read = true;
    for (size_t i = 0; i < args->operand_count; i++) {
        is_read &= cli_play_transcript(args->operands[i], &setup);
    }
    /* What could not be read may have had elicitations. */
    gate.tally.is_gate = is_read;
    const bool passes = cli_gate_close(&gate);
    cli_buffer line = cli_gate_closing_line(&gate, "judge", passes);
    if (!passes) {
        cli_error("%s", line.bytes);
    } else if (is_read && !gate.printer.json) {
        (void)puts(line.bytes);
    }
    cli_buffer_free(&line);
    if (!passes) {
        return CLI_EXIT_FAILED;
    }
    return is_read ? CLI_EXIT_OK : CLI_EXIT_TROUBLE;
}

const cli_command cli_judge_command = {
    "judge", "Check the conversations that watch or serve recorded",
    "Check the conversations in transcripts that 'watch --record' or 'serve --record' wrote, all\n"
    "together, as those commands check a live one.\n"
    "\n"
    "Usage: mcp-elicit judge [FLAGS] TRANSCRIPT...\n"
    "\n"
    "Flags:\n"
    "  --fail-on error|warning  Exit with 1 on such a finding; the default is error\n" CLI_GATE_HELP
    "\n"
    "'-' is standard input. The exit status is 0 if the conversations pass, 1 if they do not or "
    "if\n"
    "no answer was checked, and 2 on wrong usage or a file that is no readable transcript.\n",
    flags, run_judge};
