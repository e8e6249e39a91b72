# For matching.mjs, which needs Node and so runs only in CI.
add_executable(match_lines EXCLUDE_FROM_ALL match_lines.c)
target_link_libraries(match_lines PRIVATE elicit::pcre2)
elicit_strict(match_lines)
