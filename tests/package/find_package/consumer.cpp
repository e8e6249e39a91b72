// Lints and validates from C++17, with every public header included.
#include <elicit/elicit.h>
#include <elicit/form.h>
#include <elicit/generate.h>
#include <elicit/json.h>
#include <elicit/message.h>
#include <elicit/pcre2.h>
#include <elicit/write.h>

#include <array>
#include <cstddef>
#include <string_view>

#include "../consumer.h"

static elicit_text text(std::string_view view) {
    return {view.data(), view.size()};
}

int main() {
    std::array<std::byte, 8192> memory{};
    elicit_arena arena = elicit_arena_init(memory.data(), memory.size());
    elicit_options options{};
    options.match = elicit_pcre2_match;

    const elicit_schema *form = nullptr;
    const auto lint = [&](std::string_view schema) {
        return elicit_compile(&form, text(schema), &options, &arena, nullptr);
    };
    const auto check = [&](std::string_view answer) {
        return elicit_validate(form, text(answer), &arena, nullptr);
    };
    const bool right = lint(NESTED_FORM) == ELICIT_BAD_SCHEMA && lint(FORM) == ELICIT_OK &&
                       check(GOOD_ANSWER) == ELICIT_OK &&
                       check(TOO_MANY_REPLICAS) == ELICIT_INVALID &&
                       check(BAD_TAG) == ELICIT_INVALID;
    return right ? 0 : 1;
}
