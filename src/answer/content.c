#include "answer/content.h"

#include "answer/extra.h"
#include "answer/value.h"
#include "form/format.h"
#include "json/decimal.h"

/* What a shortcut has learnt of a value. */
typedef struct shortcut_result {
    uint32_t option;
    int64_t millionths;
} shortcut_result;

/* True only for a value that is right. False says nothing, and the full check then decides. */
static HOT_INLINE bool takes_shortcut(shortcut_result *out, const form_field *field,
                                      const char *text, json_token value) {
    bool whole = false;
    switch (field->shortcut) {
    case SHORTCUT_LENGTH:
        return value.kind == JSON_STRING && value.points >= field->least &&
               value.points <= field->most;
    case SHORTCUT_FORMAT:
        return value.kind == JSON_STRING && !value.escaped && value.points >= field->least &&
               value.points <= field->most &&
               elicit_has_format(span_text(text, json_inside(value.at)),
                                 (elicit_format)field->format);
    case SHORTCUT_OPTION:
        if (value.kind == JSON_STRING && !value.escaped) {
            out->option = names_find(&field->options->keys, span_text(text, json_inside(value.at)));
        }
        return out->option != ELICIT_NO_INDEX;
    case SHORTCUT_BOOLEAN: return value.kind == JSON_BOOLEAN;
    case SHORTCUT_INTEGER:
    case SHORTCUT_NUMBER:
        return value.kind == JSON_NUMBER &&
               decimal_millionths(&out->millionths, &whole, span_text(text, value.at)) &&
               (whole || field->shortcut == SHORTCUT_NUMBER) && out->millionths >= field->low &&
               out->millionths <= field->high;
    default: return false;
    }
}

/* Fills in a value that is all zero, as elicit_scalar_value would. The text of an option or a
 * boolean needs no copy. */
static OWN_FRAME void keep_shortcut(const content_walk *walk, elicit_value *kept,
                                    const form_field *field, json_token value,
                                    shortcut_result result) {
    const char *const text = walk->context->cursor.text;
    kept->option = result.option;
    if (result.option != ELICIT_NO_INDEX) {
        kept->kind = ELICIT_VALUE_OPTION;
        kept->text = option_text(&walk->schema->source, field, result.option);
    } else if (value.kind == JSON_BOOLEAN) {
        kept->kind = ELICIT_VALUE_BOOLEAN;
        kept->boolean = text[value.at.offset] == 't';
        kept->text = (elicit_text){kept->boolean ? "true" : "false", value.at.length};
    } else if (value.kind == JSON_NUMBER) {
        kept->kind = ELICIT_VALUE_NUMBER;
        kept->integer = result.millionths / 1000000;
        kept->text = context_keep_text(walk->context, span_text(text, value.at), false);
    } else {
        kept->kind = ELICIT_VALUE_TEXT;
        kept->text =
            context_keep_text(walk->context, span_text(text, json_inside(value.at)), value.escaped);
    }
}

static NOINLINE uint32_t find_escaped_field(const content_walk *walk, json_token key) {
    const scratch_mark mark = context_mark(walk->context);
    const uint32_t index =
        elicit_names_find(&walk->schema->names, elicit_context_string(walk->context, key));
    context_release(walk->context, mark);
    return index;
}

/* Most answers come in the order of their form, so the field after the last one is tried first. */
static HOT_INLINE uint32_t find_field(const content_walk *walk, json_token key, uint32_t next) {
    const name_set *const names = &walk->schema->names;
    const elicit_text name = span_text(walk->context->cursor.text, json_inside(key.at));
    if (UNLIKELY(key.escaped)) {
        return find_escaped_field(walk, json_unpacked(key));
    }
    return names_find_from(names, name, next);
}

static HOT_INLINE void read_content_members(content_walk *walk, elicit_value *values) {
    call_context *const context = walk->context;
    walk->extras = (extra_members){.keys = context_stack(context)};
    uint32_t next = 0;
    json_token key;
    while (json_member(&context->cursor, &key)) {
        const uint32_t index = find_field(walk, key, next);
        if (UNLIKELY(index == ELICIT_NO_INDEX)) {
            elicit_content_extra(walk, json_unpacked(key));
            continue;
        }
        if (UNLIKELY(bitset_has(walk->seen, index))) {
            keys_repeated(context, key.at);
        }
        bitset_add(walk->seen, index);
        next = index + 1;
        const json_token value = json_value(&context->cursor);
        const form_field *const field = walk->schema->fields[index];
        shortcut_result result = {ELICIT_NO_INDEX, 0};
        if (!WITH_FAST_PATHS || !takes_shortcut(&result, field, context->cursor.text, value)) {
            elicit_content_value(walk, index, json_unpacked(value));
        } else if (values != NULL) {
            keep_shortcut(walk, &values[index], field, value, result);
        }
    }
    keys_close(context, &walk->extras.keys);
}

static COLD void report_missing(const content_walk *walk, size_t word, uint64_t missing, span at) {
    for (; missing != 0; missing &= missing - 1) {
        content_enter_field(walk, (uint32_t)word * 64 + lowest_bit(missing));
        elicit_diagnose_pending(
            walk->context,
            &(pending_diagnostic){CAUSE_REQUIRED, ELICIT_KEYWORD_REQUIRED, at,
                                  schema_span(walk->schema, walk->schema->required_at), 0});
    }
    context_leave_field(walk->context);
}

static HOT_INLINE void check_content(call_context *context, const elicit_schema *schema,
                                     json_token opening, elicit_value *values) {
    const size_t words = bitset_words(schema->names.count);
    const scratch_mark mark = context_mark(context);
    uint64_t few[2] = {0, 0};
    content_walk walk;
    walk.context = context;
    walk.schema = schema;
    walk.values = values;
    walk.seen = few;
    walk.folded.slots = NULL;
    if (UNLIKELY(words > 1)) {
        walk.seen = context_scratch(context, 2 * words * sizeof(uint64_t));
        if (walk.seen == NULL) {
            return;
        }
        memset(walk.seen, 0, 2 * words * sizeof(uint64_t));
    }
    walk.nulls = walk.seen + words;
    if (LIKELY(opening.kind == JSON_OBJECT)) {
        read_content_members(&walk, values);
    }
    for (size_t i = 0; i < words; i++) {
        const uint64_t missing = schema->required[i] & (~walk.seen[i] | walk.nulls[i]);
        if (UNLIKELY(missing != 0)) {
            report_missing(&walk, i, missing, opening.at);
        }
    }
    context_release(context, mark);
}

void elicit_content_check(call_context *context, const elicit_schema *schema, json_token opening,
                          elicit_value *values) {
    check_content(context, schema, opening, values);
}

elicit_status elicit_validate(const elicit_schema *schema, elicit_text content, elicit_arena *arena,
                              elicit_report *report) {
    if (!arguments_are_usable(content, arena, report) || schema == NULL) {
        return ELICIT_BAD_ARGUMENT;
    }
    call_context context;
    if (context_open(&context, content, &schema->settings, arena, report)) {
        const json_token opening = json_first_value(&context.cursor);
        if (LIKELY(opening.kind == JSON_OBJECT)) {
            check_content(&context, schema, opening, NULL);
        } else {
            content_refuse(&context, CAUSE_CONTENT_KIND, opening);
        }
        json_finish(&context.cursor);
    }
    return context_close(&context, false);
}
