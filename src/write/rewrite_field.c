#include "write/rewrite.h"

static void copy_keywords(writer *out, const schema_source *source, const schema_node *node,
                          keyword_set keywords) {
    for (keyword_set rest = node->present & keywords; rest != 0; rest &= rest - 1) {
        const uint32_t keyword = lowest_bit(rest);
        elicit_write_key(out, elicit_keyword_name((elicit_keyword)keyword));
        elicit_write_compact(out, span_text(source->text, node->values[keyword]));
    }
}

static void write_type(writer *out, elicit_field_kind kind) {
    static const char *const types[] = {
        [ELICIT_FIELD_STRING] = "string",   [ELICIT_FIELD_NUMBER] = "number",
        [ELICIT_FIELD_INTEGER] = "integer", [ELICIT_FIELD_BOOLEAN] = "boolean",
        [ELICIT_FIELD_CHOICE] = "string",   [ELICIT_FIELD_MULTIPLE_CHOICE] = "array",
    };
    elicit_write_key(out, "type");
    elicit_write_string(out, elicit_string(types[kind]));
}

/* ---- Annotations and members of the author's own ---- */

typedef struct carried_member {
    span key;
    span value;
} carried_member;

/* Pushes each member that is carried over. */
static void collect_layer(schema_compiler *compiler, scratch_stack *members,
                          const schema_node *node, uint32_t layer) {
    call_context *const context = compiler->context;
    json_token key;
    json_reenter(&context->cursor, layer);
    while (elicit_json_member(&context->cursor, &key)) {
        const uint32_t id = keyword_of(context->cursor.text, key);
        const span value = elicit_json_whole_value(&context->cursor).at;
        /* Lint has reported the first misplaced keyword of each class. */
        const bool reported = id < NODE_KEYWORDS && value.offset == node->values[id].offset;
        if (keyword_is_carried(id)) {
            carried_member *const member = context_push(context, members, sizeof *member);
            if (member != NULL) {
                *member = (carried_member){key.at, value};
            }
        } else if (keyword_is_class(id) && !reported) {
            elicit_diagnose(context, CAUSE_DROPPED, key.at);
        }
    }
}

/* Of members with one name, the outermost layer's is kept. */
static void carry_members(writer *out, schema_compiler *compiler, const schema_node *node) {
    call_context *const context = compiler->context;
    scratch_stack members = context_stack(context);
    for (uint32_t i = 0; i < node->layer_count; i++) {
        collect_layer(compiler, &members, node, node->layers[i]);
    }
    span *const names = context_scratch(context, members.count * sizeof(span));
    name_set set = {.names = names, .count = members.count};
    set.slots = context_scratch(context, names_slot_bytes(set.count));
    for (uint32_t i = 0; i < set.count && !context_halted(context); i++) {
        const carried_member *const member = stack_item(&members, i, sizeof *member);
        names[i] = source_decode_token(compiler->source, context, json_string_at(member->key));
    }
    if (!context_halted(context)) {
        set.base = compiler->source->decoded;
        elicit_names_index(&set);
        for (uint32_t i = 0; i < set.count; i++) {
            const carried_member *const member = stack_item(&members, i, sizeof *member);
            if (elicit_names_find(&set, span_text(set.base, names[i])) == i) {
                rewrite_member(out, compiler->source, member->key, member->value);
            }
        }
    }
    context_release(context, members.start);
}

/* ---- Options ---- */

static void write_option_value(writer *out, const schema_source *source, const value_list *list,
                               uint32_t option) {
    const span value = list->options.values[option];
    elicit_write_text(out, span_text(source->text, list->kind == JSON_STRING
                                                       ? elicit_source_quoted(source, value)
                                                       : value));
}

/* An option with no label is labelled with its value. */
static void write_option_label(writer *out, const schema_source *source, const value_list *list,
                               const span *labels, uint32_t option) {
    const span label = option_label(&list->options, labels, option);
    if (label.offset != 0) {
        elicit_write_text(out, span_text(source->text, elicit_source_quoted(source, label)));
    } else {
        elicit_write_string(out, span_text(source->decoded, list->options.values[option]));
    }
}

static void write_option_array(writer *out, const schema_source *source, const value_list *list,
                               const span *labels) {
    elicit_write_key(out, labels != NULL ? "enumNames" : "enum");
    elicit_write_byte(out, '[');
    for (uint32_t i = 0; i < list->options.keys.count; i++) {
        elicit_write_comma(out);
        if (labels != NULL) {
            write_option_label(out, source, list, labels, i);
        } else {
            write_option_value(out, source, list, i);
        }
    }
    elicit_write_byte(out, ']');
}

/* Reads the next option of a "oneOf" or "anyOf", and writes its annotations. With no writer, they
 * have nowhere to go. */
static void carry_option_members(writer *out, schema_compiler *compiler) {
    json_cursor *const cursor = &compiler->context->cursor;
    json_token key;
    elicit_json_element(cursor);
    elicit_json_slow_value(cursor);
    while (elicit_json_member(cursor, &key)) {
        const uint32_t id = keyword_of(cursor->text, key);
        const span value = elicit_json_whole_value(cursor).at;
        if (id == ELICIT_KEYWORD_CONST || id == ELICIT_KEYWORD_TITLE) {
            continue;
        }
        if (out != NULL) {
            rewrite_member(out, compiler->source, key.at, value);
        } else if (id != ELICIT_KEYWORD_TYPE) {
            elicit_diagnose(compiler->context, CAUSE_DROPPED, key.at);
        }
    }
}

