/* Reads the root of a schema. */
#include "schema/compile.h"

#include "report/keys.h"
#include "schema/advice.h"

typedef struct root {
    elicit_schema *schema;
    span opening;
    keyword_set seen;
    span type;
    bool is_object;
    bool has_fields;
    const value_list *required;
} root;

static void note_at_root(job *task, cause why, uint32_t id, span at) {
    elicit_job_find(task, &(finding){.why = why, .keyword = keyword_public(id), .at = at});
}

static NOINLINE void read_required(compiler *state, root *top, json_token opening) {
    const value_list *const list = elicit_list_read(state, ELICIT_KEYWORD_REQUIRED, opening);
    const span misfit = list != NULL ? list_first_other(list, JSON_STRING) : (span){0, 0};
    if (misfit.length != 0) {
        note_at_root(state->task, CAUSE_NEEDS_STRINGS, ELICIT_KEYWORD_REQUIRED, misfit);
    } else {
        top->required = list;
    }
}

/* What is wrong with a value that the root only has to look at, if anything. */
static NOINLINE cause judge_root_value(compiler *state, root *top, uint32_t id, json_token value) {
    job *const task = state->task;
    switch (id) {
    case ELICIT_KEYWORD_TYPE:
        top->type = value.at;
        top->is_object = type_of(task->json.text, value) == TYPE_OBJECT;
        return CAUSE_NONE;
    case ELICIT_KEYWORD_PROPERTIES: return CAUSE_NEEDS_OBJECT;
    case ELICIT_KEYWORD_REQUIRED: return CAUSE_NEEDS_ARRAY;
    case ELICIT_KEYWORD_ADDITIONAL_PROPERTIES:
        if (value.kind == JSON_BOOLEAN) {
            top->schema->closed |= task->json.text[value.at.offset] == 'f';
            return CAUSE_NONE;
        }
        return value.kind == JSON_OBJECT ? CAUSE_EXTRA_SCHEMA : CAUSE_NEEDS_BOOLEAN;
    case ELICIT_KEYWORD_TITLE:
    case ELICIT_KEYWORD_DESCRIPTION:
        if (value.kind != JSON_STRING) {
            return CAUSE_NEEDS_STRING;
        }
        elicit_advise_text(task, elicit_source_decode(state->from, task, value.at), value.at);
        return CAUSE_NONE;
    default: return CAUSE_NONE;
    }
}

static void read_root_value(compiler *state, root *top, uint32_t id) {
    json_cursor *const json = &state->task->json;
    json_token value = json_value(json);
    if (id == ELICIT_KEYWORD_PROPERTIES && value.kind == JSON_OBJECT) {
        top->has_fields = true;
        elicit_fields_read(state, top->schema);
    } else if (id == ELICIT_KEYWORD_REQUIRED && value.kind == JSON_ARRAY) {
        read_required(state, top, value);
    } else {
        value.at = json_skip(json, value);
        const cause why = judge_root_value(state, top, id, value);
        if (UNLIKELY(why != CAUSE_NONE)) {
            note_at_root(state->task, why, id, value.at);
        }
    }
}

static cause judge_root_key(uint32_t id) {
    switch (id) {
    case ELICIT_KEYWORD_TITLE:
    case ELICIT_KEYWORD_DESCRIPTION: return CAUSE_ROOT_ANNOTATION;
    case ELICIT_KEYWORD_ENUM:
    case ELICIT_KEYWORD_CONST:
    case ELICIT_KEYWORD_ONE_OF:
    case ELICIT_KEYWORD_ANY_OF:
    case ELICIT_KEYWORD_REF:
    case KEYWORD_FOR_OBJECTS:
    case KEYWORD_APPLICATOR: return CAUSE_UNSUPPORTED;
    case KEYWORD_UNKNOWN: return CAUSE_UNKNOWN_KEYWORD;
    case ELICIT_KEYWORD_DEFAULT: return CAUSE_NONE;
    default: return id < NODE_KEYWORDS ? CAUSE_MISPLACED : CAUSE_NONE;
    }
}

/* These wait for the end, since they are beside the point where the root is no object schema. */
static NOINLINE void judge_root_keys(job *task, key_list others) {
    uint32_t count = 0;
    const span *const keys = keys_pushed(task, others, &count);
    while (count-- != 0) {
        const uint32_t id = keyword_of(task->json.text, json_string_at(keys[count]));
        const cause why = judge_root_key(id);
        if (why != CAUSE_NONE) {
            note_at_root(task, why, id, keys[count]);
        }
    }
}

