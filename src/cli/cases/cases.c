#include "cases.h"

enum {
    MOST_DRAWS = 2000,
    MOST_DRAWS_WITHOUT_MATCH = 16, /* Each is many guesses at the pattern */
    MOST_REMEMBERED = 1024,        /* Cases of a walk, to leave out their repeats */
    FIRST_DOCUMENT_BYTES = 1 << 16
};

static elicit_status generate_into(cli_case *out, const cli_generator *generator,
                                   elicit_source *source, size_t *needed) {
    char *const bytes = out->document.bytes;
    const size_t size = out->document.capacity;
    const uint32_t answer_flags = generator->flags | ELICIT_GENERATE_MANY_ERRORS;
    switch (generator->kind) {
    case CLI_CASE_SCHEMA:
        return elicit_generate_schema(source, generator->flags, generator->options, &out->label,
                                      bytes, size, needed);
    case CLI_CASE_ANSWER:
        return elicit_generate_answer(source, answer_flags, generator->schema, &out->label, bytes,
                                      size, needed);
    case CLI_CASE_RESPONSE:
        return elicit_generate_response(source, answer_flags, generator->id, generator->schema,
                                        &out->label, bytes, size, needed);
    default:
        return elicit_generate_request(source, generator->flags, generator->id, generator->options,
                                       &out->label, bytes, size, needed);
    }
}

static bool generate_next(cli_case *out, const cli_generator *generator, elicit_source *source) {
    size_t needed = 0;
    out->document.length = 0;
    (void)cli_buffer_room(&out->document, FIRST_DOCUMENT_BYTES);
    do {
        out->failure = generate_into(out, generator, source, &needed);
    } while (cli_buffer_retry(&out->document, out->failure, needed));
    return out->failure == ELICIT_OK;
}

bool cli_case_draw(cli_case *out, const cli_generator *generator, uint64_t seed, uint64_t index) {
    elicit_source source = elicit_source_seed(seed, index);
    elicit_source_avoid(&source, cli_selection_avoided(generator->selection));
    uint32_t without_match = 0;
    for (uint32_t i = 0; i < MOST_DRAWS; i++) {
        if (generate_next(out, generator, &source)) {
            without_match = 0;
            if (cli_selection_has(generator->selection, &out->label)) {
                return true;
            }
        } else if (out->failure != ELICIT_UNCHECKED ||
                   ++without_match == MOST_DRAWS_WITHOUT_MATCH) {
            break;
        }
    }
    return false;
}

cli_walk cli_walk_begin(const elicit_schema *schema, uint32_t flags,
                        const cli_selection *selection) {
    cli_walk walk = {.generator = {.kind = CLI_CASE_ANSWER,
                                   .flags = flags,
                                   .selection = selection,
                                   .schema = schema},
                     .source = elicit_source_walk()};
    elicit_source_avoid(&walk.source, cli_selection_avoided(selection));
    return walk;
}

bool cli_walk_next(cli_walk *walk, cli_case *out) {
    while (generate_next(out, &walk->generator, &walk->source) && out->document.length != 0) {
        const elicit_text text = cli_buffer_text(&out->document);
        if (cli_selection_has(walk->generator.selection, &out->label) &&
            cli_table_find(&walk->seen, text) == NULL) {
            (void)cli_table_add(&walk->seen, text, sizeof(cli_entry));
            if (walk->seen.count > MOST_REMEMBERED) {
                cli_table_remove(&walk->seen, walk->seen.oldest);
            }
            return true;
        }
    }
    return false;
}

bool cli_walk_next_like(cli_walk *walk, cli_case *out, const elicit_label *like) {
    const bool any_field = like->status == ELICIT_OK && like->field == ELICIT_NO_INDEX;
    while (cli_walk_next(walk, out)) {
        if (out->label.code == like->code && out->label.action == like->action &&
            (any_field || out->label.field == like->field)) {
            return true;
        }
    }
    return false;
}

void cli_walk_free(cli_walk *walk) {
    cli_table_free(&walk->seen);
}
