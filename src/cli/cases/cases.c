#include "cases.h"

#include <elicit/form.h>

enum {
    MOST_DRAWS = 2000,
    MOST_DRAWS_WITHOUT_MATCH = 16, /* Each is many guesses at the pattern */
    MOST_REMEMBERED = 1024,        /* Cases of a walk, to leave out their repeats */
    MOST_FORMS = 200,              /* For one pair, while none has a selected answer */
    FIRST_DOCUMENT_BYTES = 1 << 16
};

/* A writer in the library's manner, for whichever kind of case the generator names. */
static elicit_status generate(const cli_generator *generator, elicit_source *source,
                              elicit_label *label, char *bytes, size_t size, size_t *needed) {
    const uint32_t answer_flags = generator->flags | ELICIT_GENERATE_MANY_ERRORS;
    switch (generator->kind) {
    case CLI_CASE_SCHEMA:
        return elicit_generate_schema(source, generator->flags, generator->options, label, bytes,
                                      size, needed);
    case CLI_CASE_ANSWER:
        return elicit_generate_answer(source, answer_flags, generator->schema, label, bytes, size,
                                      needed);
    case CLI_CASE_RESPONSE:
        return elicit_generate_response(source, answer_flags, generator->id, generator->schema,
                                        label, bytes, size, needed);
    default:
        return elicit_generate_request(source, generator->flags, generator->id, generator->options,
                                       label, bytes, size, needed);
    }
}

static bool generate_next(cli_case *out, const cli_generator *generator, elicit_source *source) {
    out->document.length = 0;
    (void)cli_buffer_room(&out->document, FIRST_DOCUMENT_BYTES);
    CLI_WRITE(out->failure, &out->document, generate, generator, source, &out->label);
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

bool cli_pair_draw(cli_case *out, cli_pair *pair, cli_generator *answers, uint64_t seed,
                   uint32_t index) {
    /* The selection is of answers, so a form only keeps clear of the traits that it avoids. */
    const cli_selection any = {.skip = {.traits = cli_selection_avoided(answers->selection)}};
    const cli_generator forms = {
        .kind = CLI_CASE_SCHEMA, .selection = &any, .options = answers->options};
    for (uint64_t i = 0; i < MOST_FORMS; i++) {
        const uint64_t form_stream = (2 * i) << 32 | index;
        const uint64_t answer_stream = (2 * i + 1) << 32 | index;
        answers->schema = NULL;
        if (!cli_case_draw(&pair->form, &forms, seed, form_stream)) {
            out->failure = pair->form.failure;
            return false;
        }
        const elicit_text text = cli_buffer_text(&pair->form.document);
        heap_arena_reset(&pair->heap, text.len, 0);
        HEAP_CALL(
            out->failure, &pair->heap,
            elicit_compile(&answers->schema, text, answers->options, &pair->heap.arena, NULL));
        if (out->failure == ELICIT_OK && cli_case_draw(out, answers, seed, answer_stream)) {
            out->label.traits |= pair->form.label.traits;
            return true;
        }
    }
    return false;
}

void cli_pair_free(cli_pair *pair) {
    cli_buffer_free(&pair->form.document);
    heap_arena_free(&pair->heap);
}

elicit_text cli_case_field_name(const cli_case *generated, const elicit_schema *schema) {
    elicit_field field = {0};
    if (schema != NULL && generated->label.field != ELICIT_NO_INDEX) {
        (void)elicit_field_get(&field, schema, generated->label.field);
    }
    return field.name;
}

void cli_put_labelled_case(FILE *stream, const cli_case *generated, const cli_case_origin *origin) {
    const elicit_label *const label = &generated->label;
    const char *const code = elicit_code_name(label->code);
    cli_buffer pointer = {0};
    elicit_status status = ELICIT_OK;
    CLI_WRITE(status, &pointer, elicit_label_pointer, label, cli_buffer_text(&generated->document));
    json_builder json = cli_json_to_stream(stream);
    json_begin_object(&json, NULL);
    json_add_count(&json, "seed", origin->seed);
    json_add_count(&json, "index", origin->index);
    json_add_word(&json, "status", elicit_status_name(label->status));
    json_add_word(&json, "code", code);
    json_add_string_or_null(&json, "pointer",
                            code != NULL ? cli_buffer_text(&pointer) : (elicit_text){0});
    if (origin->schema != NULL) {
        json_add_string_or_null(&json, "field", cli_case_field_name(generated, origin->schema));
    }
    json_add_word(&json, "basis", cli_basis_name(label->basis));
    json_begin_array(&json, "traits");
    for (uint32_t trait = 1; trait != 0; trait <<= 1) {
        if ((label->traits & trait) != 0 && cli_trait_name(trait) != NULL) {
            json_add_word(&json, NULL, cli_trait_name(trait));
        }
    }
    json_end_array(&json);
    json_add_json(&json, "schema", origin->form);
    json_add_json(&json, "document", cli_buffer_text(&generated->document));
    json_end_object(&json);
    json_end_line(&json);
    cli_buffer_free(&pointer);
}
