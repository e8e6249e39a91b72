/* `mcp-elicit emit` */
#include "commands/server_document.h"
#include "files.h"
#include "grammar.h"
#include "header.h"
#include "size.h"

#include <elicit/json.h>

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_NAME = 64
};

typedef struct emit_state {
    cli_context context;
    const char *name;
    const char *folder;
    heap_arena memory;  /* What was read from FORM */
    cli_buffer compact; /* Its schema, with no white space */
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
    heap_arena_reset(memory, document->text.len, 0);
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

/* ---- The files ---- */

static cli_exit write_files(const emit_state *emit, const elicit_schema *schema,
                            elicit_text message, const cli_keywords *keywords) {
    cli_layout layout = cli_layout_init(emit->name, schema, message);
    cli_buffer header = {0};
    cli_buffer grammar = {0};
    cli_write_header(&header, &layout, keywords);
    cli_write_grammar(&grammar, &layout, keywords);
    const bool is_saved = cli_save_emitted(emit->folder, emit->name, cli_buffer_text(&header),
                                           cli_buffer_text(&grammar));
    cli_buffer_free(&header);
    cli_buffer_free(&grammar);
    cli_layout_free(&layout);
    return is_saved ? CLI_EXIT_OK : CLI_EXIT_TROUBLE;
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
    if (cli_form_fits(&why, schema, message)) {
        cli_keywords keywords = cli_keywords_find(schema);
        if (cli_keywords_fit(&why, &keywords)) {
            outcome = write_files(emit, schema, message, &keywords);
        }
        cli_keywords_free(&keywords);
    }
    if (why.length != 0) {
        (void)cli_no_verdict(document, why.bytes);
    }
    cli_buffer_free(&why);
    return outcome;
}

static cli_exit emit_document(emit_state *emit, const cli_document *document) {
    cli_context *const context = &emit->context;
    elicit_outline outline;
    if (!cli_outline(&outline, context, document)) {
        return CLI_EXIT_FAILED;
    }
    cli_server_document read;
    const cli_verdict verdict =
        cli_read_server_document(&read, context, document, outline.kind, &emit->memory);
    /* A build's log has no line for a form that is valid. */
    if ((verdict.status != ELICIT_OK || context->report.total != 0) &&
        cli_print_verdict(context, &verdict) != CLI_EXIT_OK) {
        return CLI_EXIT_FAILED;
    }
    if (read.inputs != NULL && read.inputs->count == 1) {
        read.request = read.inputs->requests[0];
        read.schema = read.request->schema;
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
    cli_input input;
    const cli_exit outcome = cli_input_whole(&input, args->operands[0])
                                 ? emit_document(&emit, &input.document)
                                 : CLI_EXIT_TROUBLE;
    (void)cli_input_close(&input);
    cli_context_free(&emit.context);
    heap_arena_free(&emit.memory);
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
