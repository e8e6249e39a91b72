/* A form's fields, as JSON. */
#include "report/vocabulary.h"
#include "workspace.h"

static const char *const kind_names[] = {
#define KIND(enumerator, name, type, cause) [ELICIT_FIELD_##enumerator] = (name),
#include "report/kinds.def"
#undef KIND
};

static const char *const format_names[] = {
#define FORMAT(enumerator, name, cause, reason) [ELICIT_FORMAT_##enumerator] = (name),
#include "report/formats.def"
#undef FORMAT
};

typedef struct field_writer {
    json_builder *json;
    const elicit_schema *schema;
    uint32_t index;
    elicit_field field;
} field_writer;

static void put_count_member(json_builder *json, const char *name, uint32_t count,
                             uint32_t no_bound) {
    if (count != no_bound) {
        json_add_count(json, name, count);
    }
}

/* The options and the default of a number or a boolean are not strings. */
static void put_value(const field_writer *writer, const char *name, elicit_text text) {
    const elicit_field_kind kind = writer->field.kind;
    const bool is_literal =
        kind == ELICIT_FIELD_NUMBER || kind == ELICIT_FIELD_INTEGER || kind == ELICIT_FIELD_BOOLEAN;
    (is_literal ? json_add_json : json_add_string)(writer->json, name, text);
}

static elicit_option option_at(const field_writer *writer, uint32_t index) {
    elicit_option option;
    (void)elicit_option_get(&option, writer->schema, writer->index, index);
    return option;
}

static void put_options(const field_writer *writer) {
    json_begin_array(writer->json, "options");
    for (uint32_t i = 0; i < writer->field.option_count; i++) {
        const elicit_option option = option_at(writer, i);
        json_begin_object(writer->json, NULL);
        put_value(writer, "value", option.value);
        json_add_string(writer->json, "label", option.label);
        json_end_object(writer->json);
    }
    json_end_array(writer->json);
}

static void put_default(const field_writer *writer) {
    const elicit_value *const value = &writer->field.default_value;
    if (value->kind != ELICIT_VALUE_CHOICES) {
        put_value(writer, "default", value->text);
        return;
    }
    json_begin_array(writer->json, "default");
    for (uint32_t i = 0; i < value->choice_count; i++) {
        put_value(writer, NULL, option_at(writer, value->choices[i]).value);
    }
    json_end_array(writer->json);
}

ASSERT_KNOWS_UP_TO(DEFAULT, CONSTRAINT_KEYWORDS | ANNOTATION_KEYWORDS,
                   "write it here, and declare it in types.d.ts and _fields.py");

static void put_field(const field_writer *writer) {
    json_builder *const json = writer->json;
    const elicit_field *const field = &writer->field;
    json_begin_object(json, NULL);
    json_add_string(json, "name", field->name);
    json_add_word(json, "kind", kind_names[field->kind]);
    json_add_boolean(json, "required", field->required);
    json_add_string_if_present(json, "title", field->title);
    json_add_string_if_present(json, "description", field->description);
    if (field->format != ELICIT_FORMAT_NONE) {
        json_add_string_if_present(json, "format", elicit_string(format_names[field->format]));
    }
    json_add_string_if_present(json, "pattern", field->pattern);
    put_count_member(json, "minLength", field->min_length, 0);
    put_count_member(json, "maxLength", field->max_length, ELICIT_UNBOUNDED);
    json_add_json(json, field->exclusive_minimum ? "exclusiveMinimum" : "minimum", field->minimum);
    json_add_json(json, field->exclusive_maximum ? "exclusiveMaximum" : "maximum", field->maximum);
    json_add_json(json, "multipleOf", field->multiple_of);
    put_count_member(json, "minItems", field->min_items, 0);
    put_count_member(json, "maxItems", field->max_items, ELICIT_UNBOUNDED);
    if (field->unique_items) {
        json_add_boolean(json, "uniqueItems", true);
    }
    if (field->option_count > 0) {
        put_options(writer);
    }
    if (field->default_value.kind != ELICIT_VALUE_ABSENT) {
        put_default(writer);
    }
    json_end_object(json);
}

flat_reply flat_fields(flat_workspace *workspace, const flat_form *form) {
    workspace_begin(workspace, 0, 0);
    json_builder json = workspace_json(workspace);
    field_writer writer = {.json = &json, .schema = form->schema};
    json_begin_array(&json, NULL);
    for (; writer.index < elicit_field_count(form->schema); writer.index++) {
        (void)elicit_field_get(&writer.field, form->schema, writer.index);
        put_field(&writer);
    }
    json_end_array(&json);
    return workspace_reply(workspace, ELICIT_OK);
}
