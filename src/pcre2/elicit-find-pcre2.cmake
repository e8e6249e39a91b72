# Defines PCRE2::8BIT, as PCRE2's own CMake package does; Debian does not ship that one.
# The installed package uses this file too, so it holds no path of the machine that built it.
if(NOT TARGET PCRE2::8BIT)
  find_path(ELICIT_PCRE2_INCLUDE_DIR pcre2.h)
  find_library(ELICIT_PCRE2_LIBRARY pcre2-8)
  if(ELICIT_PCRE2_INCLUDE_DIR AND ELICIT_PCRE2_LIBRARY)
    add_library(PCRE2::8BIT UNKNOWN IMPORTED)
    set_target_properties(PCRE2::8BIT PROPERTIES
      IMPORTED_LOCATION "${ELICIT_PCRE2_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${ELICIT_PCRE2_INCLUDE_DIR}")
  endif()
endif()
