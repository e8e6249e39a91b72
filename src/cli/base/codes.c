#include "codes.h"

#include <elicit/form.h>

enum {
    LONGEST_SUGGESTION = 2000
};

static const elicit_rule own_rules[] = {
#define CODE(id, name, level, topic, summary, detail)                                              \
    {name, ELICIT_LEVEL_##level, topic, summary, detail, "", "", ""},
#include "codes.def"
#undef CODE
};

const elicit_rule *cli_rule(cli_code code) {
    if (code <= CLI_LAST_LIBRARY_CODE) {
        return elicit_explain((elicit_code)code);
    }
    return code < CLI_MAX_CODES ? &own_rules[code - CLI_LAST_LIBRARY_CODE - 1] : NULL;
}

cli_code cli_next_code(cli_code code) {
    if (cli_rule(code + 1) != NULL) {
        return code + 1;
    }
    return code <= CLI_LAST_LIBRARY_CODE ? CLI_LAST_LIBRARY_CODE + 1 : 0;
}

bool cli_can_be_near_miss(cli_code code) {
    return cli_rule(code)->level == ELICIT_LEVEL_NEAR_MISS || code == ELICIT_CODE_BAD_KEYWORD;
}

elicit_text cli_suggest(heap_buffer *member, const elicit_diagnostic *diagnostic,
                        elicit_text document, const elicit_options *options) {
    if (!cli_can_be_near_miss(diagnostic->code)) {
        return (elicit_text){0};
    }
    heap_arena heap = heap_arena_init(document.len, 0);
    elicit_status status = ELICIT_OK;
    (void)heap_buffer_room(member, LONGEST_SUGGESTION); /* One pass is enough for most */
    HEAP_CALL_AND_WRITE(status, &heap, member, elicit_suggest, diagnostic, document, options,
                        &heap.arena);
    heap_arena_free(&heap);
    return status == ELICIT_OK && member->length < LONGEST_SUGGESTION ? heap_buffer_text(member)
                                                                      : (elicit_text){0};
}
