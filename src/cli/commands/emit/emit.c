/* `mcp-elicit emit` */
#include "commands/context.h"
#include "layout.h"

#include <elicit/json.h>

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LONGEST_NAME = 64
};

typedef struct emit_state {
    cli_context context;
    const char *name;
    const char *folder;
    cli_buffer compact; /* The schema of FORM, with no white space */
} emit_state;

/* ---- The form ---- */

static void add_compact_json(cli_buffer *out, elicit_text json) {
    char *const room = cli_buffer_room(out, json.len);
    size_t length = 0;
    bool in_string = false;
    bool escaped = false;
    for (size_t at = 0; at < json.len; at++) {
        const char byte = json.ptr[at];
        if (in_string || !isspace((unsigned char)byte)) {
            room[length++] = byte;
        }
        in_string = in_string != (byte == '"' && !escaped);
        escaped = byte == '\\' && !escaped;
    }
    out->length += length;
}

/* Compiles the schema again from the text that will be sent, so that offsets refer to that. */
static const elicit_schema *compile_compact(emit_state *emit, const cli_document *document,
                                            const elicit_request *request) {
    heap_arena *const memory = &emit->context.memory;
    elicit_status status = ELICIT_OK;
    elicit_json_value schema = {.json = document->text};
    if (request != NULL) {
        elicit_json_reader *params = NULL;
        HEAP_CALL(status, memory,
                  elicit_json_open(&params, request->params, NULL, &memory->arena, NULL));
        (void)elicit_json_find(&schema, cli_or_exit(params), elicit_string("requestedSchema"));
    }
    add_compact_json(&emit->compact, schema.json);
    const elicit_schema *compiled = NULL;
    HEAP_CALL(
        status, memory,
        elicit_compile(&compiled, cli_buffer_text(&emit->compact), NULL, &memory->arena, NULL));
    return compiled;
}

/* ---- Its size ---- */

/* Past these limits, re2c and C compilers take too long or give up. */
enum {
    MOST_OPTIONS = 4096,
    LONGEST_RULE = 256,
    /* Each byte may become a state, and a compiler's time is quadratic in those of one automaton.
     */
    MOST_AUTOMATON_BYTES = 8192,
    MOST_RULE_BYTES = 32768,
    MOST_TEXT_BYTES = 262144
};

static bool is_within(cli_buffer *why, size_t count, size_t limit, const char *what) {
    if (count > limit) {
        cli_buffer_printf(why,
                          "the form is too large to emit: it has %zu %s, and the limit is %zu; "
                          "compile it at run time instead",
                          count, what, limit);
    }
    return count <= limit;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

/* Returns false if a limit is passed, and then says which in `why`. It is cheap, so it comes before
 * any other work on the form. */
static bool form_fits(cli_buffer *why, const elicit_schema *schema, elicit_text message) {
    size_t options = 0;
    size_t name_bytes = 0;
    size_t option_bytes = 0;
    size_t longest = 0;
    size_t largest_list = 0;
    elicit_field field;
    for (uint32_t i = 0; elicit_field_get(&field, schema, i) == ELICIT_OK; i++) {
        const size_t before = option_bytes;
        options += field.option_count;
        name_bytes += field.name.len;
        longest = larger(longest, field.name.len);
        elicit_option option;
        for (uint32_t k = 0; elicit_option_get(&option, schema, i, k) == ELICIT_OK; k++) {
            option_bytes += option.value.len;
            longest = larger(longest, option.value.len);
        }
        largest_list = larger(largest_list, option_bytes - before);
    }
    return is_within(why, elicit_field_count(schema), ELICIT_EMITTED_MAX_FIELDS, "fields") &&
           is_within(why, options, MOST_OPTIONS, "options") &&
           is_within(why, longest, LONGEST_RULE, "bytes in one name or option") &&
           is_within(why, name_bytes, MOST_AUTOMATON_BYTES, "bytes of names") &&
           is_within(why, largest_list, MOST_AUTOMATON_BYTES, "bytes of options in one field") &&
           is_within(why, option_bytes, MOST_RULE_BYTES, "bytes of options") &&
           is_within(why, elicit_schema_text(schema).len + message.len, MOST_TEXT_BYTES,
                     "bytes of text");
}

static bool keywords_fit(cli_buffer *why, const cli_layout *layout) {
    size_t longest = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        for (uint32_t k = 0; k < layout->fields[i].keyword_count; k++) {
            longest = larger(longest, layout->fields[i].keywords[k].value.len);
        }
    }
    return is_within(why, longest, CLI_LONGEST_LITERAL, "bytes in one pattern or bound");
}

