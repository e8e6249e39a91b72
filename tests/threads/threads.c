/* Threads that share one schema, each with its own arena, get the verdicts that one thread gets.
 * The schema's memory does not change, and under ThreadSanitizer nothing else is shared either. */
#include <elicit/form.h>
#include <elicit/generate.h>
#include <elicit/pcre2.h>

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum {
    THREADS = 4,
    ANSWERS = 500,
    ROOM = 1 << 16
};

static const char form[] =
    "{\"type\":\"object\",\"required\":[\"name\"],\"properties\":{"
    "\"name\":{\"type\":\"string\",\"title\":\"N\\u00e4me\",\"maxLength\":300,\"pattern\":\"^.\"},"
    "\"mail\":{\"type\":\"string\",\"format\":\"email\"},"
    "\"size\":{\"type\":\"number\",\"minimum\":0.5,\"multipleOf\":0.25,\"default\":1},"
    "\"zone\":{\"type\":\"string\",\"enum\":[\"north\",\"s\\u00fcd\"],\"default\":\"north\"},"
    "\"tags\":{\"type\":\"array\",\"items\":{\"type\":\"string\",\"enum\":[\"a\",\"b\",\"c\"]}}}}";

typedef struct worker {
    const elicit_schema *schema;
    uint64_t digest; /* Of all the text that the library gave */
    unsigned mislabelled;
    char memory[ROOM];
    char result[ROOM];
    char text[ROOM];
} worker;

static void digest_text(worker *self) {
    for (const char *at = self->text; *at != '\0'; at++) {
        self->digest = self->digest * 31 + (unsigned char)*at;
    }
}

static void rebuild(worker *self, const elicit_answer *answer, elicit_arena *arena) {
    elicit_value values[5];
    const uint32_t count = sizeof values / sizeof *values;
    for (uint32_t i = 0; i < count; i++) {
        elicit_answer_get_or_default(&values[i], answer, i);
    }
    self->mislabelled += elicit_build_answer(self->schema, values, count, arena, NULL, self->text,
                                             ROOM, NULL) != ELICIT_OK;
    digest_text(self);
}

static void *work(void *argument) {
    worker *const self = argument;
    for (uint32_t i = 0; i < ANSWERS; i++) {
        elicit_source source = elicit_source_seed(1, i);
        elicit_arena arena = elicit_arena_init(self->memory, ROOM);
        elicit_diagnostic first;
        elicit_report report = elicit_report_init(&first, 1);
        elicit_label label;
        elicit_action action = ELICIT_ACTION_NONE;
        const elicit_answer *answer = NULL;
        elicit_generate_answer(&source, ELICIT_GENERATE_RESULT | (i & ELICIT_GENERATE_INVALID),
                               self->schema, &label, self->result, ROOM, NULL);
        const elicit_text result = elicit_string(self->result);
        self->mislabelled += elicit_read_result(&action, &answer, self->schema, result, &arena,
                                                &report) != label.status;
        if (answer != NULL) {
            rebuild(self, answer, &arena);
        } else if (report.count != 0) {
            elicit_describe(&first, ELICIT_PART_MESSAGE, result, elicit_schema_text(self->schema),
                            self->text, ROOM, NULL);
            digest_text(self);
        }
    }
    return NULL;
}

int main(void) {
    static char memory[ROOM];
    static char before[ROOM];
    static worker workers[THREADS + 1];
    worker *const alone = &workers[THREADS];
    pthread_t threads[THREADS];
    const elicit_options options = {.match = elicit_pcre2_match};
    elicit_arena arena = elicit_arena_init(memory, ROOM);
    if (elicit_compile(&alone->schema, elicit_string(form), &options, &arena, NULL) != ELICIT_OK) {
        puts("The form does not compile.");
        return 1;
    }
    /* This changes no byte, and lets ASan read the gaps between the schema's blocks. */
    (void)elicit_arena_init(memory, ROOM);
    memcpy(before, memory, ROOM);

    /* The threads go first, so that they would race to fill anything that is filled lazily. */
    for (size_t i = 0; i < THREADS; i++) {
        workers[i].schema = alone->schema;
        if (pthread_create(&threads[i], NULL, work, &workers[i]) != 0) {
            puts("A thread did not start.");
            return 1;
        }
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    work(alone);

    unsigned wrong = 0;
    for (size_t i = 0; i < THREADS; i++) {
        wrong += workers[i].mislabelled != 0 || workers[i].digest != alone->digest;
    }
    const bool changed = memcmp(before, memory, ROOM) != 0;
    printf("%u of %d threads went wrong; the schema %s.\n", wrong, THREADS,
           changed ? "changed" : "did not change");
    return wrong != 0 || changed;
}
