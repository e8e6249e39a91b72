#include "write/rewrite.h"

#include "write/field.h"
#include "json/string.h"

typedef struct draft_writer {
    field_writer field;
    schema_compiler *compiler;
    const field_draft *draft;
    const value_list *list; /* The options that are written, or NULL */
    const span *labels;
} draft_writer;

static const draft_writer *draft_writer_of(const field_writer *field) {
    return (const void *)field;
}

static const schema_node *level_node(const field_draft *draft, field_level level) {
    return level == LEVEL_ITEMS ? draft->options_node : draft->node;
}

static void copy_keywords(const field_writer *field, field_level level, keyword_set keywords) {
    const draft_writer *const self = draft_writer_of(field);
    const schema_node *const node = level_node(self->draft, level);
    if (level == LEVEL_FIELD) {
        /* Lint has reported those that are not in force. A false "uniqueItems" never is. */
        keywords &= self->draft->field->keywords | KEYWORD_BIT(TITLE) | KEYWORD_BIT(DESCRIPTION) |
                    KEYWORD_BIT(CONST) |
                    (field->kind == ELICIT_FIELD_MULTIPLE_CHOICE ? ARRAY_KEYWORDS : 0);
    }
    for (keyword_set rest = node->present & keywords; rest != 0; rest &= rest - 1) {
        const uint32_t keyword = lowest_bit32(rest);
        elicit_write_key(field->out, elicit_keyword_name((elicit_keyword)keyword));
        elicit_write_compact(field->out,
                             span_text(self->compiler->source->text, node->values[keyword]));
    }
}

/* ---- Depth, which grows where a definition becomes `items` or options get titles ---- */

void elicit_rewrite_check_depth(call_context *context, uint32_t depth, span value) {
    const elicit_text json = span_text(context->cursor.text, value);
    const uint32_t most = context->settings->max_depth;
    for (uint32_t at = 0; at < json.len && depth <= most;) {
        const char byte = json.ptr[at];
        const uint32_t string_bytes = elicit_string_span(json, at).length;
        depth += byte == '{' || byte == '[';
        depth -= byte == '}' || byte == ']';
        at += string_bytes != 0 ? string_bytes : 1;
    }
    if (depth > most) {
        elicit_context_halt(context, CAUSE_REWRITE_TOO_DEEP, value, most);
    }
}

/* The depth inside the field's innermost object or array: a titled option, if it has those. */
static uint32_t innermost_depth(const draft_writer *self) {
    const field_writer *const field = &self->field;
    uint32_t depth = DEPTH_OF_FIELD + (field->kind == ELICIT_FIELD_MULTIPLE_CHOICE ? 1U : 0U);
    if (field->has_list) {
        depth += field_is_titled(field, self->compiler->context->settings) ? 2 : 1;
    }
    return depth;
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
        const json_token value = elicit_json_whole_value(&context->cursor);
        /* Lint has reported nulls, and the first misplaced keyword of each class. */
        const bool reported = keyword_is_null(id, value) ||
                              (id < NODE_KEYWORDS && value.at.offset == node->values[id].offset);
        if (keyword_is_carried(id)) {
            carried_member *const member = context_push(context, members, sizeof *member);
            if (member != NULL) {
                *member = (carried_member){key.at, value.at};
            }
        } else if (keyword_is_class(id) && !reported) {
            elicit_diagnose(context, CAUSE_DROPPED, key.at);
        }
    }
}