static void write_titled_options(writer *out, schema_compiler *compiler, const field_draft *draft) {
    const value_list *const list = draft->listed;
    const bool from_objects = list->options.keyword != ELICIT_KEYWORD_ENUM;
    json_cursor *const cursor = &compiler->context->cursor;
    elicit_write_key(out, draft->options_node != draft->node ? "anyOf" : "oneOf");
    elicit_write_byte(out, '[');
    json_reenter(cursor, list->options.at.offset);
    for (uint32_t i = 0, read = 0; i < list->options.keys.count; i++, read++) {
        elicit_write_comma(out);
        elicit_write_raw(out, "{\"const\":");
        write_option_value(out, compiler->source, list, i);
        elicit_write_key(out, "title");
        write_option_label(out, compiler->source, list, listed_labels(draft), i);
        for (; read < option_position(&list->options, i); read++) {
            elicit_json_element(cursor);
            elicit_json_whole_value(cursor);
        }
        if (from_objects) {
            carry_option_members(out, compiler);
        } else {
            elicit_json_element(cursor);
            elicit_json_whole_value(cursor);
        }
        elicit_write_byte(out, '}');
    }
    elicit_write_byte(out, ']');
}

static void write_plain_options(writer *out, schema_compiler *compiler, const field_draft *draft) {
    const value_list *const list = draft->listed;
    const span *const labels = listed_labels(draft);
    write_option_array(out, compiler->source, list, NULL);
    if (labels != NULL) {
        write_option_array(out, compiler->source, list, labels);
    }
    if (list->options.keyword != ELICIT_KEYWORD_ENUM) {
        json_reenter(&compiler->context->cursor, list->options.at.offset);
        for (uint32_t i = 0; i < list->count; i++) {
            carry_option_members(NULL, compiler);
        }
    }
}

static bool wants_titles(const schema_compiler *compiler, const field_draft *draft) {
    return settings_have(compiler->context->settings, HAS_TITLED_OPTIONS) &&
           (listed_labels(draft) != NULL || draft->listed->annotated);
}

/* Reports each list that says no more than the one that is written. */
static void drop_other_lists(schema_compiler *compiler, const schema_node *options_node,
                             keyword_set written) {
    for (keyword_set rest = options_node->present & OPTION_KEYWORDS & ~written; rest != 0;
         rest &= rest - 1) {
        elicit_diagnose(
            compiler->context, CAUSE_DROPPED,
            elicit_key_before(compiler->source->text, options_node->values[lowest_bit(rest)]));
    }
}

static void write_options(writer *out, schema_compiler *compiler, const field_draft *draft) {
    copy_keywords(out, compiler->source, draft->options_node, KEYWORD_BIT(CONST));
    if (draft->listed == NULL) {
        return;
    }
    if (wants_titles(compiler, draft)) {
        write_titled_options(out, compiler, draft);
    } else {
        write_plain_options(out, compiler, draft);
    }
    drop_other_lists(compiler, draft->options_node,
                     KEYWORD_BIT(CONST) | keyword_bit(draft->listed->options.keyword));
}

static void write_items(writer *out, schema_compiler *compiler, const field_draft *draft) {
    const schema_node *const items = draft->options_node;
    elicit_write_key(out, "items");
    elicit_write_byte(out, '{');
    if (draft->listed == NULL || !wants_titles(compiler, draft) ||
        node_has(items, ELICIT_KEYWORD_TYPE)) {
        write_type(out, ELICIT_FIELD_STRING);
    }
    copy_keywords(out, compiler->source, items, ANNOTATION_KEYWORDS);
    write_options(out, compiler, draft);
    /* Clients draw no items that have only a "const". */
    if (draft->listed == NULL) {
        write_option_array(out, compiler->source, draft->options, NULL);
        elicit_diagnose(compiler->context, CAUSE_RESPELT, draft->options->options.at);
    }
    carry_members(out, compiler, items);
    elicit_write_byte(out, '}');
}

void elicit_rewrite_field(writer *out, schema_compiler *compiler, const field_draft *draft) {
    call_context *const context = compiler->context;
    const schema_node *const node = draft->node;
    const bool multiple = draft->kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    const keyword_set in_force = draft->field->keywords;
    if (multiple && !settings_have(context->settings, HAS_MULTIPLE_CHOICE)) {
        elicit_diagnose(context, CAUSE_INEXPRESSIBLE, node->values[ELICIT_KEYWORD_TYPE]);
        return;
    }
    const json_place place = json_here(&context->cursor);
    rewrite_name(out, compiler->source, draft->key);
    elicit_write_byte(out, '{');
    write_type(out, draft->kind);
    copy_keywords(out, compiler->source, node, KEYWORD_BIT(TITLE) | KEYWORD_BIT(DESCRIPTION));
    if (multiple) {
        write_items(out, compiler, draft);
        copy_keywords(out, compiler->source, node, ARRAY_KEYWORDS & ~KEYWORD_BIT(ITEMS));
    } else {
        write_options(out, compiler, draft);
        copy_keywords(out, compiler->source, node, in_force & (STRING_KEYWORDS | NUMBER_KEYWORDS));
    }
    copy_keywords(out, compiler->source, node, in_force & KEYWORD_BIT(DEFAULT));
    carry_members(out, compiler, node);
    elicit_write_byte(out, '}');
    elicit_json_seek(&context->cursor, place);
}
