# `mcp-elicit serve`, with a scripted host. tests/interop/sdk has one on the official client.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

set(names protocol verdict)
if(TARGET elicit_http)
  list(APPEND names http)
endif()
foreach(name IN LISTS names)
  add_test(NAME serve_${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(serve_${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "MCP_ELICIT=$<TARGET_FILE:mcp-elicit>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
endforeach()
