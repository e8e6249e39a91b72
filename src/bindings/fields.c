/* A form's fields, as JSON. */
#include "workspace.h"

#include <elicit/form.h>

static const char *const kind_names[] = {
    [ELICIT_FIELD_STRING] = "string",   [ELICIT_FIELD_NUMBER] = "number",
    [ELICIT_FIELD_INTEGER] = "integer", [ELICIT_FIELD_BOOLEAN] = "boolean",
    [ELICIT_FIELD_CHOICE] = "choice",   [ELICIT_FIELD_MULTIPLE_CHOICE] = "multiple-choice"};

static const char *const format_names[] = {[ELICIT_FORMAT_EMAIL] = "email",
                                           [ELICIT_FORMAT_URI] = "uri",
                                           [ELICIT_FORMAT_DATE] = "date",
                                           [ELICIT_FORMAT_DATE_TIME] = "date-time"};

typedef struct field_writer {
    json_sink sink;
    const elicit_schema *schema;
    uint32_t index;
    elicit_field field;
} field_writer;

static void put_text_member(json_sink sink, const char *name, elicit_text text) {
    if (text.ptr != NULL) {
        flat_put_name(sink, name);
        sink_put_string(sink, text);
    }
}

static void put_number_member(json_sink sink, const char *name, elicit_text number) {
    if (number.ptr != NULL) {
        flat_put_name(sink, name);
        sink_put_json(sink, number);
    }
}

static void put_count_member(json_sink sink, const char *name, uint32_t count, uint32_t no_bound) {
    if (count != no_bound) {
        flat_put_name(sink, name);
        sink_put_count(sink, count);
    }
}

/* The options and the default of a number or a boolean are not strings. */
static void put_value(const field_writer *writer, elicit_text text) {
    const elicit_field_kind kind = writer->field.kind;
    const bool is_literal =
        kind == ELICIT_FIELD_NUMBER || kind == ELICIT_FIELD_INTEGER || kind == ELICIT_FIELD_BOOLEAN;
    (is_literal ? sink_put_json : sink_put_string)(writer->sink, text);
}

static elicit_option option_at(const field_writer *writer, uint32_t index) {
    elicit_option option;
    (void)elicit_option_get(&option, writer->schema, writer->index, index);
    return option;
}

static void put_options(const field_writer *writer) {
    const json_sink sink = writer->sink;
    flat_put_name(sink, "options");
    sink_put(sink, "[");
    for (uint32_t i = 0; i < writer->field.option_count; i++) {
        const elicit_option option = option_at(writer, i);
        sink_put(sink, i > 0 ? ",{\"value\":" : "{\"value\":");
        put_value(writer, option.value);
        flat_put_name(sink, "label");
        sink_put_string(sink, option.label);
        sink_put(sink, "}");
    }
    sink_put(sink, "]");
}

static void put_default(const field_writer *writer) {
    const elicit_value *const value = &writer->field.default_value;
    flat_put_name(writer->sink, "default");
    if (value->kind != ELICIT_VALUE_CHOICES) {
        put_value(writer, value->text);
        return;
    }
    sink_put(writer->sink, "[");
    for (uint32_t i = 0; i < value->choice_count; i++) {
        sink_put(writer->sink, i > 0 ? "," : "");
        put_value(writer, option_at(writer, value->choices[i]).value);
    }
    sink_put(writer->sink, "]");
}

static void put_field(const field_writer *writer) {
    const json_sink sink = writer->sink;
    const elicit_field *const field = &writer->field;
    sink_put(sink, "{\"name\":");
    sink_put_string(sink, field->name);
    put_text_member(sink, "kind", elicit_string(kind_names[field->kind]));
    sink_put(sink, field->required ? ",\"required\":true" : ",\"required\":false");
    put_text_member(sink, "title", field->title);
    put_text_member(sink, "description", field->description);
    if (field->format != ELICIT_FORMAT_NONE) {
        put_text_member(sink, "format", elicit_string(format_names[field->format]));
    }
    put_text_member(sink, "pattern", field->pattern);
    put_count_member(sink, "minLength", field->min_length, 0);
    put_count_member(sink, "maxLength", field->max_length, ELICIT_UNBOUNDED);
    put_number_member(sink, field->exclusive_minimum ? "exclusiveMinimum" : "minimum",
                      field->minimum);
    put_number_member(sink, field->exclusive_maximum ? "exclusiveMaximum" : "maximum",
                      field->maximum);
    put_number_member(sink, "multipleOf", field->multiple_of);
    put_count_member(sink, "minItems", field->min_items, 0);
    put_count_member(sink, "maxItems", field->max_items, ELICIT_UNBOUNDED);
    sink_put(sink, field->unique_items ? ",\"uniqueItems\":true" : "");
    if (field->option_count > 0) {
        put_options(writer);
    }
    if (field->default_value.kind != ELICIT_VALUE_ABSENT) {
        put_default(writer);
    }
    sink_put(sink, "}");
}

flat_reply flat_fields(flat_workspace *workspace, const flat_form *form) {
    workspace_begin(workspace);
    field_writer writer = {.sink = workspace_sink(workspace), .schema = form->schema};
    sink_put(writer.sink, "[");
    for (; writer.index < elicit_field_count(form->schema); writer.index++) {
        (void)elicit_field_get(&writer.field, form->schema, writer.index);
        sink_put(writer.sink, writer.index > 0 ? "," : "");
        put_field(&writer);
    }
    sink_put(writer.sink, "]");
    return workspace_reply(workspace, ELICIT_OK);
}
