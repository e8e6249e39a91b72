/* Explains in German why each argument, such as `guests=41`, does not fit its field. */
#include <elicit/form.h>

#include <stdio.h>
#include <string.h>

static const char form[] = "{\"type\":\"object\",\"required\":[\"guests\"],\"properties\":{"
                           "\"guests\":{\"type\":\"integer\",\"minimum\":1,\"maximum\":40.0},"
                           "\"day\":{\"type\":\"string\",\"format\":\"date\"}}}";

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
    char text[256];
    for (size_t i = 0; i < sizeof german / sizeof *german; i++) {
        if (german[i].reason == problem->cause || german[i].reason == problem->reason) {
            const elicit_text limit = german[i].ends_in_limit ? problem->limit : elicit_string("");
            const elicit_status status =
                elicit_display(limit, ELICIT_PLAIN_NUMBER, text, sizeof text, NULL);
            (void)printf("%s%s%s\n", german[i].words, text, status == ELICIT_OK ? "" : "...");
            return;
        }
    }
    const elicit_status status = elicit_problem_describe(problem, text, sizeof text, NULL);
    (void)printf("%s%s\n", text, status == ELICIT_OK ? "" : "...");
}

int main(int argc, char **argv) {
    static char memory[ELICIT_ARENA_SIZE(sizeof form, 1024)];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_schema *schema = NULL;
    if (elicit_compile(&schema, elicit_string(form), NULL, &arena, NULL) != ELICIT_OK) {
        return 1;
    }
    for (int i = 1; i < argc; i++) {
        const elicit_text name = {argv[i], strcspn(argv[i], "=")};
        elicit_value value = {0};
        if (argv[i][name.len] == '=') {
            value.kind = ELICIT_VALUE_TEXT;
            value.text = elicit_string(argv[i] + name.len + 1);
        }
        elicit_problem problem = {0};
        const elicit_status status =
            elicit_field_check(schema, elicit_field_find(schema, name), &value, &arena, &problem);
        if (status == ELICIT_INVALID) {
            explain(&problem);
        } else if (status != ELICIT_OK) {
            return 1;
        }
    }
    return 0;
}
