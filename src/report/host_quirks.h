/* Valid forms that real hosts mishandle: QUIRK(name, shapes, host, outcome, evidence, hint).
 *
 *   name      CAUSE_..., which causes.def makes from the row
 *   shapes    SHAPE_... bits of src/compile/lint/host_quirk.c; any one of them gives the warning
 *   host      With the version or the date of the evidence, since hosts change fast
 *   outcome   What the host does, and to which forms
 *   evidence  No host was run: each row was read in its source, or reported
 *
 * The messages, `mcp-elicit explain host-quirk` and docs/reference/rules.md all come from these
 * rows. */
#ifndef ELICIT_REPORT_HOST_QUIRKS_H
#define ELICIT_REPORT_HOST_QUIRKS_H

/* clang-format off */
#define HOST_QUIRKS(QUIRK) \
    QUIRK(CODEX_DROPS, SHAPE_NUMBER | SHAPE_MULTIPLE_CHOICE, "Codex's terminal (commit 00d92ad)", \
          "drops a whole form that has a number, an integer or a multiple choice, even an optional one", \
          "read in its source; see openai/codex#41797", \
          "ask for a number as a string and parse it, and for a multiple choice with a boolean for each option") \
    QUIRK(CODEX_ACCEPTS, SHAPE_NO_FIELDS, "Codex in Full Access (from 2026-04)", \
          "accepts a form with no fields without asking anyone", \
          "read in its source; see openai/codex#17164", \
          "add a required choice, such as yes or no, and check its value") \
    QUIRK(VS_CODE_HANGS, SHAPE_NO_FIELDS, "VS Code (in 2026-04)", \
          "hangs on a form with no fields", \
          "reported in PrefectHQ/fastmcp#3910", \
          "add a required choice, such as yes or no, and check its value") \
    QUIRK(GOOSE_TEXT_BOX, SHAPE_ONE_OF | SHAPE_MULTIPLE_CHOICE, "Goose desktop (commit 6227248)", \
          "shows \"oneOf\" or a multiple choice as a text box, and sends \"\" if it is untouched", \
          "read in its source", \
          "list a single choice under \"enum\", and ask for a multiple choice with a boolean for each option") \
    QUIRK(CLAUDE_CODE_BLOCKS, SHAPE_REQUIRED_BOOLEAN, "Claude Code (2.1.228)", \
          "cannot accept a required boolean with no default until its box is touched", \
          "reported in tufantunc/ssh-mcp#91", \
          "give it \"default\": false, or make it optional")
/* clang-format on */

#endif
