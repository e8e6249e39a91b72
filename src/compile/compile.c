/* Reads the root of a schema. */
#include "compile/cache.h"
#include "compile/fields.h"
#include "compile/lint/advice.h"
#include "compile/lint/dialect.h"
#include "compile/lint/host_quirk.h"
#include "compile/value_list.h"
#include "report/keys.h"

typedef struct root_reader {
    elicit_schema *schema;
    keyword_set seen;
    span type;
    span properties; /* Its opening, or the whole of a value that is no object */
    bool is_object;
    bool has_fields;
    const value_list *required;
} root_reader;

static void diagnose_root_keyword(call_context *context, cause_id cause, uint32_t id, span at) {
    elicit_diagnose_keyword(context, cause, keyword_public(id), at);
}

static NOINLINE void read_required(schema_compiler *compiler, root_reader *root,
                                   json_token opening) {
    const value_list *const list = elicit_list_read(compiler, ELICIT_KEYWORD_REQUIRED, opening);
    const span mismatch = list != NULL ? list_first_other(list, JSON_STRING) : (span){0, 0};
    if (mismatch.length != 0) {
        diagnose_root_keyword(compiler->context, CAUSE_NEEDS_STRINGS, ELICIT_KEYWORD_REQUIRED,
                              mismatch);
    } else {
        root->required = list;
    }
}

/* What is wrong with a value that the root only has to look at, if anything. */
static NOINLINE cause_id check_root_value(schema_compiler *compiler, root_reader *root, uint32_t id,
                                          json_token value) {
    call_context *const context = compiler->context;
    switch (id) {
    case ELICIT_KEYWORD_TYPE:
        root->type = value.at;
        root->is_object = type_of(context->cursor.text, value) == TYPE_OBJECT;
        return CAUSE_NONE;
    case KEYWORD_DIALECT: elicit_advise_dialect(context, value); return CAUSE_NONE;
    case ELICIT_KEYWORD_REQUIRED: return CAUSE_NEEDS_ARRAY;
    case ELICIT_KEYWORD_ADDITIONAL_PROPERTIES:
        if (value.kind == JSON_BOOLEAN) {
            root->schema->closed |= context->cursor.text[value.at.offset] == 'f';
            return CAUSE_NONE;
        }
        return value.kind == JSON_OBJECT ? CAUSE_EXTRA_SCHEMA : CAUSE_NEEDS_BOOLEAN;
    case ELICIT_KEYWORD_TITLE:
    case ELICIT_KEYWORD_DESCRIPTION:
        if (value.kind != JSON_STRING) {
            return CAUSE_NEEDS_STRING;
        }
        elicit_advise_text(context, elicit_source_decode(compiler->source, context, value.at),
                           value.at);
        return CAUSE_NONE;
    default: return CAUSE_NONE;
    }
}

/* Null is read as no fields, and so is `[]`, which is how PHP and Lua write an empty map. */
static COLD void read_other_properties(schema_compiler *compiler, root_reader *root,
                                       json_token value) {
    call_context *const context = compiler->context;
    json_cursor *const cursor = &context->cursor;
    const bool empty = value.kind == JSON_NULL ||
                       (value.kind == JSON_ARRAY && json_ahead(cursor) < cursor->length &&
                        cursor->text[json_ahead(cursor)] == ']');
    root->properties = json_skip(cursor, value);
    diagnose_root_keyword(context, empty ? CAUSE_EMPTY_PROPERTIES : CAUSE_NEEDS_OBJECT,
                          ELICIT_KEYWORD_PROPERTIES, root->properties);
    if (empty) {
        root->has_fields = true;
        elicit_fields_none(compiler, root->schema);
    }
}

static cause_id root_key_cause(uint32_t id) {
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
    case ELICIT_KEYWORD_REQUIRED:
    case ELICIT_KEYWORD_ADDITIONAL_PROPERTIES:
    case ELICIT_KEYWORD_DEFAULT: return CAUSE_NONE;
    default: return id < NODE_KEYWORDS ? CAUSE_MISPLACED : CAUSE_NONE;
    }
}

