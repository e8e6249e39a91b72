if(ELICIT_STATIC_CLI)
  set(CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
endif()
find_path(ELICIT_UNISTRING_INCLUDE_DIR unistr.h)
find_library(ELICIT_UNISTRING_LIBRARY unistring)
if(NOT ELICIT_UNISTRING_INCLUDE_DIR OR NOT ELICIT_UNISTRING_LIBRARY)
  message(FATAL_ERROR "libunistring was not found. Install the package libunistring-dev, or set "
                      "ELICIT_UNISTRING_INCLUDE_DIR and ELICIT_UNISTRING_LIBRARY. The libraries "
                      "build without it: -DELICIT_BUILD_CLI=OFF")
endif()

find_package(Threads REQUIRED)

# The conversation and what it stands on, which a fuzz target links too.
file(GLOB conversation_sources CONFIGURE_DEPENDS conversation/*.c rpc/*.c base/buffer.c base/codes.c base/table.c)
add_library(elicit_conversation OBJECT ${conversation_sources})
target_include_directories(elicit_conversation PUBLIC .)
target_link_libraries(elicit_conversation PUBLIC elicit_verdict elicit::elicit)
elicit_strict(elicit_conversation)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM cli_sources ${conversation_sources})
set(http_sources ${cli_sources})
list(FILTER http_sources INCLUDE REGEX "(/http/[^/]*|_http)\\.c$")
list(REMOVE_ITEM cli_sources ${http_sources})
add_executable(mcp-elicit ${cli_sources})
set_target_properties(mcp-elicit PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(mcp-elicit PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_include_directories(mcp-elicit SYSTEM PRIVATE "${ELICIT_UNISTRING_INCLUDE_DIR}")
target_link_libraries(mcp-elicit PRIVATE elicit_conversation elicit_verdict elicit::pcre2
                                         elicit::elicit Threads::Threads "${ELICIT_UNISTRING_LIBRARY}")
elicit_strict(mcp-elicit)
if(ELICIT_STATIC_CLI)
  target_link_options(mcp-elicit PRIVATE -static)
endif()

# HTTP is optional. The target elicit_http is there if the command has it.
if(ELICIT_HTTP AND NOT ELICIT_STATIC_CLI)
  find_package(CURL 7.84 QUIET)
  find_package(ZLIB QUIET)
  find_path(ELICIT_MICROHTTPD_INCLUDE_DIR microhttpd.h)
  find_library(ELICIT_MICROHTTPD_LIBRARY microhttpd)
  if(CURL_FOUND AND ZLIB_FOUND AND ELICIT_MICROHTTPD_INCLUDE_DIR AND ELICIT_MICROHTTPD_LIBRARY)
    add_library(elicit_http INTERFACE)
    target_include_directories(elicit_http SYSTEM INTERFACE "${ELICIT_MICROHTTPD_INCLUDE_DIR}")
    target_link_libraries(elicit_http INTERFACE CURL::libcurl ZLIB::ZLIB
                                                "${ELICIT_MICROHTTPD_LIBRARY}")
    target_sources(mcp-elicit PRIVATE ${http_sources})
    target_link_libraries(mcp-elicit PRIVATE elicit_http)
  else()
    message(STATUS "mcp-elicit gets no HTTP: that takes the packages libcurl4-openssl-dev, "
                   "libmicrohttpd-dev and zlib1g-dev")
  endif()
endif()
target_compile_definitions(mcp-elicit PRIVATE CLI_HAS_HTTP=$<TARGET_EXISTS:elicit_http>)
