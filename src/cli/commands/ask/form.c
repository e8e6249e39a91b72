#include "ask.h"

#include <stdlib.h>

typedef struct form_state {
    ask_dialog *dialog;
    const elicit_schema *schema;
    uint32_t count;
    elicit_value *values; /* One for each field, starting as its default */
    cli_buffer *stores;   /* What each value borrows */
    cli_buffer spare;     /* The store of a value that is not yet accepted */
    heap_arena memory;
} form_state;

/* A pattern that could not be evaluated does not refuse the value: the server checks it again. */
static bool is_acceptable(form_state *form, uint32_t index, const elicit_value *value) {
    elicit_problem problem = {0};
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, &form->memory,
              elicit_field_check(form->schema, index, value, &form->memory.arena, &problem));
    if (problem.reason != ELICIT_REASON_NONE) {
        char sentence[256];
        (void)elicit_problem_describe(&problem, sentence, sizeof sentence, NULL);
        ask_put_error(form->dialog, elicit_string(sentence));
    } else if (status != ELICIT_OK) {
        cli_error("cannot check this answer: %s", elicit_status_name(status));
    }
    return status == ELICIT_OK || status == ELICIT_UNCHECKED;
}

/* Takes ASK_TEXT, ASK_SKIP or ASK_EMPTY as the field's value, or says why not. */
static bool take_reply(form_state *form, const ask_field *field, ask_reply reply) {
    const elicit_text line = reply == ASK_TEXT ? form->dialog->line : elicit_string("");
    if (reply == ASK_TEXT && ask_trim(line).len == 0) {
        return is_acceptable(form, field->index, &form->values[field->index]);
    }
    elicit_value value = {0};
    const char *error = reply != ASK_SKIP ? ask_parse(&value, field, line, &form->spare) : NULL;
    if (error != NULL) {
        ask_put_error(form->dialog, elicit_string(error));
        return false;
    }
    if (!is_acceptable(form, field->index, &value)) {
        return false;
    }
    const cli_buffer old = form->stores[field->index];
    form->stores[field->index] = form->spare;
    form->spare = old;
    form->values[field->index] = value;
    return true;
}

/* Returns ASK_TEXT once the field has a good value, or the reply that leads away from it. */
static ask_reply fill_field(form_state *form, uint32_t index) {
    const cli_palette *palette = form->dialog->palette;
    const ask_field field = ask_field_at(form->schema, index);
    (void)fprintf(stderr, "\n%lu/%lu %s", (unsigned long)index + 1, (unsigned long)form->count,
                  palette->bold);
    ask_put_title(&field);
    (void)fputs(palette->plain, stderr);
    ask_put_details(&field);
    for (;;) {
        if (form->values[index].kind != ELICIT_VALUE_ABSENT) {
            (void)fputc('[', stderr);
            ask_put_value(&field, &form->values[index]);
            (void)fputs("] ", stderr);
        }
        const ask_reply reply = ask_prompt(form->dialog, ">");
        if (reply == ASK_BACK || reply == ASK_DECLINE || reply == ASK_CANCEL) {
            return reply;
        }
        if (take_reply(form, &field, reply)) {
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

/* Returns ELICIT_ACTION_NONE when every field is filled. */
static elicit_action fill_fields(form_state *form) {
    for (uint32_t index = 0; index < form->count;) {
        const ask_reply reply = fill_field(form, index);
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

static void put_answers(const form_state *form) {
    const cli_palette *palette = form->dialog->palette;
    if (form->count > 0) {
        (void)fprintf(stderr, "\n%sYour answers%s\n", palette->bold, palette->plain);
    }
    for (uint32_t i = 0; i < form->count; i++) {
        const ask_field field = ask_field_at(form->schema, i);
        (void)fprintf(stderr, "%3lu. ", (unsigned long)i + 1);
        ask_put_title(&field);
        (void)fputs(": ", stderr);
        ask_put_value(&field, &form->values[i]);
        (void)fputc('\n', stderr);
    }
}

static elicit_action review(form_state *form) {
    elicit_action action = ELICIT_ACTION_NONE;
    while (action == ELICIT_ACTION_NONE) {
        put_answers(form);
        uint32_t change = 0;
        action =
            ask_consent(form->dialog, form->count > 0 ? "Send?" : "Accept?", form->count, &change);
        if (action == ELICIT_ACTION_NONE) {
            action = action_of(fill_field(form, change));
        }
    }
    return action;
}

static bool build(form_state *form, cli_buffer *result) {
    elicit_status status = ELICIT_OK;
    elicit_problem problem = {0};
    HEAP_CALL_AND_WRITE(status, &form->memory, result, elicit_build_answer, form->schema,
                        form->values, form->count, &form->memory.arena, &problem);
    if (status != ELICIT_OK && status != ELICIT_UNCHECKED) {
        cli_error("cannot write the answer: %s", elicit_status_name(status));
        return false;
    }
    return true;
}

elicit_action ask_form(ask_dialog *dialog, const elicit_schema *schema, cli_buffer *result) {
    form_state form = {.dialog = dialog, .schema = schema, .count = elicit_field_count(schema)};
    form.values = cli_allocate(form.count, sizeof *form.values);
    form.stores = cli_allocate(form.count, sizeof *form.stores);
    for (uint32_t i = 0; i < form.count; i++) {
        form.values[i] = ask_field_at(schema, i).model.default_value;
    }
    if (form.count > 0) {
        (void)fputs("\nEnter keeps a [default] or leaves a field out. You review before sending.\n"
                    "At any prompt: :back, :decline, :cancel, :help.\n",
                    stderr);
    }
    elicit_action action = fill_fields(&form);
    if (action == ELICIT_ACTION_NONE) {
        action = review(&form);
    }
    if (action == ELICIT_ACTION_ACCEPT && !build(&form, result)) {
        action = ELICIT_ACTION_NONE;
    }
    for (uint32_t i = 0; i < form.count; i++) {
        cli_buffer_free(&form.stores[i]);
    }
    cli_buffer_free(&form.spare);
    heap_arena_free(&form.memory);
    free(form.stores);
    free(form.values);
    return action;
}
