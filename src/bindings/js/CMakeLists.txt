# The preset `wasm` builds the module, and its target `npm` the package. Any other build only lists
# wasm.c for the linters.
add_executable(elicit_wasm EXCLUDE_FROM_ALL wasm.c)
target_link_libraries(elicit_wasm PRIVATE elicit_flat $<TARGET_NAME_IF_EXISTS:elicit_pcre2>)
elicit_strict(elicit_wasm)

if(CMAKE_C_COMPILER_TARGET MATCHES "^wasm32")
  set_target_properties(elicit_wasm PROPERTIES SUFFIX .wasm)
  # With the stack first, an overflow traps instead of overwriting data. Unless the constructors are
  # exported, the linker makes each call run them and the destructors of stdio. There are none to run.
  target_link_options(elicit_wasm PRIVATE -nostartfiles
    "LINKER:--no-entry,--export-dynamic,--export=__wasm_call_ctors,--strip-all,--compress-relocations"
    "LINKER:--stack-first,-z,stack-size=262144")
  target_compile_options(elicit_flat PRIVATE -O2)
  target_compile_options(elicit_wasm PRIVATE -O2)
  target_compile_definitions(elicit PRIVATE ELICIT_SSE2)
  target_include_directories(elicit SYSTEM PRIVATE sse2)
  # The module is to stay under 250 KB gzipped. So only the way of a valid answer is compiled for
  # speed, and what a valid form and a valid answer never reach is compiled for size alone.
  function(optimise level)
    list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/src/")
    file(GLOB sources ${ARGN})
    set_source_files_properties(${sources} TARGET_DIRECTORY elicit PROPERTIES COMPILE_OPTIONS ${level})
  endfunction()
  optimise(-Oz generate/*.c report/*.c report/render/*.c typed/*.c write/*.c json/error.c
           json/writer.c form/hint.c compile/lint/pattern*.c)
  optimise(-O2 json/driver.c json/simd/prescan_16.c compile/alternatives.c answer/content.c
           json/utf8.c form/format.c typed/check.c typed/shortcut.c)
  set(ELICIT_WASI_LIBC_LICENCE /usr/share/doc/wasi-libc/copyright CACHE FILEPATH
      "The licence of wasi-libc, whose malloc and string functions the module holds")
  add_custom_target(npm
    COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/pack.mjs" $<TARGET_FILE:elicit_wasm>
            ${PROJECT_VERSION} "${PROJECT_BINARY_DIR}/jsmn/jsmn.h"
            "${ELICIT_PCRE2_SOURCE}/include/pcre2.h" "${ELICIT_WASI_LIBC_LICENCE}"
            "${PROJECT_BINARY_DIR}/mcp-elicit" "${PROJECT_SOURCE_DIR}/build/package"
    DEPENDS elicit_wasm
    VERBATIM)
endif()
