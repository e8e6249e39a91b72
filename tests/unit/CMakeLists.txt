find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
file(GLOB tests CONFIGURE_DEPENDS test_*.c)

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
