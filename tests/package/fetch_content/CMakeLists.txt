cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

add_executable(app ../consumer.c)

include(FetchContent)
FetchContent_Declare(elicit GIT_REPOSITORY ${LIBELICIT_URL} GIT_TAG ${LIBELICIT_TAG})
FetchContent_MakeAvailable(elicit)
target_link_libraries(app PRIVATE elicit::elicit)

add_executable(own_jsmn ../own_jsmn.c)
target_link_libraries(own_jsmn PRIVATE elicit::elicit)

add_library(plugin MODULE ../consumer.c)
target_link_libraries(plugin PRIVATE elicit::elicit)
