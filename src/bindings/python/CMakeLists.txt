# The extension, and what goes into a wheel beside the Python files. pyproject.toml drives this.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)

Python_add_library(elicit_python MODULE calls.c encode.c form.c module.c values.c)
set_target_properties(elicit_python PROPERTIES
  OUTPUT_NAME _core SUFFIX .abi3.so C_VISIBILITY_PRESET hidden)
target_compile_definitions(elicit_python PRIVATE Py_LIMITED_API=0x030A0000)
target_link_libraries(elicit_python PRIVATE elicit_flat elicit::pcre2)
elicit_strict(elicit_python)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # The process may hold another PCRE2, so only the module's entry point is exported.
  target_link_options(elicit_python PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections)
endif()

if(NOT SKBUILD)
  return()
endif()

install(TARGETS elicit_python DESTINATION mcp_elicit)

option(ELICIT_BUNDLE_LIBRARIES "Put the command's shared libraries in the wheel, on Debian" OFF)
if(ELICIT_BUNDLE_LIBRARIES)
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND \"${CMAKE_CURRENT_SOURCE_DIR}/../bundle-command\" \"$<TARGET_FILE:mcp-elicit>\"
            \"\${CMAKE_INSTALL_PREFIX}/mcp_elicit/command\")")
else()
  install(TARGETS mcp-elicit DESTINATION mcp_elicit/command)
endif()

# Both binaries hold jsmn and PCRE2, whose notices must go along.
cmake_path(GET ELICIT_PCRE2_INCLUDE_DIR PARENT_PATH pcre2_prefix)
find_file(ELICIT_PCRE2_LICENSE NAMES copyright LICENCE LICENCE.md
          PATHS "${pcre2_prefix}/share" PATH_SUFFIXES doc/libpcre2-8-0 doc/pcre2 licenses/pcre2
          NO_DEFAULT_PATH)
if(NOT ELICIT_PCRE2_LICENSE)
  message(FATAL_ERROR "PCRE2's licence, which the wheel must hold, was not found under "
                      "${pcre2_prefix}/share. Give pip "
                      "--config-settings=cmake.define.ELICIT_PCRE2_LICENSE=FILE")
endif()
elicit_write_jsmn_notice()
install(FILES "${ELICIT_PCRE2_LICENSE}"
        DESTINATION "${SKBUILD_METADATA_DIR}/licenses" RENAME copyright.pcre2)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/copyright.jsmn"
        DESTINATION "${SKBUILD_METADATA_DIR}/licenses")
