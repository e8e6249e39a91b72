/* The check of what a person entered in one field, and the result that all entries make. */
#include "reason.h"
#include "report/vocabulary.h"
#include "workspace.h"

#include <elicit/form.h>
#include <elicit/json.h>

#include <stdlib.h>
#include <string.h>

static const char *const entries_taken[] = {
    [ELICIT_FIELD_STRING] = "this field takes a string",
    [ELICIT_FIELD_NUMBER] = "this field takes a number, or the string that was typed",
    [ELICIT_FIELD_INTEGER] = "this field takes a number, or the string that was typed",
    [ELICIT_FIELD_BOOLEAN] = "this field takes a boolean, or the string that was typed",
    [ELICIT_FIELD_CHOICE] = "this field takes the string that is an option's value",
    [ELICIT_FIELD_MULTIPLE_CHOICE] = "this field takes a list of strings that are options' values",
};
ASSERT_ROWS(entries_taken, KIND_COUNT);

static const char no_such_field[] = "the form has no such field";

/* ---- One entry ---- */

typedef struct entry_check {
    const elicit_schema *schema;
    uint32_t index;
    elicit_field field;
    elicit_json_value entry;
    elicit_value value; /* The entry as the library takes it */
    uint32_t *choices;  /* Those of `value`, on the heap */
    elicit_problem problem;
} entry_check;

/* Gives each string its option's index, or ELICIT_NO_INDEX, which the check then refuses. */
static elicit_status read_choices(entry_check *check, heap_arena *scratch) {
    elicit_json_reader *list = NULL;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, scratch,
              elicit_json_open(&list, check->entry.json, NULL, &scratch->arena, NULL));
    if (status != ELICIT_OK) {
        return status;
    }
    check->choices = calloc(list->count + 1, sizeof *check->choices);
    if (check->choices == NULL) {
        return ELICIT_NO_MEMORY;
    }
    check->value = (elicit_value){.kind = ELICIT_VALUE_CHOICES, .choices = check->choices};
    elicit_json_value element;
    while (elicit_json_next(&element, list) && element.kind == ELICIT_JSON_STRING) {
        check->choices[check->value.choice_count++] =
            elicit_option_find(check->schema, check->index, element.string);
    }
    return element.kind == ELICIT_JSON_ABSENT ? ELICIT_OK : ELICIT_BAD_ARGUMENT;
}

static elicit_status read_entry(entry_check *check, heap_arena *scratch) {
    const elicit_json_value *const entry = &check->entry;
    switch (entry->kind) {
    case ELICIT_JSON_ABSENT:
    case ELICIT_JSON_NULL: return ELICIT_OK;
    case ELICIT_JSON_BOOLEAN:
        check->value = (elicit_value){.kind = ELICIT_VALUE_BOOLEAN, .boolean = entry->boolean};
        return ELICIT_OK;
    case ELICIT_JSON_NUMBER:
        check->value = (elicit_value){.kind = ELICIT_VALUE_NUMBER, .text = entry->json};
        return ELICIT_OK;
    case ELICIT_JSON_STRING:
        check->value = (elicit_value){.kind = ELICIT_VALUE_TEXT, .text = entry->string};
        return ELICIT_OK;
    case ELICIT_JSON_ARRAY: return read_choices(check, scratch);
    default: return ELICIT_BAD_ARGUMENT;
    }
}

static elicit_status check_value(entry_check *check, heap_arena *scratch) {
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, scratch,
              elicit_field_check(check->schema, check->index, &check->value, &scratch->arena,
                                 &check->problem));
    return status;
}

/* Whether the entry is what a widget gives once a person has cleared it. */
static bool is_cleared(const entry_check *check) {
    const elicit_value *const value = &check->value;
    if (value->kind == ELICIT_VALUE_CHOICES) {
        return value->choice_count == 0;
    }
    return value->kind == ELICIT_VALUE_TEXT && value->text.len == 0 &&
           (check->field.kind != ELICIT_FIELD_CHOICE ||
            elicit_option_find(check->schema, check->index, value->text) == ELICIT_NO_INDEX);
}

