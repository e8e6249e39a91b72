#include "write/field.h"

static void write_type(writer *out, elicit_field_kind kind) {
    static const char types[][sizeof "integer"] = {
#define KIND(enumerator, name, type, cause) [ELICIT_FIELD_##enumerator] = {type},
#include "report/kinds.def"
#undef KIND
    };
    elicit_write_key(out, "type");
    elicit_write_string(out, elicit_string(types[kind]));
}

static void write_option_array(const field_writer *field, const char *name, option_part part) {
    elicit_write_key(field->out, name);
    elicit_write_byte(field->out, '[');
    for (uint32_t i = 0; i < field->option_count; i++) {
        elicit_write_comma(field->out);
        field->option(field, part, i);
    }
    elicit_write_byte(field->out, ']');
}

static void write_titled_options(const field_writer *field, const char *name) {
    writer *const out = field->out;
    elicit_write_key(out, name);
    elicit_write_byte(out, '[');
    for (uint32_t i = 0; i < field->option_count; i++) {
        elicit_write_comma(out);
        elicit_write_raw(out, "{\"const\":");
        field->option(field, OPTION_VALUE, i);
        elicit_write_key(out, "title");
        field->option(field, OPTION_LABEL, i);
        field->option(field, OPTION_MEMBERS, i);
        elicit_write_byte(out, '}');
    }
    elicit_write_byte(out, ']');
}

static void write_options(const field_writer *field, field_level level, bool titled) {
    field->keywords(field, level, KEYWORD_BIT(CONST));
    if (titled) {
        write_titled_options(field, level == LEVEL_ITEMS ? "anyOf" : "oneOf");
    } else if (field->has_list) {
        write_option_array(field, "enum", OPTION_VALUE);
        if (field->has_labels) {
            write_option_array(field, "enumNames", OPTION_LABEL);
        }
    }
}

static void close_level(const field_writer *field, field_level level) {
    if (field->others != NULL) {
        field->others(field, level);
    }
    elicit_write_byte(field->out, '}');
}

static void write_items(const field_writer *field, bool titled) {
    elicit_write_key(field->out, "items");
    elicit_write_byte(field->out, '{');
    if (!titled || field->typed_items) {
        write_type(field->out, ELICIT_FIELD_STRING);
    }
    field->keywords(field, LEVEL_ITEMS, ANNOTATION_KEYWORDS);
    write_options(field, LEVEL_ITEMS, titled);
    close_level(field, LEVEL_ITEMS);
}

void elicit_write_field(const field_writer *field, const call_settings *settings) {
    const bool titled = field_is_titled(field, settings);
    elicit_write_byte(field->out, '{');
    write_type(field->out, field->kind);
    field->keywords(field, LEVEL_FIELD, KEYWORD_BIT(TITLE) | KEYWORD_BIT(DESCRIPTION));
    if (field->kind == ELICIT_FIELD_MULTIPLE_CHOICE) {
        write_items(field, titled);
    } else {
        write_options(field, LEVEL_FIELD, titled);
    }
    field->keywords(field, LEVEL_FIELD,
                    (CONSTRAINT_KEYWORDS | KEYWORD_BIT(DEFAULT)) & ~KEYWORD_BIT(ITEMS));
    close_level(field, LEVEL_FIELD);
}
