/* Which generated cases a command uses: `--only` and `--skip`, and the names that they take. */
#ifndef CLI_CASES_SELECTION_H
#define CLI_CASES_SELECTION_H

#include "base/codes.h"
#include "input/args.h"

#include <elicit/generate.h>

/* A name that --only and --skip take, and its line in their list. */
typedef struct cli_name_row {
    const char *name;
    const char *meaning;
} cli_name_row;

/* A set of bases, traits, codes and checks. */
typedef struct cli_names {
    uint32_t bases; /* A bit for each elicit_basis; that of ELICIT_BASIS_NONE is named "valid" */
    uint32_t traits;
    bool plain; /* Cases with no trait */
    bool codes[CLI_LAST_LIBRARY_CODE + 1];
    uint32_t checks; /* A bit for each of the selection's `checks` */
} cli_names;

/* All zero selects every case. */
typedef struct cli_selection {
    /* Leave out traits and hardening, unless `only` names them. `--only all` clears this. */
    bool undisputed;
    const cli_name_row *checks; /* NULL, or the command's kinds of case, up to a NULL name */
    cli_names only;
    cli_names skip;
} cli_selection;

/* The lines of a command's help. */
#define CLI_SELECTION_HELP                                                                         \
    "  --only NAME,...      Keep to cases that have one of these names; 'list' prints them\n"      \
    "  --skip NAME,...      Leave out cases that have one of these names\n"

/* Each reads the current flag's value, a list of names with commas, and may be repeated. An unknown
 * name is a usage error. The value `list` prints the names and ends the process. */
void cli_selection_only(cli_selection *selection, const cli_args *args);
void cli_selection_skip(cli_selection *selection, const cli_args *args);

/* The traits to pass to elicit_source_avoid. */
uint32_t cli_selection_avoided(const cli_selection *selection);

/* Whether a case from a source that avoids those traits is selected. If --only names a check, every
 * case may be, until cli_selection_has_check decides. */
bool cli_selection_has(const cli_selection *selection, const elicit_label *label);

/* Whether a case with this label is selected, given the index of its check. */
bool cli_selection_has_check(const cli_selection *selection, const elicit_label *label,
                             uint32_t check);

/* NULL for ELICIT_BASIS_NONE, and for anything but one known trait. */
const char *cli_basis_name(elicit_basis basis);
const char *cli_trait_name(uint32_t trait);

#endif
