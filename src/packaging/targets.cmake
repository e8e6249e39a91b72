# What the project's own targets have in common. Nothing here is passed on to those who link them.

# The language level and the strict warnings.
function(elicit_strict target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wundef -Wvla -Wformat=2
      -Werror=switch # A switch that lacks a new format or kind stops every build
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
      $<$<BOOL:${ELICIT_WERROR}>:-Werror>)
  endif()
endfunction()

# A released library, static or shared as BUILD_SHARED_LIBS says. Users know it as elicit::NAME.
function(elicit_add_library target name)
  add_library(${target} ${ARGN})
  add_library(elicit::${name} ALIAS ${target})
  elicit_strict(${target})
  string(REPLACE "_" "-" file_name ${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    OUTPUT_NAME ${file_name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    C_VISIBILITY_PRESET hidden)
  if(PROJECT_IS_TOP_LEVEL)
    set_target_properties(${target} PROPERTIES
      ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  endif()
  if(WIN32 AND BUILD_SHARED_LIBS)
    target_compile_options(${target} PRIVATE "-DELICIT_API=__declspec(dllexport)")
  endif()
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # Public functions may be inlined into each other, and --gc-sections can drop unused ones.
    target_compile_options(${target} PRIVATE
      $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition> -ffunction-sections -fdata-sections)
  endif()
endfunction()

# Writes copyright.jsmn in the current binary folder, to go along with a binary.
function(elicit_write_jsmn_notice)
  file(READ "${PROJECT_BINARY_DIR}/jsmn/jsmn.h" jsmn)
  string(FIND "${jsmn}" "*/" notice_end)
  string(SUBSTRING "${jsmn}" 0 ${notice_end} jsmn_notice)
  file(CONFIGURE OUTPUT copyright.jsmn CONTENT "@jsmn_notice@*/\n" @ONLY)
endfunction()
