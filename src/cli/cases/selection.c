#include "selection.h"

#include "base/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const cli_name_row basis_rows[] = {
    [ELICIT_BASIS_NONE] = {"valid", "Breaks no rule"},
    [ELICIT_BASIS_JSON_SCHEMA] = {"json-schema", "Breaks a rule of JSON Schema"},
    [ELICIT_BASIS_PROTOCOL] = {"protocol", "Breaks a rule of MCP"},
    [ELICIT_BASIS_HARDENING] = {"hardening", "Breaks a rule that only this library has"},
};

/* In the order of the bits of elicit_trait. */
static const cli_name_row trait_rows[] = {
    {"awkward-text", "Controls, or white space at either end"},
    {"astral", "A character that is two UTF-16 units, such as an emoji"},
    {"long-text", "Over 255 characters, where no maxLength says so"},
    {"escapes", "A needless \\u escape"},
    {"unusual-mailbox", "An email address with quotes, symbols or an IP address"},
    {"unusual-uri", "Any URI but http or https to a domain"},
    {"unusual-date", "A year before 1000, a lower-case t or z, or nanoseconds"},
    {"utc-offset", "A date-time with an offset in place of Z"},
    {"leap-second", "Second 60"},
    {"loose-format", "Text outside its format that lenient parsers read"},
    {"beyond-double", "A number of over 15 digits, or an integer past 2^53"},
    {"number-notation", "5.0, 1e3 or -0"},
    {"inexact-multiple", "A number whose multipleOf doubles may get wrong"},
    {"coercible", "A wrong type that converts, such as \"1\" for 1"},
    {"null", "null for a field that is optional or nullable"},
    {"missing-default", "A required field that has a default is left out"},
    {"repeated-choice", "A choice made twice, which a set would drop"},
    {"extra-field", "A member that the form did not ask for"},
    {"no-content", "A valid accept with absent or null content"},
    {"extra-keyword", "In a schema, a keyword that MCP does not list"},
    {"unusual-name", "In a schema, a name or an option such as __proto__"},
    {"near-miss", "In a schema, what --tolerant reads"},
    {"unsafe-url", "In a request, a valid URL that a host may well refuse"},
    {"loose-keyword", "In a schema, a wrong value that clients overlook"},
};

enum {
    BASIS_COUNT = sizeof basis_rows / sizeof basis_rows[0],
    TRAIT_COUNT = sizeof trait_rows / sizeof trait_rows[0]
};

_Static_assert(ELICIT_TRAIT_LOOSE_KEYWORD == 1 << (TRAIT_COUNT - 1), "A trait has no name");

const char *cli_basis_name(elicit_basis basis) {
    return basis != ELICIT_BASIS_NONE && (size_t)basis < BASIS_COUNT ? basis_rows[basis].name
                                                                     : NULL;
}

const char *cli_trait_name(uint32_t trait) {
    for (uint32_t i = 0; i < TRAIT_COUNT; i++) {
        if (trait == 1U << i) {
            return trait_rows[i].name;
        }
    }
    return NULL;
}

static void put_rows(const char *heading, const cli_name_row *rows, size_t count) {
    (void)printf("%s:\n", heading);
    for (size_t i = 0; i < count && rows[i].name != NULL; i++) {
        (void)printf("  %-16s %s\n", rows[i].name, rows[i].meaning);
    }
    (void)putchar('\n');
}

static _Noreturn void list_names(const cli_name_row *checks) {
    static const cli_name_row other_rows[] = {
        {"plain", "Has no trait, and is not hardening"},
        {"all", "For --only: every case"},
        {"CODE", "Breaks this rule, such as max-length; 'mcp-elicit explain' lists them"},
    };
    if (checks != NULL) {
        put_rows("Checks", checks, SIZE_MAX);
    }
    put_rows("Bases", basis_rows, BASIS_COUNT);
    put_rows("Traits, on which well-known validators disagree", trait_rows, TRAIT_COUNT);
    put_rows("Others", other_rows, sizeof other_rows / sizeof other_rows[0]);
    (void)puts("--only keeps a case that has any of its names. --skip then leaves cases out.");
    exit(fflush(stdout) == 0 ? CLI_EXIT_OK : CLI_EXIT_TROUBLE);
}

static bool is_name(cli_nearest *nearest, const char *name) {
    cli_nearest_offer(nearest, name);
    return strcmp(nearest->word, name) == 0;
}

/* A name that is also a code or a trait selects both. The basis `valid` covers the check of that
 * name. */
