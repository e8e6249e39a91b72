/* Judges the value of a field in an answer, reports all that it breaks, and keeps it if asked to.
 */
#include "answer/content.h"
#include "value/check.h"
#include "json/string.h"

elicit_text elicit_content_string(job *task, json_token string) {
    const elicit_text raw = span_text(task->json.text, json_inside(string.at));
    if (!string.escaped) {
        return raw;
    }
    char *const decoded = job_scratch(task, raw.len);
    return decoded != NULL ? (elicit_text){decoded, elicit_string_decode(decoded, raw)}
                           : TEXT_OF("");
}

static cause broken_cause(const field_record *rules, elicit_keyword keyword) {
    static const uint8_t by_format[] = {[ELICIT_FORMAT_EMAIL] = CAUSE_NOT_EMAIL,
                                        [ELICIT_FORMAT_URI] = CAUSE_NOT_URI,
                                        [ELICIT_FORMAT_DATE] = CAUSE_NOT_DATE,
                                        [ELICIT_FORMAT_DATE_TIME] = CAUSE_NOT_DATE_TIME};
    static const uint8_t by_keyword[] = {[ELICIT_KEYWORD_TYPE] = CAUSE_WANTS_WHOLE,
                                         [ELICIT_KEYWORD_ENUM] = CAUSE_NOT_OPTION,
                                         [ELICIT_KEYWORD_CONST] = CAUSE_NOT_CONST,
                                         [ELICIT_KEYWORD_ONE_OF] = CAUSE_NOT_OPTION,
                                         [ELICIT_KEYWORD_ANY_OF] = CAUSE_NOT_OPTION,
                                         [ELICIT_KEYWORD_MIN_LENGTH] = CAUSE_TOO_SHORT,
                                         [ELICIT_KEYWORD_MAX_LENGTH] = CAUSE_TOO_LONG,
                                         [ELICIT_KEYWORD_PATTERN] = CAUSE_NO_MATCH,
                                         [ELICIT_KEYWORD_MINIMUM] = CAUSE_TOO_SMALL,
                                         [ELICIT_KEYWORD_EXCLUSIVE_MINIMUM] = CAUSE_NOT_ABOVE,
                                         [ELICIT_KEYWORD_MAXIMUM] = CAUSE_TOO_GREAT,
                                         [ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM] = CAUSE_NOT_BELOW,
                                         [ELICIT_KEYWORD_MULTIPLE_OF] = CAUSE_NOT_MULTIPLE,
                                         [ELICIT_KEYWORD_MIN_ITEMS] = CAUSE_TOO_FEW,
                                         [ELICIT_KEYWORD_MAX_ITEMS] = CAUSE_TOO_MANY};
    return (cause)(keyword == ELICIT_KEYWORD_FORMAT ? by_format[rules->format]
                                                    : by_keyword[keyword]);
}

static void note_against(job *task, const field_record *rules, cause why, elicit_keyword keyword,
                         span at) {
    elicit_job_find(task, &(finding){why, keyword, at, broken_limit(rules, keyword), 0});
}

static void note_broken(job *task, const field_record *rules, keyword_set broken, span at) {
    for (; broken != 0; broken &= broken - 1) {
        const elicit_keyword keyword = (elicit_keyword)lowest_bit(broken);
        note_against(task, rules, broken_cause(rules, keyword), keyword, at);
    }
}

static void judge_wrong_kind(content_walk *walk, uint32_t index, json_token value) {
    static const uint8_t wants[] = {[ELICIT_FIELD_STRING] = CAUSE_WANTS_STRING,
                                    [ELICIT_FIELD_NUMBER] = CAUSE_WANTS_NUMBER,
                                    [ELICIT_FIELD_INTEGER] = CAUSE_WANTS_INTEGER,
                                    [ELICIT_FIELD_BOOLEAN] = CAUSE_WANTS_BOOLEAN,
                                    [ELICIT_FIELD_CHOICE] = CAUSE_WANTS_STRING,
                                    [ELICIT_FIELD_MULTIPLE_CHOICE] = CAUSE_WANTS_ARRAY};
    job *const task = walk->task;
    const field_record *const rules = walk->schema->fields[index];
    const span at = json_skip(&task->json, value);
    if (value.kind != JSON_NULL) {
        note_against(task, rules, (cause)wants[rules->kind], ELICIT_KEYWORD_TYPE, at);
    } else if ((walk->schema->given.flags & ELICIT_NULL_IS_ABSENT) != 0) {
        bitset_add(walk->nulls, index);
    } else {
        note_against(task, rules, CAUSE_NULL_VALUE, ELICIT_KEYWORD_TYPE, at);
    }
}

/* ---- Single values ---- */

static void keep_scalar(job *task, elicit_value *kept, const scalar *value, uint32_t option) {
    char *const copy = job_keep(task, value->text.len);
    if (copy != NULL) {
        memcpy(copy, value->text.ptr, value->text.len);
        *kept = elicit_scalar_value(value->kind, (elicit_text){copy, value->text.len}, option);
    }
}

