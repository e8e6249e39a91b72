# elicit_add_form(TARGET FORM NAME name [FLAGS flag...])
#
# Adds to TARGET the reader that `mcp-elicit emit` and re2c make of the file FORM, and makes it again
# when FORM changes. TARGET, and whatever links it, can then include "name.h". FLAGS go to `emit`.
#
# Both programs run on the machine that builds. They are found on its PATH, also in a cross build,
# unless ELICIT_COMMAND and ELICIT_RE2C name them. A native build prefers the mcp-elicit that it
# builds itself, and then the one that was installed with the library.
include_guard(GLOBAL)

function(_elicit_find_command out)
  if(NOT ELICIT_COMMAND AND NOT CMAKE_CROSSCOMPILING AND TARGET mcp-elicit)
    set(${out} mcp-elicit PARENT_SCOPE)
    return()
  endif()
  set(hints "")
  if(NOT CMAKE_CROSSCOMPILING)
    # This file is installed in PREFIX/lib/cmake/elicit, or in PREFIX/lib/TRIPLE/cmake/elicit.
    set(hints "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin"
              "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../../bin")
  endif()
  # A prefix or a root path holds programs for the target.
  find_program(ELICIT_COMMAND mcp-elicit HINTS ${hints} NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH
               NO_PACKAGE_ROOT_PATH NO_CMAKE_SYSTEM_PATH NO_CMAKE_FIND_ROOT_PATH
               DOC "The mcp-elicit that runs on the machine that builds")
  if(NOT ELICIT_COMMAND)
    message(FATAL_ERROR "elicit_add_form needs an mcp-elicit that runs on this machine. Put one on "
                        "the PATH, or set ELICIT_COMMAND to its path. A native build that has "
                        "libelicit as a subproject can set ELICIT_BUILD_CLI and ELICIT_BUILD_PCRE2.")
  endif()
  set(${out} "${ELICIT_COMMAND}" PARENT_SCOPE)
endfunction()

function(_elicit_compile_grammar grammar source)
  find_program(ELICIT_RE2C re2c NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH NO_CMAKE_FIND_ROOT_PATH
               DOC "The re2c that runs on the machine that builds")
  if(NOT ELICIT_RE2C)
    message(FATAL_ERROR "elicit_add_form needs re2c 3 or later. Install the package re2c, or set "
                        "ELICIT_RE2C to its path.")
  endif()
  add_custom_command(OUTPUT "${source}"
    COMMAND "${ELICIT_RE2C}" --no-generation-date --no-debug-info "${grammar}" -o "${source}"
    DEPENDS "${grammar}"
    VERBATIM)
endfunction()

function(elicit_add_form target form)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" NAME FLAGS)
  if(NOT DEFINED arg_NAME OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: elicit_add_form(TARGET FORM NAME name [FLAGS flag...])")
  endif()
  get_target_property(home ${target} BINARY_DIR)
  if(NOT home STREQUAL CMAKE_CURRENT_BINARY_DIR)
    message(FATAL_ERROR "Call elicit_add_form in the directory that defines ${target}.")
  endif()
  _elicit_find_command(command)
  get_filename_component(form "${form}" ABSOLUTE)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_forms")
  set(stem "${folder}/${arg_NAME}")
  if(CMAKE_C_COMPILER_LOADED)
    set(source "${stem}.c")
  else()
    set(source "${stem}.cpp")
  endif()

  add_custom_command(OUTPUT "${stem}.h" "${stem}.re"
    COMMAND "${command}" emit --name "${arg_NAME}" --out "${folder}" ${arg_FLAGS} -- "${form}"
    DEPENDS "${form}" "${command}"
    VERBATIM)
  _elicit_compile_grammar("${stem}.re" "${source}")
  target_sources(${target} PRIVATE "${source}" "${stem}.h")
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  # As target_link_libraries would, but that must be called in one style for a target.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES elicit::elicit)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES elicit::elicit)
endfunction()