static void add_name(cli_names *names, const cli_name_row *checks, const cli_args *args,
                     const char *word) {
    cli_nearest nearest = {.word = word};
    bool known = is_name(&nearest, "plain");
    names->plain |= known;
    for (uint32_t i = 0; i < BASIS_COUNT && !known; i++) {
        known = is_name(&nearest, basis_rows[i].name);
        names->bases |= (uint32_t)known << i;
    }
    for (uint32_t i = 0; i < TRAIT_COUNT && !known; i++) {
        known = is_name(&nearest, trait_rows[i].name);
        names->traits |= (uint32_t)known << i;
    }
    for (uint32_t i = 1; elicit_explain((elicit_code)i) != NULL && !known; i++) {
        known = is_name(&nearest, elicit_explain((elicit_code)i)->name);
        names->codes[i] |= known;
    }
    for (uint32_t i = 0; checks != NULL && checks[i].name != NULL; i++) {
        const bool is_check = is_name(&nearest, checks[i].name);
        names->checks |= (uint32_t)is_check << i;
        known |= is_check;
    }
    if (!known) {
        cli_unknown(args, checks != NULL ? "check, basis, trait or code" : "basis, trait or code",
                    &nearest);
    }
}

static void add_names(cli_selection *selection, cli_names *names, const cli_args *args) {
    if (strcmp(args->value, "list") == 0) {
        list_names(selection->checks);
    }
    cli_buffer word = {0};
    const char *at = args->value;
    do {
        const size_t length = strcspn(at, ",");
        word.length = 0;
        cli_buffer_add(&word, (elicit_text){at, length});
        if (names == &selection->only && strcmp(word.bytes, "all") == 0) {
            selection->undisputed = false;
            names->bases = (1U << BASIS_COUNT) - 1;
        } else {
            add_name(names, selection->checks, args, word.bytes);
        }
        at += length;
    } while (*at++ != '\0');
    cli_buffer_free(&word);
}

void cli_selection_only(cli_selection *selection, const cli_args *args) {
    add_names(selection, &selection->only, args);
}

void cli_selection_skip(cli_selection *selection, const cli_args *args) {
    add_names(selection, &selection->skip, args);
}

static bool has_basis(const cli_names *names, elicit_basis basis) {
    return (names->bases >> basis & 1) != 0;
}

static bool has_basis_or_code(const cli_names *names, const elicit_label *label) {
    return has_basis(names, label->basis) || (names->codes[label->code]);
}

static bool is_plain(const elicit_label *label) {
    return label->traits == 0 && label->basis != ELICIT_BASIS_HARDENING;
}

static bool names_codes(const cli_names *names) {
    return memchr(names->codes, true, sizeof names->codes) != NULL;
}

/* The traits without which `names` would have no case. */
static uint32_t needed_traits(const cli_names *names) {
    uint32_t traits = names->traits;
    if (has_basis(names, ELICIT_BASIS_HARDENING) || names->codes[ELICIT_CODE_CONFUSABLE_FIELD] ||
        names->codes[ELICIT_CODE_UNKNOWN_FIELD]) {
        traits |= ELICIT_TRAIT_EXTRA_FIELD;
    }
    if (has_basis(names, ELICIT_BASIS_HARDENING)) {
        traits |= ELICIT_TRAIT_UNUSUAL_URI;
    }
    traits |= names->codes[ELICIT_CODE_NULL_VALUE] ? (uint32_t)ELICIT_TRAIT_NULL : 0;
    traits |=
        names->codes[ELICIT_CODE_DUPLICATE_CHOICE] ? (uint32_t)ELICIT_TRAIT_REPEATED_CHOICE : 0;
    for (uint32_t i = 1; i <= CLI_LAST_LIBRARY_CODE; i++) {
        if (names->codes[i] && elicit_explain((elicit_code)i)->level == ELICIT_LEVEL_NEAR_MISS) {
            traits |= ELICIT_TRAIT_NEAR_MISS;
        }
    }
    return traits;
}

uint32_t cli_selection_avoided(const cli_selection *selection) {
    const cli_names *const only = &selection->only;
    const bool only_plain = only->plain && only->bases == 0 && !names_codes(only);
    return selection->skip.traits |
           (selection->undisputed || only_plain ? ~needed_traits(only) : 0);
}

static bool has_case(const cli_selection *selection, const elicit_label *label,
                     bool is_check_named) {
    const cli_names *const only = &selection->only;
    if (has_basis_or_code(&selection->skip, label) || (selection->skip.plain && is_plain(label))) {
        return false;
    }
    const bool names_nothing = only->bases == 0 && only->traits == 0 && only->checks == 0 &&
                               !only->plain && !names_codes(only);
    if ((names_nothing || is_check_named) &&
        (!selection->undisputed || label->basis != ELICIT_BASIS_HARDENING)) {
        return true;
    }
    return has_basis_or_code(only, label) || (only->traits & label->traits) != 0 ||
           (only->plain && is_plain(label));
}

bool cli_selection_has(const cli_selection *selection, const elicit_label *label) {
    return has_case(selection, label, selection->only.checks != 0);
}

bool cli_selection_has_check(const cli_selection *selection, const elicit_label *label,
                             uint32_t check) {
    return (selection->skip.checks >> check & 1) == 0 &&
           has_case(selection, label, (selection->only.checks >> check & 1) != 0);
}
