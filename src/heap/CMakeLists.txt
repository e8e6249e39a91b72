add_library(elicit_heap STATIC EXCLUDE_FROM_ALL heap.c option_index.c)
target_include_directories(elicit_heap PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(elicit_heap PUBLIC elicit::elicit)
elicit_strict(elicit_heap)
