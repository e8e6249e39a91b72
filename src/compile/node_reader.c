#include "compile/node_reader.h"

#include "compile/alternatives.h"
#include "compile/options.h"
#include "report/keys.h"

static void node_start(schema_node *node, uint32_t offset) {
    memset(node, 0, offsetof(schema_node, error)); /* Any more, and gcc takes the slow `rep stos` */
    node->error.cause = CAUSE_NONE;
    node->layers[node->layer_count++] = offset;
}

static const uint8_t keyword_kinds[KEYWORD_COUNT] = {
#define KEYWORD(enumerator, name, kind, cause, reason) [ELICIT_KEYWORD_##enumerator] = JSON_##kind,
#include "report/keywords.def"
#undef KEYWORD
};

/* Whether a value is wrong whatever the field's type. A wrong "type" is an error of its own. */
static bool is_wrong_kind(uint32_t id, json_token value) {
    return value.kind != keyword_kinds[id] && keyword_kinds[id] != JSON_NONE &&
           id != ELICIT_KEYWORD_TYPE;
}

static COLD void refuse_kind(schema_compiler *compiler, schema_node *node, uint32_t id,
                             json_token value) {
    static const cause_id needs[] = {[JSON_STRING] = CAUSE_NEEDS_STRING,
                                     [JSON_NUMBER] = CAUSE_NEEDS_NUMBER,
                                     [JSON_BOOLEAN] = CAUSE_NEEDS_BOOLEAN,
                                     [JSON_ARRAY] = CAUSE_NEEDS_ARRAY};
    elicit_node_refuse(node, id == ELICIT_KEYWORD_REF ? CAUSE_BAD_REF : needs[keyword_kinds[id]],
                       (elicit_keyword)id, json_skip(&compiler->context->cursor, value));
}

static NOINLINE void read_type_list(schema_compiler *compiler, schema_node *node) {
    json_cursor *const cursor = &compiler->context->cursor;
    node->irregular = true;
    while (elicit_json_element(cursor)) {
        const json_token name = elicit_json_whole_value(cursor);
        const type_set type = type_of(cursor->text, name);
        node->types |= (uint32_t)type;
        if (type == TYPE_NULL) {
            node->nullable = name.at;
        }
    }
}

static bool read_options(schema_compiler *compiler, schema_node *node, elicit_keyword keyword,
                         json_token value) {
    const bool of_objects = keyword == ELICIT_KEYWORD_ONE_OF || keyword == ELICIT_KEYWORD_ANY_OF;
    value_list *const list = of_objects ? elicit_alternatives_read(compiler, node, keyword, value)
                                        : elicit_list_read(compiler, keyword, value);
    if (list == NULL) {
        return false;
    }
    elicit_list_index(compiler, list);
    node->options[keyword - ELICIT_KEYWORD_ENUM] = list;
    return true;
}

static NOINLINE bool read_labels(schema_compiler *compiler, schema_node *node, json_token opening) {
    value_list *const list = elicit_list_read(compiler, ELICIT_KEYWORD_ENUM_NAMES, opening);
    if (list == NULL) {
        return false;
    }
    const span mismatch = list_first_other(list, JSON_STRING);
    if (mismatch.length != 0) {
        elicit_node_refuse(node, CAUSE_NEEDS_STRINGS, ELICIT_KEYWORD_ENUM_NAMES, mismatch);
        return false;
    }
    node->labels = list;
    return true;
}

/* Reads an array, or a "const". False if the keyword does not count as present. */
static bool read_list_value(schema_compiler *compiler, schema_node *node, uint32_t id,
                            json_token value) {
    switch (id) {
    case ELICIT_KEYWORD_ENUM:
    case ELICIT_KEYWORD_CONST:
    case ELICIT_KEYWORD_ONE_OF:
    case ELICIT_KEYWORD_ANY_OF: return read_options(compiler, node, (elicit_keyword)id, value);
    case ELICIT_KEYWORD_ENUM_NAMES: return read_labels(compiler, node, value);
    case ELICIT_KEYWORD_TYPE: read_type_list(compiler, node); return true;
    case ELICIT_KEYWORD_DEFAULT:
        node->default_list = elicit_list_read(compiler, ELICIT_KEYWORD_DEFAULT, value);

        return true;
    default: json_skip(&compiler->context->cursor, value); return true;
    }
}

/* False if the keyword does not count as present. */
static OWN_REGISTERS bool read_keyword_value(schema_compiler *compiler, schema_node *node,
                                             uint32_t id, json_token value) {
    call_context *const context = compiler->context;
    if (is_wrong_kind(id, value)) {
        refuse_kind(compiler, node, id, value);
        return false;
    }
    if (value.kind == JSON_ARRAY || id == ELICIT_KEYWORD_CONST) {
        return read_list_value(compiler, node, id, value);
    }
    json_skip(&context->cursor, value);
    if (id == ELICIT_KEYWORD_TYPE) {
        node->types = type_of(context->cursor.text, value);
    } else if (value.kind == JSON_STRING) {
        source_decode_token(compiler->source, context, value);
        if (id == ELICIT_KEYWORD_DEFAULT) {
            node->default_points = value.points;
        }
    }
    return true;
}

static COLD void note_null_keyword(schema_node *node, uint32_t id, span key) {
    switch (id) {
    case ELICIT_KEYWORD_ITEMS:
    case KEYWORD_FOR_ARRAYS: node_note_null(node, NULL_OF_ARRAY, key.offset); break;
    case ELICIT_KEYWORD_PROPERTIES:
    case ELICIT_KEYWORD_REQUIRED:
    case ELICIT_KEYWORD_ADDITIONAL_PROPERTIES:
    case KEYWORD_FOR_OBJECTS: node_note_null(node, NULL_OF_OBJECT, key.offset); break;
    default: node_note_null(node, NULL_OF_FIELD, key.offset);
    }
}

