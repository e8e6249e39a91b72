#include "answer/content.h"

#include "report/keys.h"
#include "value/format.h"
#include "json/decimal.h"

/* True only for a value that is right. Any other takes the long way, which has the last word. */
static HOT_INLINE bool takes_shortcut(const field_record *rules, const char *text,
                                      json_token value) {
    int64_t number = 0;
    bool whole = false;
    switch (rules->shortcut) {
    case SHORTCUT_LENGTH:
        return value.kind == JSON_STRING && value.points >= rules->least &&
               value.points <= rules->most;
    case SHORTCUT_FORMAT:
        return value.kind == JSON_STRING && !value.escaped && value.points >= rules->least &&
               value.points <= rules->most &&
               elicit_has_format(span_text(text, json_inside(value.at)),
                                 (elicit_format)rules->format);
    case SHORTCUT_OPTION:
        return value.kind == JSON_STRING && !value.escaped &&
               names_find(&rules->options->keys, span_text(text, json_inside(value.at))) !=
                   ELICIT_NO_INDEX;
    case SHORTCUT_BOOLEAN: return value.kind == JSON_BOOLEAN;
    case SHORTCUT_INTEGER:
    case SHORTCUT_NUMBER:
        return value.kind == JSON_NUMBER &&
               decimal_millionths(&number, &whole, span_text(text, value.at)) &&
               (whole || rules->shortcut == SHORTCUT_NUMBER) && number >= rules->low &&
               number <= rules->high;
    default: return false;
    }
}

static NOINLINE uint32_t find_escaped_field(const content_walk *walk, json_token key) {
    unsigned char *const scratch = walk->task->space.high;
    const uint32_t index =
        elicit_names_find(&walk->schema->names, elicit_content_string(walk->task, key));
    walk->task->space.high = scratch;
    return index;
}

/* Most answers come in the order of their form, so the field after the last one is tried first. */
static HOT_INLINE uint32_t find_field(const content_walk *walk, json_token key, uint32_t next) {
    const name_set *const names = &walk->schema->names;
    const elicit_text name = span_text(walk->task->json.text, json_inside(key.at));
    if (UNLIKELY(key.escaped)) {
        return find_escaped_field(walk, json_unpacked(key));
    }
    return LIKELY(next < names->count && names_match(names, next, name)) ? next
                                                                         : names_find(names, name);
}

static HOT_INLINE void read_content_members(content_walk *walk) {
    job *const task = walk->task;
    const key_list extras = keys_open(task);
    uint32_t next = 0;
    json_token key;
    while (json_member(&task->json, &key)) {
        const uint32_t index = find_field(walk, key, next);
        if (UNLIKELY(index == ELICIT_NO_INDEX)) {
            elicit_content_extra(walk, json_unpacked(key));
            continue;
        }
        if (UNLIKELY(bitset_has(walk->seen, index))) {
            keys_repeated(task, key.at);
        }
        bitset_add(walk->seen, index);
        next = index + 1;
        const json_token value = json_value(&task->json);
        if (walk->values != NULL ||
            !takes_shortcut(walk->schema->fields[index], task->json.text, value)) {
            elicit_content_value(walk, index, json_unpacked(value));
        }
    }
    keys_close(task, extras);
}

static COLD void report_missing(const content_walk *walk, size_t word, uint64_t missing, span at) {
    for (; missing != 0; missing &= missing - 1) {
        content_enter_field(walk, (uint32_t)word * 64 + lowest_bit(missing));
        elicit_job_find(walk->task, &(finding){CAUSE_REQUIRED, ELICIT_KEYWORD_REQUIRED, at,
                                               walk->schema->required_at, 0});
    }
    job_leave_field(walk->task);
}

static HOT_INLINE void check_content(job *task, const elicit_schema *schema, json_token opening,
                                     elicit_value *values) {
    const size_t words = bitset_words(schema->names.count);
    unsigned char *const scratch = task->space.high;
    uint64_t few[2] = {0, 0};
    content_walk walk;
    walk.task = task;
    walk.schema = schema;
    walk.values = values;
    walk.seen = few;
    walk.folded.slots = NULL;
    if (UNLIKELY(words > 1)) {
        walk.seen = job_scratch(task, 2 * words * sizeof(uint64_t));
        if (walk.seen == NULL) {
            return;
        }
        memset(walk.seen, 0, 2 * words * sizeof(uint64_t));
    }
    walk.nulls = walk.seen + words;
    if (LIKELY(opening.kind == JSON_OBJECT)) {
        read_content_members(&walk);
    }
    for (size_t i = 0; i < words; i++) {
        const uint64_t missing = schema->required[i] & (~walk.seen[i] | walk.nulls[i]);
        if (UNLIKELY(missing != 0)) {
            report_missing(&walk, i, missing, opening.at);
        }
    }
    task->space.high = scratch;
}

void elicit_content_check(job *task, const elicit_schema *schema, json_token opening,
                          elicit_value *values) {
    check_content(task, schema, opening, values);
}

elicit_status elicit_validate(const elicit_schema *schema, elicit_text content, elicit_arena *arena,
                              elicit_report *report) {
    if (!job_arguments_fit(content, arena, report) || schema == NULL) {
        return ELICIT_BAD_ARGUMENT;
    }
    job task;
    if (job_open(&task, content, &schema->given, arena, report)) {
        const json_token opening = json_first_value(&task.json);
        if (LIKELY(opening.kind == JSON_OBJECT)) {
            check_content(&task, schema, opening, NULL);
        } else {
            content_refuse(&task, CAUSE_CONTENT_KIND, opening);
        }
        json_finish(&task.json);
    }
    return job_close(&task, false);
}
