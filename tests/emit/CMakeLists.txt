# What the tests link the forms that they emit with.
add_library(emit_driver STATIC driver.c)
target_link_libraries(emit_driver PUBLIC fuzz_support elicit::pcre2)
elicit_strict(emit_driver)

include(../../src/pcre2/elicit-find-pcre2.cmake)
set(libraries emit_driver fuzz_support elicit_pcre2 elicit PCRE2::8BIT)
list(TRANSFORM libraries REPLACE ".+" "\"$<TARGET_FILE:\\0>\"")
list(JOIN libraries ", " libraries)
file(GENERATE OUTPUT build.json CONTENT
  "{\"cc\": \"${CMAKE_C_COMPILER}\", \"flags\": \"${CMAKE_C_FLAGS}\", \"libraries\": [${libraries}]}\n")
