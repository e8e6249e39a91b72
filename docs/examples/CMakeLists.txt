# The programs that the manual shows. Each is built with the strict warnings and run as a test.

# Builds NAME.c as example_NAME, linked with the library and any further arguments.
function(elicit_example name)
  add_executable(example_${name} ${name}.c)
  target_link_libraries(example_${name} PRIVATE elicit::elicit ${ARGN})
  elicit_strict(example_${name})
endfunction()

# tests/guides runs these two, as their guides do.
elicit_example(answer)
elicit_example(host)

# A branch name that would add an option to JSON written by hand, and then a name given twice.
elicit_example(runtime_form)
add_test(NAME example_runtime_form
         COMMAND sh -c [[echo '{"branch":"a\",\"b","budget":21.5}' | "$0" main 'a","b' && "$0" a a 2>&1]]
                 $<TARGET_FILE:example_runtime_form>)
set_tests_properties(example_runtime_form PROPERTIES PASS_REGULAR_EXPRESSION
                     [[Deploying a","b for 2150 cents.field "branch" lists the option "a" twice]])

elicit_example(translate)
add_test(NAME example_translate COMMAND example_translate guests guests=41 guests=1.000 guests=2,5
                                        day=morgen day=2031-02-29)
string(JOIN ".*" transcript "Bitte ausfüllen" "Wert ist 40\n" "ohne Punkt" "statt des Kommas"
       "JJJJ-MM-TT" "Diesen Tag")
set_tests_properties(example_translate PROPERTIES PASS_REGULAR_EXPRESSION "${transcript}")

# A request that comes in pieces, with a link that is not encrypted; then one that is broken.
elicit_example(reply)
add_test(NAME example_reply COMMAND sh -c [[
  call='{"jsonrpc":"2.0","id":7,"method":"elicitation/create","params":{"mode":"url","message":"m"%s}}'
  printf "$call" ',"url":"http://a.example","elicitationId":"e"' | "$0" 2>&1
  printf "$call" '' | "$0"]] $<TARGET_FILE:example_reply>)
string(JOIN ".*" transcript [["elicitation":{"url":{}}]] "nicht verschlüsselt"
       [["id":7,"result":{"action":"decline"}]] [["id":7,"error":{"code":-32602]])
set_tests_properties(example_reply PROPERTIES PASS_REGULAR_EXPRESSION "${transcript}")

# A form that comes again is in the cache, and so takes less of the arena.
elicit_example(cache)
add_test(NAME example_cache COMMAND sh -c [[
  request=$(tr -d '\n' <"$1")
  set -- $(printf '%s\n' "$request" "$request" | "$0" | sed -n 's/^ok, and \([0-9]*\).*/\1/p')
  test "$2" -lt "$1"]] $<TARGET_FILE:example_cache> "${CMAKE_CURRENT_SOURCE_DIR}/deploy.request.json")

elicit_example(exchange)
add_test(NAME example_exchange COMMAND example_exchange)

# Two polls hold the request, and one update answers it.
elicit_example(task)
add_test(NAME example_task COMMAND example_task)
set_tests_properties(example_task PROPERTIES PASS_REGULAR_EXPRESSION
                     "^[^\n]*\"t-7\",\"inputResponses\":{\"login\":{\"action\":\"accept\"}}[^\n]*\nThe task has ended")

# tests/examples drives it: by script here, and with the official client in CI.
find_package(PkgConfig REQUIRED)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
elicit_example(server PkgConfig::SODIUM)
target_sources(example_server PRIVATE seal.c)
target_compile_definitions(example_server PRIVATE _POSIX_C_SOURCE=200809L)

elicit_example(booking)
elicit_add_form(example_booking booking.json NAME booking FLAGS --allow extra-constraint)
add_test(NAME example_booking COMMAND example_booking)
set_tests_properties(example_booking PROPERTIES PASS_REGULAR_EXPRESSION
                     "above its maximum of 8.*Zoë: 2 guests, window seat, with a meal, tip 250 cents")

# tests/examples drives it, and tests/platforms/firmware.py builds it for a Cortex-M4.
add_executable(example_firmware firmware/server.c firmware/tools.c firmware/serial_stdio.c)
foreach(form IN ITEMS climate holiday reset)
  elicit_add_form(example_firmware firmware/${form}.json NAME ${form})
endforeach()
elicit_strict(example_firmware)
