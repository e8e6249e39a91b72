#include "question.h"

#include "cases/cases.h"
#include "commands/command.h"

#include <stdlib.h>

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

void test_question_init(test_question *question, elicit_text key, elicit_text params) {
    *question = (test_question){0};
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

static void add_member(json_builder *json, elicit_text name, elicit_text value) {
    json_add_name(json, name);
    json_add_verbatim(json, NULL, value);
}

/* The value on which a tool is most likely to act, if the form suggests one. A box that is not
 * ticked often means no, and a default is at least something that exists. */
static elicit_text likely_value(heap_arena *heap, const test_question *question,
                                const elicit_json_value *property) {
    const elicit_field field =
        test_field(question, elicit_field_find(question->schema, property->name));
    if (field.kind == ELICIT_FIELD_BOOLEAN) {
        return elicit_string("true");
    }
    return field.required && field.default_value.kind != ELICIT_VALUE_ABSENT
               ? cli_json_member(heap, property->json, "default").json
               : (elicit_text){0};
}

/* Writes an answer with the likely values, and for other fields those of `content`. */
static void write_likely_answer(cli_buffer *out, const test_question *question,
                                elicit_text content) {
    heap_arena heap = {0};
    bool *const is_written = cli_allocate(elicit_field_count(question->schema), sizeof(bool));
    elicit_json_reader *const properties =
        cli_json_object(&heap, cli_json_member(&heap, question->schema_json, "properties").json);
    elicit_json_reader *const members = cli_json_object(&heap, content);
    json_builder json = cli_json_to_buffer(out);
    out->length = 0;
    json_begin_object(&json, NULL);
    json_add_word(&json, "action", "accept");
    json_begin_object(&json, "content");
    for (elicit_json_value property; elicit_json_next(&property, properties);) {
        const elicit_text value = likely_value(&heap, question, &property);
        if (value.ptr != NULL) {
            add_member(&json, property.name, value);
            is_written[elicit_field_find(question->schema, property.name)] = true;
        }
    }
    for (elicit_json_value member; elicit_json_next(&member, members);) {
        const uint32_t field = elicit_field_find(question->schema, member.name);
        if (field != ELICIT_NO_INDEX && !is_written[field]) {
            add_member(&json, member.name, member.json);
        }
    }
    json_end_object(&json);
    json_end_object(&json);
    free(is_written);
    heap_arena_free(&heap);
}

bool test_first_answer(cli_buffer *out, const test_question *question) {
    if (question->schema == NULL) {
        cli_buffer_set(out, elicit_string(TEST_ACCEPT));
        return question->is_url;
    }
    const cli_selection every = {0};
    cli_case smallest = {0};
    cli_walk walk = cli_walk_begin(question->schema, 0, &every);
    const bool exists = cli_walk_next(&walk, &smallest);
    if (exists) {
        write_likely_answer(out, question, cli_buffer_text(&smallest.document));
    }
    if (exists && test_label_of(question, cli_buffer_text(out)).status != ELICIT_OK) {
        out->length = 0;
        cli_buffer_printf(out, "{\"action\":\"accept\",\"content\":%s}", smallest.document.bytes);
    }
    cli_walk_free(&walk);
    cli_buffer_free(&smallest.document);
    return exists;
}

/* Members are copied as they are written, since a case may be about how a name is spelt. */
static void add_fields(json_builder *json, const test_question *question,
                       elicit_json_reader *content, const bool *replaced, uint32_t kept,
                       bool adds_replaced) {
    for (elicit_json_value member; elicit_json_next(&member, content);) {
        const uint32_t field = elicit_field_find(question->schema, member.name);
        const bool is_replaced =
            field != ELICIT_NO_INDEX && field != kept && (replaced == NULL || replaced[field]);
        if (is_replaced == adds_replaced) {
            json_add_verbatim(
                json, NULL,
                (elicit_text){member.name_json.ptr,
                              (size_t)(member.json.ptr - member.name_json.ptr) + member.json.len});
        }
    }
}

void test_merge(cli_buffer *out, const test_question *question, elicit_text result,
                const bool *replaced, uint32_t kept) {
    heap_arena heap = {0};
    const elicit_text old = cli_json_member(&heap, result, "content").json;
    const elicit_text base =
        cli_json_member(&heap, cli_buffer_text(&question->response), "content").json;
    elicit_json_reader *const content = cli_json_object(&heap, old);
    if (content == NULL || base.ptr == NULL) {
        cli_buffer_set(out, result);
    } else {
        const size_t start = (size_t)(old.ptr - result.ptr);
        cli_buffer_set(out, (elicit_text){result.ptr, start + 1});
        json_builder json = cli_json_to_buffer(out);
        add_fields(&json, question, cli_json_object(&heap, base), replaced, kept, true);
        add_fields(&json, question, content, replaced, kept, false);
        cli_buffer_add(out, (elicit_text){old.ptr + old.len - 1, result.len - start - old.len + 1});
    }
    heap_arena_free(&heap);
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
