# Finds or fetches jsmn.h, and copies it to jsmn/ in the build tree. A folder of its own keeps the
# host's other headers out of a cross build.

find_file(ELICIT_JSMN_HEADER jsmn.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH
          DOC "The path of jsmn.h, of release 1.1.0 or later; empty to fetch it")

if(ELICIT_JSMN_HEADER)
  set(jsmn_header "${ELICIT_JSMN_HEADER}")
elseif(ELICIT_FETCH_JSMN)
  include(FetchContent)
  # A parent project's own declaration of `jsmn` comes first, and takes the place of this one.
  FetchContent_Declare(jsmn GIT_REPOSITORY https://github.com/zserge/jsmn.git
                            GIT_TAG 25647e692c7906b96ffd2b05ca54c097948e879c)
  message(STATUS "jsmn.h was not found, so libelicit takes it from FetchContent's `jsmn` "
                 "(zserge/jsmn). -DELICIT_FETCH_JSMN=OFF forbids that.")
  FetchContent_MakeAvailable(jsmn)
  FetchContent_GetProperties(jsmn)
  set(jsmn_header "${jsmn_SOURCE_DIR}/jsmn.h")
else()
  message(FATAL_ERROR "jsmn.h was not found, and ELICIT_FETCH_JSMN is off. Install the package "
                      "libjsmn-dev, or pass -DELICIT_JSMN_HEADER=/path/to/jsmn.h")
endif()

string(CONCAT jsmn_hint "Pass -DELICIT_JSMN_HEADER=/path/to/jsmn.h of jsmn 1.1.0 or later, or "
                        "-DELICIT_JSMN_HEADER= with no path to fetch one.")
if(NOT EXISTS "${jsmn_header}" OR IS_DIRECTORY "${jsmn_header}")
  message(FATAL_ERROR "There is no file ${jsmn_header}. ${jsmn_hint}")
endif()
# The header has no version number. JSMN_STATIC came with 1.1.0, which moved the code into it.
file(STRINGS "${jsmn_header}" jsmn_static REGEX "#.*JSMN_STATIC")
if(NOT jsmn_static)
  message(FATAL_ERROR "${jsmn_header} is older than jsmn 1.1.0, or is not jsmn. ${jsmn_hint}")
endif()

configure_file("${jsmn_header}" "${PROJECT_BINARY_DIR}/jsmn/jsmn.h" COPYONLY)