static void read_root_members(compiler *state, root *top) {
    job *const task = state->task;
    const key_list others = keys_open(task);
    json_token key;
    while (json_member(&task->json, &key)) {
        const uint32_t id = keyword_of(task->json.text, key);
        if (keyword_is_class(id) || (keyword_bit(id) & ROOT_KEYWORDS) == 0) {
            elicit_keys_push(task, key.at);
        } else if ((top->seen & keyword_bit(id)) != 0) {
            keys_repeated(task, key.at);
        } else {
            top->seen |= keyword_bit(id);
        }
        read_root_value(state, top, id);
    }
    if (top->is_object) {
        judge_root_keys(task, others);
    }
    keys_close(task, others);
}

static NOINLINE void mark_required(compiler *state, const root *top) {
    elicit_schema *const schema = top->schema;
    const size_t bytes = bitset_words(schema->names.count) * sizeof(uint64_t);
    uint64_t *const required = job_keep(state->task, bytes);
    if (job_halted(state->task)) {
        return;
    }
    schema->required = memset(required, 0, bytes);
    if (top->required == NULL) {
        return;
    }
    schema->required_at = top->required->options.at;
    for (uint32_t i = 0; i < top->required->count; i++) {
        const span entry = top->required->entries[i];
        const uint32_t index = names_find(&schema->names, span_text(state->from->decoded, entry));
        if (LIKELY(index != ELICIT_NO_INDEX)) {
            bitset_add(required, index);
        } else {
            note_at_root(state->task, CAUSE_UNKNOWN_REQUIRED, ELICIT_KEYWORD_REQUIRED,
                         elicit_source_quoted(state->from, entry));
        }
    }
}

static void read_root(compiler *state, elicit_schema *schema) {
    job *const task = state->task;
    const json_token opening = json_first_value(&task->json);
    root top = {.schema = schema, .opening = opening.at};
    task->schema_start = opening.at.offset;
    if (UNLIKELY(opening.kind != JSON_OBJECT)) {
        elicit_job_note(task, CAUSE_ROOT_KIND, json_skip(&task->json, opening));
        return;
    }
    read_root_members(state, &top);
    if (UNLIKELY(!top.is_object)) {
        const bool typed = top.type.length != 0;
        note_at_root(task, typed ? CAUSE_ROOT_TYPE : CAUSE_ROOT_UNTYPED, ELICIT_KEYWORD_TYPE,
                     typed ? top.type : top.opening);
    } else if (UNLIKELY((top.seen & KEYWORD_BIT(PROPERTIES)) == 0)) {
        note_at_root(task, CAUSE_NO_PROPERTIES, ELICIT_KEYWORD_PROPERTIES, top.opening);
        elicit_fields_none(state, schema);
        top.has_fields = true;
    }
    if (top.has_fields) {
        mark_required(state, &top);
    }
}

NOINLINE const elicit_schema *elicit_compile_with(compiler *state) {
    job *const task = state->task;
    const elicit_status before = task->status;
    elicit_schema *const schema = job_keep(task, sizeof *schema);
    if (job_halted(task)) {
        return NULL;
    }
    schema->closed = (task->given->flags & ELICIT_CLOSED) != 0;
    schema->required_at = (span){0, 0};
    state->start = json_here(&task->json);
    task->status = ELICIT_OK;
    read_root(state, schema);
    schema->from = *state->from;
    schema->given = *task->given;
    const bool sound = task->status == ELICIT_OK && !job_halted(task);
    task->status = task->status > before ? task->status : before;
    task->schema_start = 0;
    return sound ? schema : NULL;
}

const elicit_schema *elicit_compile_at(job *task, source *from) {
    return elicit_compile_with(&(compiler){.task = task, .from = from});
}

elicit_status elicit_compile(const elicit_schema **out, elicit_text json,
                             const elicit_options *options, elicit_arena *arena,
                             elicit_report *report) {
    settings given;
    if (out != NULL) {
        *out = NULL;
    }
    if (!job_arguments_fit(json, arena, report) || out == NULL ||
        !elicit_settings_read(&given, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    job task;
    source from;
    const elicit_schema *schema = NULL;
    if (job_open(&task, json, &given, arena, report) && elicit_source_open(&from, &task)) {
        schema = elicit_compile_with(&(compiler){.task = &task, .from = &from});
        json_finish(&task.json);
    }
    const elicit_status status = job_close(&task, true);
    *out = status == ELICIT_OK ? schema : NULL;
    return status;
}

elicit_text elicit_schema_text(const elicit_schema *schema) {
    return schema != NULL ? (elicit_text){schema->from.text, schema->from.length}
                          : (elicit_text){NULL, 0};
}
