# The programs that the manual shows. Each is built with the strict warnings and run as a test.

# Builds NAME.c as example_NAME, linked with the library and any further arguments.
function(elicit_example name)
  add_executable(example_${name} ${name}.c)
  target_link_libraries(example_${name} PRIVATE elicit::elicit ${ARGN})
  elicit_strict(example_${name})
endfunction()

elicit_example(quickstart)
add_test(NAME example_quickstart COMMAND example_quickstart)

elicit_example(answer)
add_test(NAME example_answer COMMAND example_answer)
set_tests_properties(example_answer PROPERTIES
                     PASS_REGULAR_EXPRESSION "above its maximum of 8.*Deploying 3 replicas")

# Someone who gets each field wrong once. The errors must come in German, and then the result.
elicit_example(host)
add_test(NAME example_host
         COMMAND sh -c [[printf '%s\n' '' roof 41 12 2,5 '' 2031-02-29 2031-02-28 | "$0" 2>&1]]
                 $<TARGET_FILE:example_host>)
string(JOIN ".*" transcript "Bitte ausfüllen" "Wert ist 40" "statt des Kommas" "JJJJ-MM-TT"
       [["accept","content":{"room":"roof","guests":12,"hours":2,"day":"2031-02-28"}]])
set_tests_properties(example_host PROPERTIES PASS_REGULAR_EXPRESSION "${transcript}")

elicit_example(exchange)
add_test(NAME example_exchange COMMAND example_exchange)

# tests/interop drives it: by script here, and with the official client in CI.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
elicit_example(server PkgConfig::CJSON)
target_compile_definitions(example_server PRIVATE _POSIX_C_SOURCE=200809L)
