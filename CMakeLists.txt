cmake_minimum_required(VERSION 3.21...3.25)

file(READ include/elicit/elicit.h header)
string(REGEX MATCH "MAJOR ([0-9]+)\n[^\n]*MINOR ([0-9]+)\n[^\n]*PATCH ([0-9]+)" version "${header}")
project(elicit
  VERSION ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${CMAKE_MATCH_3}
  DESCRIPTION "Lint MCP elicitation schemas and validate their answers"
  LANGUAGES C)

# As a subproject, it builds the core library and nothing else unless asked.
option(ELICIT_BUILD_PCRE2 "Build the PCRE2 adapter" ${PROJECT_IS_TOP_LEVEL})
option(ELICIT_BUILD_CLI "Build the mcp-elicit command" ${PROJECT_IS_TOP_LEVEL})
option(ELICIT_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(ELICIT_HTTP "Give the command HTTP, if its libraries are found and it is not static" ON)
option(ELICIT_STATIC_CLI "Link the command statically, C library and all" OFF)
option(ELICIT_PORTABLE "Leave out the vector scanners" OFF)
option(ELICIT_FETCH_JSMN "Fetch jsmn where jsmn.h is not found" ON)
option(ELICIT_BUILD_TESTS "Build the tests and examples" OFF)
option(ELICIT_BUILD_BENCH "Build the benchmark" OFF)
option(ELICIT_WERROR "Treat warnings as errors" OFF)

if((ELICIT_BUILD_CLI OR ELICIT_BUILD_TESTS) AND NOT ELICIT_BUILD_PCRE2)
  message(FATAL_ERROR "The command and the tests need the PCRE2 adapter. Set ELICIT_BUILD_PCRE2=ON, "
                      "or ELICIT_BUILD_CLI=OFF and ELICIT_BUILD_TESTS=OFF.")
endif()
if(ELICIT_STATIC_CLI AND BUILD_SHARED_LIBS)
  message(FATAL_ERROR "ELICIT_STATIC_CLI needs static libraries. Set BUILD_SHARED_LIBS=OFF.")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# So that libelicit.a can go into a shared library. A parent project does not see this.
if(UNIX AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

include(src/packaging/targets.cmake)
include(src/packaging/elicit-add-form.cmake)

add_subdirectory(src)
if(ELICIT_BUILD_PCRE2)
  add_subdirectory(src/pcre2)
endif()
if(ELICIT_BUILD_CLI)
  add_subdirectory(src/cli)
endif()
if(ELICIT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests/unit)
endif()
if(ELICIT_BUILD_TESTS AND ELICIT_BUILD_CLI)
  foreach(part IN ITEMS cli cpp generate runner http serve interop differential stress)
    add_subdirectory(tests/${part})
  endforeach()
  add_subdirectory(fuzz)
  add_subdirectory(docs/examples)
endif()
if(ELICIT_BUILD_BENCH)
  add_subdirectory(tests/bench)
endif()
if(ELICIT_INSTALL)
  add_subdirectory(src/packaging)
endif()