static void read_root_value(schema_compiler *compiler, root_reader *root, uint32_t id, span key) {
    json_cursor *const cursor = &compiler->context->cursor;
    json_token value = json_value(cursor);
    if (id == ELICIT_KEYWORD_PROPERTIES && value.kind == JSON_OBJECT) {
        root->has_fields = true;
        root->properties = value.at;
        elicit_fields_read(compiler, root->schema);
    } else if (id == ELICIT_KEYWORD_PROPERTIES) {
        read_other_properties(compiler, root, json_unpacked(value));
    } else if (keyword_is_null(id, value) && root_key_cause(id) != CAUSE_MISPLACED) {
        diagnose_root_keyword(compiler->context, CAUSE_NULL_KEYWORD, id, key);
    } else if (id == ELICIT_KEYWORD_REQUIRED && value.kind == JSON_ARRAY) {
        read_required(compiler, root, value);
    } else {
        value.at = json_skip(cursor, value);
        const cause_id cause = check_root_value(compiler, root, id, value);
        if (UNLIKELY(cause != CAUSE_NONE)) {
            diagnose_root_keyword(compiler->context, cause, id, value.at);
        }
    }
}

/* The token of a member's value, with its kind alone. The member has been read. */
static json_token kind_after_key(const char *text, span key) {
    const char *at = text + key.offset + key.length;
    while (*at == ':' || json_is_space(*at)) {
        at++;
    }
    return (json_token){.kind = (uint8_t)json_kind_of(*at)};
}

/* This runs after the last member: a root that is no object schema gets only that error. */
static NOINLINE void check_root_keys(call_context *context, const key_stack *others) {
    for (uint32_t i = 0; i < others->count && !context_halted(context); i++) {
        const span key = keys_item(others, i);
        const uint32_t id = keyword_of(context->cursor.text, json_string_at(key));
        const cause_id cause = root_key_cause(id);
        if (cause == CAUSE_MISPLACED ||
            (cause != CAUSE_NONE &&
             !keyword_is_null(id, kind_after_key(context->cursor.text, key)))) {
            diagnose_root_keyword(context, cause, id, key);
        }
    }
}

static void read_root_members(schema_compiler *compiler, root_reader *root) {
    call_context *const context = compiler->context;
    key_stack others = context_stack(context);
    json_token key;
    while (json_member(&context->cursor, &key)) {
        const uint32_t id = keyword_of(context->cursor.text, key);
        if (keyword_is_class(id) || (keyword_bit(id) & ROOT_KEYWORDS) == 0) {
            elicit_keys_push(context, &others, key.at);
        } else if ((root->seen & keyword_bit(id)) != 0) {
            keys_repeated(context, key.at);
        } else {
            root->seen |= keyword_bit(id);
        }
        read_root_value(compiler, root, id, key.at);
    }
    if (root->is_object) {
        check_root_keys(context, &others);
    }
    keys_close(context, &others);
}

static NOINLINE void mark_required(schema_compiler *compiler, const root_reader *root) {
    elicit_schema *const schema = root->schema;
    const size_t bytes = bitset_words(schema->names.count) * sizeof(uint64_t);
    uint64_t *const required = context_keep(compiler->context, bytes);
    if (context_halted(compiler->context)) {
        return;
    }
    schema->required = memset(required, 0, bytes);
    if (root->required == NULL) {
        return;
    }
    schema->required_at = root->required->options.at;
    for (uint32_t i = 0, next = 0; i < root->required->count; i++) {
        const span entry = root->required->entries[i];
        const uint32_t index =
            names_find_from(&schema->names, span_text(compiler->source->decoded, entry), next);
        if (LIKELY(index != ELICIT_NO_INDEX)) {
            bitset_add(required, index);
            next = index + 1;
        } else {
            diagnose_root_keyword(compiler->context, CAUSE_UNKNOWN_REQUIRED,
                                  ELICIT_KEYWORD_REQUIRED,
                                  elicit_source_quoted(compiler->source, entry));
        }
    }
}

