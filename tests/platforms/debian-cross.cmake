# A toolchain for Debian's cross compilers, whose programs run under qemu-user. The presets set
# CROSS_TRIPLE; ./fetch-libraries puts the target's cmocka and PCRE2 in the sysroot.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CROSS_TRIPLE)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${CROSS_TRIPLE})
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER ${CROSS_TRIPLE}-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${CMAKE_SYSTEM_PROCESSOR} -L /usr/${CROSS_TRIPLE})

get_filename_component(sysroot "${CMAKE_CURRENT_LIST_DIR}/../../build/sysroot/${CROSS_TRIPLE}" ABSOLUTE)
set(CMAKE_FIND_ROOT_PATH "${sysroot}")
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(ENV{PKG_CONFIG_SYSROOT_DIR} "${sysroot}")
set(ENV{PKG_CONFIG_LIBDIR} "${sysroot}/usr/lib/${CROSS_TRIPLE}/pkgconfig")
