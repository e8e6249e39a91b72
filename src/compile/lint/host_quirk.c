#include "compile/lint/host_quirk.h"

#include "report/host_quirks.h"

typedef enum form_shape {
    SHAPE_NO_FIELDS = 1,
    SHAPE_NUMBER = 2, /* Or an integer */
    SHAPE_MULTIPLE_CHOICE = 4,
    SHAPE_ONE_OF = 8,
    SHAPE_REQUIRED_BOOLEAN = 16 /* With no default */
} form_shape;

static uint32_t field_shapes(const form_field *field, bool required) {
    const bool one_of = field->options != NULL && field->options->keyword == ELICIT_KEYWORD_ONE_OF;
    const uint32_t shapes = one_of ? SHAPE_ONE_OF : 0;
    switch ((elicit_field_kind)field->kind) {
    case ELICIT_FIELD_NUMBER:
    case ELICIT_FIELD_INTEGER: return shapes | SHAPE_NUMBER;
    case ELICIT_FIELD_MULTIPLE_CHOICE: return SHAPE_MULTIPLE_CHOICE;
    case ELICIT_FIELD_BOOLEAN:
        return required && !field_has(field, ELICIT_KEYWORD_DEFAULT)
                   ? shapes | SHAPE_REQUIRED_BOOLEAN
                   : shapes;
    case ELICIT_FIELD_STRING:
    case ELICIT_FIELD_CHOICE: break;
    }
    return shapes;
}

static void diagnose_quirks(call_context *context, uint32_t shapes, span at) {
    static const struct {
        uint32_t shapes;
        cause_id cause;
    } quirks[] = {
#define QUIRK_ROW(name, shapes, host, outcome, evidence, hint) {(shapes), CAUSE_##name},
        HOST_QUIRKS(QUIRK_ROW)
#undef QUIRK_ROW
    };
    for (size_t i = 0; i < COUNT_OF(quirks); i++) {
        if ((quirks[i].shapes & shapes) != 0) {
            elicit_diagnose(context, quirks[i].cause, at);
        }
    }
}

void elicit_advise_host_quirks(const schema_compiler *compiler, const elicit_schema *schema,
                               span properties) {
    call_context *const context = compiler->context;
    if (schema->names.count == 0) {
        diagnose_quirks(context, SHAPE_NO_FIELDS, properties);
    }
    for (uint32_t i = 0; i < schema->names.count; i++) {
        if (schema->fields[i] != NULL) {
            const span key = elicit_source_quoted(compiler->source, schema->names.names[i]);
            context->field_index = i;
            context->field_name = key.offset;
            diagnose_quirks(context,
                            field_shapes(schema->fields[i], bitset_has(schema->required, i)), key);
        }
    }
    context_leave_field(context);
}
