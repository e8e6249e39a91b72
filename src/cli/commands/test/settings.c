#include "settings.h"

#include "commands/command.h"
#include "results.h"

#include <elicit/pcre2.h>
#include <elicit/write.h>

#include <stdlib.h>

enum {
    DEFAULT_COUNT = 100,
    DEFAULT_WAIT_MS = 2000,
    DEFAULT_TIMEOUT_MS = 10000,
    MOST_SECONDS = 24 * 60 * 60
};

enum flag_use {
    OF_TARGET = 1,    /* It is about one tool, so it is no default for a suite */
    IN_REPLAY = 2,    /* A replay repeats it */
    CHOOSES_CASES = 4 /* It has no use with --answer */
};

_Static_assert(TEST_FLAGS <= 32, "`given` has a bit for each flag");

const struct option test_flags[] = {
#define FLAG(id, name, key, value, uses)                                                           \
    {name, TEST_VALUE_##value == TEST_VALUE_SWITCH ? no_argument : required_argument, NULL,        \
     CLI_FLAG_OWN + TEST_FLAG_##id},
#include "flags.def"
#undef FLAG
    CLI_END_OF_FLAGS};

const test_flag_row test_flag_rows[TEST_FLAGS] = {
#define FLAG(id, name, key, value, uses) {key, TEST_VALUE_##value, uses},
#include "flags.def"
#undef FLAG
};

const test_target_kind test_tools = {"tool", "tools/call", "name", "tools/list", "tools"};
static const test_target_kind prompts = {"prompt", "prompts/get", "name", "prompts/list",
                                         "prompts"};
static const test_target_kind resources = {"resource", "resources/read", "uri", NULL, NULL};

test_settings test_default_settings(void) {
    return (test_settings){.count = DEFAULT_COUNT,
                           .selection = {.undisputed = true, .checks = test_checks},
                           .wait_ms = DEFAULT_WAIT_MS,
                           .timeout_ms = DEFAULT_TIMEOUT_MS,
                           .options = cli_default_options()};
}

/* Every other buffer belongs to a flag that is about one tool, and so is empty. */
test_settings test_inherit_settings(const test_settings *defaults) {
    test_settings settings = *defaults;
    settings.given = 0;
    settings.replay = (cli_buffer){0};
    cli_buffer_add(&settings.replay, cli_buffer_text(&defaults->replay));
    return settings;
}

/* ---- Values ---- */

static elicit_text text_value(const cli_args *args) {
    const elicit_text text = elicit_string(args->value);
    if (text.len == 0 || elicit_quote(text, NULL, 0, NULL) == ELICIT_BAD_JSON) {
        cli_usage_error(args, "--%s takes text in UTF-8 that is not empty", args->flag->name);
    }
    return text;
}

static elicit_text pattern_value(const cli_args *args) {
    uint64_t work = 0;
    if (elicit_pcre2_match(NULL, text_value(args), elicit_string(""), &work) ==
        ELICIT_MATCH_UNKNOWN) {
        cli_usage_error(args, "--acted takes a regular expression as in JavaScript, not '%s'",
                        args->value);
    }
    return elicit_string(args->value);
}

static elicit_text json_value(const cli_args *args) {
    char name[32];
    (void)snprintf(name, sizeof name, "--%s", args->flag->name);
    const cli_document document = {.file = name, .text = elicit_string(args->value)};
    if (!test_is_json(&document, document.text)) {
        exit(CLI_EXIT_TROUBLE);
    }
    return document.text;
}

static void set_object(cli_buffer *out, elicit_text json, const cli_args *args,
                       const char *example) {
    json_builder builder = cli_json_to_buffer(out);
    out->length = 0;
    cli_json_add_compact(&builder, NULL, json);
    if (out->bytes[0] != '{') {
        cli_usage_error(args, "--%s takes a JSON object, such as '%s'", args->flag->name, example);
    }
}

static int64_t milliseconds_value(const cli_args *args, double least_seconds) {
    char *end = NULL;
    const double seconds = strtod(args->value, &end);
    if (end == args->value || *end != '\0' ||
        !(seconds >= least_seconds && seconds <= MOST_SECONDS)) {
        cli_usage_error(args, "--%s takes seconds, from %g to %d, not '%s'", args->flag->name,
                        least_seconds, MOST_SECONDS, args->value);
    }
    return (int64_t)(seconds * 1000 + 0.5);
}

/* ---- Targets ---- */

static void name_target(test_target *target, const test_target_kind *kind, elicit_text name,
                        const cli_args *args) {
    if (target->kind != NULL && target->kind != kind) {
        cli_usage_error(args, "a call is of a %s or of a %s, not of both", target->kind->name,
                        kind->name);
    }
    target->kind = kind;
    cli_buffer_set(&target->name, name);
}

static void complete_target(test_target *target, const cli_args *args) {
    if (target->kind == &resources && target->arguments.length > 0) {
        cli_usage_error(args, "a resource takes no arguments; they are part of its URI");
    }
    if (target->kind != &resources && target->arguments.length == 0) {
        cli_buffer_printf(&target->arguments, "{}");
    }
}

/* Reads a call of --before or --probe. */
static void read_call(test_target *target, elicit_text json, const cli_args *args) {
    static const char example[] = "{\"tool\": \"list_notes\", \"args\": {}}";
    static const test_target_kind *const kinds[] = {&test_tools, &prompts, &resources};
    heap_arena heap = {0};
    cli_buffer key = {0};
    elicit_json_reader *const members = cli_json_object(&heap, json);
    for (elicit_json_value member; elicit_json_next(&member, members);) {
        cli_buffer_set(&key, member.name);
        cli_nearest nearest = {.word = key.bytes};
        const test_target_kind *kind = NULL;
        for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
            kind = cli_is_word(member.name, kinds[i]->name) ? kinds[i] : kind;
            cli_nearest_offer(&nearest, kinds[i]->name);
        }
        cli_nearest_offer(&nearest, "args");
        if (cli_is_word(member.name, "args")) {
            set_object(&target->arguments, member.json, args, example);
        } else if (kind == NULL) {
            cli_unknown(args, "key of a call", &nearest);
        } else if (member.string.len > 0) {
            name_target(target, kind, member.string, args);
        }
    }
    if (target->kind == NULL) {
        cli_usage_error(args, "--%s takes a call, such as '%s'", args->flag->name, example);
    }
    complete_target(target, args);
    cli_buffer_free(&key);
    heap_arena_free(&heap);
}

