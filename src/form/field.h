/* The compiled form: a schema, its fields and their options. Text is kept as spans of the source.
 */
#ifndef ELICIT_FORM_FIELD_H
#define ELICIT_FORM_FIELD_H

#include <elicit/form.h>

#include "base/names.h"
#include "base/settings.h"
#include "report/keyword.h"
#include "json/json.h"

/* The text that a schema was read from. */
typedef struct schema_source {
    const char *text;
    /* `text` itself, or a copy in which each escaped string that was read is decoded where it
     * stands, and padded to its old length with 0xFF, a byte that UTF-8 never has. */
    const char *decoded;
    char *copy; /* That copy, once there is one */
    uint32_t length;
} schema_source;

enum {
    SOURCE_PADDING = 0xFF
};

/* The decoded text of a string that was read, by its span with quotes. */
elicit_text elicit_source_string(const schema_source *source, span string);

/* The options of a field, each once. Fields that refer to one definition share its list. */
typedef struct option_set {
    name_set keys;      /* Strings and booleans by their text, numbers by elicit_decimal_key */
    const span *values; /* In the decoded source, without quotes */
    /* Where each option stood in the schema's array, if nulls or repeats were taken out */
    const uint32_t *positions;
    span at;
    elicit_keyword keyword;
} option_set;

static inline uint32_t option_position(const option_set *options, uint32_t option) {
    return options->positions != NULL ? options->positions[option] : option;
}

/* `labels` are by position, or NULL. An offset of 0 stands for no label. */
static inline span option_label(const option_set *options, const span *labels, uint32_t option) {
    return labels != NULL ? labels[option_position(options, option)] : (span){0, 0};
}

/* The test that is enough to accept a value, for the fields that have one. */
typedef enum shortcut {
    SHORTCUT_NONE,
    SHORTCUT_LENGTH,
    SHORTCUT_FORMAT,
    SHORTCUT_OPTION,
    SHORTCUT_BOOLEAN,
    SHORTCUT_INTEGER,
    SHORTCUT_NUMBER
} shortcut;

typedef struct form_field {
    uint8_t kind;         /* An elicit_field_kind */
    uint8_t format;       /* An elicit_format */
    uint8_t shortcut;     /* A shortcut */
    uint8_t listed;       /* The elicit_keyword that lists its options, if one does */
    keyword_set keywords; /* Those in force; "uniqueItems" only if it is true */
    uint32_t least;       /* Of code points or of choices */
    uint32_t most;
    int64_t low; /* For the shortcut of a number, in millionths */
    int64_t high;
    const option_set *options;
    const span *labels;
    const uint32_t *default_choices;
    uint32_t default_index; /* The default's option, or the count of its choices */
    span values[];          /* One for each of `keywords`, in order */
} form_field;

static inline bool field_has(const form_field *field, elicit_keyword keyword) {
    return (field->keywords & keyword_bit(keyword)) != 0;
}

/* Whether a person types the value, and does not pick it. */
static inline bool field_is_typed_in(const form_field *field) {
    return field->options == NULL && field->kind != ELICIT_FIELD_BOOLEAN;
}

static inline uint32_t field_option_count(const form_field *field) {
    return field->options != NULL ? field->options->keys.count : 0;
}

static inline elicit_text option_text(const schema_source *source, const form_field *field,
                                      uint32_t option) {
    return span_text(source->decoded, field->options->values[option]);
}

/* The kind of JSON value that answers a field. */
static inline json_kind field_json_kind(const form_field *field) {
    switch ((elicit_field_kind)field->kind) {
    case ELICIT_FIELD_NUMBER:
    case ELICIT_FIELD_INTEGER: return JSON_NUMBER;
    case ELICIT_FIELD_BOOLEAN: return JSON_BOOLEAN;
    case ELICIT_FIELD_MULTIPLE_CHOICE: return JSON_ARRAY;
    case ELICIT_FIELD_STRING:
    case ELICIT_FIELD_CHOICE: break;
    }
    return JSON_STRING;
}

/* A keyword's value in the source; empty if it is not in force. */
span elicit_field_keyword(const form_field *field, elicit_keyword keyword);

/* Takes a keyword out of force. */
void elicit_field_drop_keyword(form_field *field, elicit_keyword keyword);

/* The keyword of the tighter bound on one side, or none. `inclusive` is "minimum" or "maximum". */
elicit_keyword elicit_field_bound(const schema_source *source, const form_field *field,
                                  elicit_keyword inclusive);

/* Where a schema's source stands in the document of the call that gave the schema. The source is
 * that whole document, unless the form came from a cache: then it is the form alone. */
typedef struct schema_place {
    uint32_t start;
    uint32_t document_length;
} schema_place;

struct elicit_schema {
    name_set names;
    const form_field *const *fields;
    const uint64_t *required; /* A bit for each field */
    span required_at;
    bool closed;
    schema_source source;
    schema_place place; /* Not set by a build that has no cache */
    call_settings settings;
};

/* A span of the source, as a span of that document, which is what a diagnostic holds. */
static inline span schema_span(const elicit_schema *schema, span in_source) {
    const uint32_t shift = WITH_FAST_PATHS && in_source.offset != 0 ? schema->place.start : 0;
    return (span){in_source.offset + shift, in_source.length};
}

/* The opening quote of a field's name, in that document. */
static inline uint32_t schema_name_offset(const elicit_schema *schema, uint32_t index) {
    return schema->names.names[index].offset - 1 + (WITH_FAST_PATHS ? schema->place.start : 0);
}

static inline elicit_text schema_document(const elicit_schema *schema) {
    return WITH_FAST_PATHS ? (elicit_text){schema->source.text - schema->place.start,
                                           schema->place.document_length}
                           : (elicit_text){schema->source.text, schema->source.length};
}

static inline size_t bitset_words(uint32_t count) {
    return ((size_t)count + 63) / 64;
}

static inline bool bitset_has(const uint64_t *words, uint32_t index) {
    return (words[index / 64] >> index % 64 & 1) != 0;
}

static inline void bitset_add(uint64_t *words, uint32_t index) {
    words[index / 64] |= UINT64_C(1) << index % 64;
}

#endif
