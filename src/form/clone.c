#include "form/clone.h"

/* ---- What a form holds ---- */

static size_t clone_field_bytes(const form_field *field) {
    return sizeof *field + count_bits32(field->keywords) * sizeof(span);
}

static size_t clone_choice_bytes(const form_field *field) {
    return field->default_choices != NULL ? field->default_index * sizeof(uint32_t) : 0;
}

static size_t clone_slot_bytes(const name_set *set) {
    return set->sorted ? set->count * sizeof(uint32_t) : ((size_t)set->mask + 1) * sizeof(uint32_t);
}

/* The keys of numbers are not in the source, but in a text of their own, in order. */
static size_t clone_key_bytes(const form_field *field) {
    const name_set *const keys = &field->options->keys;
    const span last = keys->names[keys->count - 1];
    return field_json_kind(field) == JSON_NUMBER ? last.offset + last.length : 0;
}

static bool clone_is_decoded(const schema_source *source, span form) {
    return source->copy != NULL &&
           memcmp(source->text + form.offset, source->copy + form.offset, form.length) != 0;
}

uint64_t elicit_clone_size(const elicit_schema *schema, span form) {
    const uint32_t count = schema->names.count;
    uint64_t size =
        workspace_round(form.length) * (clone_is_decoded(&schema->source, form) ? 2U : 1U) +
        count * sizeof(span) + workspace_round(clone_slot_bytes(&schema->names)) +
        workspace_round(count * sizeof(form_field *)) + bitset_words(count) * sizeof(uint64_t);
    for (uint32_t i = 0; i < count; i++) {
        const form_field *const field = schema->fields[i];
        size +=
            workspace_round(clone_field_bytes(field)) + workspace_round(clone_choice_bytes(field));
        if (field->options != NULL) {
            const size_t key_bytes = clone_key_bytes(field);
            const size_t lists = 1U + (field->labels != NULL) + (key_bytes != 0);
            size += workspace_round(sizeof(option_set)) + workspace_round(key_bytes) +
                    workspace_round(clone_slot_bytes(&field->options->keys)) +
                    lists * field->options->keys.count * sizeof(span);
        }
    }
    return size;
}

/* ---- Copying ---- */

typedef struct form_cloner {
    unsigned char *memory;
    uint32_t start;      /* Of the form in the original's source */
    const char *decoded; /* The copy's */
} form_cloner;

static HOT_INLINE void *clone_bytes(form_cloner *cloner, const void *bytes, size_t size) {
    return memcpy(clone_take(&cloner->memory, size), bytes, size);
}

/* An offset of 0 stands for no span, and nothing within a form starts where the form does. */
static HOT_INLINE span clone_span(const form_cloner *cloner, span original) {
    return (span){original.offset != 0 ? original.offset - cloner->start : 0, original.length};
}

static HOT_INLINE const span *clone_spans(form_cloner *cloner, const span *spans, uint32_t count) {
    span *const copy = clone_take(&cloner->memory, count * sizeof(span));
    for (uint32_t i = 0; i < count; i++) {
        copy[i] = (span){spans[i].offset - cloner->start, spans[i].length};
    }
    return copy;
}

/* The copy's labels are by option, so it needs no positions. */
static void clone_options(form_cloner *cloner, form_field *field) {
    const option_set *const original = field->options;
    const uint32_t count = original->keys.count;
    const size_t key_bytes = clone_key_bytes(field);
    option_set *const options = clone_take(&cloner->memory, sizeof *options);
    *options = (option_set){original->keys, clone_spans(cloner, original->values, count), NULL,
                            clone_span(cloner, original->at), original->keyword};
    options->keys.slots =
        clone_bytes(cloner, original->keys.slots, clone_slot_bytes(&original->keys));
    if (key_bytes != 0) {
        options->keys.base = clone_bytes(cloner, original->keys.base, key_bytes);
        options->keys.names = clone_bytes(cloner, original->keys.names, count * sizeof(span));
    } else {
        options->keys.base = cloner->decoded;
        options->keys.names = options->values;
    }
    if (field->labels != NULL) {
        span *const labels = clone_take(&cloner->memory, count * sizeof(span));
        for (uint32_t i = 0; i < count; i++) {
            labels[i] = clone_span(cloner, option_label(original, field->labels, i));
        }
        field->labels = labels;
    }
    field->options = options;
}

static const form_field *clone_field(form_cloner *cloner, const form_field *original) {
    form_field *const field = clone_take(&cloner->memory, clone_field_bytes(original));
    *field = *original;
    span *value = field->values;
    const span *from = original->values;
    for (keyword_set rest = field->keywords; rest != 0; rest &= rest - 1) {
        *value++ = clone_span(cloner, *from++);
    }
    if (field->default_choices != NULL) {
        field->default_choices =
            clone_bytes(cloner, field->default_choices, clone_choice_bytes(field));
    }
    if (field->options != NULL) {
        clone_options(cloner, field);
    }
    return field;
}

void elicit_clone(elicit_schema *out, unsigned char **memory, const elicit_schema *schema,
                  span form) {
    const schema_source *const source = &schema->source;
    const uint32_t count = schema->names.count;
    form_cloner cloner = {*memory, form.offset, NULL};
    const char *const text = clone_bytes(&cloner, source->text + form.offset, form.length);
    char *const copy = clone_is_decoded(source, form)
                           ? clone_bytes(&cloner, source->copy + form.offset, form.length)
                           : NULL;
    cloner.decoded = copy != NULL ? copy : text;
    *out = *schema;
    out->source = (schema_source){text, cloner.decoded, copy, form.length};
    out->place = (schema_place){0, form.length};
    out->names.base = cloner.decoded;
    out->names.names = clone_spans(&cloner, schema->names.names, count);
    out->names.slots = clone_bytes(&cloner, schema->names.slots, clone_slot_bytes(&schema->names));
    out->required = clone_bytes(&cloner, schema->required, bitset_words(count) * sizeof(uint64_t));
    out->required_at = clone_span(&cloner, schema->required_at);
    const form_field **const fields = clone_take(&cloner.memory, count * sizeof(form_field *));
    for (uint32_t i = 0; i < count; i++) {
        fields[i] = clone_field(&cloner, schema->fields[i]);
    }
    out->fields = fields;
    *memory = cloner.memory;
}