static void add_before(test_settings *settings, elicit_text json, const cli_args *args) {
    if (settings->before_count == TEST_MOST_BEFORE) {
        cli_usage_error(args, "--before takes at most %d calls", TEST_MOST_BEFORE);
    }
    read_call(&settings->before[settings->before_count++], json, args);
}

static void read_before(test_settings *settings, const cli_args *args) {
    heap_arena heap = {0};
    elicit_json_reader *const calls = cli_json_array(&heap, json_value(args));
    if (calls == NULL) {
        add_before(settings, elicit_string(args->value), args);
    }
    for (elicit_json_value call; elicit_json_next(&call, calls);) {
        add_before(settings, call.json, args);
    }
    heap_arena_free(&heap);
}

static void free_target(test_target *target) {
    cli_buffer_free(&target->name);
    cli_buffer_free(&target->arguments);
    *target = (test_target){0};
}

/* ---- Flags ---- */

static void set_value(test_settings *settings, const cli_args *args) {
    switch (test_current_flag(args)) {
    case TEST_FLAG_TOOL: name_target(&settings->target, &test_tools, text_value(args), args); break;
    case TEST_FLAG_PROMPT: name_target(&settings->target, &prompts, text_value(args), args); break;
    case TEST_FLAG_RESOURCE:
        name_target(&settings->target, &resources, text_value(args), args);
        break;
    case TEST_FLAG_ARGS:
        set_object(&settings->target.arguments, json_value(args), args, "{\"build\": 7}");
        break;
    case TEST_FLAG_ACTED: cli_buffer_set(&settings->acted, pattern_value(args)); break;
    case TEST_FLAG_PROBE:
        free_target(&settings->probe);
        read_call(&settings->probe, json_value(args), args);
        break;
    case TEST_FLAG_BEFORE: read_before(settings, args); break;
    case TEST_FLAG_NO:
        set_object(&settings->no_values, json_value(args), args, "{\"target\": \"none\"}");
        break;
    case TEST_FLAG_OTHER_ARGS:
        set_object(&settings->other_arguments, json_value(args), args, "{\"build\": 8}");
        break;
    case TEST_FLAG_OPTIONAL: settings->is_optional = true; break;
    case TEST_FLAG_BASE:
        settings->base.length = 0;
        if (!test_read_script(&settings->base, args->value, false)) {
            exit(CLI_EXIT_TROUBLE);
        }
        break;
    case TEST_FLAG_LINES: settings->by_line = true; break;
    case TEST_FLAG_ANSWER: cli_buffer_set(&settings->script_path, text_value(args)); break;
    case TEST_FLAG_COUNT: settings->count = cli_number(args, 0, UINT32_MAX); break;
    case TEST_FLAG_SEED: settings->seed = cli_number(args, 0, UINT64_MAX); break;
    case TEST_FLAG_ONLY:
    case TEST_FLAG_SKIP:
        (test_current_flag(args) == TEST_FLAG_ONLY ? cli_selection_only : cli_selection_skip)(
            &settings->selection, args);
        settings->leaves_cases_out |= strcmp(args->value, "all") != 0;
        break;
    case TEST_FLAG_WAIT: settings->wait_ms = milliseconds_value(args, 0); break;
    case TEST_FLAG_TIMEOUT: settings->timeout_ms = milliseconds_value(args, 0.001); break;
    case TEST_FLAG_REVISION: settings->options.revision = cli_revision_value(args); break;
    case TEST_FLAG_ALLOW: settings->allowed[cli_code_named(args, args->value)] = true; break;
    case TEST_FLAG_DENY_WARNINGS: settings->denies_warnings = true; break;
    case TEST_FLAG_TOLERANT: settings->options.flags |= ELICIT_TOLERANT; break;
    case TEST_FLAG_PORTABLE: settings->options.flags |= ELICIT_HOST_QUIRKS; break;
    default: break;
    }
}

