/* A program with a jsmn of its own, in the same file as the library's header. This one is external,
 * lax and has no parent links, so its tokens have another size than the library's. */
#include <jsmn.h>

#ifdef AMALGAMATED
#include "elicit.h"
#else
#include <elicit/elicit.h>
#endif

#include "consumer.h"

int main(void) {
    static unsigned char memory[8192];
    const elicit_text lax = elicit_string("{replicas: 3}");

    jsmn_parser parser;
    jsmntok_t tokens[3];
    jsmn_init(&parser);
    if (jsmn_parse(&parser, lax.ptr, lax.len, tokens, 3) != 3 || lax.ptr[tokens[2].start] != '3') {
        return 1;
    }

    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_schema *form;
    if (elicit_compile(&form, elicit_string(FORM), NULL, &arena, NULL) != ELICIT_OK ||
        elicit_validate(form, elicit_string(GOOD_ANSWER), &arena, NULL) != ELICIT_OK) {
        return 2;
    }
    return elicit_validate(form, lax, &arena, NULL) == ELICIT_BAD_JSON ? 0 : 3;
}
