# find_package(elicit [COMPONENTS pcre2]) defines elicit::elicit, and elicit::pcre2 if the adapter
# is installed and can be linked. Where both linkages are installed it takes the shared libraries,
# unless ELICIT_USE_STATIC_LIBS is set. It also defines the function elicit_add_form.

include("${CMAKE_CURRENT_LIST_DIR}/elicit-add-form.cmake")

set(_elicit_linkage static)
if(NOT ELICIT_USE_STATIC_LIBS AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/elicit-shared.cmake")
  set(_elicit_linkage shared)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/elicit-${_elicit_linkage}.cmake" OPTIONAL)
if(NOT TARGET elicit::elicit)
  set(elicit_FOUND FALSE)
  set(elicit_NOT_FOUND_MESSAGE "ELICIT_USE_STATIC_LIBS is set, but libelicit.a is not installed.")
  return()
endif()

set(_elicit_adapter "${CMAKE_CURRENT_LIST_DIR}/elicit-pcre2-${_elicit_linkage}.cmake")
set(elicit_pcre2_FOUND FALSE)
if(EXISTS "${_elicit_adapter}")
  if(_elicit_linkage STREQUAL "static")
    include("${CMAKE_CURRENT_LIST_DIR}/elicit-find-pcre2.cmake")
  endif()
  if(_elicit_linkage STREQUAL "shared" OR TARGET PCRE2::8BIT)
    include("${_elicit_adapter}")
    set(elicit_pcre2_FOUND TRUE)
  endif()
endif()

foreach(_elicit_component IN LISTS elicit_FIND_COMPONENTS)
  if(elicit_FIND_REQUIRED_${_elicit_component} AND NOT elicit_${_elicit_component}_FOUND)
    set(elicit_FOUND FALSE)
    string(CONCAT elicit_NOT_FOUND_MESSAGE
      "The component '${_elicit_component}' is not available. The one component is 'pcre2', "
      "which needs a libelicit built with ELICIT_BUILD_PCRE2, and PCRE2 (libpcre2-dev).")
  endif()
endforeach()

unset(_elicit_adapter)
unset(_elicit_linkage)
