/* `mcp-elicit explain`: the table of codes, for a terminal or as the reference page. */
#include "command.h"

#include <string.h>

enum {
    LINE_COLUMNS = 80,
    NAME_COLUMNS = 21
};

static const struct topic {
    const char *name;
    const char *heading;
} topics[] = {{"document", "Documents"},
              {"schema", "Schemas"},
              {"answer", "Answers"},
              {"message", "Messages"},
              {"conversation", "Conversations"},
              {"tool", "Tests of a tool"}};

typedef void rule_writer(const elicit_rule *rule);

static const char *level_name(const elicit_rule *rule) {
    switch (rule->level) {
    case ELICIT_LEVEL_NEAR_MISS: return "near miss";
    case ELICIT_LEVEL_WARNING: return "warning";
    default: return "error";
    }
}

static void put_wrapped(const char *text) {
    size_t column = 0;
    while (*text != '\0') {
        const size_t length = strcspn(text, " ");
        if (column > 0) {
            column = column + 1 + length > LINE_COLUMNS ? 0 : column + 1;
            (void)putchar(column > 0 ? ' ' : '\n');
        }
        (void)fwrite(text, 1, length, stdout);
        column += length;
        text += length + strspn(text + length, " ");
    }
    (void)putchar('\n');
}

static void put_example(const char *label, const char *json) {
    if (json[0] != '\0') {
        (void)printf("\n%s:\n\n    %s\n", label, json);
    }
}

static void put_detail(const elicit_rule *rule) {
    put_wrapped(rule->detail);
    put_example("Schema", rule->schema);
    put_example("Wrong", rule->wrong);
    put_example("Right", rule->right);
}

static void put_rule(const elicit_rule *rule) {
    const cli_palette *palette = cli_palette_for(stdout);
    (void)printf("%s%s%s (%s): %s\n\n", palette->bold, rule->name, palette->plain, level_name(rule),
                 rule->summary);
    put_detail(rule);
    if (rule->level == ELICIT_LEVEL_NEAR_MISS) {
        (void)puts("\nA near miss is an error, but a warning with --tolerant. 'mcp-elicit fix' "
                   "mends it.");
    }
}

static void put_row(const elicit_rule *rule) {
    (void)printf("  %-*s %-10s %s\n", NAME_COLUMNS, rule->name, level_name(rule), rule->summary);
}

static void put_markdown_row(const elicit_rule *rule) {
    (void)printf("| [`%s`](#%s) | %s | %s |\n", rule->name, rule->name, level_name(rule),
                 rule->summary);
}

static void put_markdown_rule(const elicit_rule *rule) {
    (void)printf("\n### %s\n\n%s.\n\n", rule->name, rule->summary);
    put_detail(rule);
}

static void for_each_rule(const struct topic *topic, rule_writer *write) {
    for (cli_code code = cli_next_code(0); code != 0; code = cli_next_code(code)) {
        const elicit_rule *rule = cli_rule(code);
        if (strcmp(rule->topic, topic->name) == 0) {
            write(rule);
        }
    }
}

static void put_index(void) {
    const cli_palette *palette = cli_palette_for(stdout);
    for (size_t i = 0; i < sizeof topics / sizeof *topics; i++) {
        (void)printf("%s%s%s\n", palette->bold, topics[i].heading, palette->plain);
        for_each_rule(&topics[i], put_row);
        (void)putchar('\n');
    }
    (void)puts("'mcp-elicit explain CODE' gives the rule, with an example.");
}

static void put_page(void) {
    (void)puts("# Rules\n"
               "\n"
               "<!-- Written by `mcp-elicit explain --format markdown`; edit the table of codes. "
               "-->\n"
               "\n"
               "Every diagnostic has one of these codes, and `mcp-elicit explain CODE` prints its "
               "entry. An\n"
               "error fails the document and a warning does not. A near miss is an error, but a "
               "warning under\n"
               "`--tolerant` (`ELICIT_TOLERANT`), and `mcp-elicit fix` mends it.");
    for (size_t i = 0; i < sizeof topics / sizeof *topics; i++) {
        (void)printf("\n## %s\n\n| Code | Level | Meaning |\n|---|---|---|\n", topics[i].heading);
        for_each_rule(&topics[i], put_markdown_row);
        for_each_rule(&topics[i], put_markdown_rule);
    }
}

static const struct option flags[] = {
    CLI_FORMAT_ROW,
    CLI_END_OF_FLAGS,
};

static int run_explain(cli_args *args) {
    static const char *const formats[] = {"text", "markdown", NULL};
    bool markdown = false;
    while (cli_next_flag(args)) {
        markdown = cli_choice(args, formats) == 1;
    }
    cli_need_operands(args, 0, 1, "one CODE");
    if (args->operand_count == 0) {
        (markdown ? put_page : put_index)();
    } else {
        const elicit_rule *rule = cli_rule(cli_code_named(args, args->operands[0]));
        (markdown ? put_markdown_rule : put_rule)(rule);
    }
    return CLI_EXIT_OK;
}

const cli_command cli_explain_command = {
    "explain", "List the diagnostic codes, or explain one",
    "List the diagnostic codes, or give one code's rule with an example.\n"
    "\n"
    "Usage: mcp-elicit explain [--format text|markdown] [CODE]\n",
    flags, run_explain};
