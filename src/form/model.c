/* The compiled form as data, for hosts that draw it. */
#include "form/model.h"

#include "form/check.h"

static elicit_text keyword_string(const schema_source *source, const form_field *field,
                                  elicit_keyword keyword) {
    return field_has(field, keyword)
               ? elicit_source_string(source, elicit_field_keyword(field, keyword))
               : (elicit_text){NULL, 0};
}

static elicit_text keyword_number(const schema_source *source, const form_field *field,
                                  elicit_keyword keyword) {
    return field_has(field, keyword) ? span_text(source->text, elicit_field_keyword(field, keyword))
                                     : (elicit_text){NULL, 0};
}

elicit_value elicit_field_default(const schema_source *source, const form_field *field) {
    if (!field_has(field, ELICIT_KEYWORD_DEFAULT)) {
        return absent_value();
    }
    const json_kind kind = field_json_kind(field);
    const elicit_text text = kind == JSON_STRING
                                 ? keyword_string(source, field, ELICIT_KEYWORD_DEFAULT)
                                 : keyword_number(source, field, ELICIT_KEYWORD_DEFAULT);
    elicit_value value = kind == JSON_ARRAY
                             ? choices_value(field->default_choices, field->default_index)
                             : elicit_scalar_value(kind, text, field->default_index);
    value.is_default = true;
    return value;
}

uint32_t elicit_field_count(const elicit_schema *schema) {
    return schema != NULL ? schema->names.count : 0;
}

ASSERT_KNOWS_UP_TO(DEFAULT, CONSTRAINT_KEYWORDS | ANNOTATION_KEYWORDS,
                   "show it to hosts, in reserved words of elicit_field");

elicit_status elicit_field_get(elicit_field *out, const elicit_schema *schema, uint32_t index) {
    if (out != NULL) {
        memset(out, 0, sizeof *out);
    }
    if (out == NULL || index >= elicit_field_count(schema)) {
        return ELICIT_BAD_ARGUMENT;
    }
    const schema_source *const source = &schema->source;
    const form_field *const field = schema->fields[index];
    const bool multiple = field->kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    const elicit_keyword lower = elicit_field_bound(source, field, ELICIT_KEYWORD_MINIMUM);
    const elicit_keyword upper = elicit_field_bound(source, field, ELICIT_KEYWORD_MAXIMUM);
    *out = (elicit_field){
        .name = span_text(source->decoded, schema->names.names[index]),
        .title = keyword_string(source, field, ELICIT_KEYWORD_TITLE),
        .description = keyword_string(source, field, ELICIT_KEYWORD_DESCRIPTION),
        .kind = (elicit_field_kind)field->kind,
        .format = (elicit_format)field->format,
        .required = bitset_has(schema->required, index),
        .unique_items = field_has(field, ELICIT_KEYWORD_UNIQUE_ITEMS),
        .exclusive_minimum = lower == ELICIT_KEYWORD_EXCLUSIVE_MINIMUM,
        .exclusive_maximum = upper == ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM,
        .option_count = field_option_count(field),
        .min_length = multiple ? 0 : field->least,
        .max_length = multiple ? ELICIT_UNBOUNDED : field->most,
        .min_items = multiple ? field->least : 0,
        .max_items = multiple ? field->most : ELICIT_UNBOUNDED,
        .minimum = keyword_number(source, field, lower),
        .maximum = keyword_number(source, field, upper),
        .multiple_of = keyword_number(source, field, ELICIT_KEYWORD_MULTIPLE_OF),
        .pattern = keyword_string(source, field, ELICIT_KEYWORD_PATTERN),
        .default_value = elicit_field_default(source, field),
    };
    return ELICIT_OK;
}

elicit_status elicit_option_get(elicit_option *out, const elicit_schema *schema, uint32_t index,
                                uint32_t option) {
    if (out != NULL) {
        memset(out, 0, sizeof *out);
    }
    if (out == NULL || index >= elicit_field_count(schema) ||
        option >= field_option_count(schema->fields[index])) {
        return ELICIT_BAD_ARGUMENT;
    }
    const form_field *const field = schema->fields[index];
    const span label = option_label(field->options, field->labels, option);
    out->value = option_text(&schema->source, field, option);
    out->label = label.offset != 0 ? span_text(schema->source.decoded, label) : out->value;
    return ELICIT_OK;
}

uint32_t elicit_field_find(const elicit_schema *schema, elicit_text name) {
    return schema != NULL && text_is_usable(name) ? elicit_names_find(&schema->names, name)
                                                  : ELICIT_NO_INDEX;
}

uint32_t elicit_option_find(const elicit_schema *schema, uint32_t index, elicit_text value) {
    if (index >= elicit_field_count(schema) || !text_is_usable(value)) {
        return ELICIT_NO_INDEX;
    }
    const form_field *const field = schema->fields[index];
    return field->kind == ELICIT_FIELD_CHOICE || field->kind == ELICIT_FIELD_MULTIPLE_CHOICE
               ? elicit_names_find(&field->options->keys, value.len != 0 ? value : TEXT_OF(""))
               : ELICIT_NO_INDEX;
}

bool elicit_schema_is_closed(const elicit_schema *schema) {
    return schema != NULL && schema->closed;
}
