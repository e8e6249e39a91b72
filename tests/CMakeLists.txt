# docs/contributing.md says what each folder tests.
add_subdirectory(unit)
add_subdirectory(small)
if(NOT ELICIT_BUILD_CLI)
  return()
endif()

foreach(folder IN ITEMS bindings cpp differential emit generate pathological patterns threads)
  add_subdirectory(${folder})
endforeach()

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
set(environment "MCP_ELICIT=$<TARGET_FILE:mcp-elicit>" "DEPLOY_SERVER=$<TARGET_FILE:example_server>"
                "RE2C=${ELICIT_RE2C}" "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/common")
# A sanitizer's own memory would count against the bounds on memory.
if(CMAKE_C_FLAGS MATCHES "-fsanitize")
  list(APPEND environment SANITIZED=1)
endif()

# Each FOLDER/test_NAME.py is a unittest program, which ctest calls FOLDER_NAME.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.py)
if(TARGET elicit_http)
  list(REMOVE_ITEM scripts http/test_absent.py)
endif()
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "/test_(.*)\\.py$" "_\\1" name ${script})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" --verbose)
  # A program that passes but skips one of its tests is reported as skipped.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 300
                       SKIP_REGULAR_EXPRESSION "\nOK \\(skipped=")
  if(NOT TARGET elicit_http AND name MATCHES "http" AND NOT name STREQUAL "http_absent")
    set_tests_properties(${name} PROPERTIES DISABLED ON)
  endif()
endforeach()
# The longest tests start first, so that the others run beside them.
set_tests_properties(test_command_twins test_command_faults PROPERTIES COST 100)
