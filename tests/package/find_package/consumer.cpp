// Lints and validates from C++17, with every public header included and its macros used.
#include <elicit/elicit.hpp>
#include <elicit/emitted.h>
#include <elicit/generate.h>
#include <elicit/pcre2.h>

#include "../consumer.h"

static_assert(ELICIT_ARENA_SIZE(1, sizeof FORM) > ELICIT_ARENA_SIZE(1, 0));
static_assert(elicit_text ELICIT_TEXT("abc").len == 3 && ELICIT_NO_INDEX == ELICIT_UNBOUNDED);

int main() { // NOLINT(bugprone-exception-escape): it fails the test
    const auto form = elicit::form::compile(FORM, elicit::options(0, elicit_pcre2_match)).value();
    const bool right = elicit::form::compile(NESTED_FORM).status() == ELICIT_BAD_SCHEMA &&
                       form.read_content(GOOD_ANSWER).value().get<int>("replicas").value() == 3 &&
                       form.read_content(TOO_MANY_REPLICAS).status() == ELICIT_INVALID &&
                       form.read_content(BAD_TAG).status() == ELICIT_INVALID;
    return right ? 0 : 1;
}
