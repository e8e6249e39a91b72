# The core library. Each folder depends only on those listed before it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     base/*.c json/*.c report/*.c form/*.c compile/*.c answer/*.c typed/*.c emitted/*.c write/*.c message/*.c
     generate/*.c)

include(packaging/jsmn.cmake)

function(elicit_private_headers target scope)
  target_include_directories(${target} ${scope} "${PROJECT_SOURCE_DIR}/src"
                             "${PROJECT_SOURCE_DIR}/gen")
  target_include_directories(${target} SYSTEM ${scope} "${PROJECT_BINARY_DIR}/jsmn")
  target_compile_definitions(${target} ${scope} $<$<BOOL:${ELICIT_PORTABLE}>:ELICIT_PORTABLE>
                             $<$<BOOL:${ELICIT_SMALL}>:ELICIT_SMALL>)
endfunction()

elicit_add_library(elicit elicit ${sources})
target_include_directories(elicit PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
elicit_private_headers(elicit PRIVATE)
# As one unit, like the two files, the library has one copy of each inline function.
if(ELICIT_SMALL)
  set_target_properties(elicit PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
# jsmn and the scanners dispatch on a few likely bytes, where compares beat an indirect jump, and
# packing a token's words into vectors only adds moves. gcc's -O3 slows some workloads by a tenth.
# Aligned functions keep their speed when the code before them changes.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  target_compile_options(elicit PRIVATE
    "$<$<NOT:$<CONFIG:MinSizeRel>>:-fno-jump-tables;-fno-tree-slp-vectorize;-falign-functions=64>"
    "$<$<AND:$<C_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O2>")
endif()

# For tests that reach inside: the private headers, and the functions that a shared library hides.
if(PROJECT_IS_TOP_LEVEL OR ELICIT_BUILD_TESTS)
  add_library(elicit_internal INTERFACE)
  elicit_private_headers(elicit_internal INTERFACE)
  if(BUILD_SHARED_LIBS)
    add_library(elicit_unhidden STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:elicit>)
    set_target_properties(elicit_unhidden PROPERTIES LINKER_LANGUAGE C)
    target_link_libraries(elicit_internal INTERFACE elicit_unhidden)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(amalgamation
    COMMAND python3 packaging/amalgamate.py --jsmn "${PROJECT_BINARY_DIR}/jsmn/jsmn.h"
            --version ${PROJECT_VERSION} --output "${PROJECT_BINARY_DIR}" ${sources}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Writing the joined sources, the ESP-IDF component and the Zephyr module in ${PROJECT_BINARY_DIR}"
    VERBATIM)
endif()
