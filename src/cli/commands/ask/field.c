#include "ask.h"

#include "heap/option_index.h"
#include "report/vocabulary.h"

#include <stdlib.h>

enum {
    MOST_PIECES_IN_OPTION = 32
};

static elicit_option option_at(const ask_field *field, uint32_t index) {
    elicit_option option = {0};
    (void)elicit_option_get(&option, field->schema, field->index, index);
    return option;
}

static bool is_numeric(const elicit_field *model) {
    return model->kind == ELICIT_FIELD_NUMBER || model->kind == ELICIT_FIELD_INTEGER;
}

static bool shows_options(const ask_field *field) {
    return field->model.option_count > 0 && field->model.kind != ELICIT_FIELD_BOOLEAN;
}

ask_field ask_field_at(const elicit_schema *schema, uint32_t index) {
    ask_field field = {.schema = schema, .index = index};
    (void)elicit_field_get(&field.model, schema, index);
    const uint32_t count = field.model.option_count;
    field.is_numbered = !is_numeric(&field.model);
    for (uint32_t i = 0; i < count && field.is_numbered; i++) {
        const elicit_option option = option_at(&field, i);
        field.is_numbered = ask_ordinal(ask_trim(option.value), count) == 0 &&
                            ask_ordinal(ask_trim(option.label), count) == 0;
    }
    return field;
}

/* ---- Showing ------------------------------------------------------------------------------- */

void ask_put_title(const ask_field *field) {
    cli_put_text(stderr, field->model.title.len > 0 ? field->model.title : field->model.name);
}

static const char *kind_name(const elicit_field *model) {
    switch (model->kind) {
    case ELICIT_FIELD_NUMBER: return "a number";
    case ELICIT_FIELD_INTEGER: return "a whole number";
    case ELICIT_FIELD_BOOLEAN: return "yes or no";
    case ELICIT_FIELD_CHOICE: return "choose one";
    case ELICIT_FIELD_MULTIPLE_CHOICE: return "choose any, with commas between";
    case ELICIT_FIELD_STRING: break;
    }
    switch (model->format) {
    case ELICIT_FORMAT_EMAIL: return "an email address";
    case ELICIT_FORMAT_URI: return "a URI";
    case ELICIT_FORMAT_DATE: return "a date, as 2030-12-31";
    case ELICIT_FORMAT_DATE_TIME: return "a date and time, as 2030-12-31T23:30:00Z";
    case ELICIT_FORMAT_NONE: break;
    }
    return "text";
}

/* A number is shown by its value, since to some readers `25.000` is twenty-five thousand. */
static void put_number(elicit_text number) {
    char plain[128];
    const bool fits =
        elicit_display(number, ELICIT_PLAIN_NUMBER, plain, sizeof plain, NULL) == ELICIT_OK;
    cli_put_text(stderr, fits ? elicit_string(plain) : number);
}

static void put_limit(const char *words, elicit_text limit) {
    if (limit.ptr != NULL) {
        (void)fprintf(stderr, ", %s ", words);
        put_number(limit);
    }
}

static void put_counts(uint32_t least, uint32_t most, const char *noun) {
    const unsigned long last = most != ELICIT_UNBOUNDED ? most : least;
    if (least == 0 && most == ELICIT_UNBOUNDED) {
        return;
    }
    if (least == 0 || most == ELICIT_UNBOUNDED) {
        (void)fputs(least == 0 ? ", at most " : ", at least ", stderr);
    } else if (least < most) {
        (void)fprintf(stderr, ", %lu to ", (unsigned long)least);
    } else {
        (void)fputs(", exactly ", stderr);
    }
    (void)fprintf(stderr, "%lu %s%s", last, noun, cli_plural(last));
}

/* The value is what is sent, so it is shown too unless the label says the same. */
static void put_option(const ask_field *field, uint32_t index) {
    const elicit_option option = option_at(field, index);
    cli_put_text(stderr, option.label.len > 0 ? option.label : elicit_string("\"\""));
    if (!ask_same_word(option.label, option.value)) {
        (void)fputs(" (", stderr);
        cli_put_text(stderr, option.value);
        (void)fputc(')', stderr);
    }
}

