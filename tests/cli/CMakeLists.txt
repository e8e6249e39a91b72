if(NOT TARGET mcp-elicit)
  return()
endif()
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# Each test_NAME.py is a unittest program of its own.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE "test_" "cli_" name ${name})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "MCP_ELICIT=$<TARGET_FILE:mcp-elicit>")
endforeach()

# For peers/patterns.mjs, which needs Node and so runs only in CI.
add_executable(match_lines EXCLUDE_FROM_ALL peers/match_lines.c)
target_link_libraries(match_lines PRIVATE elicit::pcre2)
elicit_strict(match_lines)
