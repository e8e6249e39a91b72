/* The course of a form: each field in turn, then a review from which any can be changed. */
#include "field.h"

#include <stdlib.h>

typedef struct form {
    ask_dialog *dialog;
    const elicit_schema *schema;
    uint32_t count;
    elicit_value *values; /* One for each field, starting as its default */
    cli_buffer *stores;   /* What each value borrows */
    cli_buffer spare;     /* The store of a value that is not yet accepted */
    cli_buffer memory;
} form;

static elicit_arena scratch(form *f, size_t answer_bytes) {
    return cli_arena(&f->memory,
                     elicit_arena_size(elicit_schema_text(f->schema).len, answer_bytes));
}

static void put_problem(const form *f, const elicit_problem *problem) {
    char sentence[256];
    (void)elicit_problem_describe(problem, sentence, sizeof sentence, NULL);
    ask_object(f->dialog, elicit_string(sentence));
}

/* A pattern that could not be evaluated does not stop a person; the server has the last word. */
static bool is_acceptable(form *f, uint32_t index, const elicit_value *value) {
    elicit_arena arena = scratch(f, f->spare.length);
    elicit_problem problem = {0};
    const elicit_status status = elicit_field_check(f->schema, index, value, &arena, &problem);
    if (problem.reason != ELICIT_REASON_NONE) {
        put_problem(f, &problem);
    } else if (status != ELICIT_OK) {
        cli_error("cannot check this answer: %s", elicit_status_name(status));
    }
    return status == ELICIT_OK || status == ELICIT_UNCHECKED;
}

/* Takes ASK_TEXT, ASK_SKIP or ASK_EMPTY as the field's value, or says why not. */
static bool take_reply(form *f, const ask_field *field, ask_reply reply) {
    const elicit_text line = reply == ASK_TEXT ? f->dialog->line : elicit_string("");
    if (reply == ASK_TEXT && ask_trim(line).len == 0) {
        return is_acceptable(f, field->index, &f->values[field->index]);
    }
    elicit_value value = {0};
    const char *objection = reply != ASK_SKIP ? ask_parse(&value, field, line, &f->spare) : NULL;
    if (objection != NULL) {
        ask_object(f->dialog, elicit_string(objection));
        return false;
    }
    if (!is_acceptable(f, field->index, &value)) {
        return false;
    }
    const cli_buffer old = f->stores[field->index];
    f->stores[field->index] = f->spare;
    f->spare = old;
    f->values[field->index] = value;
    return true;
}

/* ASK_TEXT once the field has a good value, or the reply that leads away from it. */
static ask_reply fill_field(form *f, uint32_t index) {
    const cli_palette *palette = f->dialog->palette;
    const ask_field field = ask_field_at(f->schema, index);
    (void)fprintf(stderr, "\n%lu/%lu %s", (unsigned long)index + 1, (unsigned long)f->count,
                  palette->bold);
    ask_put_title(&field);
    (void)fputs(palette->plain, stderr);
    ask_put_details(&field);
    for (;;) {
        if (f->values[index].kind != ELICIT_VALUE_ABSENT) {
            (void)fputc('[', stderr);
            ask_put_value(&field, &f->values[index]);
            (void)fputs("] ", stderr);
        }
        const ask_reply reply = ask_prompt(f->dialog, ">");
        if (reply == ASK_BACK || reply == ASK_DECLINE || reply == ASK_CANCEL) {
            return reply;
        }
        if (take_reply(f, &field, reply)) {
            return ASK_TEXT;
        }
    }
}

static elicit_action action_of(ask_reply reply) {
    if (reply == ASK_DECLINE) {
        return ELICIT_ACTION_DECLINE;
    }
    return reply == ASK_CANCEL ? ELICIT_ACTION_CANCEL : ELICIT_ACTION_NONE;
}

/* ELICIT_ACTION_NONE when every field is filled. */
static elicit_action fill_fields(form *f) {
    for (uint32_t index = 0; index < f->count;) {
        const ask_reply reply = fill_field(f, index);
        if (reply == ASK_BACK) {
            index -= index > 0;
        } else if (reply == ASK_TEXT) {
            index++;
        } else {
            return action_of(reply);
        }
    }
    return ELICIT_ACTION_NONE;
}

static void put_answers(const form *f) {
    const cli_palette *palette = f->dialog->palette;
    if (f->count > 0) {
        (void)fprintf(stderr, "\n%sYour answers%s\n", palette->bold, palette->plain);
    }
    for (uint32_t i = 0; i < f->count; i++) {
        const ask_field field = ask_field_at(f->schema, i);
        (void)fprintf(stderr, "%3lu. ", (unsigned long)i + 1);
        ask_put_title(&field);
        (void)fputs(": ", stderr);
        ask_put_value(&field, &f->values[i]);
        (void)fputc('\n', stderr);
    }
}

static elicit_action review(form *f) {
    elicit_action action = ELICIT_ACTION_NONE;
    while (action == ELICIT_ACTION_NONE) {
        put_answers(f);
        uint32_t change = 0;
        action = ask_consent(f->dialog, f->count > 0 ? "Send?" : "Accept?", f->count, &change);
        if (action == ELICIT_ACTION_NONE) {
            action = action_of(fill_field(f, change));
        }
    }
    return action;
}

static bool build(form *f, cli_buffer *result) {
    size_t answer_bytes = 0;
    for (uint32_t i = 0; i < f->count; i++) {
        answer_bytes += f->stores[i].length;
    }
    elicit_status status = ELICIT_OK;
    elicit_problem problem = {0};
    size_t needed = 0;
    do {
        elicit_arena arena = scratch(f, answer_bytes);
        status = elicit_build_answer(f->schema, f->values, f->count, &arena, &problem,
                                     result->bytes, result->capacity, &needed);
    } while (cli_buffer_retry(result, status, needed));
    if (status != ELICIT_OK && status != ELICIT_UNCHECKED) {
        cli_error("cannot write the answer: %s", elicit_status_name(status));
        return false;
    }
    return true;
}

elicit_action ask_form(ask_dialog *dialog, const elicit_schema *schema, cli_buffer *result) {
    form f = {.dialog = dialog, .schema = schema, .count = elicit_field_count(schema)};
    f.values = cli_allocate(f.count, sizeof *f.values);
    f.stores = cli_allocate(f.count, sizeof *f.stores);
    for (uint32_t i = 0; i < f.count; i++) {
        f.values[i] = ask_field_at(schema, i).model.default_value;
    }
    if (f.count > 0) {
        (void)fputs("\nEnter keeps a [default] or leaves a field out. You review before sending.\n"
                    "At any prompt: :back, :decline, :cancel, :help.\n",
                    stderr);
    }
    elicit_action action = fill_fields(&f);
    if (action == ELICIT_ACTION_NONE) {
        action = review(&f);
    }
    if (action == ELICIT_ACTION_ACCEPT && !build(&f, result)) {
        action = ELICIT_ACTION_NONE;
    }
    for (uint32_t i = 0; i < f.count; i++) {
        cli_buffer_free(&f.stores[i]);
    }
    cli_buffer_free(&f.spare);
    cli_buffer_free(&f.memory);
    free(f.stores);
    free(f.values);
    return action;
}