/* Of members with one name, the outermost layer's is kept. */
static void carry_members(const field_writer *field, field_level level) {
    schema_compiler *const compiler = draft_writer_of(field)->compiler;
    const schema_node *const node = level_node(draft_writer_of(field)->draft, level);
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
                elicit_rewrite_check_depth(
                    context, DEPTH_OF_FIELD + (level == LEVEL_ITEMS ? 1U : 0U), member->value);
                rewrite_member(field->out, compiler->source, member->key, member->value);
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

/* Reads the next option of a "oneOf" or "anyOf", and writes its annotations. With no writer, they
 * have nowhere to go. */
static void carry_option_members(writer *out, const draft_writer *self) {
    schema_compiler *const compiler = self->compiler;
    json_cursor *const cursor = &compiler->context->cursor;
    json_token key;
    elicit_json_element(cursor);
    elicit_json_slow_value(cursor);
    while (elicit_json_member(cursor, &key)) {
        const uint32_t id = keyword_of(cursor->text, key);
        const json_token value = elicit_json_whole_value(cursor);
        if (id == ELICIT_KEYWORD_CONST || id == ELICIT_KEYWORD_TITLE ||
            keyword_is_null(id, value)) {
            continue;
        }
        if (out != NULL) {
            elicit_rewrite_check_depth(compiler->context, innermost_depth(self), value.at);
            rewrite_member(out, compiler->source, key.at, value.at);
        } else if (id != ELICIT_KEYWORD_TYPE) {
            elicit_diagnose(compiler->context, CAUSE_DROPPED, key.at);
        }
    }
}

/* The cursor stays in the list between options, and passes over those that were taken out. */
static void carry_titled_option(const draft_writer *self, uint32_t option) {
    const option_set *const options = &self->list->options;
    json_cursor *const cursor = &self->compiler->context->cursor;
    if (options->keyword == ELICIT_KEYWORD_ENUM) {
        return;
    }
    if (option == 0) {
        json_reenter(cursor, options->at.offset);
    }
    for (uint32_t read = option != 0 ? option_position(options, option - 1) + 1 : 0;
         read < option_position(options, option); read++) {
        elicit_json_element(cursor);
        elicit_json_whole_value(cursor);
    }
    carry_option_members(self->field.out, self);
}

static void copy_option(const field_writer *field, option_part part, uint32_t option) {
    const draft_writer *const self = draft_writer_of(field);
    if (part == OPTION_VALUE) {
        write_option_value(field->out, self->compiler->source, self->list, option);
    } else if (part == OPTION_LABEL) {
        write_option_label(field->out, self->compiler->source, self->list, self->labels, option);
    } else {
        carry_titled_option(self, option);
    }
}

/* Reports the members of options that are written as a plain list, and each list that says no more
 * than the one that is written. */
static void diagnose_dropped_options(const draft_writer *self) {
    schema_compiler *const compiler = self->compiler;
    const option_set *const options = &self->list->options;
    const schema_node *const node = self->draft->options_node;
    const keyword_set written = KEYWORD_BIT(CONST) | keyword_bit(options->keyword);
    if (options->keyword != ELICIT_KEYWORD_ENUM &&
        !field_is_titled(&self->field, compiler->context->settings)) {
        json_reenter(&compiler->context->cursor, options->at.offset);
        for (uint32_t i = 0; i < self->list->count; i++) {
            carry_option_members(NULL, self);
        }
    }
    for (keyword_set rest = node->present & OPTION_KEYWORDS & ~written; rest != 0;
         rest &= rest - 1) {
        elicit_diagnose(
            compiler->context, CAUSE_DROPPED,
            elicit_key_before(compiler->source->text, node->values[lowest_bit32(rest)]));
    }
}

/* ---- The field ---- */

void elicit_rewrite_field(writer *out, schema_compiler *compiler, const field_draft *draft) {
    call_context *const context = compiler->context;
    const bool multiple = draft->kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    if (multiple && !settings_have(context->settings, HAS_MULTIPLE_CHOICE)) {
        elicit_diagnose(context, CAUSE_INEXPRESSIBLE, draft->node->values[ELICIT_KEYWORD_TYPE]);
        return;
    }
    const value_list *const listed = draft->listed;
    /* Clients draw no items that have only a "const", so it is written as a list too. */
    const value_list *const list = listed == NULL && multiple ? draft->options : listed;
    const span *const labels = listed != NULL ? listed_labels(draft) : NULL;
    const draft_writer self = {{.out = out,
                                .kind = draft->kind,
                                .has_list = list != NULL,
                                .has_labels = labels != NULL,
                                .annotated = listed != NULL && listed->annotated,
                                .typed_items = node_has(draft->options_node, ELICIT_KEYWORD_TYPE),
                                .option_count = list != NULL ? list->options.keys.count : 0,
                                .keywords = copy_keywords,
                                .option = copy_option,
                                .others = carry_members},
                               compiler,
                               draft,
                               list,
                               labels};
    const json_place place = json_here(&context->cursor);
    rewrite_name(out, compiler->source, draft->key);
    elicit_write_field(&self.field, context->settings);
    elicit_rewrite_check_depth(context, innermost_depth(&self), (span){0, 0});
    if (listed != NULL) {
        diagnose_dropped_options(&self);
    } else if (list != NULL) {
        elicit_diagnose(context, CAUSE_RESPELT, list->options.at);
    }
    elicit_json_seek(&context->cursor, place);
}
