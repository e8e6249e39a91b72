#include "compile/alternatives.h"

#include "compile/lint/advice.h"
#include "report/keys.h"
#include "json/decimal.h"

/* One element of the array. A member that it lacks has the kind JSON_NONE. */
typedef struct alternative {
    span at;
    json_token value;
    json_token title;
    json_token type;
} alternative;

typedef struct alternatives_summary {
    uint32_t branches; /* Elements that are neither an option nor null */
    span last;         /* The last element that is not null */
    bool escaped;
    bool has_titles;
    scratch_stack titles; /* A span for each entry of the list, while `entries` is still growing */
} alternatives_summary;

static void check_option_description(schema_compiler *compiler, schema_node *node,
                                     json_token value) {
    if (value.kind == JSON_STRING) {
        elicit_advise_text(compiler->context,
                           elicit_source_decode(compiler->source, compiler->context, value.at),
                           value.at);
    } else {
        elicit_node_refuse(node, CAUSE_NEEDS_STRING, ELICIT_KEYWORD_DESCRIPTION, value.at);
    }
}

/* An option's other members may annotate it, but not constrain it. Only the end of the array shows
 * whether its elements are options, so this reads them again. */
static COLD void check_option_keys(schema_compiler *compiler, schema_node *node,
                                   const value_list *list) {
    const keyword_set allowed = ANNOTATION_KEYWORDS | KEYWORD_BIT(CONST) | KEYWORD_BIT(TYPE);
    json_cursor *const cursor = &compiler->context->cursor;
    const json_place end = json_here(cursor);
    json_reenter(cursor, list->options.at.offset);
    while (elicit_json_element(cursor)) {
        json_token key = elicit_json_slow_value(cursor);
        if (key.kind != JSON_OBJECT) {
            json_skip(cursor, key);
            continue;
        }
        while (elicit_json_member(cursor, &key)) {
            const uint32_t id = keyword_of(cursor->text, key);
            const json_token value = elicit_json_whole_value(cursor);
            if (keyword_is_null(id, value)) {
                continue;
            }
            if (id == ELICIT_KEYWORD_DESCRIPTION) {
                check_option_description(compiler, node, value);
            } else if (id == KEYWORD_UNKNOWN) {
                elicit_diagnose(compiler->context, CAUSE_UNKNOWN_KEYWORD, key.at);
            } else if (id <= KEYWORD_APPLICATOR && (keyword_bit(id) & allowed) == 0) {
                elicit_node_refuse(node, CAUSE_UNSUPPORTED, keyword_public(id), key.at);
            }
        }
    }
    elicit_json_seek(cursor, end);
}

static json_token *alternative_member(alternative *entry, uint32_t id) {
    switch (id) {
    case ELICIT_KEYWORD_CONST: return &entry->value;
    case ELICIT_KEYWORD_TITLE: return &entry->title;
    case ELICIT_KEYWORD_TYPE: return &entry->type;
    default: return NULL;
    }
}

static void read_alternative(schema_compiler *compiler, schema_node *node, value_list *list,
                             alternative *entry) {
    call_context *const context = compiler->context;
    key_stack others = context_stack(context);
    json_token key;
    while (json_member(&context->cursor, &key)) {
        const uint32_t id = keyword_of(context->cursor.text, key);
        json_token *const member = alternative_member(entry, id);
        json_token value = json_value(&context->cursor);
        value.at = json_skip(&context->cursor, value);
        if (keyword_is_null(id, value)) {
            node_note_null(node, NULL_OF_FIELD, key.at.offset);
        }
        if (UNLIKELY(member == NULL)) {
            list->annotated |= !keyword_is_null(id, value);
            elicit_keys_push(context, &others, key.at);
        } else if (UNLIKELY(member->kind != JSON_NONE)) {
            keys_repeated(context, key.at);
        } else {
            *member = value;
        }
    }
    entry->at.length = context->cursor.at - entry->at.offset;
    keys_close(context, &others);
}

/* Whether an option's value is of the type that it repeats. */
static bool option_fits_type(const schema_compiler *compiler, const alternative *entry) {
    switch (type_of(compiler->source->text, entry->type)) {
    case TYPE_STRING: return entry->value.kind == JSON_STRING;
    case TYPE_NUMBER: return entry->value.kind == JSON_NUMBER;
    case TYPE_INTEGER:
        return entry->value.kind == JSON_NUMBER &&
               elicit_decimal_is_whole(span_text(compiler->source->text, entry->value.at));
    case TYPE_BOOLEAN: return entry->value.kind == JSON_BOOLEAN;
    case TYPE_NULL: return entry->value.kind == JSON_NULL;
    default: return false;
    }
}

