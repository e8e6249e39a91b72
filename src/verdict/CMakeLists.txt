add_library(elicit_verdict STATIC EXCLUDE_FROM_ALL json_builder.c verdict.c)
target_include_directories(elicit_verdict PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(elicit_verdict PUBLIC elicit::elicit)
elicit_strict(elicit_verdict)
