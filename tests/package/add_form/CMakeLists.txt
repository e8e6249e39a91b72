cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

if(DEFINED LIBELICIT_SOURCE)
  add_subdirectory("${LIBELICIT_SOURCE}" elicit)
else()
  find_package(elicit REQUIRED)
endif()

set(CMAKE_C_FLAGS "${CMAKE_C_FLAGS} -Wall -Wextra -Wpedantic -Werror")
add_executable(app ../booking.c)
elicit_add_form(app ../booking.json NAME booking)
