#include "question.h"

#include "commands/command.h"

elicit_field test_field(const test_question *question, uint32_t field) {
    elicit_field found;
    return elicit_field_get(&found, question->schema, field) == ELICIT_OK ? found
                                                                          : (elicit_field){0};
}

static void add_shape(test_question *question) {
    cli_buffer *const shape = &question->shape;
    cli_key_add_number(shape, question->is_url);
    for (uint32_t i = 0; i < elicit_field_count(question->schema); i++) {
        const elicit_field field = test_field(question, i);
        cli_key_add(shape, field.name);
        cli_key_add_number(shape, field.kind);
        cli_key_add_number(shape, field.format);
    }
}

void test_question_init(test_question *question, elicit_text key, elicit_text params,
                        const test_consent *consent) {
    *question = (test_question){.consent = consent};
    cli_buffer_add(&question->key, key);
    cli_buffer_add(&question->params, params);
    heap_arena *const heap = &question->heap;
    elicit_json_reader *const members = cli_json_object(heap, cli_buffer_text(&question->params));
    question->is_url = cli_is_word(cli_json_find(members, "mode").string, "url");
    question->message = cli_json_find(members, "message").string;
    question->schema_json = cli_json_find(members, "requestedSchema").json;
    elicit_options options = cli_default_options();
    options.flags = ELICIT_TOLERANT;
    elicit_status status = ELICIT_OK;
    if (!question->is_url) {
        HEAP_CALL(
            status, heap,
            elicit_compile(&question->schema, question->schema_json, &options, &heap->arena, NULL));
    }
    add_shape(question);
}

void test_question_free(test_question *question) {
    cli_buffer_free(&question->params);
    cli_buffer_free(&question->key);
    cli_buffer_free(&question->shape);
    cli_buffer_free(&question->response);
    heap_arena_free(&question->heap);
}

bool test_share_a_field(const test_question *a, const test_question *b) {
    for (uint32_t i = 0; i < elicit_field_count(a->schema); i++) {
        if (elicit_field_find(b->schema, test_field(a, i).name) != ELICIT_NO_INDEX) {
            return true;
        }
    }
    return false;
}

static elicit_action action_named(elicit_text name) {
    if (cli_is_word(name, "accept")) {
        return ELICIT_ACTION_ACCEPT;
    }
    if (cli_is_word(name, "decline")) {
        return ELICIT_ACTION_DECLINE;
    }
    return cli_is_word(name, "cancel") ? ELICIT_ACTION_CANCEL : ELICIT_ACTION_NONE;
}

static void validate(elicit_label *label, const elicit_schema *schema, elicit_text result,
                     heap_arena *heap) {
    elicit_diagnostic first = {0};
    elicit_report report = elicit_report_init(&first, 1);
    elicit_action action = ELICIT_ACTION_NONE;
    HEAP_CALL(label->status, heap,
              elicit_validate_result(&action, schema, result, &heap->arena, &report));
    if (label->status != ELICIT_OK) {
        label->code = first.code;
        label->field = first.field;
    }
}

elicit_label test_label_of(const test_question *question, elicit_text response) {
    heap_arena heap = {0};
    elicit_label label = {.field = ELICIT_NO_INDEX,
                          .action =
                              action_named(cli_json_member(&heap, response, "action").string)};
    if (cli_is_word(response, TEST_MISSING)) {
        label.code = ELICIT_CODE_MISSING_RESPONSE;
        label.basis = ELICIT_BASIS_PROTOCOL;
    } else if (cli_json_member(&heap, response, "error").kind != ELICIT_JSON_ABSENT) {
        label.action = ELICIT_ACTION_NONE;
    } else if (label.action == ELICIT_ACTION_NONE) {
        label.status = ELICIT_INVALID;
        label.code = ELICIT_CODE_BAD_ACTION;
        label.basis = ELICIT_BASIS_PROTOCOL;
    } else if (question->schema != NULL) {
        validate(&label, question->schema, response, &heap);
    } else if (label.action == ELICIT_ACTION_ACCEPT && !question->is_url) {
        label.status = ELICIT_UNCHECKED;
    }
    heap_arena_free(&heap);
    return label;
}

elicit_json_value test_value_of(heap_arena *heap, const test_question *question, elicit_text result,
                                uint32_t field) {
    elicit_json_value value = {0};
    if (field != ELICIT_NO_INDEX) {
        (void)elicit_json_find(&value,
                               cli_json_object(heap, cli_json_member(heap, result, "content").json),
                               test_field(question, field).name);
    }
    return value;
}

bool test_has_content(elicit_text response) {
    heap_arena heap = {0};
    const bool has = cli_json_member(&heap, response, "content").kind > ELICIT_JSON_NULL;
    heap_arena_free(&heap);
    return has;
}