ASSERT_KNOWS_UP_TO(DEFAULT, CONSTRAINT_KEYWORDS | ANNOTATION_KEYWORDS, "tell the person of it");

void ask_put_details(const ask_field *field) {
    const elicit_field *model = &field->model;
    (void)fprintf(stderr, " (%s%s", model->required ? "required; " : "", kind_name(model));
    put_limit(model->exclusive_minimum ? "above" : "at least", model->minimum);
    put_limit(model->exclusive_maximum ? "below" : "at most", model->maximum);
    put_limit("a multiple of", model->multiple_of);
    if (model->kind == ELICIT_FIELD_STRING) {
        put_counts(model->min_length, model->max_length, "character");
    } else if (model->kind == ELICIT_FIELD_MULTIPLE_CHOICE) {
        put_counts(model->min_items, model->max_items, "choice");
    }
    if (model->pattern.ptr != NULL) {
        (void)fputs(", matching ", stderr);
        cli_put_text(stderr, model->pattern);
    }
    (void)fputs(")\n", stderr);
    if (model->description.len > 0) {
        (void)fputs("  | ", stderr);
        cli_put_lines(stderr, model->description, "  | ");
        (void)fputc('\n', stderr);
    }
    for (uint32_t i = 0; shows_options(field) && i < model->option_count; i++) {
        if (field->is_numbered) {
            (void)fprintf(stderr, "  %lu) ", (unsigned long)i + 1);
        } else {
            (void)fputs("  - ", stderr);
        }
        put_option(field, i);
        (void)fputc('\n', stderr);
    }
}

/* A default may repeat a choice any number of times, and its label may be of any length. */
static void put_choices(const ask_field *field, const elicit_value *value) {
    uint32_t *times = cli_allocate(field->model.option_count, sizeof *times);
    for (uint32_t i = 0; i < value->choice_count; i++) {
        times[value->choices[i]]++;
    }
    (void)fputs(value->choice_count == 0 ? "(none)" : "", stderr);
    for (uint32_t i = 0; i < value->choice_count; i++) {
        const uint32_t choice = value->choices[i];
        if (times[choice] > 0) {
            (void)fputs(i > 0 ? ", " : "", stderr);
            put_option(field, choice);
        }
        if (times[choice] > 1) {
            (void)fprintf(stderr, " (%lu times)", (unsigned long)times[choice]);
        }
        times[choice] = 0;
    }
    free(times);
}

void ask_put_value(const ask_field *field, const elicit_value *value) {
    switch (value->kind) {
    case ELICIT_VALUE_ABSENT: (void)fputs("(left out)", stderr); break;
    case ELICIT_VALUE_BOOLEAN: (void)fputs(value->boolean ? "yes" : "no", stderr); break;
    case ELICIT_VALUE_OPTION: put_option(field, value->option); break;
    case ELICIT_VALUE_CHOICES: put_choices(field, value); break;
    default:
        if (is_numeric(&field->model)) {
            put_number(value->text);
        } else {
            cli_put_text(stderr, value->text.len > 0 ? value->text : elicit_string("(empty)"));
        }
    }
}

/* ---- Reading ------------------------------------------------------------------------------- */

/* The ways in which a person may name an option. */
typedef struct option_names {
    const ask_field *field;
    option_index values;
    option_index words; /* Labels and values, in any case */
} option_names;

static int order_words(const void *a, const void *b) {
    return ask_compare_words(*(const elicit_text *)a, *(const elicit_text *)b);
}

static option_names option_names_of(const ask_field *field) {
    const option_names names = {field, option_index_of_values(field->schema, field->index),
                                option_index_of_words(field->schema, field->index, order_words)};
    (void)cli_or_exit(names.values.names);
    (void)cli_or_exit(names.words.names);
    return names;
}

static void option_names_free(option_names *names) {
    option_index_free(&names->values);
    option_index_free(&names->words);
}