static void judge_scalar(content_walk *walk, uint32_t index, json_token token) {
    job *const task = walk->task;
    const field_record *const rules = walk->schema->fields[index];
    const scalar value = {(json_kind)token.kind, token.points,
                          token.kind == JSON_STRING ? elicit_content_string(task, token)
                                                    : span_text(task->json.text, token.at)};
    if (job_halted(task)) {
        return;
    }
    const verdict result = elicit_check_scalar(task, &walk->schema->from, rules, &value);
    if (result.vast) {
        elicit_job_halt(task, CAUSE_VAST_EXPONENT, token.at, 0);
    }
    note_broken(task, rules, result.broken, token.at);
    if (result.unchecked) {
        note_against(task, rules, CAUSE_NOT_MATCHED, ELICIT_KEYWORD_PATTERN, token.at);
    }
    if (walk->values != NULL) {
        keep_scalar(task, &walk->values[index], &value, result.option);
    }
}

/* ---- Multiple choices ---- */

/* The option that an element names; ELICIT_NO_INDEX, with a finding, if it names none. */
static NOINLINE uint32_t judge_odd_choice(job *task, const field_record *rules, json_token choice) {
    const option_list *const options = rules->options;
    if (choice.kind != JSON_STRING) {
        note_against(task, rules, CAUSE_CHOICE_KIND, options->keyword,
                     json_skip(&task->json, choice));
        return ELICIT_NO_INDEX;
    }
    unsigned char *const scratch = task->space.high;
    const uint32_t option = elicit_names_find(&options->keys, elicit_content_string(task, choice));
    task->space.high = scratch;
    if (option == ELICIT_NO_INDEX) {
        note_broken(task, rules, keyword_bit(options->keyword), choice.at);
    }
    return option;
}

static COLD void note_repeated_choice(job *task, const field_record *rules, span at) {
    if (field_has(rules, ELICIT_KEYWORD_UNIQUE_ITEMS)) {
        note_against(task, rules, CAUSE_NOT_UNIQUE, ELICIT_KEYWORD_UNIQUE_ITEMS, at);
    } else {
        elicit_job_note(task, CAUSE_CHOSEN_TWICE, at);
    }
}

/* The choices grow at the bottom of the workspace, two to a block. */
static void keep_choice(job *task, elicit_value *kept, uint32_t *choices, uint32_t option) {
    if (kept->choice_count % 2 != 0 || job_keep(task, 2 * sizeof option) != NULL) {
        choices[kept->choice_count++] = option;
    }
}

static void judge_choices(job *task, const field_record *rules, json_token opening,
                          elicit_value *kept) {
    const name_set *const keys = &rules->options->keys;
    const size_t bytes = bitset_words(keys->count) * sizeof(uint64_t);
    uint64_t few[4] = {0};
    uint64_t *const chosen = bytes <= sizeof few ? few : job_scratch(task, bytes);
    uint32_t *const choices = (void *)task->space.low;
    uint32_t count = 0;
    if (chosen == NULL) {
        return;
    }
    if (chosen != few) {
        memset(chosen, 0, bytes);
    }
    if (kept != NULL) {
        *kept = choices_value(choices, 0);
    }
    for (; json_element(&task->json); count++) {
        const json_token choice = json_value(&task->json);
        uint32_t option = ELICIT_NO_INDEX;
        if (LIKELY(choice.kind == JSON_STRING && !choice.escaped)) {
            option = names_find(keys, span_text(task->json.text, json_inside(choice.at)));
        }
        option = LIKELY(option != ELICIT_NO_INDEX) ? option : judge_odd_choice(task, rules, choice);
        if (UNLIKELY(option == ELICIT_NO_INDEX)) {
            continue;
        }
        if (UNLIKELY(bitset_has(chosen, option))) {
            note_repeated_choice(task, rules, choice.at);
        } else if (kept != NULL) {
            keep_choice(task, kept, choices, option);
        }
        bitset_add(chosen, option);
    }
    note_broken(task, rules, check_choice_count(rules, count),
                (span){opening.at.offset, task->json.at - opening.at.offset});
}

void elicit_content_value(content_walk *walk, uint32_t index, json_token value) {
    job *const task = walk->task;
    const field_record *const rules = walk->schema->fields[index];
    unsigned char *const scratch = task->space.high;
    content_enter_field(walk, index);
    if (value.kind != field_json_kind(rules)) {
        judge_wrong_kind(walk, index, value);
    } else if (value.kind == JSON_ARRAY) {
        judge_choices(task, rules, value, walk->values != NULL ? &walk->values[index] : NULL);
    } else {
        judge_scalar(walk, index, value);
    }
    job_leave_field(task);
    task->space.high = scratch;
}
