#include "schema/rewrite.h"

#include "schema/compile.h"

/* ---- A whole schema ---- */

static void visit_each_field(compiler *state, const draft *made) {
    elicit_rewrite_field(state->visitor_context, state, made);
}

static void rewrite_required(writer *out, compiler *state, const elicit_schema *schema) {
    job *const task = state->task;
    const size_t bytes = bitset_words(schema->names.count) * sizeof(uint64_t);
    uint64_t *const written = job_scratch(task, bytes);
    if (written == NULL) {
        return;
    }
    memset(written, 0, bytes);
    elicit_write_key(out, "required");
    elicit_write_byte(out, '[');
    elicit_json_slow_value(&task->json);
    while (elicit_json_element(&task->json)) {
        const span name = elicit_json_slow_value(&task->json).at;
        const uint32_t index =
            elicit_names_find(&schema->names, elicit_source_string(state->from, name));
        if (bitset_has(written, index)) {
            elicit_job_note(task, CAUSE_DROPPED, name);
        } else {
            bitset_add(written, index);
            elicit_write_comma(out);
            elicit_write_text(out, span_text(state->from->text, name));
        }
    }
    elicit_write_byte(out, ']');
}

/* Lint has reported the annotations and misplaced keywords that this leaves out. */
static void rewrite_root_members(writer *out, compiler *state, const elicit_schema *schema) {
    json_cursor *const json = &state->task->json;
    json_token key;
    json_reenter(json, 0);
    while (elicit_json_member(json, &key)) {
        const uint32_t id = keyword_of(json->text, key);
        if (id == ELICIT_KEYWORD_REQUIRED) {
            rewrite_required(out, state, schema);
            continue;
        }
        const span value = elicit_json_whole_value(json).at;
        if (keyword_is_carried(id) || id == ELICIT_KEYWORD_ADDITIONAL_PROPERTIES ||
            id == ELICIT_KEYWORD_DEFAULT) {
            rewrite_member(out, state->from, key.at, value);
        } else if (id == KEYWORD_DEFS || id == KEYWORD_DEFINITIONS) {
            elicit_job_note(state->task, CAUSE_DROPPED, key.at);
        }
    }
}

/* The warnings that stand for no change. */
static uint64_t codes_of_advice(void) {
    return code_bit(ELICIT_CODE_EXTRA_CONSTRAINT) | code_bit(ELICIT_CODE_UNKNOWN_KEYWORD) |
           code_bit(ELICIT_CODE_SECRET_FIELD) | code_bit(ELICIT_CODE_URL_IN_FORM) |
           code_bit(ELICIT_CODE_HIDDEN_TEXT) | code_bit(ELICIT_CODE_PATTERN_UNCHECKED);
}

static bool read_rewrite_settings(settings *given, const elicit_options *options) {
    const bool known = elicit_settings_read(given, options);
    given->flags = ELICIT_TOLERANT;
    return known;
}

static elicit_status finish_rewrite(writer *out, elicit_status status) {
    if (status == ELICIT_OK) {
        return elicit_writer_close_json(out);
    }
    elicit_writer_abandon(out);
    return status;
}

elicit_status elicit_rewrite(elicit_text json, const elicit_options *options, elicit_arena *arena,
                             elicit_report *report, char *buffer, size_t size, size_t *needed) {
    writer out;
    settings given;
    const bool writable = elicit_writer_open(&out, buffer, size, needed);
    if (!job_arguments_fit(json, arena, report) || !writable ||
        !read_rewrite_settings(&given, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    job task;
    source from;
    if (job_open(&task, json, &given, arena, report) && elicit_source_open(&from, &task)) {
        compiler state = {
            .task = &task, .from = &from, .visit = visit_each_field, .visitor_context = &out};
        task.muted = codes_of_advice();
        elicit_write_raw(&out, "{\"type\":\"object\",\"properties\":{");
        const elicit_schema *const schema = elicit_compile_with(&state);
        json_finish(&task.json);
        elicit_write_byte(&out, '}');
        if (schema != NULL) {
            rewrite_root_members(&out, &state, schema);
        }
        elicit_write_byte(&out, '}');
    }
    return finish_rewrite(&out, job_close(&task, false));
}

/* ---- One member ---- */

typedef struct suggestion {
    writer *out;
    uint32_t field;
} suggestion;

static void visit_one_field(compiler *state, const draft *made) {
    const suggestion *const wanted = state->visitor_context;
    job *const task = state->task;
    if (task->field == wanted->field) {
        /* The errors of other fields are no matter, and neither is the rest of the document. */
        task->status = ELICIT_OK;
        elicit_rewrite_field(wanted->out, state, made);
        elicit_json_fail(&task->json, JSON_STOPPED, 0);
    }
}

elicit_status elicit_suggest(const elicit_diagnostic *diagnostic, elicit_text document,
                             const elicit_options *options, elicit_arena *arena, char *buffer,
                             size_t size, size_t *needed) {
    writer out;
    settings given;
    if (!elicit_writer_open(&out, buffer, size, needed) || diagnostic == NULL ||
        !job_arguments_fit(document, arena, NULL) || !read_rewrite_settings(&given, options) ||
        diagnostic->detail[DETAIL_SCHEMA] > document.len) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (!elicit_cause_is_near_miss(diagnostic->detail[DETAIL_CAUSE])) {
        return ELICIT_BAD_SCHEMA;
    }
    if (diagnostic->code == ELICIT_CODE_MISSING_PROPERTIES) {
        elicit_write_raw(&out, "\"properties\":{}");
        return elicit_writer_close_json(&out);
    }
    job task;
    source from;
    suggestion wanted = {&out, diagnostic->field};
    if (job_open(&task, document, &given, arena, NULL) && elicit_source_open(&from, &task)) {
        json_revisit(&task.json, diagnostic->detail[DETAIL_SCHEMA]);
        elicit_compile_with(&(compiler){
            .task = &task, .from = &from, .visit = visit_one_field, .visitor_context = &wanted});
    }
    const elicit_status status = job_close(&task, false);
    return finish_rewrite(&out,
                          status == ELICIT_OK && out.length == 0 ? ELICIT_BAD_SCHEMA : status);
}
