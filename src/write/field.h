/* Writes the schema of one field: which members it has, in which order, and how the revision spells
 * its options. The values come from a schema's text (rewrite_field.c) or a spec (spec_field.c). */
#ifndef ELICIT_WRITE_FIELD_H
#define ELICIT_WRITE_FIELD_H

#include "form/field.h"
#include "json/writer.h"

typedef enum field_level {
    LEVEL_FIELD,
    LEVEL_ITEMS /* Inside the "items" of a multiple choice */
} field_level;

typedef enum option_part {
    OPTION_VALUE,
    OPTION_LABEL,
    OPTION_MEMBERS /* Those besides "const" and "title". Each titled option is asked, in order */
} option_part;

typedef struct field_writer field_writer;

struct field_writer {
    writer *out;
    elicit_field_kind kind;
    bool has_list; /* Of options, which may be empty */
    bool has_labels;
    bool annotated;   /* An option has members besides its value and label */
    bool typed_items; /* "items" has a "type" even where it needs none */
    uint32_t option_count;

    /* Writes, with their names, those of the keywords that the field has. */
    void (*keywords)(const field_writer *field, field_level level, keyword_set keywords);
    void (*option)(const field_writer *field, option_part part, uint32_t option);
    /* Writes the members that are no keywords of forms. It may be NULL. */
    void (*others)(const field_writer *field, field_level level);
};

/* Whether the options are written as objects, under "oneOf" or "anyOf". */
static inline bool field_is_titled(const field_writer *field, const call_settings *settings) {
    return field->has_list && (field->has_labels || field->annotated) &&
           settings_have(settings, HAS_TITLED_OPTIONS);
}

/* Writes `{...}`. */
void elicit_write_field(const field_writer *field, const call_settings *settings);

#endif
