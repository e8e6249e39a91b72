/* Checks one request from each line of stdin, and compiles each form only once. */
#include <elicit/message.h>

#include <stdio.h>

static unsigned char cache_memory[64 * 1024];
static unsigned char arena_memory[ELICIT_ARENA_SIZE(4096, 0)];

int main(void) {
    const elicit_options options = {.cache = elicit_cache_init(cache_memory, sizeof cache_memory)};
    char line[4096];
    while (fgets(line, sizeof line, stdin) != NULL) {
        elicit_arena arena = elicit_arena_init(arena_memory, sizeof arena_memory);
        const elicit_request *request = NULL;
        const elicit_status status =
            elicit_read_request(&request, elicit_string(line), NULL, &options, &arena, NULL);
        printf("%s, and %zu bytes of the arena are in use\n", elicit_status_name(status),
               elicit_arena_mark(&arena));
    }
    return 0;
}
