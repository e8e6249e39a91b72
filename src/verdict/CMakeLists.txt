add_library(elicit_verdict STATIC EXCLUDE_FROM_ALL finding.c json_builder.c verdict.c)
target_link_libraries(elicit_verdict PUBLIC elicit_heap)
elicit_strict(elicit_verdict)
