/* The least that a server does: compile its form, validate the result, and test the action. */
#include <elicit/elicit.h>

#include <stdio.h>
#include <stdlib.h>

static const char replicas_form[] =
    "{\"type\":\"object\",\"required\":[\"replicas\"],\"properties\":"
    "{\"replicas\":{\"type\":\"integer\",\"minimum\":1,\"maximum\":8}}}";

static const char *judge(elicit_text form, elicit_text result) {
    const size_t size = elicit_arena_size(form.len, result.len); /* Always enough */
    void *memory = malloc(size);                                 /* All that the library uses */
    elicit_arena arena = elicit_arena_init(memory, size);
    const elicit_schema *schema = NULL;
    elicit_action action = ELICIT_ACTION_NONE;

    elicit_status status = elicit_compile(&schema, form, NULL, &arena, NULL);
    if (status == ELICIT_OK) {
        status = elicit_validate_result(&action, schema, result, &arena, NULL);
    }
    free(memory);
    if (status != ELICIT_OK) {
        return elicit_status_name(status); /* Such as "invalid" or "no-memory" */
    }
    return action == ELICIT_ACTION_ACCEPT ? "accepted" : "not accepted"; /* A decline is OK too */
}

int main(void) {
    const elicit_text form = elicit_string(replicas_form);
    const char *const three = "{\"action\":\"accept\",\"content\":{\"replicas\":3}}";
    const char *const nine = "{\"action\":\"accept\",\"content\":{\"replicas\":9}}";
    const char *const decline = "{\"action\":\"decline\"}";
    return printf("3 replicas: %s, 9 replicas: %s, a decline: %s\n",
                  judge(form, elicit_string(three)), judge(form, elicit_string(nine)),
                  judge(form, elicit_string(decline))) < 0;
}
