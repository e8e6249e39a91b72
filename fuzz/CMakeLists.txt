# Each fuzz_NAME.c is a program of its own. With no engine it replays files, and its test is to
# replay corpus/NAME.
set(ELICIT_FUZZING_ENGINE "" CACHE STRING "What links a fuzzing engine, such as -fsanitize=fuzzer")

include(../src/pcre2/elicit-find-pcre2.cmake)

add_library(fuzz_support STATIC
  support/call_series.c support/diagnostics.c support/emitted.c support/form.c support/harness.c
  support/input.c support/outcome.c support/output.c support/tree.c support/unicode.c)
target_include_directories(fuzz_support PUBLIC .)
target_link_libraries(fuzz_support PUBLIC elicit::elicit)
elicit_strict(fuzz_support)

foreach(name IN ITEMS mutate replay)
  add_library(fuzz_${name} OBJECT support/${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
  elicit_strict(fuzz_${name})
endforeach()

# Coverage of the oracles would only slow the search and misdirect it.
if(ELICIT_FUZZING_ENGINE AND CMAKE_C_COMPILER_ID MATCHES "Clang")
  target_compile_options(fuzz_support PRIVATE -fno-sanitize=fuzzer-no-link)
  target_compile_options(fuzz_mutate PRIVATE -fno-sanitize=fuzzer-no-link)
endif()

add_custom_target(fuzz-targets)
file(GLOB sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(source IN LISTS sources)
  get_filename_component(target ${source} NAME_WE)
  string(REPLACE "fuzz_" "" name ${target})
  add_executable(${target} ${source})
  add_dependencies(fuzz-targets ${target})
  elicit_strict(${target})
  target_link_libraries(${target} PRIVATE fuzz_support)
  if(ELICIT_FUZZING_ENGINE)
    # Engines are written in C++.
    enable_language(CXX)
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(${target} PRIVATE ${ELICIT_FUZZING_ENGINE})
    if(NOT name MATCHES "conversation|events|format|pattern|roots")
      target_link_libraries(${target} PRIVATE fuzz_mutate)
    endif()
  else()
    target_link_libraries(${target} PRIVATE fuzz_replay)
    file(GLOB seeds CONFIGURE_DEPENDS corpus/${name}/*)
    add_test(NAME ${target} COMMAND ${target} ${seeds})
  endif()
endforeach()

target_link_libraries(fuzz_conversation PRIVATE elicit_conversation)
target_sources(fuzz_events PRIVATE ../src/cli/transport/http/events.c)
target_link_libraries(fuzz_events PRIVATE elicit_conversation)
target_link_libraries(fuzz_json PRIVATE elicit_internal)
target_link_libraries(fuzz_format PRIVATE PCRE2::8BIT)
target_link_libraries(fuzz_pattern PRIVATE elicit::pcre2)

# Files that an earlier release emitted.
set(sample "${PROJECT_SOURCE_DIR}/tests/emit/version1")
_elicit_compile_grammar("${sample}/sample.re" "${CMAKE_CURRENT_BINARY_DIR}/sample.c")
target_sources(fuzz_emitted PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/sample.c")
target_include_directories(fuzz_emitted PRIVATE "${sample}")

# The reference of support/outcome.h is one object, in which all but one symbol are then made local.
get_target_property(core elicit SOURCES)
list(FILTER core EXCLUDE REGEX "^(emitted|generate|write)/|^message/build_")
list(TRANSFORM core PREPEND "${PROJECT_SOURCE_DIR}/src/")
add_library(fuzz_reference OBJECT support/outcome.c ${core})
set_target_properties(fuzz_reference PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
elicit_private_headers(fuzz_reference PRIVATE)
target_include_directories(fuzz_reference PRIVATE . "${PROJECT_SOURCE_DIR}/include")
target_compile_definitions(fuzz_reference PRIVATE ELICIT_PORTABLE outcome_of=reference_outcome_of)
target_compile_options(fuzz_reference PRIVATE -Os -g0 -fno-sanitize=all
  "$<$<C_COMPILER_ID:Clang>:-fno-profile-instr-generate;-fno-coverage-mapping>")
add_custom_command(OUTPUT reference.o
  COMMAND "${CMAKE_OBJCOPY}" --keep-global-symbol=reference_outcome_of
          $<TARGET_OBJECTS:fuzz_reference> reference.o
  DEPENDS fuzz_reference $<TARGET_OBJECTS:fuzz_reference>
  VERBATIM)
target_sources(fuzz_fast_paths PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/reference.o")
