cmake_minimum_required(VERSION 3.21)
project(elicit VERSION 1.0.0 LANGUAGES C)

option(ELICIT_BUILD_PCRE2 "Build the PCRE2 adapter" ${PROJECT_IS_TOP_LEVEL})
option(ELICIT_BUILD_CLI "Build the mcp-elicit command" ${PROJECT_IS_TOP_LEVEL})
option(ELICIT_BUILD_TESTS "Build the tests" OFF)
option(ELICIT_BUILD_BENCH "Build the benchmark" OFF)
option(ELICIT_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Gives one of the project's own targets the language level and the strict warnings.
function(elicit_strict target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wundef -Wvla -Wformat=2
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
      $<$<BOOL:${ELICIT_WERROR}>:-Werror>)
  endif()
endfunction()

find_file(ELICIT_JSMN_HEADER jsmn.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH)
if(NOT EXISTS "${ELICIT_JSMN_HEADER}")
  message(FATAL_ERROR "jsmn.h was not found. Install the package libjsmn-dev, or point "
                      "ELICIT_JSMN_HEADER at it: -DELICIT_JSMN_HEADER=/path/to/jsmn.h")
endif()
configure_file("${ELICIT_JSMN_HEADER}" "${PROJECT_BINARY_DIR}/jsmn/jsmn.h" COPYONLY)

# What code needs to include the library's private headers.
add_library(elicit_internal INTERFACE)
target_include_directories(elicit_internal INTERFACE src gen)
target_include_directories(elicit_internal SYSTEM INTERFACE "${PROJECT_BINARY_DIR}/jsmn")

file(GLOB sources CONFIGURE_DEPENDS src/base/*.c src/json/*.c src/report/*.c src/value/*.c
     src/schema/*.c src/answer/*.c src/message/*.c src/generate/*.c)
add_library(elicit STATIC ${sources})
add_library(elicit::elicit ALIAS elicit)
target_include_directories(elicit PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(elicit PRIVATE $<BUILD_INTERFACE:elicit_internal>)
elicit_strict(elicit)

if(ELICIT_BUILD_TESTS)
  enable_testing()
endif()
set(parts)
if(ELICIT_BUILD_PCRE2)
  list(APPEND parts src/pcre2)
endif()
if(ELICIT_BUILD_CLI)
  list(APPEND parts src/cli)
endif()
if(ELICIT_BUILD_TESTS)
  list(APPEND parts tests/unit tests/cli tests/interop tests/differential fuzz docs/examples)
endif()
if(ELICIT_BUILD_BENCH)
  list(APPEND parts tests/bench)
endif()
foreach(part IN LISTS parts)
  if(EXISTS "${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt")
    add_subdirectory(${part})
  endif()
endforeach()
if(TARGET mcp-elicit)
  set_target_properties(mcp-elicit PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()
