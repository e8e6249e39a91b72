# The tests that need only Python. Those with the official SDK and FastMCP are in sdk/, for CI.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

if(TARGET elicit_http)
  file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
  list(FILTER scripts EXCLUDE REGEX "test_absent.py$")
else()
  set(scripts "${CMAKE_CURRENT_SOURCE_DIR}/test_absent.py")
endif()

set(environment "MCP_ELICIT=$<TARGET_FILE:mcp-elicit>" "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/interop")
# A sanitizer's own memory would count against the bound.
if(CMAKE_C_FLAGS MATCHES "-fsanitize")
  list(APPEND environment SANITIZED=1)
endif()

foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE "test_" "http_" name ${name})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 300)
endforeach()
