# Only the packages ask for these targets.
add_library(elicit_flat STATIC EXCLUDE_FROM_ALL check.c fields.c flat.c generate.c reason.c
                                                request.c values.c workspace.c)
target_link_libraries(elicit_flat PUBLIC elicit_verdict)
elicit_strict(elicit_flat)
add_subdirectory(js)
