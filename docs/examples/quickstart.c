/* The least that a server does: compile its form, validate the result, and test the action. */
#include <elicit/elicit.h>

#include <stdio.h>

static const char form[] = "{\"type\":\"object\",\"required\":[\"replicas\"],\"properties\":"
                           "{\"replicas\":{\"type\":\"integer\",\"minimum\":1,\"maximum\":8}}}";

static bool is_accepted(const char *result) {
    char memory[4096]; /* All the memory that the library uses */
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_schema *schema = NULL;
    elicit_action action = ELICIT_ACTION_NONE;

    elicit_status status = elicit_compile(&schema, elicit_string(form), NULL, &arena, NULL);
    if (status == ELICIT_OK) {
        status = elicit_validate_result(&action, schema, elicit_string(result), &arena, NULL);
    }
    return status == ELICIT_OK && action == ELICIT_ACTION_ACCEPT; /* A decline is ELICIT_OK too */
}

int main(void) {
    const bool three = is_accepted("{\"action\":\"accept\",\"content\":{\"replicas\":3}}");
    const bool nine = is_accepted("{\"action\":\"accept\",\"content\":{\"replicas\":9}}");
    const bool declined = is_accepted("{\"action\":\"decline\"}");
    (void)printf("3 replicas: %d, 9 replicas: %d, declined: %d\n", three, nine, declined);
    return three && !nine && !declined ? 0 : 1;
}
