/* Shows what this build of the library makes of documents, for compare.py.
 *
 *     outcomes COUNT   writes cases: the examples of the rules, and COUNT generated forms
 *     outcomes         reads cases, and writes a line for each with all that the calls gave
 *
 * A case is a line: the flags, the revision, 1 for a pattern engine or 0, and in hexadecimal a
 * schema or a request and an answer, each followed by a space. */
#include <elicit/generate.h>
#include <elicit/message.h>
#include <elicit/write.h>

#include "../unit/support/forms.h"

#include <inttypes.h>

enum {
    ROOM = 1 << 20
};

static char first[ROOM];
static char second[ROOM];

static void print_hex(elicit_text text) {
    for (size_t i = 0; i < text.len; i++) {
        putchar("0123456789abcdef"[(unsigned char)text.ptr[i] >> 4]);
        putchar("0123456789abcdef"[text.ptr[i] & 15]);
    }
    putchar(' ');
}

/* ---- Writing cases ---- */

static void print_case(const elicit_options *options, const char *form, const char *answer) {
    printf("%" PRIu32 " %d %d ", options->flags, (int)options->revision, options->match != NULL);
    print_hex(elicit_string(form));
    print_hex(elicit_string(answer));
    putchar('\n');
}

static void print_examples(void) {
    const elicit_options options = {.flags = ELICIT_HOST_QUIRKS};
    for (int code = 1; elicit_explain((elicit_code)code) != NULL; code++) {
        const elicit_rule *const rule = elicit_explain((elicit_code)code);
        const bool of_answer = rule->schema[0] != '\0';
        print_case(&options, of_answer ? rule->schema : rule->wrong, rule->wrong);
        print_case(&options, of_answer ? rule->schema : rule->right, rule->right);
    }
}

static void print_generated(uint64_t index) {
    static const elicit_revision revisions[] = {
        ELICIT_REVISION_2025_06_18, ELICIT_REVISION_2025_11_25, ELICIT_REVISION_2026_07_28};
    /* The flags run through every combination. */
    const elicit_options options = {.flags = (uint32_t)(index % (2 * (uint64_t)ELICIT_HOST_QUIRKS)),
                                    .revision = revisions[index % LENGTH(revisions)],
                                    .match = match_prefix};
    elicit_source source = elicit_source_seed(1, index);
    for (uint32_t flags = 0; flags <= ELICIT_GENERATE_INVALID; flags++) {
        elicit_generate_request(&source, flags, 1, &options, NULL, first, ROOM, NULL);
        print_case(&options, first, "");
        elicit_generate_schema(&source, flags, &options, NULL, first, ROOM, NULL);
        const elicit_schema *schema = NULL;
        if (elicit_compile(&schema, elicit_string(first), &options, spare_arena(), NULL) !=
            ELICIT_OK) {
            print_case(&options, first, "");
        }
        for (uint32_t kind = 0;
             schema != NULL && kind <= (ELICIT_GENERATE_INVALID | ELICIT_GENERATE_RESULT); kind++) {
            elicit_generate_answer(&source, kind, schema, NULL, second, ROOM, NULL);
            print_case(&options, first, second);
        }
    }
}

/* ---- Reading cases ---- */

static void print_call(const char *call, elicit_status status, const elicit_report *report) {
    printf("%s %s ", call, elicit_status_name(status));
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *const one = &report->diagnostics[i];
        printf("%s:%s:%s:%s:%" PRIu32 ":%" PRIu32 "+%" PRIu32 ":%" PRIu32 "+%" PRIu32 " ", call,
               one->severity == ELICIT_SEVERITY_ERROR ? "error" : "warning",
               elicit_explain(one->code)->name, elicit_keyword_name(one->keyword), one->field,
               one->offset, one->length, one->limit_offset, one->limit_length);
    }
}

static void print_values(const elicit_schema *schema, const elicit_answer *answer) {
    for (uint32_t i = 0; answer != NULL && i < elicit_field_count(schema); i++) {
        elicit_value value;
        assert_int_equal(elicit_answer_get(&value, answer, i), ELICIT_OK);
        printf("%d %" PRIu32 " %" PRId64 " %d ", (int)value.kind, value.option, value.integer,
               value.boolean);
        print_hex(value.text);
        print_hex(
            (elicit_text){(const char *)value.choices, value.choice_count * sizeof(uint32_t)});
    }
}

static void print_outcomes(const elicit_options *options, elicit_text form, elicit_text answer) {
    static elicit_diagnostic diagnostics[4096];
    static char rewritten[ROOM];
    elicit_report report = elicit_report_init(diagnostics, LENGTH(diagnostics));
    const elicit_request *request = NULL;
    print_call("request",
               elicit_read_request(&request, form, NULL, options, spare_arena(), &report), &report);
    print_call("rewrite",
               elicit_rewrite(form, options, spare_arena(), &report, rewritten, ROOM, NULL),
               &report);
    print_hex(elicit_string(rewritten));

    elicit_arena *const arena = spare_arena();
    const elicit_schema *schema = NULL;
    print_call("compile", elicit_compile(&schema, form, options, arena, &report), &report);
    if (schema != NULL) {
        const elicit_answer *kept = NULL;
        elicit_action action = ELICIT_ACTION_NONE;
        print_call("content", elicit_read_content(&kept, schema, answer, arena, &report), &report);
        print_values(schema, kept);
        print_call("result", elicit_validate_result(&action, schema, answer, arena, &report),
                   &report);
        printf("%d", (int)action);
    }
    putchar('\n');
}

static int hex_value(int digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

/* The text ends where its buffer does, so that a sanitizer sees a step past it. */
static elicit_text read_hex(char buffer[ROOM], char **line) {
    const size_t length = strcspn(*line, " ") / 2;
    assert_true(length <= ROOM);
    char *const text = buffer + ROOM - length;
    for (size_t i = 0; i < length; i++, *line += 2) {
        text[i] = (char)(hex_value((*line)[0]) * 16 + hex_value((*line)[1]));
    }
    ++*line;
    return (elicit_text){text, length};
}

static void read_cases(void) {
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
        char *at = line;
        elicit_options options = {0};
        options.flags = (uint32_t)strtoul(at, &at, 10);
        options.revision = (elicit_revision)strtoul(at, &at, 10);
        options.match = strtoul(at, &at, 10) != 0 ? match_prefix : NULL;
        at++;
        const elicit_text form = read_hex(first, &at);
        print_outcomes(&options, form, read_hex(second, &at));
    }
    free(line);
}

int main(int argc, char **argv) {
    if (argc == 1) {
        read_cases();
        return 0;
    }
    print_examples();
    for (uint64_t index = 0; index < strtoull(argv[1], NULL, 10); index++) {
        print_generated(index);
    }
    return 0;
}
