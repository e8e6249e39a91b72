#include "write/rewrite.h"

#include "compile/compile.h"
#include "compile/fields.h"
#include "json/string.h"

/* ---- A whole schema ---- */

static void visit_each_field(schema_compiler *compiler, const field_draft *draft) {
    elicit_rewrite_field(compiler->visitor_data, compiler, draft);
}

static void rewrite_required(writer *out, schema_compiler *compiler, const elicit_schema *schema) {
    call_context *const context = compiler->context;
    const size_t bytes = bitset_words(schema->names.count) * sizeof(uint64_t);
    uint64_t *const written = context_scratch(context, bytes);
    if (written == NULL) {
        return;
    }
    memset(written, 0, bytes);
    elicit_write_key(out, "required");
    elicit_write_byte(out, '[');
    while (elicit_json_element(&context->cursor)) {
        const span name = elicit_json_slow_value(&context->cursor).at;
        const uint32_t index =
            elicit_names_find(&schema->names, elicit_source_string(compiler->source, name));
        if (bitset_has(written, index)) {
            elicit_diagnose(context, CAUSE_DROPPED, name);
        } else {
            bitset_add(written, index);
            elicit_write_comma(out);
            elicit_write_text(out, span_text(compiler->source->text, name));
        }
    }
    elicit_write_byte(out, ']');
}

/* Lint has reported the annotations, nulls and misplaced keywords that this leaves out. */
static void rewrite_root_members(writer *out, schema_compiler *compiler,
                                 const elicit_schema *schema) {
    json_cursor *const cursor = &compiler->context->cursor;
    json_token key;
    json_reenter(cursor, 0);
    while (elicit_json_member(cursor, &key)) {
        const uint32_t id = keyword_of(cursor->text, key);
        const json_token opening = elicit_json_slow_value(cursor);
        if (keyword_is_null(id, opening)) {
            continue;
        }
        if (id == ELICIT_KEYWORD_REQUIRED) {
            rewrite_required(out, compiler, schema);
            continue;
        }
        const span value = json_skip(cursor, opening);
        if (keyword_is_carried(id) || id == ELICIT_KEYWORD_ADDITIONAL_PROPERTIES ||
            id == ELICIT_KEYWORD_DEFAULT) {
            rewrite_member(out, compiler->source, key.at, value);
        } else if (id == KEYWORD_DEFS || id == KEYWORD_DEFINITIONS) {
            elicit_diagnose(compiler->context, CAUSE_DROPPED, key.at);
        }
    }
}

/* Following references and adding what was left out can take a schema past a limit. */
static void check_output_limits(call_context *context, const writer *out) {
    const call_settings *const settings = context->settings;
    if (out->length > settings->max_bytes) {
        elicit_context_halt(context, CAUSE_REWRITE_TOO_LARGE, (span){0, 0}, settings->max_bytes);
    }
    elicit_rewrite_check_depth(context, DEPTH_OF_PROPERTIES, (span){0, 0});
}

static bool read_rewrite_settings(call_settings *settings, const elicit_options *options) {
    const bool known = elicit_settings_read(settings, options);
    settings->flags = ELICIT_TOLERANT;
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
    call_settings settings;
    const bool writable = elicit_writer_open(&out, buffer, size, needed);
    if (!arguments_are_usable(json, arena, report) || !writable ||
        !read_rewrite_settings(&settings, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    call_context context;
    schema_source source;
    if (context_open(&context, json, &settings, arena, report) &&
        elicit_source_open(&source, &context)) {
        schema_compiler compiler = {.context = &context,
                                    .source = &source,
                                    .visit = visit_each_field,
                                    .visitor_data = &out};
        context.takes_advice = false;
        elicit_write_raw(&out, "{\"type\":\"object\",\"properties\":{");
        const elicit_schema *const schema = elicit_compile_with(&compiler);
        json_finish(&context.cursor);
        elicit_write_byte(&out, '}');
        if (schema != NULL) {
            rewrite_root_members(&out, &compiler, schema);
        }
        elicit_write_byte(&out, '}');
        if (context.status == ELICIT_OK && !context_halted(&context)) {
            check_output_limits(&context, &out);
        }
    }
    return finish_rewrite(&out, context_close(&context, false));
}

/* ---- One member ---- */

elicit_status elicit_suggest(const elicit_diagnostic *diagnostic, elicit_text document,
                             const elicit_options *options, elicit_arena *arena, char *buffer,
                             size_t size, size_t *needed) {
    writer out;
    call_settings settings;
    if (!elicit_writer_open(&out, buffer, size, needed) || diagnostic == NULL ||
        !arguments_are_usable(document, arena, NULL) ||
        !read_rewrite_settings(&settings, options) ||
        diagnostic->detail[DETAIL_SCHEMA] > document.len) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (elicit_cause_effect(diagnostic_cause(diagnostic)) != EFFECT_NEAR_MISS) {
        return ELICIT_BAD_SCHEMA;
    }
    if (diagnostic->field == ELICIT_NO_INDEX) {
        if (diagnostic->keyword != ELICIT_KEYWORD_PROPERTIES) {
            return ELICIT_BAD_SCHEMA; /* A null at the root is only left out */
        }
        elicit_write_raw(&out, "\"properties\":{}");
        return elicit_writer_close_json(&out);
    }
    call_context context;
    schema_source source;
    const span key = elicit_string_span(document, diagnostic->detail[DETAIL_NAME]);
    if (context_open(&context, document, &settings, arena, NULL) &&
        elicit_source_open(&source, &context)) {
        json_revisit(&context.cursor, diagnostic->detail[DETAIL_SCHEMA]);
        schema_compiler compiler = {.context = &context,
                                    .source = &source,
                                    .start = json_here(&context.cursor),
                                    .visit = visit_each_field,
                                    .visitor_data = &out};
        if (key.length != 0) {
            elicit_fields_read_one(&compiler, key);
        }
    }
    const elicit_status status = context_close(&context, false);
    return finish_rewrite(&out,
                          status == ELICIT_OK && out.length == 0 ? ELICIT_BAD_SCHEMA : status);
}