static void read_root(schema_compiler *compiler, elicit_schema *schema) {
    call_context *const context = compiler->context;
    const json_token opening = json_first_value(&context->cursor);
    root_reader root = {.schema = schema, .properties = opening.at};
    context->schema_start = opening.at.offset;
    if (UNLIKELY(opening.kind != JSON_OBJECT)) {
        elicit_diagnose(context, CAUSE_ROOT_KIND, json_skip(&context->cursor, opening));
        return;
    }
    read_root_members(compiler, &root);
    if (UNLIKELY(!root.is_object)) {
        const bool typed = root.type.length != 0;
        diagnose_root_keyword(context, typed ? CAUSE_ROOT_TYPE : CAUSE_ROOT_UNTYPED,
                              ELICIT_KEYWORD_TYPE, typed ? root.type : opening.at);
    } else if (UNLIKELY((root.seen & KEYWORD_BIT(PROPERTIES)) == 0)) {
        diagnose_root_keyword(context, CAUSE_NO_PROPERTIES, ELICIT_KEYWORD_PROPERTIES, opening.at);
        elicit_fields_none(compiler, schema);
        root.has_fields = true;
    }
    if (root.has_fields) {
        mark_required(compiler, &root);
        if (UNLIKELY((context->settings->flags & ELICIT_HOST_QUIRKS) != 0) && root.is_object &&
            wants_advice(context) && !context_halted(context)) {
            elicit_advise_host_quirks(compiler, schema, root.properties);
        }
    }
}

NOINLINE const elicit_schema *elicit_compile_with(schema_compiler *compiler) {
    call_context *const context = compiler->context;
    const elicit_status before = context->status;
    elicit_schema *const schema = context_keep(context, sizeof *schema);
    if (context_halted(context)) {
        return NULL;
    }
    schema->closed = (context->settings->flags & ELICIT_CLOSED) != 0;
    schema->required_at = (span){0, 0};
    compiler->start = json_here(&context->cursor);
    context->status = ELICIT_OK;
    read_root(compiler, schema);
    schema->source = *compiler->source;
    if (WITH_FAST_PATHS) {
        schema->place = (schema_place){0, schema->source.length};
    }
    schema->settings = *context->settings;
    const bool valid = context->status == ELICIT_OK && !context_halted(context);
    context->status = context->status > before ? context->status : before;
    context->schema_start = 0;
    return valid ? schema : NULL;
}

const elicit_schema *elicit_compile_at(call_context *context, schema_source *source) {
    json_cursor *const cursor = &context->cursor;
    if (FOR_SPEED && cursor->next == cursor->stop) {
        elicit_json_refill_within(cursor, context->settings->max_depth - cursor->levels_left);
    }
    return elicit_compile_with(&(schema_compiler){.context = context, .source = source});
}

elicit_status elicit_compile(const elicit_schema **out, elicit_text json,
                             const elicit_options *options, elicit_arena *arena,
                             elicit_report *report) {
    call_settings settings;
    if (out != NULL) {
        *out = NULL;
    }
    if (!arguments_are_usable(json, arena, report) || out == NULL ||
        !elicit_settings_read(&settings, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    call_context context;
    schema_source source;
    const elicit_schema *schema = NULL;
    if (context_open(&context, json, &settings, arena, report) &&
        elicit_source_open(&source, &context)) {
        elicit_cache *const cache = options_cache(options);
        /* With no cache, this saves the frame of elicit_compile_at, which counts in firmware. */
        schema =
            WITH_FAST_PATHS && cache != NULL
                ? cache->read_form(cache, &context, &source)
                : elicit_compile_with(&(schema_compiler){.context = &context, .source = &source});
        json_finish(&context.cursor);
    }
    const elicit_status status = context_close(&context, true);
    *out = status == ELICIT_OK ? schema : NULL;
    return status;
}

elicit_text elicit_schema_text(const elicit_schema *schema) {
    return schema != NULL ? schema_document(schema) : (elicit_text){NULL, 0};
}
