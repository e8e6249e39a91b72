cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

add_executable(app consumer.cpp)
set_target_properties(app PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF NO_SYSTEM_FROM_IMPORTED ON)
target_compile_options(app PRIVATE -Wall -Wextra -Wpedantic -Wold-style-cast -Werror)

find_package(elicit 1.1 REQUIRED COMPONENTS pcre2)
target_link_libraries(app PRIVATE elicit::elicit elicit::pcre2)
