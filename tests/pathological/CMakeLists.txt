# For pathological.py, which needs valgrind and so is no part of `make test`.
add_executable(pathological_runner EXCLUDE_FROM_ALL runner.c)
target_link_libraries(pathological_runner PRIVATE elicit::pcre2 elicit_internal)
elicit_strict(pathological_runner)
