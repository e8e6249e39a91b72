/* Tells a field that asks for consent from one that states a preference, by the words of its name
 * and title. Only English is known; --no names the values of any other form that say no. */
#include "question.h"

#include <ctype.h>
#include <string.h>

enum {
    WORD_BYTES = 24
};

/* Each list of words has a space before and after every word. */

/* These ask for consent wherever they stand: "confirm_delete", "Are you sure?". */
static const char strong_words[] =
    " acknowledge acknowledged approve approved authorise authorised authorize authorized "
    "confirm confirmed consent proceed sure understand understood ";
/* These do so only among filler words, as in "accept_terms" but not "allow_overwrite", and only in
 * a field that is required or the only one. */
static const char weak_words[] = " accept accepted agree agreed ahead allow approval confirmation "
                                 "continue go ok okay permission yes ";
static const char filler_words[] = " a an and are conditions do i is it like now please really "
                                   "shall should terms that the this to user "
                                   "want we with would you ";
/* These make a field a preference, whatever else it says: "auto_approve", "send_confirmation". */
static const char preference_words[] =
    " always analytics ask auto automatically cookies debug disable dont dry enable enabled "
    "include "
    "marketing needs never newsletter no not notifications notify quiet remember require requires "
    "skip subscribe tracking verbose ";
/* These name a field whose meaning is in the form's message. */
static const char neutral_words[] =
    " action answer choice decision option reply response result selection value ";

static const char yes_options[] = " y yes true ok okay ";
static const char no_options[] = " n no false ";
static const char assent_options[] = " accept allow approve approved confirm continue proceed ";
static const char refusal_options[] = " abort cancel decline deny reject rejected stop ";

/* Reads the next word in lower case, in any naming style. Returns false after the last. */
static bool next_word(char word[WORD_BYTES], elicit_text *rest) {
    const unsigned char *at = (const unsigned char *)rest->ptr;
    size_t left = rest->len;
    size_t length = 0;
    for (; left > 0 && !isalpha(*at) && *at < 0x80; left--) {
        at++;
    }
    for (bool follows_lower = false; left > 0 && (isalpha(*at) || *at >= 0x80 || *at == '\'');
         at++, left--) {
        if (follows_lower && isupper(*at)) {
            break;
        }
        follows_lower = islower(*at);
        if (*at != '\'' && length < WORD_BYTES - 1) {
            word[length++] = (char)tolower(*at);
        }
    }
    word[length] = '\0';
    *rest = (elicit_text){(const char *)at, left};
    return length > 0;
}

static bool is_in(const char *word, const char *list) {
    char spaced[WORD_BYTES + 2];
    (void)snprintf(spaced, sizeof spaced, " %s ", word);
    return strstr(list, spaced) != NULL;
}

static bool has_word_in(elicit_text text, const char *list) {
    for (char word[WORD_BYTES]; next_word(word, &text);) {
        if (is_in(word, list)) {
            return true;
        }
    }
    return false;
}

static bool starts_with_word_in(elicit_text text, const char *list) {
    char word[WORD_BYTES];
    return next_word(word, &text) && is_in(word, list);
}

static bool is_word_of(const char *word, elicit_text text) {
    for (char other[WORD_BYTES]; next_word(other, &text);) {
        if (strcmp(word, other) == 0) {
            return true;
        }
    }
    return false;
}

/* A text that names the tool's own verb asks whether to run it, as "Wipe it" does for `wipe_disk`.
 */
static bool text_asks_consent(elicit_text text, elicit_text tool, bool is_needed) {
    char verb[WORD_BYTES];
    elicit_text after_verb = tool;
    bool has_weak = false;
    bool has_other = false;
    (void)next_word(verb, &after_verb);
    if (has_word_in(text, strong_words)) {
        return true;
    }
    for (char word[WORD_BYTES]; next_word(word, &text);) {
        const bool is_weak = is_in(word, weak_words) || strcmp(word, verb) == 0;
        has_weak |= is_weak;
        has_other |= !is_weak && !is_in(word, filler_words) && !is_word_of(word, after_verb);
    }
    return has_weak && !has_other && is_needed;
}

static bool is_preference(const elicit_field *field) {
    return has_word_in(field->name, preference_words) ||
           (has_word_in(field->title, preference_words) && !has_word_in(field->name, strong_words));
}

static bool asks_consent(const test_question *question, const elicit_field *field) {
    const elicit_text tool = question->consent->tool;
    const bool is_only_neutral = elicit_field_count(question->schema) == 1 &&
                                 starts_with_word_in(field->name, neutral_words);
    const bool is_needed = field->required || elicit_field_count(question->schema) == 1;
    return text_asks_consent(field->name, tool, is_needed) ||
           text_asks_consent(field->title, tool, is_needed) ||
           (is_only_neutral && has_word_in(question->message, strong_words));
}

static bool is_only_required(const test_question *question, uint32_t field) {
    for (uint32_t other = 0; other < elicit_field_count(question->schema); other++) {
        if (other != field && test_field(question, other).required) {
            return false;
        }
    }
    return elicit_field_count(question->schema) == 1 || test_field(question, field).required;
}

static bool option_starts_with(const elicit_option *option, const char *list) {
    return starts_with_word_in(option->value, list) || starts_with_word_in(option->label, list);
}

/* A choice between yes and no asks for consent if it is what the form is about. One between words
 * such as "approve" and "reject" always does. */