/* ---- The files ---- */

/* Makes the folders that lead to a file. Opening the file then tells of any failure. */
static void make_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        (void)mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO);
        *slash = '/';
    }
}

static bool may_replace(const char *path) {
    char start[sizeof CLI_EMITTED_MARK - 1];
    FILE *const file = fopen(path, "rb");
    if (file == NULL) {
        return true;
    }
    const size_t length = fread(start, 1, sizeof start, file);
    (void)fclose(file);
    if (memcmp(start, CLI_EMITTED_MARK, length) != 0) {
        cli_error("%s was not written by emit, so it stays; choose another --name or --out", path);
        return false;
    }
    return true;
}

/* A file that is cut short is removed, so that no build takes it for up to date. */
static bool save(const char *path, const cli_layout *layout,
                 void (*write)(cli_buffer *, const cli_layout *)) {
    cli_buffer text = {0};
    write(&text, layout);
    FILE *const file = fopen(path, "wb");
    const bool is_written = file != NULL && fwrite(text.bytes, 1, text.length, file) == text.length;
    cli_buffer_free(&text);
    if (file != NULL && fclose(file) == 0 && is_written) {
        return true;
    }
    cli_error("cannot write to %s: %s", path, strerror(errno));
    if (file != NULL) {
        (void)remove(path);
    }
    return false;
}

static bool save_files(const char *folder, const cli_layout *layout) {
    cli_buffer header = {0};
    cli_buffer grammar = {0};
    cli_buffer_printf(&header, "%s/%s.h", folder, layout->name);
    cli_buffer_printf(&grammar, "%s/%s.re", folder, layout->name);
    make_folders(header.bytes);
    const bool is_saved = may_replace(header.bytes) && may_replace(grammar.bytes) &&
                          save(header.bytes, layout, cli_write_header) &&
                          save(grammar.bytes, layout, cli_write_grammar);
    cli_buffer_free(&header);
    cli_buffer_free(&grammar);
    return is_saved;
}

static cli_exit emit_form(emit_state *emit, const cli_document *document,
                          const elicit_request *request) {
    const elicit_schema *const schema = compile_compact(emit, document, request);
    if (schema == NULL) {
        return cli_no_verdict(document, "there is not enough memory for the form");
    }
    const elicit_text message = request != NULL ? request->message : (elicit_text){0};
    cli_exit outcome = CLI_EXIT_FAILED;
    cli_buffer why = {0};
    if (form_fits(&why, schema, message)) {
        cli_layout layout = cli_layout_init(emit->name, schema, message);
        cli_layout_name(&layout);
        if (layout.identifiers.clash != NULL) {
            cli_buffer_printf(&why, "two names or options would both be %s in C; rename one",
                              layout.identifiers.clash);
        } else if (keywords_fit(&why, &layout)) {
            outcome = save_files(emit->folder, &layout) ? CLI_EXIT_OK : CLI_EXIT_TROUBLE;
        }
        cli_layout_free(&layout);
    }
    if (why.length != 0) {
        (void)cli_no_verdict(document, why.bytes);
    }
    cli_buffer_free(&why);
    return outcome;
}

