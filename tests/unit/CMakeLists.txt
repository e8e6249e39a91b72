find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
file(GLOB tests CONFIGURE_DEPENDS test_*.c)
if(NOT CMAKE_C_FLAGS MATCHES "-fsanitize=address")
  list(FILTER tests EXCLUDE REGEX "/test_poison.c$") # It tests what ASan sees
endif()

add_library(unit_support STATIC ${support})
target_link_libraries(unit_support PUBLIC elicit::elicit elicit_internal PkgConfig::CMOCKA)
target_compile_definitions(unit_support PUBLIC _DEFAULT_SOURCE
                           SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
elicit_strict(unit_support)

# Each test_NAME.c is a cmocka program of its own.
foreach(source IN LISTS tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE unit_support)
  if(name MATCHES "pcre2")
    target_link_libraries(${name} PRIVATE elicit::pcre2)
  endif()
  elicit_strict(${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

# test_poison again, on the core as a program's own ASan build has it. -O0 keeps this copy cheap.
if(CMAKE_C_FLAGS MATCHES "ELICIT_CHECKED")
  get_target_property(core elicit SOURCES)
  list(FILTER core EXCLUDE REGEX "^(message|generate|write)/")
  list(TRANSFORM core PREPEND "${PROJECT_SOURCE_DIR}/src/")
  add_executable(test_poison_plain test_poison.c support/forms.c ${core})
  target_include_directories(test_poison_plain PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_compile_definitions(test_poison_plain PRIVATE _DEFAULT_SOURCE)
  target_compile_options(test_poison_plain PRIVATE -UELICIT_CHECKED -O0 -fno-sanitize=undefined)
  target_link_libraries(test_poison_plain PRIVATE elicit_internal PkgConfig::CMOCKA)
  add_test(NAME test_poison_plain COMMAND test_poison_plain)
endif()
