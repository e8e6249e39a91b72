/* A fuzz target for a validator. The fuzzer's bytes choose a form and an answer, and the answer's
 * label says what the verdict must be. */
#include <elicit/generate.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    ROOM = 1 << 14
};

/* Put your own validator here. */
static bool is_accepted(const char *form, const char *content) {
    static char memory[ELICIT_ARENA_SIZE(ROOM, ROOM)];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_schema *schema = NULL;
    return elicit_compile(&schema, elicit_string(form), NULL, &arena, NULL) == ELICIT_OK &&
           elicit_validate(schema, elicit_string(content), &arena, NULL) == ELICIT_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static char form[ROOM];
    static char content[ROOM];
    static char memory[ELICIT_ARENA_SIZE(ROOM, 0)];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_schema *schema = NULL;
    elicit_label label;

    elicit_source source = elicit_source_bytes(data, size);
    const uint32_t flags = size % 2 != 0 ? ELICIT_GENERATE_INVALID : 0;
    if (elicit_generate_schema(&source, 0, NULL, NULL, form, ROOM, NULL) != ELICIT_OK ||
        elicit_compile(&schema, elicit_string(form), NULL, &arena, NULL) != ELICIT_OK ||
        elicit_generate_answer(&source, flags, schema, &label, content, ROOM, NULL) != ELICIT_OK) {
        return 0; /* Too long, or a pattern is in the way */
    }
    if (is_accepted(form, content) != (label.status == ELICIT_OK)) {
        (void)fprintf(stderr, "%s\n%s\nmust be %s\n", form, content,
                      elicit_status_name(label.status));
        abort();
    }
    return 0;
}