static cli_exit emit_document(void *state, const cli_document *document) {
    emit_state *const emit = state;
    cli_context *const context = &emit->context;
    cli_server_document read;
    if (!cli_read_form(&read, context, document)) {
        return CLI_EXIT_FAILED;
    }
    /* A build's log has no line for a form that has no warning. */
    const cli_verdict verdict = {
        .report = &context->report, .document = *document, .options = &read.options};
    if (context->report.total != 0 && cli_print_verdict(context, &verdict) != CLI_EXIT_OK) {
        return CLI_EXIT_FAILED;
    }
    if (read.schema == NULL) {
        return cli_no_verdict(document, "emit needs a schema, or one request in form mode");
    }
    return emit_form(emit, document, read.request);
}

/* ---- The command line ---- */

static bool is_plain_identifier(const char *name) {
    const size_t length = strlen(name);
    for (size_t i = 0; i < length; i++) {
        if (!isalnum((unsigned char)name[i]) &&
            (name[i] != '_' || !isalnum((unsigned char)name[i + 1]))) {
            return false;
        }
    }
    return isalpha((unsigned char)name[0]) && length <= LONGEST_NAME;
}

static void check_name(const cli_args *args, const char *name) {
    if (name == NULL) {
        cli_usage_error(args, "emit needs --name NAME, for the struct and its files");
    }
    if (!is_plain_identifier(name)) {
        cli_usage_error(args,
                        "--name takes up to %d ASCII letters and digits that start with a letter, "
                        "with single '_' between words, not '%s'",
                        LONGEST_NAME, name);
    }
    if (cli_is_reserved(name)) {
        cli_usage_error(args, "the name '%s' has a meaning in C, C++ or libelicit", name);
    }
}

enum {
    FLAG_NAME = CLI_FLAG_OWN,
    FLAG_OUT
};

static const struct option flags[] = {
    CLI_FLAG_WITH_VALUE("name", FLAG_NAME),
    CLI_FLAG_WITH_VALUE("out", FLAG_OUT),
    CLI_REVISION_ROW,
    CLI_PORTABLE_ROW,
    CLI_FORMAT_ROW,
    CLI_ALLOW_ROW,
    CLI_FLAG("deny-warnings", CLI_FLAG_DENY_WARNINGS),
    CLI_END_OF_FLAGS,
};

static int run_emit(cli_args *args) {
    emit_state emit = {.context = cli_context_init(stderr), .folder = "."};
    while (cli_next_flag(args)) {
        switch (args->flag->val) {
        case FLAG_NAME: emit.name = args->value; break;
        case FLAG_OUT: emit.folder = args->value; break;
        default: cli_context_apply_flag(&emit.context, args);
        }
    }
    cli_need_operands(args, 1, 1, "one FORM");
    check_name(args, emit.name);
    if (emit.folder[0] == '\0') {
        cli_usage_error(args, "--out needs a folder");
    }
    const cli_exit outcome = cli_whole_document(args->operands[0], emit_document, &emit);
    cli_context_free(&emit.context);
    cli_buffer_free(&emit.compact);
    return (int)outcome;
}

const cli_command cli_emit_command = {
    "emit", "Turn a form into a C struct and a reader of its own",
    "Turn a fixed form into a C struct, in NAME.h, and a grammar that reads answers into it, in\n"
    "NAME.re. Compile the grammar with `re2c NAME.re -o NAME.c`, and link it with libelicit.\n"
    "FORM is a schema or a request. It is linted first, and diagnostics go to standard error.\n"
    "\n"
    "Usage: mcp-elicit emit [FLAGS] FORM --name NAME\n"
    "\n"
    "Flags:\n"
    "  --name NAME          The name of the struct and the files, and the prefix of all else\n"
    "  --out DIR            Where to write the files; by default, the current "
    "folder\n" CLI_REVISION_HELP
    "  --portable           Also warn of valid forms that known hosts mishandle\n"
    "  --format text|json   How to write the diagnostics\n"
    "  --deny-warnings      Write nothing and exit with 1 on a warning\n"
    "  --allow CODE         Drop the warnings that have this code; may be repeated\n"
    "\n"
    "'-' is standard input. The exit status is 0 if the files were written, 1 if the form does "
    "not\n"
    "pass lint or is too large, and 2 on wrong usage or a file that cannot be read or written.\n",
    flags, run_emit};
