if(NOT TARGET elicit::pcre2)
  message(FATAL_ERROR "mcp-elicit needs the PCRE2 adapter: set ELICIT_BUILD_PCRE2=ON, or "
                      "ELICIT_BUILD_CLI=OFF")
endif()

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS *.c)
add_executable(mcp-elicit ${cli_sources})
set_target_properties(mcp-elicit PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(mcp-elicit PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_include_directories(mcp-elicit PRIVATE .)
target_link_libraries(mcp-elicit PRIVATE elicit::pcre2 elicit::elicit)
elicit_strict(mcp-elicit)
