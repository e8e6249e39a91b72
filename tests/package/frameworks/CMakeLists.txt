# Builds the ESP-IDF component and the Zephyr module in DIST for this machine, with stand-ins for
# the CMake commands that they call. This checks their files and paths, and not the frameworks.
cmake_minimum_required(VERSION 3.21)
project(frameworks LANGUAGES C)

function(idf_component_register)
  cmake_parse_arguments(PARSE_ARGV 0 component "" "" "SRCS;INCLUDE_DIRS")
  add_library(component STATIC ${component_SRCS})
  target_include_directories(component PUBLIC ${component_INCLUDE_DIRS})
endfunction()

add_subdirectory("${DIST}/esp-idf/elicit" esp-idf)
add_executable(with_component ../consumer.c)
target_link_libraries(with_component PRIVATE component)

add_executable(with_module ../consumer.c)
function(zephyr_include_directories)
  target_include_directories(with_module PRIVATE ${ARGV})
endfunction()
function(zephyr_library_named name)
  add_library(${name} STATIC)
  target_link_libraries(with_module PRIVATE ${name})
endfunction()
function(zephyr_library_sources)
  target_sources(elicit PRIVATE ${ARGV})
endfunction()

function(zephyr_library_compile_definitions)
  target_compile_definitions(elicit PRIVATE ${ARGV})
endfunction()

set(CONFIG_ELICIT y)
set(ZEPHYR_CURRENT_MODULE_DIR "${DIST}/zephyr/elicit")
add_subdirectory("${ZEPHYR_CURRENT_MODULE_DIR}/zephyr" zephyr)

# As with Zephyr's minimal C library, there is no strtod: a call of it does not link.
target_compile_definitions(elicit PRIVATE strtod=missing_strtod)