/* Finds an option by its number, by its exact value, or by a word that only one option has. */
static uint32_t option_named(const option_names *names, elicit_text typed) {
    const elicit_text word = ask_trim(typed);
    const ask_field *const field = names->field;
    const uint32_t number = field->is_numbered ? ask_ordinal(word, field->model.option_count) : 0;
    uint32_t found = number > 0 ? number - 1 : option_index_find(&names->values, typed);
    if (found == ELICIT_NO_INDEX) {
        found = option_index_find(&names->values, word);
    }
    return found != ELICIT_NO_INDEX ? found : option_index_find(&names->words, word);
}

static uint32_t find_option(const ask_field *field, elicit_text typed) {
    option_names names = option_names_of(field);
    const uint32_t option = option_named(&names, typed);
    option_names_free(&names);
    return option;
}

static bool is_separator(char c) {
    return c == ',' || c == ' ';
}

/* Commas or spaces part the choices. An option may itself hold both, so the longest run of pieces
 * that names one is taken. */
static bool parse_choices(const ask_field *field, elicit_text line, cli_buffer *store) {
    option_names names = option_names_of(field);
    bool *chosen = cli_allocate(field->model.option_count, sizeof *chosen);
    while (line.len > 0) {
        uint32_t choice = ELICIT_NO_INDEX;
        size_t taken = is_separator(line.ptr[0]);
        for (size_t end = 1, pieces = 0; end <= line.len && pieces < MOST_PIECES_IN_OPTION; end++) {
            if (end == line.len || is_separator(line.ptr[end])) {
                const uint32_t found = option_named(&names, (elicit_text){line.ptr, end});
                choice = found != ELICIT_NO_INDEX ? found : choice;
                taken = found != ELICIT_NO_INDEX ? end : taken;
                pieces++;
            }
        }
        if (taken == 0) {
            break;
        }
        if (choice != ELICIT_NO_INDEX && !chosen[choice]) {
            chosen[choice] = true;
            cli_buffer_add(store, (elicit_text){(const char *)&choice, sizeof choice});
        }
        line = (elicit_text){line.ptr + taken, line.len - taken};
    }
    free(chosen);
    option_names_free(&names);
    return line.len == 0;
}

static const char *parse_boolean(elicit_value *value, elicit_text line) {
    value->kind = ELICIT_VALUE_BOOLEAN;
    value->boolean = ask_is_word(line, "yes") || ask_is_word(line, "true");
    return value->boolean || ask_is_word(line, "no") || ask_is_word(line, "false")
               ? NULL
               : "Enter yes or no";
}

const char *ask_parse(elicit_value *value, const ask_field *field, elicit_text line,
                      cli_buffer *store) {
    const elicit_field *model = &field->model;
    const char *not_listed = field->is_numbered ? "Choose from the list, by number or by name"
                                                : "Choose from the list, by name";
    *value = (elicit_value){.kind = ELICIT_VALUE_TEXT};
    store->length = 0;
    switch (model->kind) {
    case ELICIT_FIELD_BOOLEAN: return parse_boolean(value, line);
    case ELICIT_FIELD_CHOICE:
        value->kind = ELICIT_VALUE_OPTION;
        value->option = find_option(field, line);
        return value->option != ELICIT_NO_INDEX ? NULL : not_listed;
    case ELICIT_FIELD_MULTIPLE_CHOICE:
        if (!parse_choices(field, line, store) || (line.len > 0 && store->length == 0)) {
            return not_listed;
        }
        value->kind = ELICIT_VALUE_CHOICES;
        value->choices = (const uint32_t *)(void *)store->bytes;
        value->choice_count = (uint32_t)(store->length / sizeof *value->choices);
        return NULL;
    case ELICIT_FIELD_STRING:
    case ELICIT_FIELD_NUMBER:
    case ELICIT_FIELD_INTEGER: break;
    }
    const uint32_t option = shows_options(field) ? find_option(field, line) : ELICIT_NO_INDEX;
    if (option != ELICIT_NO_INDEX) {
        *value = (elicit_value){.kind = ELICIT_VALUE_OPTION, .option = option};
        return NULL;
    }
    /* Spaces around free text may be meant; around anything else they cannot be. */
    const bool is_free = model->kind == ELICIT_FIELD_STRING && model->format == ELICIT_FORMAT_NONE;
    cli_buffer_add(store, is_free ? line : ask_trim(line));
    value->text = cli_buffer_text(store);
    return NULL;
}
