#include "compile/fields.h"

#include "compile/constraints.h"
#include "compile/kind.h"
#include "compile/lint/lint.h"
#include "compile/node_reader.h"
#include "compile/resolve.h"

typedef struct named_field {
    _Alignas(WORKSPACE_ALIGN) span name;
    const form_field *field; /* NULL if it has an error */
} named_field;

static ALWAYS_INLINE const form_field *compile_field(schema_compiler *compiler, schema_node *node,
                                                     span key) {
    call_context *const context = compiler->context;
    field_draft draft = {.key = key, .at = elicit_node_read(compiler, node), .node = node};
    if (UNLIKELY(node->branch.length != 0 || node_has(node, ELICIT_KEYWORD_REF))) {
        elicit_node_resolve(compiler, node);
    }
    if (!context_halted(context)) {
        elicit_draft_decide_kind(compiler, &draft);
    }
    /* Building can still find a bad keyword, which is reported in place of these two errors. */
    if (!context_halted(context) &&
        (node->error.cause == CAUSE_NONE || node->error.cause == CAUSE_NO_OPTIONS ||
         node->error.cause == CAUSE_CONST_OFF_LIST)) {
        elicit_draft_build_field(compiler, &draft);
    }
    if (UNLIKELY(context_halted(context) || node->error.cause != CAUSE_NONE)) {
        elicit_diagnose_pending(context, &node->error);
        return NULL;
    }
    elicit_draft_lint(compiler, &draft);
    if (compiler->visit != NULL) {
        compiler->visit(compiler, &draft);
    }
    return draft.field;
}

static void keep_fields(schema_compiler *compiler, elicit_schema *schema,
                        const scratch_stack *entries) {
    call_context *const context = compiler->context;
    const uint32_t count = entries->count;
    span *const names = context_keep(context, count * sizeof(span));
    const form_field **const fields = context_keep(context, count * sizeof(const form_field *));
    schema->names = (name_set){
        .names = names, .slots = context_keep(context, names_slot_bytes(count)), .count = count};
    schema->fields = fields;
    if (context_halted(context)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const named_field *const entry = stack_item(entries, i, sizeof *entry);
        names[i] = entry->name;
        fields[i] = entry->field;
    }
    elicit_source_index_keys(compiler->source, context, &schema->names);
}

void elicit_fields_read(schema_compiler *compiler, elicit_schema *schema) {
    call_context *const context = compiler->context;
    const scratch_mark mark = context_mark(context);
    schema_node *const node = context_scratch(context, sizeof *node);
    scratch_stack entries = context_stack(context);
    const uint32_t most = context->settings->max_fields - context->used.fields;
    json_token key;
    while (json_member(&context->cursor, &key)) {
        if (UNLIKELY(entries.count == most)) {
            context_leave_field(context);
            elicit_context_halt(context, CAUSE_TOO_MANY_FIELDS, key.at,
                                context->settings->max_fields);
            break;
        }
        named_field *const entry = context_push(context, &entries, sizeof *entry);
        if (entry == NULL) {
            break;
        }
        context->field_index = entries.count - 1;
        context->field_name = key.at.offset;
        entry->name = source_decode_token(compiler->source, context, key);
        entry->field = compile_field(compiler, node, key.at);
    }
    context_leave_field(context);
    context->used.fields += entries.count;
    keep_fields(compiler, schema, &entries);
    context_release(context, mark);
}

void elicit_fields_read_one(schema_compiler *compiler, span key) {
    json_cursor *const cursor = &compiler->context->cursor;
    schema_node *const node = context_scratch(compiler->context, sizeof *node);
    json_revisit(cursor, key.offset + key.length);
    const uint32_t colon = json_ahead(cursor);
    if (node != NULL && colon < cursor->length && cursor->text[colon] == ':') {
        json_revisit(cursor, colon + 1);
        compile_field(compiler, node, key);
    }
}

void elicit_fields_none(schema_compiler *compiler, elicit_schema *schema) {
    const scratch_stack none = context_stack(compiler->context);
    keep_fields(compiler, schema, &none);
}
