# <elicit/elicit.hpp> and its examples. The release preset builds them with g++, and the sanitize
# preset with clang++ under ASan.
enable_language(CXX)

function(elicit_cpp_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE elicit::elicit)
  set_target_properties(${name} PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
  elicit_strict(${name})
  # Optimising the templates would triple the time that these take to compile.
  target_compile_options(${name} PRIVATE -O0 -Wold-style-cast ${ARGN})
endfunction()

elicit_cpp_program(test_cpp test_cpp.cpp)
elicit_cpp_program(test_cpp_no_exceptions test_cpp.cpp -fno-exceptions -fno-rtti)
foreach(name IN ITEMS test_cpp test_cpp_no_exceptions)
  target_link_libraries(${name} PRIVATE elicit::pcre2)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

set(examples "${PROJECT_SOURCE_DIR}/docs/examples")

# An accept with a branch name that needs escapes, a decline, a fraction of a cent, and no branches.
elicit_cpp_program(example_deploy "${examples}/deploy.cpp")
add_test(NAME example_cpp_deploy COMMAND sh -c [[
  accept='{"action":"accept","content":{"branch":"a\",\"b","replicas":3,"euros":%s,"canary":true}}'
  printf "$accept" 21.5 | "$0" main 'a","b' | tail -n +2
  echo '{"action":"decline"}' | "$0" main | tail -n +2
  printf "$accept" 21.505 | "$0" 'a","b' 2>&1 >/dev/null
  "$0" 2>&1
  [ "$(wc -l <"$1")" -lt 30 ] && echo short]] $<TARGET_FILE:example_deploy> "${examples}/deploy.cpp")
string(JOIN "\n" transcript [[^3 canaries of a","b for 2150 cents, owned by nobody]]
       [[field "euros" is not a multiple of 0.01. round it to one]] [[field "branch" .*no options.*]] short)
set_tests_properties(example_cpp_deploy PROPERTIES PASS_REGULAR_EXPRESSION "${transcript}")

elicit_cpp_program(example_round "${examples}/round.cpp" -fno-exceptions)
add_test(NAME example_cpp_round COMMAND example_round)
set_tests_properties(example_cpp_round PROPERTIES PASS_REGULAR_EXPRESSION
                     "^room\n  Great hall\n  Roof terrace\nGuests\nEnter 40 or less\nBooked the roof for 12\n")