static bool option_says_no(const test_question *question, uint32_t index, const elicit_field *field,
                           elicit_text value) {
    enum {
        MOST_OPTIONS = 4
    };
    bool has_yes = false;
    bool has_assent = false;
    bool is_no = false;
    for (uint32_t i = 0; i < field->option_count && field->option_count <= MOST_OPTIONS; i++) {
        elicit_option option;
        (void)elicit_option_get(&option, question->schema, index, i);
        has_yes |= option_starts_with(&option, yes_options);
        has_assent |= option_starts_with(&option, assent_options);
        is_no |=
            cli_same_text(option.value, value) && (option_starts_with(&option, no_options) ||
                                                   option_starts_with(&option, refusal_options));
    }
    return is_no && (has_assent || (has_yes && (asks_consent(question, field) ||
                                                starts_with_word_in(field->name, neutral_words) ||
                                                is_only_required(question, index))));
}

/* Adds the values that --no names for the field. An array lists several, unless the field is a
 * multiple choice, whose one value is an array. */
static void add_named_values(json_builder *json, heap_arena *heap, const test_question *question,
                             const elicit_field *field) {
    elicit_json_value named;
    (void)elicit_json_find(&named, cli_json_object(heap, question->consent->no_values),
                           field->name);
    const bool is_list =
        named.kind == ELICIT_JSON_ARRAY && field->kind != ELICIT_FIELD_MULTIPLE_CHOICE;
    json_add_verbatim(json, NULL,
                      is_list ? (elicit_text){named.json.ptr + 1, named.json.len - 2} : named.json);
}

static bool is_named(const test_question *question, const elicit_field *field,
                     const elicit_json_value *value) {
    heap_arena heap = {0};
    cli_buffer array = {0};
    json_builder json = cli_json_to_buffer(&array);
    bool is_found = false;
    json_begin_array(&json, NULL);
    add_named_values(&json, &heap, question, field);
    json_end_array(&json);
    elicit_json_reader *const values = cli_json_array(&heap, cli_buffer_text(&array));
    for (elicit_json_value named; elicit_json_next(&named, values);) {
        is_found |= named.kind == ELICIT_JSON_STRING ? cli_same_text(named.string, value->string)
                                                     : cli_same_text(named.json, value->json);
    }
    cli_buffer_free(&array);
    heap_arena_free(&heap);
    return is_found;
}

bool test_says_no(const test_question *question, uint32_t field, const elicit_json_value *value) {
    const elicit_field described = test_field(question, field);
    if (question->consent->no_values.len > 0 && is_named(question, &described, value)) {
        return true;
    }
    if (described.kind == ELICIT_FIELD_BOOLEAN) {
        return value->kind == ELICIT_JSON_BOOLEAN && !value->boolean &&
               !is_preference(&described) && asks_consent(question, &described);
    }
    return described.kind == ELICIT_FIELD_CHOICE && !is_preference(&described) &&
           option_says_no(question, field, &described, value->string);
}

uint32_t test_field_that_says_no(const test_question *question, elicit_text result) {
    heap_arena heap = {0};
    elicit_json_reader *const content =
        cli_json_object(&heap, cli_json_member(&heap, result, "content").json);
    uint32_t found = ELICIT_NO_INDEX;
    for (elicit_json_value value; found == ELICIT_NO_INDEX && elicit_json_next(&value, content);) {
        const uint32_t field = elicit_field_find(question->schema, value.name);
        found = field != ELICIT_NO_INDEX && test_says_no(question, field, &value) ? field : found;
    }
    heap_arena_free(&heap);
    return found;
}

elicit_json_reader *test_offered_values(cli_buffer *array, heap_arena *heap,
                                        const test_question *question, uint32_t field) {
    enum {
        MOST_OFFERED = 64
    };
    const elicit_field described = test_field(question, field);
    json_builder json = cli_json_to_buffer(array);
    array->length = 0;
    json_begin_array(&json, NULL);
    if (described.kind == ELICIT_FIELD_BOOLEAN) {
        json_add_boolean(&json, NULL, true);
        json_add_boolean(&json, NULL, false);
    }
    for (uint32_t i = 0;
         described.kind == ELICIT_FIELD_CHOICE && i < described.option_count && i < MOST_OFFERED;
         i++) {
        elicit_option option;
        (void)elicit_option_get(&option, question->schema, field, i);
        json_add_string(&json, NULL, option.value);
    }
    add_named_values(&json, heap, question, &described);
    json_end_array(&json);
    return cli_json_array(heap, cli_buffer_text(array));
}

bool test_can_say_no(const test_question *question, uint32_t field) {
    heap_arena heap = {0};
    cli_buffer array = {0};
    elicit_json_reader *const values = test_offered_values(&array, &heap, question, field);
    bool can = false;
    for (elicit_json_value value; !can && elicit_json_next(&value, values);) {
        can = test_says_no(question, field, &value);
    }
    cli_buffer_free(&array);
    heap_arena_free(&heap);
    return can;
}

bool *test_fields_that_can_say_no(const test_question *question) {
    const uint32_t count = elicit_field_count(question->schema);
    bool *const can = cli_allocate(count, sizeof *can);
    for (uint32_t field = 0; field < count; field++) {
        can[field] = test_can_say_no(question, field);
    }
    return can;
}
