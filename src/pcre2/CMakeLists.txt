find_path(ELICIT_PCRE2_INCLUDE_DIR pcre2.h)
find_library(ELICIT_PCRE2_LIBRARY pcre2-8)
if(NOT ELICIT_PCRE2_INCLUDE_DIR OR NOT ELICIT_PCRE2_LIBRARY)
  message(FATAL_ERROR "PCRE2 was not found. Install the package libpcre2-dev, or set "
                      "ELICIT_PCRE2_INCLUDE_DIR and ELICIT_PCRE2_LIBRARY. The core library builds "
                      "without it: -DELICIT_BUILD_PCRE2=OFF -DELICIT_BUILD_CLI=OFF")
endif()

add_library(elicit_pcre2 STATIC atoms.c match.c properties.c translate.c)
add_library(elicit::pcre2 ALIAS elicit_pcre2)
set_target_properties(elicit_pcre2 PROPERTIES OUTPUT_NAME elicit-pcre2 EXPORT_NAME pcre2)
target_include_directories(elicit_pcre2 SYSTEM PRIVATE "${ELICIT_PCRE2_INCLUDE_DIR}")
target_link_libraries(elicit_pcre2 PUBLIC elicit::elicit PRIVATE "${ELICIT_PCRE2_LIBRARY}")
elicit_strict(elicit_pcre2)
