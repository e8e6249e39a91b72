#include "notes.h"

#include <string.h>

static bool has_at(elicit_text text, size_t offset, const char *word) {
    return offset <= text.len && strlen(word) <= text.len - offset &&
           memcmp(text.ptr + offset, word, strlen(word)) == 0;
}

static bool starts_second_line_of_json(elicit_text text, size_t offset) {
    size_t before = offset;
    while (has_at(text, before - 1, "\n") || has_at(text, before - 1, "\r")) {
        before--;
    }
    return before < offset && has_at(text, before - 1, "}") && has_at(text, offset, "{");
}

const char *cli_layout_note(const cli_document *document, const elicit_diagnostic *diagnostic) {
    const elicit_text text = document->text;
    const size_t offset = diagnostic->offset;
    if (diagnostic->code != ELICIT_CODE_JSON_SYNTAX) {
        return offset == 0 && has_at(text, 0, "\"{")
                   ? "this looks like JSON inside a string, so it was encoded twice"
                   : NULL;
    }
    if (document->line > 0) {
        return text.len == 1 && (text.ptr[0] == '{' || text.ptr[0] == '[')
                   ? "with --lines, or in a .jsonl file, each document must be on one line"
                   : NULL;
    }
    return starts_second_line_of_json(text, offset) ? "for one document on each line, pass --lines"
                                                    : NULL;
}
