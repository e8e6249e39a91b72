#include "driver.h"

#include "support/harness.h"

#include <elicit/pcre2.h>

#include <stdio.h>
#include <stdlib.h>

static elicit_options some_options(void) {
    static const uint32_t flags[] = {0, ELICIT_CLOSED, ELICIT_NULL_IS_ABSENT,
                                     ELICIT_CLOSED | ELICIT_NULL_IS_ABSENT};
    return (elicit_options){.flags = flags[random_below(LENGTH_OF(flags))],
                            .match = elicit_pcre2_match};
}

int drive_forms(const emitted_form *const *forms, size_t count) {
    for (char line[64]; fgets(line, sizeof line, stdin) != NULL;) {
        char *rest = NULL;
        const size_t form = strtoul(line, &rest, 10);
        const size_t length = strtoul(rest, NULL, 10);
        char *const bytes = allocate(length);
        REQUIRE(form < count && fread(bytes, 1, length, stdin) == length);
        const elicit_text answer = {bytes, length};
        show_on_failure("schema", *forms[form]->schema);
        show_on_failure("answer", answer);
        random_seed(hash_of(answer));
        const elicit_options options = some_options();
        check_emitted(forms[form], answer, NULL);
        puts(elicit_status_name(check_emitted(forms[form], answer, &options)));
        free_allocations();
    }
    return 0;
}
