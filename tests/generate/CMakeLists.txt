# `mcp-elicit generate` and the mutator. The generators' own tests are in
# tests/unit, and .ci/steps/??-campaign runs the examples under real fuzzers.
set(examples "${PROJECT_SOURCE_DIR}/docs/examples")
add_library(campaign_examples OBJECT ${examples}/fuzz_handler.c ${examples}/fuzz_labels.c
            fuzz_choices.c)
target_link_libraries(campaign_examples PRIVATE elicit::elicit)
elicit_strict(campaign_examples)

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
add_executable(test_mutator test_mutator.c ${PROJECT_SOURCE_DIR}/fuzz/campaign/mutator.c)
target_link_libraries(test_mutator PRIVATE elicit::pcre2 elicit::elicit PkgConfig::CMOCKA)
target_compile_definitions(test_mutator PRIVATE _DEFAULT_SOURCE EXAMPLES_DIR="${examples}")
elicit_strict(test_mutator)
add_test(NAME generate_mutator COMMAND test_mutator)
