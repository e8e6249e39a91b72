/* Reads "properties": each field in turn, and then the table of them all. */
#include "compile/compiler.h"
#include "report/keys.h"

typedef struct named_field {
    span name;
    const form_field *field; /* NULL if it has an error */
} named_field;

/* Scratch comes in steps of WORKSPACE_ALIGN. */
enum {
    NAMED_FIELD_BYTES = 16
};
_Static_assert(sizeof(named_field) <= NAMED_FIELD_BYTES, "an entry fits its step");

static const form_field *compile_field(schema_compiler *compiler, schema_node *node, span key) {
    call_context *const context = compiler->context;
    field_draft draft = {.key = key, .at = elicit_node_read(compiler, node), .node = node};
    if (UNLIKELY(node->branch.length != 0 || node_has(node, ELICIT_KEYWORD_REF))) {
        elicit_node_resolve(compiler, node);
    }
    if (!context_halted(context)) {
        elicit_draft_decide_kind(compiler, &draft);
    }
    /* Settling can still find a bad keyword, which comes before an empty list of options. */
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

void elicit_index_keys(schema_compiler *compiler, name_set *keys) {
    if (context_halted(compiler->context)) {
        return;
    }
    keys->base = compiler->source->decoded;
    const uint32_t repeat = elicit_names_index(keys);
    if (UNLIKELY(repeat != ELICIT_NO_INDEX)) {
        keys_repeated(compiler->context,
                      elicit_source_quoted(compiler->source, keys->names[repeat]));
    }
}

/* The entries lie in scratch, the first just below `top`. */
static void keep_fields(schema_compiler *compiler, elicit_schema *schema, const unsigned char *top,
                        uint32_t count) {
    call_context *const context = compiler->context;
    span *const names = context_keep(context, count * sizeof(span));
    const form_field **const fields = context_keep(context, count * sizeof(const form_field *));
    schema->names = (name_set){
        .names = names, .slots = context_keep(context, names_slot_bytes(count)), .count = count};
    schema->fields = fields;
    if (context_halted(context)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const named_field *const entry = (const void *)(top - (size_t)(i + 1) * NAMED_FIELD_BYTES);
        names[i] = entry->name;
        fields[i] = entry->field;
    }
    elicit_index_keys(compiler, &schema->names);
}

void elicit_fields_read(schema_compiler *compiler, elicit_schema *schema) {
    call_context *const context = compiler->context;
    unsigned char *const scratch = context->workspace.high;
    schema_node *const node = context_scratch(context, sizeof *node);
    const unsigned char *const top = context->workspace.high;
    uint32_t count = 0;
    json_token key;
    for (; json_member(&context->cursor, &key); count++) {
        if (UNLIKELY(count == context->settings->max_fields)) {
            context_leave_field(context);
            elicit_context_halt(context, CAUSE_TOO_MANY_FIELDS, key.at,
                                context->settings->max_fields);
            break;
        }
        named_field *const entry = context_scratch(context, NAMED_FIELD_BYTES);
        if (entry == NULL) {
            break;
        }
        context->field_index = count;
        context->field_name = key.at.offset;
        entry->name = source_decode_token(compiler->source, context, key);
        entry->field = compile_field(compiler, node, key.at);
    }
    context_leave_field(context);
    keep_fields(compiler, schema, top, count);
    context->workspace.high = scratch;
}

void elicit_fields_none(schema_compiler *compiler, elicit_schema *schema) {
    keep_fields(compiler, schema, NULL, 0);
}
