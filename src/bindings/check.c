/* The check of what a person entered in one field. */
#include "heap/option_index.h"
#include "report/vocabulary.h"
#include "workspace.h"

#include <elicit/form.h>
#include <elicit/json.h>

#include <stdlib.h>
#include <string.h>

static const char *reason_name(elicit_reason reason) {
    switch (reason) {
    case ELICIT_REASON_REQUIRED: return "required";
    case ELICIT_REASON_NOT_UTF8: return "not-utf8";
    case ELICIT_REASON_NOT_NUMBER: return "not-number";
    case ELICIT_REASON_DECIMAL_COMMA: return "decimal-comma";
    case ELICIT_REASON_NOT_INTEGER: return "not-integer";
    case ELICIT_REASON_NOT_BOOLEAN: return "not-boolean";
    case ELICIT_REASON_NOT_OPTION: return "not-option";
    case ELICIT_REASON_NOT_CONST: return "not-const";
    case ELICIT_REASON_TOO_SHORT: return "too-short";
    case ELICIT_REASON_TOO_LONG: return "too-long";
    case ELICIT_REASON_NOT_EMAIL: return "not-email";
    case ELICIT_REASON_NOT_URI: return "not-uri";
    case ELICIT_REASON_NOT_DATE: return "not-date";
    case ELICIT_REASON_NOT_DATE_TIME: return "not-date-time";
    case ELICIT_REASON_NO_OFFSET: return "no-offset";
    case ELICIT_REASON_NO_MATCH: return "no-match";
    case ELICIT_REASON_TOO_SMALL: return "too-small";
    case ELICIT_REASON_NOT_ABOVE: return "not-above";
    case ELICIT_REASON_TOO_LARGE: return "too-large";
    case ELICIT_REASON_NOT_BELOW: return "not-below";
    case ELICIT_REASON_NOT_MULTIPLE: return "not-multiple";
    case ELICIT_REASON_TOO_FEW: return "too-few";
    case ELICIT_REASON_TOO_MANY: return "too-many";
    case ELICIT_REASON_CHOSEN_TWICE: return "chosen-twice";
    case ELICIT_REASON_PAST_LIMIT: return "past-limit";
    case ELICIT_REASON_UNCHECKED: return "unchecked";
    case ELICIT_REASON_AMBIGUOUS_POINT: return "ambiguous-point";
    default: return NULL; /* The others are only ever a problem's `cause` */
    }
}

static const char *const entries_taken[] = {
    [ELICIT_FIELD_STRING] = "this field takes a string",
    [ELICIT_FIELD_NUMBER] = "this field takes a number, or the string that was typed",
    [ELICIT_FIELD_INTEGER] = "this field takes a number, or the string that was typed",
    [ELICIT_FIELD_BOOLEAN] = "this field takes a boolean, or the string that was typed",
    [ELICIT_FIELD_CHOICE] = "this field takes the string that is an option's value",
    [ELICIT_FIELD_MULTIPLE_CHOICE] = "this field takes a list of strings that are options' values",
};
ASSERT_ROWS(entries_taken, KIND_COUNT);

typedef struct entry_check {
    const elicit_schema *schema;
    uint32_t index;
    elicit_field field;
    elicit_text wrapped; /* The entry as the element of an array, since a reader gives elements */
    elicit_json_value entry;
    elicit_problem problem;
} entry_check;

/* Gives each string its option's index, or ELICIT_NO_INDEX, which the check then refuses. */
static elicit_status find_choices(uint32_t *choices, const entry_check *check,
                                  elicit_json_reader *list) {
    option_index options = option_index_of_values(check->schema, check->index);
    if (options.names == NULL) {
        return ELICIT_NO_MEMORY;
    }
    elicit_json_value element;
    while (elicit_json_next(&element, list) && element.kind == ELICIT_JSON_STRING) {
        *choices++ = option_index_find(&options, element.string);
    }
    option_index_free(&options);
    return element.kind == ELICIT_JSON_ABSENT ? ELICIT_OK : ELICIT_BAD_ARGUMENT;
}

static elicit_status check_value(entry_check *check, const elicit_value *value,
                                 heap_arena *scratch) {
    elicit_status status = ELICIT_OK;
    HEAP_CALL(
        status, scratch,
        elicit_field_check(check->schema, check->index, value, &scratch->arena, &check->problem));
    return status;
}

