find_package(Threads REQUIRED)
add_executable(stress_threads threads.c)
target_link_libraries(stress_threads PRIVATE elicit::pcre2 Threads::Threads)
elicit_strict(stress_threads)
add_test(NAME stress_threads COMMAND stress_threads)

# For pathological.py, which needs valgrind and so is no part of `make test`.
add_executable(stress_runner EXCLUDE_FROM_ALL runner.c)
target_link_libraries(stress_runner PRIVATE elicit::pcre2 elicit_internal)
elicit_strict(stress_runner)
