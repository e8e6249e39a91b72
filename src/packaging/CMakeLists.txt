# Installing and packaging. A static and a shared build may be installed into one prefix.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/elicit")
if(BUILD_SHARED_LIBS)
  set(linkage shared)
  set(pcre2_requires "Requires: elicit\nRequires.private: libpcre2-8")
else()
  set(linkage static)
  set(pcre2_requires "Requires: elicit, libpcre2-8")
endif()

# Paths in the pkg-config files are relative to those files, so the tree can be moved.
file(RELATIVE_PATH pc_to_include
     "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(RELATIVE_PATH pc_to_data
     "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_DATADIR}")

function(install_library target)
  get_target_property(name ${target} OUTPUT_NAME)
  install(TARGETS ${target} EXPORT ${name}-${linkage}
          INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT ${name}-${linkage} NAMESPACE elicit:: DESTINATION "${config_dir}")
  configure_file(${name}.pc.in ${name}.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}.pc"
          DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

install_library(elicit)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/elicit" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}"
        PATTERN pcre2.h EXCLUDE)
write_basic_package_version_file(elicit-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES elicit-config.cmake elicit-add-form.cmake
              "${CMAKE_CURRENT_BINARY_DIR}/elicit-config-version.cmake"
        DESTINATION "${config_dir}")

if(ELICIT_BUILD_PCRE2)
  install_library(elicit_pcre2)
  install(FILES "${PROJECT_SOURCE_DIR}/include/elicit/pcre2.h"
          DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/elicit")
  install(FILES ../pcre2/elicit-find-pcre2.cmake DESTINATION "${config_dir}")
  # As source, since it is compiled with the fuzzer's own compiler and flags.
  install(FILES ../../fuzz/campaign/mutator.c ../../fuzz/campaign/elicit.dict
          DESTINATION "${CMAKE_INSTALL_DATADIR}/libelicit")
endif()

if(TARGET mcp-elicit)
  if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
    file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(mcp-elicit PROPERTIES
      INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${bin_to_lib}")
  endif()
  install(TARGETS mcp-elicit)
  install(FILES ../cli/mcp-elicit.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

# The binaries hold jsmn, and a static command holds PCRE2, libunistring and the C library: their
# notices go along.
set(doc_dir "${CMAKE_INSTALL_DATAROOTDIR}/doc/libelicit")
elicit_write_jsmn_notice()
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${doc_dir}" RENAME copyright)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/copyright.jsmn" DESTINATION "${doc_dir}")
if(ELICIT_STATIC_CLI)
  foreach(package libpcre2-8-0 libunistring2 libc6)
    install(FILES /usr/share/doc/${package}/copyright
            DESTINATION "${doc_dir}" RENAME copyright.${package} OPTIONAL)
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(package.cmake)
endif()