static void add_option(schema_compiler *compiler, schema_node *node, value_list *list,
                       const alternative *entry, alternatives_summary *summary) {
    span *const title = context_push(compiler->context, &summary->titles, sizeof *title);
    if (title == NULL) {
        return;
    }
    *title = (span){0, 0};
    if (LIKELY(entry->title.kind == JSON_STRING)) {
        *title = json_inside(entry->title.at);
        summary->has_titles |= entry->value.kind != JSON_NULL;
    } else if (entry->title.kind != JSON_NONE && entry->title.kind != JSON_NULL) {
        elicit_node_refuse(node, CAUSE_NEEDS_STRING, ELICIT_KEYWORD_TITLE, entry->title.at);
    } else if (list->untitled.length == 0 && entry->value.kind != JSON_NULL) {
        list->untitled = entry->at;
    }
    if (entry->type.kind != JSON_NONE && !option_fits_type(compiler, entry)) {
        elicit_node_refuse(node, CAUSE_OPTION_TYPE, ELICIT_KEYWORD_TYPE, entry->value.at);
    }
    summary->escaped |= entry->value.escaped | entry->title.escaped;
    elicit_list_add(compiler, list, entry->value);
}

static NOINLINE void read_alternatives(schema_compiler *compiler, schema_node *node,
                                       value_list *list, alternatives_summary *summary) {
    json_cursor *const cursor = &compiler->context->cursor;
    while (json_element(cursor)) {
        const json_token opening = json_value(cursor);
        if (UNLIKELY(opening.kind != JSON_OBJECT)) {
            elicit_node_refuse(node, CAUSE_NEEDS_OPTIONS, list->options.keyword,
                               json_skip(cursor, opening));
            continue;
        }
        alternative entry = {.at = opening.at};
        read_alternative(compiler, node, list, &entry);
        if (entry.value.kind == JSON_NONE && type_of(cursor->text, entry.type) == TYPE_NULL) {
            entry.value = (json_token){entry.at, 0, JSON_NULL, false};
        }
        if (entry.value.kind != JSON_NULL) {
            summary->last = entry.at;
        }
        if (LIKELY(entry.value.kind != JSON_NONE)) {
            add_option(compiler, node, list, &entry, summary);
        } else {
            summary->branches++;
        }
    }
}

static void keep_titles(schema_compiler *compiler, value_list *list, const scratch_stack *titles) {
    list->titles = context_keep(compiler->context, list->count * sizeof(span));
    for (uint32_t i = 0; list->titles != NULL && i < list->count; i++) {
        list->titles[i] = *(const span *)stack_item(titles, i, sizeof(span));
    }
}

/* Whether the array is one schema beside null. A string with a title and no more is an option. */
static bool is_nullable_branch(const value_list *list, const alternatives_summary *summary) {
    return list->nulls != 0 && list->count - list->nulls + summary->branches == 1 &&
           (list->kind != JSON_STRING || !summary->has_titles || list->annotated);
}

/* Decides between options, a nullable branch and a union. */
static bool are_options(schema_compiler *compiler, schema_node *node, const value_list *list,
                        const alternatives_summary *summary) {
    if (node->nullable.length == 0) {
        node->nullable = list->null_at;
    }
    if (is_nullable_branch(list, summary) && node->branch.length == 0) {
        node->branch = summary->last;
        return false;
    }
    if (summary->branches != 0) {
        elicit_node_refuse(node, CAUSE_UNION, list->options.keyword, list->options.at);
        return false;
    }
    if (list->annotated) {
        check_option_keys(compiler, node, list);
    }
    return true;
}

value_list *elicit_alternatives_read(schema_compiler *compiler, schema_node *node,
                                     elicit_keyword keyword, json_token opening) {
    call_context *const context = compiler->context;

    value_list *const list = elicit_list_open(compiler, keyword, opening);
    if (list == NULL) {
        return NULL;
    }
    alternatives_summary summary = {.titles = context_stack(context)};
    read_alternatives(compiler, node, list, &summary);
    list->options.at.length = context->cursor.at - opening.at.offset;
    if (summary.has_titles && !context_halted(context)) {
        keep_titles(compiler, list, &summary.titles);
    }
    context_release(context, summary.titles.start);
    if (UNLIKELY(summary.escaped)) {
        elicit_list_decode(compiler, list->entries,
                           list_holds(list, JSON_STRING) ? list->count : 0);
        elicit_list_decode(compiler, list->titles, list->titles != NULL ? list->count : 0);
    }
    const bool regular = list->nulls == 0 && summary.branches == 0 && !list->annotated;
    return (regular || are_options(compiler, node, list, &summary)) && !context_halted(context)
               ? list
               : NULL;
}
