#include "support/input.h"

#include "support/unicode.h"

#include <string.h>

/* Stands in for a regular expression engine: any outcome, but always the same for the same text. */
static elicit_match arbitrary_match(void *context, elicit_text pattern, elicit_text subject,
                                    uint64_t *work) {
    static const elicit_match outcomes[] = {ELICIT_MATCH_YES, ELICIT_MATCH_YES, ELICIT_MATCH_YES,
                                            ELICIT_MATCH_NO, ELICIT_MATCH_UNKNOWN};
    (void)context;
    REQUIRE(is_utf8(pattern) && is_utf8(subject));
    *work += subject.len;
    return outcomes[(hash_of(pattern) + hash_of(subject)) % LENGTH_OF(outcomes)];
}

static void read_letter(elicit_options *options, char letter) {
    switch (letter) {
    case 't': options->flags |= ELICIT_TOLERANT; break;
    case 'c': options->flags |= ELICIT_CLOSED; break;
    case 'n': options->flags |= ELICIT_NULL_IS_ABSENT; break;
    case 'q': options->flags |= ELICIT_HOST_QUIRKS; break;
    case 'y': options->flags |= ELICIT_COPY; break;
    case 'p': options->match = arbitrary_match; break;
    case '6': options->revision = ELICIT_REVISION_2025_06_18; break;
    case '5': options->revision = ELICIT_REVISION_2025_11_25; break;
    case 'l':
        options->max_bytes = 512;
        options->max_depth = 7;
        options->max_fields = 3;
        options->max_options = 5;
        break;
    default: break;
    }
}

static void split_documents(fuzz_input *input) {
    const elicit_text body = input->body;
    size_t start = 0;
    for (size_t at = 0; at + 1 < body.len && input->count + 1 < INPUT_MAX_DOCUMENTS; at++) {
        if (body.ptr[at] == '\n' && body.ptr[at + 1] == '\n') {
            input->documents[input->count++] = (elicit_text){body.ptr + start, at - start};
            start = ++at + 1;
        }
    }
    input->documents[input->count++] = (elicit_text){body.ptr + start, body.len - start};
}

fuzz_input input_read(const uint8_t *data, size_t size) {
    const elicit_text whole = copy_text((elicit_text){(const char *)data, size});
    const char *const line_end =
        size != 0 && whole.ptr[0] == '#' ? memchr(whole.ptr, '\n', size) : NULL;
    const size_t header = line_end != NULL ? (size_t)(line_end - whole.ptr) + 1 : 0;
    fuzz_input input = {.body = {whole.ptr + header, size - header}};
    for (size_t i = 0; i < header; i++) {
        read_letter(&input.options, whole.ptr[i]);
    }
    split_documents(&input);
    random_seed(hash_of(whole));
    return input;
}
