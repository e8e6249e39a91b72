/* Generated answers, and their labels as JSON. */
#include "workspace.h"

#include <elicit/form.h>

enum {
    MOST_DRAWS = 16 /* Each is many candidates for a pattern */
};

static elicit_text field_name(const elicit_label *label, const flat_form *form) {
    elicit_field field = {0};
    return elicit_field_get(&field, form->schema, label->field) == ELICIT_OK ? field.name
                                                                             : (elicit_text){0};
}

static void put_label(flat_workspace *workspace, const elicit_label *label, const flat_form *form) {
    const char *const code = elicit_code_name(label->code);
    heap_buffer pointer = {0};
    elicit_status status = ELICIT_OK;
    HEAP_WRITE(status, &pointer, elicit_label_pointer, label,
               heap_buffer_text(&workspace->document));
    workspace->is_out_of_memory = pointer.is_out_of_memory;
    json_builder json = workspace_open_object(workspace, label->status);
    json_add_word(&json, "code", code);
    json_add_string_or_null(&json, "pointer",
                            code != NULL ? heap_buffer_text(&pointer) : (elicit_text){0});
    json_add_string_or_null(&json, "field", field_name(label, form));
    json_end_object(&json);
    heap_buffer_free(&pointer);
}

static const char *failure_message(elicit_status status) {
    switch (status) {
    case ELICIT_INVALID: return "no value satisfies a required field";
    case ELICIT_UNCHECKED:
        return "no string is known to match the pattern of a required field; give the field a "
               "default that does, or simplify the pattern";
    case ELICIT_LIMIT: return "the answer would be past a limit";
    default: return "a flag is not one for answers";
    }
}

static void put_failure(flat_workspace *workspace, elicit_status status, elicit_text field) {
    json_builder json = workspace_open_object(workspace, status);
    json_add_word(&json, "message", failure_message(status));
    json_add_string_or_null(&json, "field", field);
    json_end_object(&json);
}

flat_reply flat_generate(flat_workspace *workspace, const flat_form *form, uint64_t seed,
                         uint64_t index, uint32_t flags, bool is_plain) {
    workspace_begin(workspace, 0, 0);
    elicit_source source = elicit_source_seed(seed, index);
    elicit_source_avoid(&source, is_plain ? ELICIT_ALL_TRAITS : 0);
    elicit_label label = {.field = ELICIT_NO_INDEX};
    elicit_status status = ELICIT_UNCHECKED;
    for (int draws = 0; draws < MOST_DRAWS && status == ELICIT_UNCHECKED; draws++) {
        HEAP_WRITE(status, &workspace->document, elicit_generate_answer, &source,
                   flags | ELICIT_GENERATE_MANY_ERRORS, form->schema, &label);
    }
    if (status == ELICIT_OK) {
        put_label(workspace, &label, form);
    } else {
        workspace->document.length = 0;
        put_failure(workspace, status, field_name(&label, form));
    }
    return workspace_reply(workspace, status);
}
