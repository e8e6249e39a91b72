/* A host in small: it draws a form as plain text, checks each line that is typed, explains a bad
 * one in German, and prints the ElicitResult. Prompts go to standard error. */
#include <elicit/form.h>

#include <stdio.h>
#include <string.h>

enum {
    MAX_FIELDS = 16,
    MAX_LINE = 256
};

/* As a server sent it. The nullable field is a near miss, which a host should read all the same. */
static const char requested_schema[] =
    "{\"type\":\"object\",\"required\":[\"room\",\"guests\"],\"properties\":{"
    "\"room\":{\"type\":\"string\",\"title\":\"Raum\",\"oneOf\":["
    "{\"const\":\"hall\",\"title\":\"Saal\"},{\"const\":\"roof\",\"title\":\"Dachterrasse\"}]},"
    "\"guests\":{\"type\":\"integer\",\"title\":\"Gäste\",\"minimum\":1,\"maximum\":40.0},"
    "\"hours\":{\"type\":\"number\",\"title\":\"Stunden\",\"default\":2},"
    "\"day\":{\"type\":[\"string\",\"null\"],\"title\":\"Tag\",\"format\":\"date\"}}}";

/* Text from a server is never markup, and never reaches the screen as it is. */
static void show_as(elicit_lines style, elicit_text text) {
    char safe[MAX_LINE];
    const bool whole = elicit_display(text, style, safe, sizeof safe, NULL) == ELICIT_OK;
    (void)fprintf(stderr, "%s%s", safe, whole ? "" : "...");
}

static void show(elicit_text text) {
    show_as(ELICIT_ONE_LINE, text);
}

/* A translation is a table of reasons, in which the closer causes come first. One that it lacks
 * falls back to the library's English. */
static const struct sentence {
    elicit_reason reason;
    bool ends_in_limit;
    const char *words;
} german[] = {
    {ELICIT_REASON_BAD_DAY, false, "Diesen Tag hat der Monat nicht"},
    {ELICIT_REASON_REQUIRED, false, "Bitte ausfüllen"},
    {ELICIT_REASON_NOT_NUMBER, false, "Bitte eine Zahl eingeben"},
    {ELICIT_REASON_NOT_INTEGER, false, "Bitte eine ganze Zahl eingeben"},
    {ELICIT_REASON_DECIMAL_COMMA, false, "Bitte einen Punkt statt des Kommas verwenden"},
    {ELICIT_REASON_AMBIGUOUS_POINT, false, "Bitte nur Ziffern eingeben, ohne Punkt"},
    {ELICIT_REASON_NOT_OPTION, false, "Bitte einen Wert aus der Liste wählen"},
    {ELICIT_REASON_NOT_DATE, false, "Bitte ein gültiges Datum als JJJJ-MM-TT eingeben"},
    {ELICIT_REASON_TOO_SMALL, true, "Der kleinste erlaubte Wert ist "},
    {ELICIT_REASON_TOO_LARGE, true, "Der größte erlaubte Wert ist "},
};

static void explain(const elicit_problem *problem) {
    for (size_t i = 0; i < sizeof german / sizeof *german; i++) {
        if (german[i].reason == problem->cause || german[i].reason == problem->reason) {
            (void)fputs(german[i].words, stderr);
            show_as(ELICIT_PLAIN_NUMBER,
                    german[i].ends_in_limit ? problem->limit : elicit_string(""));
            return;
        }
    }
    char english[MAX_LINE];
    const bool whole = elicit_problem_describe(problem, english, sizeof english, NULL) == ELICIT_OK;
    (void)fprintf(stderr, "%s%s", english, whole ? "" : "...");
}

static void draw(const elicit_schema *schema, uint32_t index) {
    elicit_field field;
    elicit_option option;
    if (elicit_field_get(&field, schema, index) != ELICIT_OK) {
        return;
    }
    show(field.title.len > 0 ? field.title : field.name);
    for (uint32_t i = 0; elicit_option_get(&option, schema, index, i) == ELICIT_OK; i++) {
        (void)fputs(i == 0 ? ": " : ", ", stderr);
        show(option.value);
        (void)fputs(" = ", stderr);
        show(option.label);
    }
    if (field.default_value.text.len > 0) {
        (void)fputs(", Vorgabe ", stderr);
        show(field.default_value.text);
    }
    (void)fputs(field.required ? " (Pflichtfeld)\n> " : "\n> ", stderr);
}

/* False at the end of the input, or on a line too long to hold. The value borrows `line`. */
static bool ask(const elicit_schema *schema, uint32_t index, elicit_arena *arena, char *line,
                elicit_value *value) {
    draw(schema, index);
    while (fgets(line, MAX_LINE, stdin) != NULL && strchr(line, '\n') != NULL) {
        const elicit_text typed = {line, strcspn(line, "\r\n")};
        *value = (elicit_value){.kind = typed.len > 0 ? ELICIT_VALUE_TEXT : ELICIT_VALUE_DEFAULT,
                                .text = typed};
        elicit_problem problem = {0};
        const elicit_status status = elicit_field_check(schema, index, value, arena, &problem);
        if (status == ELICIT_OK || status == ELICIT_UNCHECKED) {
            return true;
        }
        explain(&problem);
        (void)fputs("\n> ", stderr);
    }
    return false;
}

int main(void) {
    static char memory[ELICIT_ARENA_SIZE(sizeof requested_schema, MAX_FIELDS * MAX_LINE)];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_options options = {.flags = ELICIT_TOLERANT, .max_fields = MAX_FIELDS};
    const elicit_schema *schema = NULL;
    if (elicit_compile(&schema, elicit_string(requested_schema), &options, &arena, NULL) !=
        ELICIT_OK) {
        return 1;
    }

    static char lines[MAX_FIELDS][MAX_LINE];
    elicit_value values[MAX_FIELDS];
    const uint32_t count = elicit_field_count(schema);
    uint32_t filled = 0;
    while (filled < count && ask(schema, filled, &arena, lines[filled], &values[filled])) {
        filled++;
    }

    char result[8192];
    const elicit_status status =
        filled == count
            ? elicit_build_answer(schema, values, count, &arena, NULL, result, sizeof result, NULL)
            : elicit_build_action(ELICIT_ACTION_CANCEL, result, sizeof result, NULL);
    if (status != ELICIT_OK && status != ELICIT_UNCHECKED) {
        return 1;
    }
    return puts(result) < 0;
}