/* A member whose key is not a keyword of forms. The node holds only the first of each class. */
static NOINLINE void read_other_member(schema_compiler *compiler, schema_node *node,
                                       key_stack *others, uint32_t id, span key) {
    const json_token value = elicit_json_whole_value(&compiler->context->cursor);
    elicit_keys_push(compiler->context, others, key);
    if (keyword_is_null(id, value)) {
        note_null_keyword(node, id, key);
    } else if (id < NODE_KEYWORDS && !node_has(node, id)) {
        node->present |= keyword_bit(id);
        node->values[id] = value.at;
    } else if (id == KEYWORD_BASE) {
        node->has_id = true;
    } else if (id == KEYWORD_APPLICATOR) {
        elicit_node_refuse(node, CAUSE_UNSUPPORTED, ELICIT_KEYWORD_NONE, key);
    } else if (id == KEYWORD_UNKNOWN && node->unknown_key.length == 0) {
        node->unknown_key = key;
    } else if (id == KEYWORD_UNKNOWN) {
        elicit_diagnose(compiler->context, CAUSE_UNKNOWN_KEYWORD, key);
    }
}

static HOT_INLINE bool json_is_simple(json_token value) {
    return value.kind >= JSON_STRING && value.kind <= JSON_BOOLEAN;
}

/* Reads on to the end of the object, and gives false. With `stop_at_items`, it gives true as soon
 * as it has opened the object of "items", which the caller reads before it calls again. */
static bool read_members(schema_compiler *compiler, schema_node *node, key_stack *others,
                         bool stop_at_items) {
    json_cursor *const cursor = &compiler->context->cursor;
    json_token key;
    while (json_member(cursor, &key)) {
        const uint32_t id = keyword_of(cursor->text, key);
        if (UNLIKELY(keyword_is_class(id))) {
            read_other_member(compiler, node, others, id, key.at);
            continue;
        }
        if (UNLIKELY(((node->present | node->refused) & keyword_bit(id)) != 0)) {
            keys_repeated(compiler->context, key.at);
        }
        json_token value = json_value(cursor);
        if (WITH_FAST_PATHS &&
            LIKELY(value.kind == keyword_kinds[id] && json_is_simple(value) && !value.escaped)) {
            if (id == ELICIT_KEYWORD_TYPE) {
                node->types = type_of(cursor->text, value);
            }
        } else if (id == ELICIT_KEYWORD_ITEMS && value.kind == JSON_OBJECT && stop_at_items) {
            return true;
        } else if (keyword_is_null(id, value)) {
            note_null_keyword(node, id, key.at);
            node->refused |= keyword_bit(id);
            continue;
        } else if (read_keyword_value(compiler, node, id, json_unpacked(value))) {
            value.at.length = cursor->at - value.at.offset;
        } else {
            node->refused |= keyword_bit(id);
            continue;
        }
        node->present |= keyword_bit(id);
        node->values[id] = value.at;
    }
    return false;
}

static void report_unknown_key(schema_compiler *compiler, schema_node *node) {
    if (UNLIKELY(node->unknown_key.length != 0)) {
        elicit_diagnose(compiler->context, CAUSE_UNKNOWN_KEYWORD, node->unknown_key);
        node->unknown_key.length = 0;
    }
}

static void read_items(schema_compiler *compiler, schema_node *node) {
    call_context *const context = compiler->context;
    const uint32_t start = context->cursor.at - 1;
    schema_node *const items = context_keep(context, sizeof *items);
    if (items == NULL) {
        return;
    }
    key_stack others = context_stack(context);
    node_start(items, start);
    items->items = NULL;
    read_members(compiler, items, &others, false);
    keys_close(context, &others);
    report_unknown_key(compiler, items);
    node->items = items;
    node->present |= KEYWORD_BIT(ITEMS);
    node->values[ELICIT_KEYWORD_ITEMS] = (span){start, context->cursor.at - start};
}

span elicit_node_read(schema_compiler *compiler, schema_node *node) {
    const keyword_set typing = KEYWORD_BIT(TYPE) | OPTION_KEYWORDS | KEYWORD_BIT(REF);
    call_context *const context = compiler->context;
    const json_token opening = json_value(&context->cursor);
    node_start(node, opening.at.offset);
    node->items = NULL;
    if (UNLIKELY(opening.kind != JSON_OBJECT)) {
        elicit_node_refuse(node, CAUSE_FIELD_KIND, ELICIT_KEYWORD_NONE,
                           json_skip(&context->cursor, opening));
        return opening.at;
    }
    key_stack others = context_stack(context);
    while (read_members(compiler, node, &others, true)) {
        read_items(compiler, node);
    }
    keys_close(context, &others);
    /* Where nothing gives a type, the unknown key is likely the cause, and is named in that error.
     */
    if (((node->present | node->refused) & typing) != 0) {
        report_unknown_key(compiler, node);
    }
    return opening.at;
}

schema_node *elicit_node_read_at(schema_compiler *compiler, uint32_t offset) {
    json_cursor *const cursor = &compiler->context->cursor;
    const json_place place = json_here(cursor);
    schema_node *const node = context_keep(compiler->context, sizeof *node);
    if (node != NULL) {
        json_revisit(cursor, offset);
        elicit_node_read(compiler, node);
        report_unknown_key(compiler, node);
        elicit_json_seek(cursor, place);
    }
    return context_halted(compiler->context) ? NULL : node;
}
