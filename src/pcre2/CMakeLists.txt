if(ELICIT_STATIC_CLI OR SKBUILD) # A wheel holds PCRE2 too
  set(CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
endif()
include(elicit-find-pcre2.cmake)
if(NOT TARGET PCRE2::8BIT)
  message(FATAL_ERROR "PCRE2 was not found. Install the package libpcre2-dev, or set "
                      "ELICIT_PCRE2_INCLUDE_DIR and ELICIT_PCRE2_LIBRARY. The core library builds "
                      "without it: -DELICIT_BUILD_PCRE2=OFF -DELICIT_BUILD_CLI=OFF")
endif()

elicit_add_library(elicit_pcre2 pcre2 atoms.c match.c properties.c translate.c translator.c)
target_link_libraries(elicit_pcre2 PUBLIC elicit::elicit PRIVATE PCRE2::8BIT)
