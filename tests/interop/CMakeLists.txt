# The tests that need only Python. Those with the official SDK are in sdk/, and CI runs them.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

set(environment "MCP_ELICIT=$<TARGET_FILE:mcp-elicit>" "DEPLOY_SERVER=$<TARGET_FILE:example_server>")
# A sanitizer's own memory would count against the bound.
if(CMAKE_C_FLAGS MATCHES "-fsanitize")
  list(APPEND environment SANITIZED=1)
endif()

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE "test_" "interop_" name ${name})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 300)
endforeach()
