#include "support/form.h"

#include "support/call_series.h"
#include "support/unicode.h"

#include <string.h>

const elicit_schema *compiled(elicit_text json, const elicit_options *options) {
    const elicit_schema *schema = NULL;
    const elicit_text copy = copy_text(json);
    const elicit_status status =
        elicit_compile(&schema, copy, options, arena_of(elicit_arena_size(json.len, 0)),
                       random_below(2) == 0 ? report_for(0) : NULL);
    REQUIRE(status < ELICIT_NO_MEMORY && (status == ELICIT_OK) == (schema != NULL));
    if ((options->flags & ELICIT_COPY) != 0) {
        overwrite_copy(copy);
    }
    return schema;
}

elicit_arena *scratch_for(const elicit_schema *schema, size_t answer_bytes) {
    return arena_of(elicit_arena_size(elicit_schema_text(schema).len / 4, answer_bytes));
}

elicit_status validated(const elicit_schema *schema, elicit_text content) {
    return elicit_validate(schema, copy_text(content), scratch_for(schema, content.len), NULL);
}

elicit_field field_of(const elicit_schema *schema, uint32_t index) {
    elicit_field field;
    REQUIRE(elicit_field_get(&field, schema, index) == ELICIT_OK);
    return field;
}

elicit_option option_of(const elicit_schema *schema, uint32_t field, uint32_t index) {
    elicit_option option;
    REQUIRE(elicit_option_get(&option, schema, field, index) == ELICIT_OK);
    return option;
}

static bool array_has_name(const tree_node *array, elicit_text name) {
    const tree_node *entry = array != NULL ? array->first : NULL;
    while (entry != NULL && !same_text(decoded(entry->text), name)) {
        entry = entry->next;
    }
    return entry != NULL;
}

static void check_field(const elicit_schema *schema, uint32_t index) {
    const elicit_field field = field_of(schema, index);
    elicit_option option;
    REQUIRE(elicit_field_find(schema, copy_text(field.name)) == index);
    REQUIRE(is_utf8(field.title) && is_utf8(field.description) && is_utf8(field.pattern));
    REQUIRE(field.min_length <= field.max_length && field.min_items <= field.max_items);
    REQUIRE(field.option_count != 0 ||
            (field.kind != ELICIT_FIELD_CHOICE && field.kind != ELICIT_FIELD_MULTIPLE_CHOICE));
    REQUIRE(elicit_option_get(&option, schema, index, field.option_count) == ELICIT_BAD_ARGUMENT);
    for (uint32_t i = 0; i < field.option_count; i++) {
        option = option_of(schema, index, i);
        REQUIRE(is_utf8(option.value) && is_utf8(option.label));
        REQUIRE(i == 0 || !same_text(option.value, option_of(schema, index, 0).value));
    }
    if (field.default_value.kind != ELICIT_VALUE_ABSENT) {
        elicit_arena *const arena = scratch_for(schema, field.default_value.text.len);
        REQUIRE(field.default_value.is_default);
        REQUIRE(elicit_field_check(schema, index, &field.default_value, arena, NULL) <=
                ELICIT_UNCHECKED);
    }
}

void check_form(const elicit_schema *schema, const tree_node *root) {
    const tree_node *const properties = node_member(root, elicit_string("properties"));
    const tree_node *const required = node_member(root, elicit_string("required"));
    uint32_t index = 0;
    for (const tree_node *member = properties != NULL ? properties->first : NULL; member != NULL;
         member = member->next, index++) {
        const elicit_field field = field_of(schema, index);
        REQUIRE(!node_repeats_name(member));
        REQUIRE(same_text(field.name, decoded(member->key)));
        REQUIRE(field.required == array_has_name(required, field.name));
        check_field(schema, index);
    }
    REQUIRE(elicit_field_count(schema) == index);
}

bool same_value(const elicit_value *a, const elicit_value *b) {
    if (a->kind != b->kind || a->kind == ELICIT_VALUE_ABSENT) {
        return a->kind == b->kind;
    }
    if (a->kind == ELICIT_VALUE_CHOICES) {
        return a->choice_count == b->choice_count &&
               (a->choice_count == 0 ||
                memcmp(a->choices, b->choices, a->choice_count * sizeof *a->choices) == 0);
    }
    /* The builder writes an integer in plain digits, however it was spelt. */
    int64_t first = 0;
    int64_t second = 0;
    if (elicit_value_int64(&first, a) == ELICIT_OK && elicit_value_int64(&second, b) == ELICIT_OK) {
        return first == second && a->integer == first && a->option == b->option;
    }
    return same_text(a->text, b->text) && a->option == b->option && a->boolean == b->boolean;
}

static void check_same_field(const elicit_field *a, const elicit_field *b) {
    REQUIRE(same_text(a->title, b->title) && same_text(a->description, b->description));
    REQUIRE(a->kind == b->kind && a->format == b->format && a->required == b->required);
    REQUIRE(a->min_length == b->min_length && a->max_length == b->max_length);
    REQUIRE(a->min_items == b->min_items && a->max_items == b->max_items);
    REQUIRE(same_text(a->minimum, b->minimum) && a->exclusive_minimum == b->exclusive_minimum);
    REQUIRE(same_text(a->maximum, b->maximum) && a->exclusive_maximum == b->exclusive_maximum);
    REQUIRE(same_text(a->multiple_of, b->multiple_of) && same_text(a->pattern, b->pattern));
    REQUIRE(a->unique_items == b->unique_items && a->option_count == b->option_count);
    REQUIRE(same_value(&a->default_value, &b->default_value));
}

void check_same_form(const elicit_schema *a, const elicit_schema *b) {
    REQUIRE(elicit_field_count(a) == elicit_field_count(b));
    REQUIRE(elicit_schema_is_closed(a) == elicit_schema_is_closed(b));
    for (uint32_t in_a = 0; in_a < elicit_field_count(a); in_a++) {
        const elicit_field field = field_of(a, in_a);
        const uint32_t in_b = elicit_field_find(b, field.name);
        const elicit_field other = field_of(b, in_b);
        check_same_field(&field, &other);
        for (uint32_t i = 0; i < field.option_count; i++) {
            REQUIRE(same_text(option_of(a, in_a, i).value, option_of(b, in_b, i).value));
            REQUIRE(same_text(option_of(a, in_a, i).label, option_of(b, in_b, i).label));
        }
    }
}
