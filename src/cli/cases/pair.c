#include "pair.h"

enum {
    MOST_FORMS = 200 /* For one index, while none has a selected answer */
};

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
        elicit_arena arena = cli_arena(&pair->memory, elicit_arena_size(text.len, 0));
        out->failure = elicit_compile(&answers->schema, text, answers->options, &arena, NULL);
        if (out->failure == ELICIT_OK && cli_case_draw(out, answers, seed, answer_stream)) {
            out->label.traits |= pair->form.label.traits;
            return true;
        }
    }
    return false;
}

void cli_pair_free(cli_pair *pair) {
    cli_buffer_free(&pair->form.document);
    cli_buffer_free(&pair->memory);
}
