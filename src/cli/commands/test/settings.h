/* What one run tests, and how. It comes from the command line, or from an entry of a suite. */
#ifndef CLI_COMMANDS_TEST_SETTINGS_H
#define CLI_COMMANDS_TEST_SETTINGS_H

#include "call.h"
#include "cases/selection.h"

enum {
    TEST_MOST_BEFORE = 16
};

typedef enum test_flag {
#define FLAG(id, name, key, value, uses) TEST_FLAG_##id,
#include "flags.def"
#undef FLAG
    TEST_FLAGS
} test_flag;

typedef enum test_value_kind {
    TEST_VALUE_SWITCH,
    TEST_VALUE_TEXT,
    TEST_VALUE_NUMBER,
    TEST_VALUE_JSON,
    TEST_VALUE_NAMES,  /* A suite may give several in an array */
    TEST_VALUE_ANSWERS /* A file; a suite may give its JSON instead */
} test_value_kind;

typedef struct test_flag_row {
    const char *key;
    test_value_kind value;
    uint32_t uses;
} test_flag_row;

/* Both are indexed by test_flag. */
extern const struct option test_flags[];
extern const test_flag_row test_flag_rows[TEST_FLAGS];

static inline test_flag test_current_flag(const cli_args *args) {
    return (test_flag)(args->flag - test_flags);
}

extern const test_target_kind test_tools;

/* A text that was not given is empty, and a target that was not given has no `kind`. */
typedef struct test_settings {
    test_target target;
    cli_buffer acted;
    test_target probe;
    test_target before[TEST_MOST_BEFORE];
    size_t before_count;
    cli_buffer no_values;
    cli_buffer other_arguments;
    bool is_optional;
    cli_buffer base;   /* One line of a script */
    cli_buffer script; /* A line for each call, which is an array of its responses */
    cli_buffer script_path;
    bool by_line;

    uint64_t count; /* Of random cases */
    uint64_t seed;
    cli_selection selection;
    bool leaves_cases_out;
    int64_t wait_ms;
    int64_t timeout_ms;
    elicit_options options;
    bool allowed[CLI_MAX_CODES];
    bool denies_warnings;

    uint32_t given;    /* A bit for each test_flag */
    cli_buffer replay; /* The flags that a replay repeats */
} test_settings;

/* Whether anything besides an error can show that the tool did not act. */
static inline bool test_has_evidence(const test_settings *settings) {
    return settings->acted.length > 0 || settings->probe.kind != NULL;
}

/* ---- settings.c. Wrong usage ends the process. ---- */

test_settings test_default_settings(void);

/* Returns the settings that an entry of a suite starts from, given those of the command line. */
test_settings test_inherit_settings(const test_settings *defaults);

/* Applies the current flag, which must have a key in a suite. */
void test_apply_flag(test_settings *settings, const cli_args *args);

/* Checks that the flags fit together, and reads the file of --answer. */
void test_complete_settings(test_settings *settings, const cli_args *args);

/* Refuses the flags that are about one tool, since `flag` is about all of them. */
void test_refuse_target_flags(const test_settings *settings, const cli_args *args,
                              const char *flag);

void test_settings_free(test_settings *settings);

/* ---- suite.c ---- */

/* Appends a test_settings to `entries` for each entry of the file. */
void test_read_suite(cli_buffer *entries, const char *path, const test_settings *defaults,
                     cli_args *args);

/* ---- script_file.c. A function that returns false has reported the cause and its place. ---- */

/* Whether this part of the document is JSON, with no name twice in its outermost object. */
bool test_is_json(const cli_document *document, elicit_text part);

/* Appends the line of one call. `part` is a response, or an array of responses. */
bool test_add_script_line(cli_buffer *script, const cli_document *document, elicit_text part);

/* Appends a line for each document of the file. */
bool test_read_script(cli_buffer *script, const char *path, bool by_line);

/* Splits one line, and returns the number of its responses. */
size_t test_split_line(elicit_text responses[TEST_MOST_QUESTIONS], elicit_text line);

#endif