void test_apply_flag(test_settings *settings, const cli_args *args) {
    const test_flag flag = test_current_flag(args);
    set_value(settings, args);
    settings->given |= UINT32_C(1) << flag;
    if ((test_flag_rows[flag].uses & IN_REPLAY) != 0) {
        cli_buffer_printf(&settings->replay, " --%s", args->flag->name);
        if (args->flag->has_arg == required_argument) {
            cli_add_shell_word(&settings->replay, elicit_string(args->value));
        }
    }
}

/* Returns the name of a flag that was given and has this use, or NULL. */
static const char *given_flag(const test_settings *settings, enum flag_use use) {
    for (test_flag flag = 0; flag < TEST_FLAGS; flag++) {
        if ((settings->given >> flag & 1) != 0 && (test_flag_rows[flag].uses & use) != 0) {
            return test_flags[flag].name;
        }
    }
    return NULL;
}

void test_complete_settings(test_settings *settings, const cli_args *args) {
    const bool has_script = settings->script.length + settings->script_path.length > 0;
    if (settings->target.kind == NULL) {
        cli_usage_error(args, args->place != NULL
                                  ? "the entry has no \"tool\", \"prompt\" or \"resource\""
                                  : "name the tool with --tool; it will really run, many times. "
                                    "--list shows the tools");
    }
    complete_target(&settings->target, args);
    if (settings->other_arguments.length > 0 &&
        (settings->target.kind == &resources ||
         test_same(&settings->other_arguments, &settings->target.arguments))) {
        cli_usage_error(args, "--other-args must differ from --args, and a resource has neither");
    }
    if (has_script && given_flag(settings, CHOOSES_CASES) != NULL) {
        cli_usage_error(args, "--answer gives all the cases, so --%s has no use",
                        given_flag(settings, CHOOSES_CASES));
    }
    if (settings->by_line && !has_script) {
        cli_usage_error(args, "--lines needs --answer");
    }
    if (settings->base.length > 0 && strchr(settings->base.bytes, '\n')[1] != '\0') {
        cli_usage_error(args, "--base takes the answers of one call, as one document");
    }
    settings->base.length -= settings->base.length > 0;
    if (settings->script_path.length > 0 &&
        !test_read_script(&settings->script, settings->script_path.bytes, settings->by_line)) {
        exit(CLI_EXIT_TROUBLE);
    }
}

void test_refuse_target_flags(const test_settings *settings, const cli_args *args,
                              const char *flag) {
    if (given_flag(settings, OF_TARGET) != NULL) {
        cli_usage_error(args, "--%s is about one tool, so it has no use with %s",
                        given_flag(settings, OF_TARGET), flag);
    }
}

void test_settings_free(test_settings *settings) {
    free_target(&settings->target);
    free_target(&settings->probe);
    for (size_t i = 0; i < settings->before_count; i++) {
        free_target(&settings->before[i]);
    }
    cli_buffer_free(&settings->acted);
    cli_buffer_free(&settings->no_values);
    cli_buffer_free(&settings->other_arguments);
    cli_buffer_free(&settings->base);
    cli_buffer_free(&settings->script);
    cli_buffer_free(&settings->script_path);
    cli_buffer_free(&settings->replay);
}