/* The caller frees `choices`. */
static elicit_status check_entry(entry_check *check, heap_arena *scratch) {
    elicit_status status = read_entry(check, scratch);
    status = status == ELICIT_OK ? check_value(check, scratch) : status;
    const bool stays = check->field.required && status <= ELICIT_UNCHECKED;
    if (status <= ELICIT_INVALID && is_cleared(check) && !stays) {
        check->value = (elicit_value){0};
        return check_value(check, scratch);
    }
    return status;
}

/* What was typed for a number or a boolean is JSON, once it has passed. */
static elicit_text entry_as_value(const entry_check *check) {
    const bool is_string =
        check->field.kind == ELICIT_FIELD_STRING || check->field.kind == ELICIT_FIELD_CHOICE;
    return check->entry.kind == ELICIT_JSON_STRING && !is_string ? check->entry.string
                                                                 : check->entry.json;
}

static void put_outcome(json_builder *json, const entry_check *check, elicit_status status) {
    json_begin_object(json, NULL);
    json_add_word(json, "status", elicit_status_name(status));
    if (status <= ELICIT_UNCHECKED && check->value.kind != ELICIT_VALUE_ABSENT) {
        json_add_verbatim(json, "value", entry_as_value(check));
    }
    if (check->problem.reason != ELICIT_REASON_NONE) {
        reason_put_members(json, &check->problem);
    }
    json_end_object(json);
}

/* Replaces whatever `json` holds so far. `field` may be absent. */
static flat_reply misuse_reply(flat_workspace *workspace, elicit_text field, const char *message) {
    workspace->json.length = 0;
    json_builder json = workspace_open_object(workspace, ELICIT_BAD_ARGUMENT);
    json_add_word(&json, "message", message);
    json_add_string_if_present(&json, "field", field);
    json_end_object(&json);
    return workspace_reply(workspace, ELICIT_BAD_ARGUMENT);
}

/* `wrapped` is the entry as the element of an array, since a reader gives only elements. */
static flat_reply check_reply(flat_workspace *workspace, entry_check *check, elicit_text wrapped) {
    heap_arena *const scratch = &workspace->scratch;
    elicit_json_reader *wrapper = NULL;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, scratch, elicit_json_open(&wrapper, wrapped, NULL, &scratch->arena, NULL));
    if (status == ELICIT_LIMIT) {
        check->problem.reason = ELICIT_REASON_PAST_LIMIT;
    } else if (status == ELICIT_OK && wrapper->count == 1) {
        (void)elicit_json_next(&check->entry, wrapper);
        status = check_entry(check, scratch);
        free(check->choices);
    } else if (status != ELICIT_NO_MEMORY) {
        status = ELICIT_BAD_ARGUMENT;
    }
    if (status == ELICIT_BAD_ARGUMENT) {
        return misuse_reply(workspace, check->field.name, entries_taken[check->field.kind]);
    }
    json_builder json = workspace_json(workspace);
    put_outcome(&json, check, status);
    return workspace_reply(workspace, status);
}

flat_reply flat_check(flat_workspace *workspace, const flat_form *form, elicit_text name,
                      elicit_text entry) {
    workspace_begin(workspace, 0, entry.len);
    entry_check check = {.schema = form->schema, .index = elicit_field_find(form->schema, name)};
    if (elicit_field_get(&check.field, form->schema, check.index) != ELICIT_OK) {
        return misuse_reply(workspace, name, no_such_field);
    }
    char *const wrapped = malloc(entry.len + 2);
    if (wrapped == NULL) {
        return workspace_reply(workspace, ELICIT_NO_MEMORY);
    }
    wrapped[0] = '[';
    memcpy(wrapped + 1, entry.len > 0 ? entry.ptr : "", entry.len);
    wrapped[entry.len + 1] = ']';
    const flat_reply reply = check_reply(workspace, &check, (elicit_text){wrapped, entry.len + 2});
    free(wrapped);
    return reply;
}

