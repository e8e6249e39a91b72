/* The shortcut for native values. Each value goes to the library's check of one field, so this file
 * only keeps back what that check does not see: a value of the wrong kind, a missing field, a
 * choice made twice, and whatever counts against a limit of the whole answer. */
#include "workspace.h"

#include <elicit/form.h>

#include <stdlib.h>

enum {
    /* For a schema's text, and for all the strings of an answer. Such an answer is within
     * ELICIT_MAX_BYTES as JSON, even if each byte of its strings takes six there. */
    MOST_TEXT_BYTES = ELICIT_MAX_BYTES / 8,
    MOST_CHOICES = 32,
    SCRATCH_BYTES = ELICIT_ARENA_SIZE(0, 0)
};

/* A double holds every decimal of 15 digits, so the shortest that gives it is that decimal. */
#define EXACT_LIMIT 1e15

static flat_kind kind_taken(elicit_field_kind kind) {
    switch (kind) {
    case ELICIT_FIELD_NUMBER:
    case ELICIT_FIELD_INTEGER: return FLAT_NUMBER;
    case ELICIT_FIELD_BOOLEAN: return FLAT_BOOLEAN;
    case ELICIT_FIELD_MULTIPLE_CHOICE: return FLAT_LIST;
    case ELICIT_FIELD_STRING:
    case ELICIT_FIELD_CHOICE: break;
    }
    return FLAT_STRING;
}

void form_index_fields(flat_form *form) {
    const uint32_t count = elicit_field_count(form->schema);
    if (elicit_schema_text(form->schema).len <= MOST_TEXT_BYTES) {
        form->fields = malloc(((size_t)count + 1) * sizeof *form->fields);
    }
    for (; form->fields != NULL && form->field_count < count; form->field_count++) {
        elicit_field field;
        (void)elicit_field_get(&field, form->schema, form->field_count);
        /* The patterns of an answer have one budget, and only its text gives them that. */
        const uint8_t kind = field.pattern.ptr == NULL ? (uint8_t)kind_taken(field.kind) : 0;
        form->fields[form->field_count] = (flat_field){kind, field.required};
        form->required_count += field.required;
    }
}

uint32_t flat_field_index(const flat_form *form, elicit_text name) {
    return elicit_field_find(form->schema, name);
}

typedef struct native_check {
    elicit_value value;
    size_t text_bytes;
    uint32_t choices[MOST_CHOICES];
    char digits[sizeof "-999999999999999e-6"];
} native_check;

/* Writes the digits backwards, so that they end where the buffer does. */
static elicit_text millionths_text(native_check *check, int64_t millionths) {
    char *const end = check->digits + sizeof check->digits;
    char *start = end;
    *--start = '6';
    *--start = '-';
    *--start = 'e';
    for (int64_t rest = millionths < 0 ? -millionths : millionths; rest != 0; rest /= 10) {
        *--start = (char)('0' + rest % 10);
    }
    if (millionths < 0) {
        *--start = '-';
    }
    return (elicit_text){start, (size_t)(end - start)};
}

static bool is_exact(double whole) {
    return whole > -EXACT_LIMIT && whole < EXACT_LIMIT;
}

/* False unless the number has at most 15 digits, and at most 6 of them after its point. */
static bool read_number(native_check *check, double number) {
    if (is_exact(number) && (double)(int64_t)number == number) {
        check->value.kind = ELICIT_VALUE_INTEGER;
        check->value.integer = (int64_t)number;
        return true;
    }
    const double scaled = number * 1e6 + (number < 0 ? -0.5 : 0.5);
    if (!is_exact(scaled) || (double)(int64_t)scaled / 1e6 != number) {
        return false;
    }
    check->value.kind = ELICIT_VALUE_NUMBER;
    check->value.text = millionths_text(check, (int64_t)scaled);
    return true;
}

static bool read_list(native_check *check, const elicit_schema *schema, const flat_value *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        const flat_value *const element = &list[1 + i];
        if (element->kind != FLAT_STRING) {
            return false;
        }
        check->text_bytes += element->string.len;
        check->choices[i] = elicit_option_find(schema, list->field, element->string);
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (check->choices[earlier] == check->choices[i]) {
                return false;
            }
        }
    }
    check->value.kind = ELICIT_VALUE_CHOICES;
    check->value.choices = check->choices;
    check->value.choice_count = list->count;
    return true;
}

/* `after` is the number of values that follow this one. */
static bool read_member(native_check *check, const elicit_schema *schema, const flat_value *member,
                        size_t after) {
    check->value = (elicit_value){0};
    switch (member->kind) {
    case FLAT_STRING:
        check->value.kind = ELICIT_VALUE_TEXT;
        check->value.text = member->string;
        check->text_bytes += member->string.len;
        return true;
    case FLAT_BOOLEAN:
        check->value.kind = ELICIT_VALUE_BOOLEAN;
        check->value.boolean = member->boolean;
        return true;
    case FLAT_NUMBER: return read_number(check, member->number);
    case FLAT_LIST:
        return member->count <= MOST_CHOICES && member->count <= after &&
               read_list(check, schema, member);
    }
    return false;
}

bool flat_accepts(const flat_form *form, const flat_value *values, size_t count) {
    unsigned char scratch[SCRATCH_BYTES];
    elicit_arena arena = elicit_arena_init(scratch, sizeof scratch);
    native_check check;
    check.text_bytes = 0;
    uint32_t required_count = 0;
    for (size_t i = 0; i < count; i += 1 + check.value.choice_count) {
        const flat_value *const member = &values[i];
        if (member->field >= form->field_count ||
            form->fields[member->field].kind != member->kind ||
            !read_member(&check, form->schema, member, count - i - 1) ||
            check.text_bytes > MOST_TEXT_BYTES ||
            elicit_field_check(form->schema, member->field, &check.value, &arena, NULL) !=
                ELICIT_OK) {
            return false;
        }
        required_count += form->fields[member->field].is_required;
    }
    return form->fields != NULL && required_count == form->required_count;
}
