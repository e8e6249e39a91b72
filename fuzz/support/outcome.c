#include "support/outcome.h"

#include <elicit/message.h>

typedef struct outcome {
    const outcome_input *input;
    elicit_arena arena;
    elicit_report *report;
    text_builder text;
} outcome;

/* ---- Writing down ---- */

static void note_number(outcome *self, uint64_t number) {
    char digits[17];
    size_t start = sizeof digits;
    do {
        digits[--start] = "0123456789abcdef"[number % 16];
        number /= 16;
    } while (number != 0);
    digits[--start] = ' ';
    builder_add(&self->text, (elicit_text){digits + start, sizeof digits - start});
}

static void note_text(outcome *self, elicit_text text) {
    builder_add_string(&self->text, text.ptr != NULL ? " <" : " -");
    builder_add(&self->text, text);
}

static void note_numbers(outcome *self, const uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        note_number(self, numbers[i]);
    }
}

static void note_texts(outcome *self, const elicit_text *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        note_text(self, texts[i]);
    }
}

#define NOTE_ALL(note, type, self, ...)                                                            \
    note(self, (const type[]){__VA_ARGS__}, LENGTH_OF(((const type[]){__VA_ARGS__})))
#define NOTE_NUMBERS(self, ...) NOTE_ALL(note_numbers, uint64_t, self, __VA_ARGS__)
#define NOTE_TEXTS(self, ...) NOTE_ALL(note_texts, elicit_text, self, __VA_ARGS__)

static void note_call(outcome *self, const char *name, unsigned status) {
    const elicit_report *const report = self->report;
    builder_add_byte(&self->text, '\n');
    builder_add_string(&self->text, name);
    note_number(self, status);
    if (report == NULL) {
        return;
    }
    NOTE_NUMBERS(self, report->count, report->total, report->errors);
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *const each = &report->diagnostics[i];
        builder_add_string(&self->text, "\n  ");
        builder_add_string(&self->text, elicit_code_name(each->code));
        NOTE_NUMBERS(self, each->severity, each->keyword, each->cause, each->request, each->field,
                     each->offset, each->length, each->limit_offset, each->limit_length,
                     each->detail[0], each->detail[1], each->detail[2], each->detail[3]);
    }
}

static void note_value(outcome *self, const elicit_value *value) {
    NOTE_NUMBERS(self, value->kind, value->boolean, value->is_default, (uint64_t)value->integer,
                 value->option, value->choice_count);
    note_text(self, value->text);
    for (uint32_t i = 0; i < value->choice_count; i++) {
        note_number(self, value->choices[i]);
    }
}

static void note_field(outcome *self, const elicit_schema *schema, uint32_t index) {
    elicit_field field;
    elicit_option option;
    elicit_problem problem = {0};
    const elicit_value typed = {.kind = ELICIT_VALUE_TEXT, .text = elicit_string("2")};
    REQUIRE(elicit_field_get(&field, schema, index) == ELICIT_OK);
    NOTE_TEXTS(self, field.name, field.title, field.description, field.minimum, field.maximum,
               field.multiple_of, field.pattern);
    NOTE_NUMBERS(self, field.kind, field.format, field.required, field.unique_items,
                 field.exclusive_minimum, field.exclusive_maximum, field.min_length,
                 field.max_length, field.min_items, field.max_items,
                 elicit_field_find(schema, field.name));
    note_value(self, &field.default_value);
    for (uint32_t i = 0; elicit_option_get(&option, schema, index, i) == ELICIT_OK; i++) {
        NOTE_TEXTS(self, option.value, option.label);
    }
    note_number(self, elicit_field_check(schema, index, &typed, &self->arena, &problem));
    note_number(self, problem.reason);
    note_text(self, problem.limit);
}

static void note_schema(outcome *self, const elicit_schema *schema) {
    const elicit_text text = elicit_schema_text(schema);
    NOTE_NUMBERS(self, hash_of(text), elicit_schema_is_closed(schema));
    for (uint32_t i = 0; i < elicit_field_count(schema); i++) {
        note_field(self, schema, i);
    }
}

static void note_answer(outcome *self, const elicit_answer *answer) {
    elicit_value value;
    note_number(self, answer != NULL);
    for (uint32_t i = 0; elicit_answer_get(&value, answer, i) == ELICIT_OK; i++) {
        note_value(self, &value);
    }
}

static void note_response(outcome *self, const elicit_response *response) {
    NOTE_NUMBERS(self, response->kind, response->action, response->root_count);
    note_text(self, response->json);
    note_answer(self, response->answer);
}