/* ---- All entries ---- */

/* `checks` and `values` have an element for each field. */
typedef struct form_entries {
    flat_form *form;
    uint32_t count;
    entry_check *checks;
    elicit_value *values;
} form_entries;

/* Writes `problems`, and gives the worst status. It stops at a misuse, which `*last` is about. */
static elicit_status check_entries(flat_workspace *workspace, const form_entries *entries,
                                   json_builder *json, const entry_check **last) {
    elicit_status worst = ELICIT_OK;
    uint64_t work = 0;
    entries->form->shared_work = &work;
    json_begin_object(json, "problems");
    for (uint32_t i = 0; i < entries->count && worst < ELICIT_NO_MEMORY; i++) {
        entry_check *const check = &entries->checks[i];
        check->schema = entries->form->schema;
        check->index = i;
        (void)elicit_field_get(&check->field, check->schema, i);
        const elicit_status status = check_entry(check, &workspace->scratch);
        if (status != ELICIT_OK) {
            json_add_name(json, check->field.name);
            put_outcome(json, check, status);
        }
        entries->values[i] = check->value;
        worst = status > worst ? status : worst;
        *last = check;
    }
    json_end_object(json);
    entries->form->shared_work = NULL;
    return worst;
}

static flat_reply result_reply(flat_workspace *workspace, const form_entries *entries,
                               elicit_json_reader *object) {
    const elicit_schema *const schema = entries->form->schema;
    for (elicit_json_value entry; elicit_json_next(&entry, object);) {
        const uint32_t index = elicit_field_find(schema, entry.name);
        if (index == ELICIT_NO_INDEX) {
            return misuse_reply(workspace, entry.name, no_such_field);
        }
        entries->checks[index].entry = entry;
    }
    json_builder json = workspace_json(workspace);
    const entry_check *last = NULL;
    json_begin_object(&json, NULL);
    elicit_status status = check_entries(workspace, entries, &json, &last);
    if (status == ELICIT_BAD_ARGUMENT) {
        return misuse_reply(workspace, last->field.name, entries_taken[last->field.kind]);
    }
    if (status <= ELICIT_UNCHECKED) {
        heap_arena *const scratch = &workspace->scratch;
        elicit_status built = ELICIT_OK;
        HEAP_CALL_AND_WRITE(built, scratch, &workspace->document, elicit_build_answer, schema,
                            entries->values, entries->count, &scratch->arena, NULL);
        status = built > status ? built : status;
    }
    json_add_word(&json, "status", elicit_status_name(status));
    json_end_object(&json);
    return workspace_reply(workspace, status);
}

flat_reply flat_build_result(flat_workspace *workspace, flat_form *form, elicit_text entries) {
    workspace_begin(workspace, 0, entries.len);
    heap_arena *const scratch = &workspace->scratch;
    elicit_json_reader *object = NULL;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, scratch, elicit_json_open(&object, entries, NULL, &scratch->arena, NULL));
    if (status >= ELICIT_LIMIT) {
        json_builder json = workspace_open_object(workspace, status);
        json_add_verbatim(&json, "problems", elicit_string("{}"));
        json_end_object(&json);
        return workspace_reply(workspace, status);
    }
    if (status != ELICIT_OK || object->kind != ELICIT_JSON_OBJECT) {
        return misuse_reply(workspace, (elicit_text){0}, "give each entry under its field's name");
    }
    const uint32_t count = elicit_field_count(form->schema);
    const form_entries all = {form, count, calloc((size_t)count + 1, sizeof *all.checks),
                              calloc((size_t)count + 1, sizeof *all.values)};
    const flat_reply reply = all.checks != NULL && all.values != NULL
                                 ? result_reply(workspace, &all, object)
                                 : workspace_reply(workspace, ELICIT_NO_MEMORY);
    for (uint32_t i = 0; all.checks != NULL && i < count; i++) {
        free(all.checks[i].choices);
    }
    free(all.checks);
    free(all.values);
    return reply;
}
