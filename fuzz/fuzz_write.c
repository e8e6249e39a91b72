/* A schema, any text, a call and a response. A form that is written from its own model is the same
 * form; text comes back from a reply and its retry as it went in; and what is refused is no JSON.
 */
#include "support/call_series.h"
#include "support/form.h"
#include "support/input.h"
#include "support/unicode.h"

#include <elicit/write.h>

#include <string.h>

/* Calls a builder with no buffer, and then with the buffer and the arena that it says suffice. */
typedef struct built {
    char *buffer;
    size_t size;
    size_t needed;
    elicit_arena *arena;
    elicit_status status;
    elicit_text text;
} built;

static bool built_next(built *self) {
    if (self->arena == NULL) {
        self->arena = arena_of(elicit_arena_size(0, 0));
        return true;
    }
    REQUIRE(elicit_arena_mark(self->arena) == 0);
    if (self->buffer == NULL && self->status == ELICIT_NO_MEMORY) {
        self->size = self->needed;
        self->buffer = allocate(self->size);
        self->arena = arena_of(elicit_arena_size(self->size, 0));
        return true;
    }
    REQUIRE(self->status != ELICIT_NO_MEMORY);
    self->text = (elicit_text){self->buffer, self->buffer != NULL ? self->size - 1 : 0};
    show_on_failure("built", self->text);
    if (self->status <= ELICIT_UNCHECKED) {
        REQUIRE(self->buffer != NULL && self->needed == self->size);
        REQUIRE(strcspn(self->buffer, "\r\n") == self->text.len);
    }
    if (self->status != ELICIT_LIMIT && self->status != ELICIT_BAD_ARGUMENT) {
        REQUIRE((tree_read(self->text).nodes != NULL) == (self->status <= ELICIT_UNCHECKED));
    }
    return false;
}

static elicit_value bound_of(elicit_text text) {
    return (elicit_value){.kind = text.ptr != NULL ? ELICIT_VALUE_NUMBER : ELICIT_VALUE_ABSENT,
                          .text = text};
}

static elicit_field_spec spec_from(const elicit_schema *schema, uint32_t index) {
    const elicit_field field = field_of(schema, index);
    elicit_option *const options = allocate(field.option_count * sizeof *options);
    for (uint32_t i = 0; i < field.option_count; i++) {
        options[i] = option_of(schema, index, i);
    }
    return (elicit_field_spec){.name = field.name,
                               .title = field.title,
                               .description = field.description,
                               .kind = field.kind,
                               .required = field.required,
                               .options = field.option_count != 0 ? options : NULL,
                               .option_count = field.option_count,
                               .default_value = field.default_value,
                               .format = field.format,
                               .min_length = field.min_length,
                               .max_length = field.max_length,
                               .min_items = field.min_items,
                               .max_items = field.max_items,
                               .minimum = bound_of(field.minimum),
                               .maximum = bound_of(field.maximum),
                               .multiple_of = bound_of(field.multiple_of),
                               .pattern = field.pattern,
                               .exclusive_minimum = field.exclusive_minimum,
                               .exclusive_maximum = field.exclusive_maximum,
                               .unique_items = field.unique_items};
}

static void check_form_is_written(const elicit_schema *original, elicit_options options) {
    const uint32_t count = elicit_field_count(original);
    elicit_field_spec *const fields = allocate(count * sizeof *fields);
    bool expressible = true;
    for (uint32_t i = 0; i < count; i++) {
        fields[i] = spec_from(original, i);
        if (fields[i].max_length == 0 && fields[i].kind == ELICIT_FIELD_CHOICE) {
            return; /* A spec cannot say that of a choice */
        }
        if (fields[i].max_length == 0 || fields[i].max_items == 0) {
            fields[i].maximum = elicit_integer(0);
        }
        expressible &= fields[i].kind != ELICIT_FIELD_MULTIPLE_CHOICE ||
                       options.revision != ELICIT_REVISION_2025_06_18;
    }
    options.flags = elicit_schema_is_closed(original) ? ELICIT_CLOSED : 0;
    built out = {0};
    while (built_next(&out)) {
        out.status = elicit_build_schema(fields, count, &options, out.arena, NULL, out.buffer,
                                         out.size, &out.needed);
    }
    REQUIRE(out.status == (expressible ? ELICIT_OK : ELICIT_BAD_SCHEMA));
    if (expressible) {
        check_same_form(original, compiled(out.text, &options));
    }
}

static void check_retry_is_written(const elicit_inputs *inputs, elicit_text call,
                                   elicit_text response) {
    const elicit_retry_spec spec = {.call = call,
                                    .id = random_below(2) == 0 ? elicit_string("2")
                                                               : (elicit_text){0},
                                    .inputs = inputs,
                                    .responses = &response,
                                    .count = 1};
    built out = {0};
    while (built_next(&out)) {
        out.status = elicit_build_retry(&spec, out.arena, NULL, out.buffer, out.size, &out.needed);
    }
    if (out.status <= ELICIT_UNCHECKED) {
        elicit_retry retry;
        REQUIRE(elicit_read_retry(&retry, out.text, inputs->requests[0]->key, NULL,
                                  arena_of(elicit_arena_size(0, out.text.len)), NULL) == ELICIT_OK);
        REQUIRE(same_text(retry.state, inputs->state) && retry.response.ptr != NULL);
    }
}

static void check_round_is_written(const fuzz_input *input, elicit_text schema) {
    const elicit_text text = copy_text(input->documents[1]);
    const elicit_request_spec request = {.key = text, .message = text, .schema = schema};
    const elicit_inputs_spec spec = {.requests = &request, .count = 1, .state = text};
    built out = {0};
    while (built_next(&out)) {
        out.status = elicit_build_inputs(&spec, NULL, NULL, out.arena, NULL, out.buffer, out.size,
                                         &out.needed);
    }
    const elicit_options strict = {0};
    REQUIRE(out.status == ELICIT_LIMIT ||
            (out.status == ELICIT_OK) == (is_utf8(text) && compiled(schema, &strict) != NULL));
    if (out.status == ELICIT_OK) {
        const elicit_inputs *inputs = NULL;
        REQUIRE(elicit_read_inputs(&inputs, out.text, elicit_string(""), NULL, NULL,
                                   arena_of(elicit_arena_size(out.text.len, 0)),
                                   NULL) == ELICIT_OK);
        REQUIRE(inputs->count == 1 && same_text(inputs->state, text));
        REQUIRE(same_text(inputs->requests[0]->key, text));
        REQUIRE(same_text(inputs->requests[0]->message, text));
        check_retry_is_written(inputs, copy_text(input->documents[2]),
                               copy_text(input->documents[3]));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fuzz_input input = input_read(data, size);
    const elicit_text json = copy_text(input.documents[0]);
    const elicit_schema *const original = compiled(json, &input.options);
    if (original != NULL) {
        check_form_is_written(original, (elicit_options){.revision = input.options.revision,
                                                         .match = input.options.match});
    }
    check_round_is_written(&input, json);
    free_allocations();
    return 0;
}
