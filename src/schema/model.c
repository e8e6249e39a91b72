/* The compiled form as data, for hosts that draw it. */
#include "schema/model.h"

#include "value/check.h"

static elicit_text keyword_string(const source *from, const field_record *rules,
                                  elicit_keyword keyword) {
    return field_has(rules, keyword)
               ? elicit_source_string(from, elicit_field_keyword(rules, keyword))
               : (elicit_text){NULL, 0};
}

static elicit_text keyword_number(const source *from, const field_record *rules,
                                  elicit_keyword keyword) {
    return field_has(rules, keyword) ? span_text(from->text, elicit_field_keyword(rules, keyword))
                                     : (elicit_text){NULL, 0};
}

elicit_value elicit_field_default(const source *from, const field_record *rules) {
    if (!field_has(rules, ELICIT_KEYWORD_DEFAULT)) {
        return absent_value();
    }
    const json_kind kind = field_json_kind(rules);
    const elicit_text text = kind == JSON_STRING
                                 ? keyword_string(from, rules, ELICIT_KEYWORD_DEFAULT)
                                 : keyword_number(from, rules, ELICIT_KEYWORD_DEFAULT);
    elicit_value value = kind == JSON_ARRAY
                             ? choices_value(rules->default_choices, rules->default_index)
                             : elicit_scalar_value(kind, text, rules->default_index);
    value.is_default = true;
    return value;
}

uint32_t elicit_field_count(const elicit_schema *schema) {
    return schema != NULL ? schema->names.count : 0;
}

elicit_status elicit_field_get(elicit_field *out, const elicit_schema *schema, uint32_t field) {
    if (out != NULL) {
        memset(out, 0, sizeof *out);
    }
    if (out == NULL || field >= elicit_field_count(schema)) {
        return ELICIT_BAD_ARGUMENT;
    }
    const source *const from = &schema->from;
    const field_record *const rules = schema->fields[field];
    const bool multiple = rules->kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    const elicit_keyword lower = elicit_field_bound(from, rules, ELICIT_KEYWORD_MINIMUM);
    const elicit_keyword upper = elicit_field_bound(from, rules, ELICIT_KEYWORD_MAXIMUM);
    *out = (elicit_field){
        .name = span_text(from->decoded, schema->names.names[field]),
        .title = keyword_string(from, rules, ELICIT_KEYWORD_TITLE),
        .description = keyword_string(from, rules, ELICIT_KEYWORD_DESCRIPTION),
        .kind = (elicit_field_kind)rules->kind,
        .format = (elicit_format)rules->format,
        .required = bitset_has(schema->required, field),
        .unique_items = field_has(rules, ELICIT_KEYWORD_UNIQUE_ITEMS),
        .exclusive_minimum = lower == ELICIT_KEYWORD_EXCLUSIVE_MINIMUM,
        .exclusive_maximum = upper == ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM,
        .option_count = field_option_count(rules),
        .min_length = multiple ? 0 : rules->least,
        .max_length = multiple ? ELICIT_UNBOUNDED : rules->most,
        .min_items = multiple ? rules->least : 0,
        .max_items = multiple ? rules->most : ELICIT_UNBOUNDED,
        .minimum = keyword_number(from, rules, lower),
        .maximum = keyword_number(from, rules, upper),
        .multiple_of = keyword_number(from, rules, ELICIT_KEYWORD_MULTIPLE_OF),
        .pattern = keyword_string(from, rules, ELICIT_KEYWORD_PATTERN),
        .default_value = elicit_field_default(from, rules),
    };
    return ELICIT_OK;
}

elicit_status elicit_option_get(elicit_option *out, const elicit_schema *schema, uint32_t field,
                                uint32_t option) {
    if (out != NULL) {
        memset(out, 0, sizeof *out);
    }
    if (out == NULL || field >= elicit_field_count(schema) ||
        option >= field_option_count(schema->fields[field])) {
        return ELICIT_BAD_ARGUMENT;
    }
    const field_record *const rules = schema->fields[field];
    const span label = option_label(rules->options, rules->labels, option);
    out->value = option_text(&schema->from, rules, option);
    out->label = label.offset != 0 ? span_text(schema->from.decoded, label) : out->value;
    return ELICIT_OK;
}

uint32_t elicit_field_find(const elicit_schema *schema, elicit_text name) {
    return schema != NULL && text_is_usable(name) ? elicit_names_find(&schema->names, name)
                                                  : ELICIT_NO_INDEX;
}

bool elicit_schema_is_closed(const elicit_schema *schema) {
    return schema != NULL && schema->closed;
}
