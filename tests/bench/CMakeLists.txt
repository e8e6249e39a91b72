enable_language(CXX)

find_path(ELICIT_RAPIDJSON_INCLUDE rapidjson/schema.h)
find_package(simdjson CONFIG QUIET)
if(NOT ELICIT_RAPIDJSON_INCLUDE OR NOT simdjson_FOUND)
  message(FATAL_ERROR "The benchmark needs RapidJSON and simdjson. Install the packages "
                      "rapidjson-dev and libsimdjson-dev, or set ELICIT_BUILD_BENCH to OFF.")
endif()

add_library(bench_common STATIC native/documents.cpp native/libelicit.cpp native/emitted.cpp)
target_link_libraries(bench_common PUBLIC elicit::elicit)

set(workloads confirm contact wide text)
list(TRANSFORM workloads REPLACE ".+" "${CMAKE_CURRENT_BINARY_DIR}/\\0/schema.json"
     OUTPUT_VARIABLE schemas)
add_custom_command(OUTPUT ${schemas}
  COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/workloads.py" --answers 1 "${CMAKE_CURRENT_BINARY_DIR}"
  DEPENDS workloads.py
  VERBATIM)
foreach(workload schema IN ZIP_LISTS workloads schemas)
  elicit_add_form(bench_common "${schema}" NAME ${workload})
endforeach()

add_executable(elicit-profile native/profile.cpp)
target_link_libraries(elicit-profile PRIVATE bench_common)

add_executable(elicit-bench-worker native/worker.cpp native/floors.cpp
  native/rapidjson.cpp native/rapidjson_dom.cpp native/rapidjson_stock.cpp)
target_include_directories(elicit-bench-worker SYSTEM PRIVATE
  "${ELICIT_RAPIDJSON_INCLUDE}" "${PROJECT_BINARY_DIR}/jsmn")
target_link_libraries(elicit-bench-worker PRIVATE bench_common simdjson::simdjson)

foreach(target IN ITEMS bench_common elicit-profile elicit-bench-worker)
  elicit_strict(${target})
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endforeach()

# What the scripts say about the build that they measure.
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}" flags)
file(WRITE "${PROJECT_BINARY_DIR}/toolchain.txt"
  "${CMAKE_C_COMPILER_ID}\n${CMAKE_C_COMPILER_VERSION}\n${flags}\n")

add_custom_target(bench-programs DEPENDS elicit-profile elicit-bench-worker)
