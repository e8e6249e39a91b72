# The tests that need only Python. check_peers.py needs the official SDK and FastMCP, and CI runs it.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

set(environment "MCP_ELICIT=$<TARGET_FILE:mcp-elicit>" "DEPLOY_SERVER=$<TARGET_FILE:example_server>"
                "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
foreach(name IN ITEMS command faults)
  add_test(NAME runner_${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(runner_${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 300)
endforeach()