static elicit_status check_choices(entry_check *check, heap_arena *scratch) {
    elicit_json_reader *list = NULL;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, scratch,
              elicit_json_open(&list, check->entry.json, NULL, &scratch->arena, NULL));
    if (status != ELICIT_OK) {
        return status;
    }
    uint32_t *const choices = calloc(list->count + 1, sizeof *choices);
    status = choices != NULL ? find_choices(choices, check, list) : ELICIT_NO_MEMORY;
    if (status == ELICIT_OK) {
        const elicit_value value = {.kind = ELICIT_VALUE_CHOICES,
                                    .choices = choices,
                                    .choice_count = (uint32_t)list->count};
        status = check_value(check, &value, scratch);
    }
    free(choices);
    return status;
}

static elicit_status check_entry(entry_check *check, heap_arena *scratch) {
    elicit_json_reader *wrapper = NULL;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, scratch,
              elicit_json_open(&wrapper, check->wrapped, NULL, &scratch->arena, NULL));
    if (status == ELICIT_LIMIT) {
        check->problem.reason = ELICIT_REASON_PAST_LIMIT;
    }
    if (status != ELICIT_OK) {
        return status == ELICIT_BAD_JSON ? ELICIT_BAD_ARGUMENT : status;
    }
    (void)elicit_json_next(&check->entry, wrapper);
    elicit_value value = {.boolean = check->entry.boolean, .text = check->entry.json};
    switch (wrapper->count == 1 ? check->entry.kind : ELICIT_JSON_ABSENT) {
    case ELICIT_JSON_NULL: value = (elicit_value){0}; break;
    case ELICIT_JSON_BOOLEAN: value.kind = ELICIT_VALUE_BOOLEAN; break;
    case ELICIT_JSON_NUMBER: value.kind = ELICIT_VALUE_NUMBER; break;
    case ELICIT_JSON_STRING:
        value = (elicit_value){.kind = ELICIT_VALUE_TEXT, .text = check->entry.string};
        break;
    case ELICIT_JSON_ARRAY: return check_choices(check, scratch);
    default: return ELICIT_BAD_ARGUMENT;
    }
    return check_value(check, &value, scratch);
}

/* What was typed for a number or a boolean is JSON, once it has passed. */
static elicit_text entry_as_value(const entry_check *check) {
    const bool is_string =
        check->field.kind == ELICIT_FIELD_STRING || check->field.kind == ELICIT_FIELD_CHOICE;
    return check->entry.kind == ELICIT_JSON_STRING && !is_string ? check->entry.string
                                                                 : check->entry.json;
}

static void put_outcome(json_builder *json, const entry_check *check, elicit_status status) {
    if (status <= ELICIT_UNCHECKED && check->entry.kind != ELICIT_JSON_NULL) {
        json_add_verbatim(json, "value", entry_as_value(check));
    }
    if (check->problem.reason != ELICIT_REASON_NONE) {
        char message[1024]; /* It quotes at most 64 characters of a limit */
        (void)elicit_problem_describe(&check->problem, message, sizeof message, NULL);
        json_add_word(json, "reason", reason_name(check->problem.reason));
        json_add_word(json, "message", message);
    }
}

static flat_reply misuse_reply(flat_workspace *workspace, const char *message) {
    json_builder json = workspace_open_object(workspace, ELICIT_BAD_ARGUMENT);
    json_add_word(&json, "message", message);
    json_end_object(&json);
    return workspace_reply(workspace, ELICIT_BAD_ARGUMENT);
}

static flat_reply check_reply(flat_workspace *workspace, entry_check *check) {
    const elicit_status status = check_entry(check, &workspace->scratch);
    if (status == ELICIT_BAD_ARGUMENT) {
        return misuse_reply(workspace, entries_taken[check->field.kind]);
    }
    json_builder json = workspace_open_object(workspace, status);
    put_outcome(&json, check, status);
    json_end_object(&json);
    return workspace_reply(workspace, status);
}

flat_reply flat_check(flat_workspace *workspace, const flat_form *form, elicit_text name,
                      elicit_text entry) {
    workspace_begin(workspace, 0, entry.len);
    entry_check check = {.schema = form->schema, .index = elicit_field_find(form->schema, name)};
    if (elicit_field_get(&check.field, form->schema, check.index) != ELICIT_OK) {
        return misuse_reply(workspace, "the form has no such field");
    }
    char *const wrapped = malloc(entry.len + 2);
    if (wrapped == NULL) {
        return workspace_reply(workspace, ELICIT_NO_MEMORY);
    }
    wrapped[0] = '[';
    memcpy(wrapped + 1, entry.len > 0 ? entry.ptr : "", entry.len);
    wrapped[entry.len + 1] = ']';
    check.wrapped = (elicit_text){wrapped, entry.len + 2};
    const flat_reply reply = check_reply(workspace, &check);
    free(wrapped);
    return reply;
}
