/* Reads "properties": each field in turn, and then the table of them all. */
#include "report/keys.h"
#include "schema/compiler.h"

typedef struct named_field {
    span name;
    const field_record *record; /* NULL if it has an error */
} named_field;

/* Scratch comes in steps of WORKSPACE_ALIGN. */
enum {
    NAMED_FIELD_BYTES = 16
};
_Static_assert(sizeof(named_field) <= NAMED_FIELD_BYTES, "an entry fits its step");

static const field_record *compile_field(compiler *state, node *self, span key) {
    job *const task = state->task;
    draft made = {.key = key, .at = elicit_node_read(state, self), .self = self};
    if (UNLIKELY(self->branch.length != 0 || node_has(self, ELICIT_KEYWORD_REF))) {
        elicit_node_resolve(state, self);
    }
    if (!job_halted(task)) {
        elicit_draft_shape(state, &made);
    }
    /* Settling can still find a bad keyword, which comes before an empty list of options. */
    if (!job_halted(task) &&
        (self->error.why == CAUSE_NONE || self->error.why == CAUSE_NO_OPTIONS ||
         self->error.why == CAUSE_CONST_OFF_LIST)) {
        elicit_draft_settle(state, &made);
    }
    if (UNLIKELY(job_halted(task) || self->error.why != CAUSE_NONE)) {
        elicit_job_find(task, &self->error);
        return NULL;
    }
    elicit_draft_lint(state, &made);
    if (state->visit != NULL) {
        state->visit(state, &made);
    }
    return made.record;
}

void elicit_index_keys(compiler *state, name_set *keys) {
    if (job_halted(state->task)) {
        return;
    }
    keys->base = state->from->decoded;
    const uint32_t repeat = elicit_names_index(keys);
    if (UNLIKELY(repeat != ELICIT_NO_INDEX)) {
        keys_repeated(state->task, elicit_source_quoted(state->from, keys->names[repeat]));
    }
}

/* The entries lie in scratch, the first just below `top`. */
static void keep_fields(compiler *state, elicit_schema *schema, const unsigned char *top,
                        uint32_t count) {
    job *const task = state->task;
    span *const names = job_keep(task, count * sizeof(span));
    const field_record **const fields = job_keep(task, count * sizeof(const field_record *));
    schema->names = (name_set){
        .names = names, .slots = job_keep(task, names_slot_bytes(count)), .count = count};
    schema->fields = fields;
    if (job_halted(task)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const named_field *const entry = (const void *)(top - (size_t)(i + 1) * NAMED_FIELD_BYTES);
        names[i] = entry->name;
        fields[i] = entry->record;
    }
    elicit_index_keys(state, &schema->names);
}

void elicit_fields_read(compiler *state, elicit_schema *schema) {
    job *const task = state->task;
    unsigned char *const scratch = task->space.high;
    node *const self = job_scratch(task, sizeof *self);
    const unsigned char *const top = task->space.high;
    uint32_t count = 0;
    json_token key;
    for (; json_member(&task->json, &key); count++) {
        if (UNLIKELY(count == task->given->max_fields)) {
            job_leave_field(task);
            elicit_job_halt(task, CAUSE_TOO_MANY_FIELDS, key.at, task->given->max_fields);
            break;
        }
        named_field *const entry = job_scratch(task, NAMED_FIELD_BYTES);
        if (entry == NULL) {
            break;
        }
        task->field = count;
        task->field_name = key.at.offset;
        entry->name = source_admit(state->from, task, key);
        entry->record = compile_field(state, self, key.at);
    }
    job_leave_field(task);
    keep_fields(state, schema, top, count);
    task->space.high = scratch;
}

void elicit_fields_none(compiler *state, elicit_schema *schema) {
    keep_fields(state, schema, NULL, 0);
}
