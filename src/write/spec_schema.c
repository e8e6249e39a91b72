/* Writes a schema from specs, and lints what it wrote. */
#include "compile/compile.h"
#include "compile/draft.h"
#include "write/builder.h"
#include "write/spec_field.h"

static void write_required_names(writer *out, const elicit_field_spec *fields, size_t count) {
    bool opened = false;
    for (size_t i = 0; i < count; i++) {
        if (fields[i].required) {
            elicit_write_raw(out, opened ? "," : ",\"required\":[");
            elicit_write_string(out, fields[i].name);
            opened = true;
        }
    }
    elicit_write_raw(out, opened ? "]" : "");
}

/* Lint only warns that it ignores such a keyword, but whoever set it relies on it. */
static void refuse_misplaced(schema_compiler *compiler, const field_draft *draft) {
    for (keyword_set rest = draft->misplaced; rest != 0; rest &= rest - 1) {
        const elicit_keyword keyword = first_keyword(rest);
        elicit_diagnose_keyword(compiler->context, CAUSE_UNENFORCEABLE, keyword,
                                draft->node->values[keyword]);
    }
}

static elicit_status lint_built_schema(const json_builder *builder, const call_settings *settings) {
    call_context context;
    schema_source source;
    if (context_open(&context, builder_text(builder), settings, builder->arena, builder->report) &&
        elicit_source_open(&source, &context)) {
        elicit_compile_with(
            &(schema_compiler){.context = &context, .source = &source, .visit = refuse_misplaced});
        json_finish(&context.cursor);
    }
    return context_close(&context, false);
}

/* Fields may share one array of options, so the output can be far larger than the input. */
static elicit_status check_spec_counts(const json_builder *builder, const elicit_field_spec *fields,
                                       size_t count, const call_settings *settings) {
    size_t room = settings->max_options;
    size_t fitting = 0;
    while (fitting < count && fitting < settings->max_fields &&
           fields[fitting].option_count <= room) {
        room -= fields[fitting++].option_count;
    }
    if (fitting == count) {
        return ELICIT_OK;
    }
    const bool by_fields = fitting == settings->max_fields;
    call_context context;
    context_open(&context, TEXT_OF(""), settings, builder->arena, builder->report);
    elicit_context_halt(&context, by_fields ? CAUSE_TOO_MANY_FIELDS : CAUSE_TOO_MANY_OPTIONS,
                        (span){0, 0}, by_fields ? settings->max_fields : settings->max_options);
    return context_close(&context, false);
}

elicit_status elicit_build_schema(const elicit_field_spec *fields, size_t count,
                                  const elicit_options *options, elicit_arena *arena,
                                  elicit_report *report, char *buffer, size_t size,
                                  size_t *needed) {
    json_builder builder;
    call_settings settings;
    if (!elicit_builder_open(&builder, arena, report, buffer, size, needed) ||
        !elicit_settings_read(&settings, options) || (fields == NULL && count != 0)) {
        return ELICIT_BAD_ARGUMENT;
    }
    const elicit_status counted = check_spec_counts(&builder, fields, count, &settings);
    if (counted != ELICIT_OK) {
        return counted;
    }
    for (size_t i = 0; i < count; i++) {
        if (!elicit_field_spec_is_usable(&fields[i])) {
            return ELICIT_BAD_ARGUMENT;
        }
    }
    settings.flags = 0;
    elicit_write_raw(&builder.out, "{\"type\":\"object\",\"properties\":{");
    for (size_t i = 0; i < count; i++) {
        elicit_write_field_spec(&builder.out, &fields[i], &settings);
    }
    elicit_write_byte(&builder.out, '}');
    write_required_names(&builder.out, fields, count);
    elicit_write_byte(&builder.out, '}');
    if (elicit_builder_written(&builder)) {
        builder.status = lint_built_schema(&builder, &settings);
    }
    return elicit_builder_close(&builder);
}