static void note_request(outcome *self, const elicit_request *request) {
    const elicit_client oldest = {.revision = ELICIT_REVISION_2025_06_18,
                                  .capabilities = ELICIT_CAN_FORM};
    NOTE_NUMBERS(self, request->kind, request->needs);
    NOTE_TEXTS(self, request->key, request->params, request->message, request->url, request->host,
               request->elicitation_id);
    note_schema(self, request->schema);
    note_call(self, "may_send", elicit_may_send(&oldest, request, self->report));
}

/* ---- The calls ---- */

static void try_answer_to_form(outcome *self, const elicit_schema *schema, elicit_text key) {
    const elicit_text json = self->input->answer;
    elicit_action action = ELICIT_ACTION_NONE;
    const elicit_answer *answer = NULL;
    elicit_response response;
    note_call(self, "read_result",
              elicit_read_result(&action, &answer, schema, json, &self->arena, self->report));
    note_number(self, action);
    note_answer(self, answer);
    note_call(self, "read_form_response",
              elicit_read_form_response(&response, schema, json, &self->arena, self->report));
    note_response(self, &response);
    note_call(self, "read_form_retry",
              elicit_read_form_retry(&response, schema, json, key, &self->arena, self->report));
    note_response(self, &response);
}

static void try_as_schema(outcome *self) {
    const outcome_input *const input = self->input;
    const elicit_schema *schema = NULL;
    note_call(
        self, "compile",
        elicit_compile(&schema, input->question, &input->options, &self->arena, self->report));
    if (schema != NULL) {
        note_schema(self, schema);
        try_answer_to_form(self, schema, elicit_string("plan"));
    }
}

static void try_as_request(outcome *self) {
    const outcome_input *const input = self->input;
    const elicit_request *request = NULL;
    elicit_response response;
    note_call(self, "read_request",
              elicit_read_request(&request, input->question, input->client, &input->options,
                                  &self->arena, self->report));
    if (request != NULL) {
        note_request(self, request);
        note_call(
            self, "read_response",
            elicit_read_response(&response, request, input->answer, &self->arena, self->report));
        note_response(self, &response);
    }
}

static void try_as_inputs(outcome *self) {
    const outcome_input *const input = self->input;
    const elicit_inputs *inputs = NULL;
    note_call(self, "read_inputs",
              elicit_read_inputs(&inputs, input->question, input->method, input->client,
                                 &input->options, &self->arena, self->report));
    if (inputs == NULL) {
        return;
    }
    elicit_response *const responses = allocate(inputs->count * sizeof *responses);
    NOTE_TEXTS(self, inputs->state, inputs->task_id);
    note_call(self, "read_input_responses",
              elicit_read_input_responses(responses, inputs->count, inputs, input->answer,
                                          &self->arena, self->report));
    for (size_t i = 0; i < inputs->count; i++) {
        note_response(self, &responses[i]);
        note_request(self, inputs->requests[i]);
    }
    if (inputs->count != 0 && inputs->requests[0]->schema != NULL) {
        try_answer_to_form(self, inputs->requests[0]->schema, inputs->requests[0]->key);
    }
}

static void try_with_no_form(outcome *self, elicit_text json) {
    const elicit_options *const options = &self->input->options;
    elicit_outline outline;
    elicit_client client = {0};
    elicit_retry retry;
    note_call(self, "identify",
              elicit_identify(&outline, json, options, &self->arena, self->report));
    NOTE_NUMBERS(self, outline.kind, outline.envelope, outline.revision);
    NOTE_TEXTS(self, outline.version, outline.id, outline.method, outline.target, outline.task_id);
    note_call(self, "read_client",
              elicit_read_client(&client, json, options, &self->arena, self->report));
    NOTE_NUMBERS(self, client.revision, client.capabilities);
    note_call(self, "read_retry",
              elicit_read_retry(&retry, json, elicit_string("plan"), options, &self->arena,
                                self->report));
    NOTE_TEXTS(self, retry.state, retry.response, retry.arguments);
}

elicit_text outcome_of(const outcome_input *input) {
    const size_t size = 4 * elicit_arena_size(input->question.len, input->answer.len);
    elicit_report report =
        elicit_report_init(allocate(input->capacity * sizeof(elicit_diagnostic)), input->capacity);
    report.ignored = &input->ignored;
    report.ignored_count = 1;
    outcome self = {.input = input,
                    .arena = elicit_arena_init(allocate(size), size),
                    .report = input->has_report ? &report : NULL};
    try_as_schema(&self);
    try_as_request(&self);
    try_as_inputs(&self);
    try_with_no_form(&self, input->question);
    try_with_no_form(&self, input->answer);
    return builder_text(&self.text);
}
