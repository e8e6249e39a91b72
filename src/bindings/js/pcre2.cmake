# Defines PCRE2::8BIT from the sources that fetch-pcre2 gets, with only what the adapter calls.
set(ELICIT_PCRE2_SOURCE "${PROJECT_SOURCE_DIR}/build/pcre2" CACHE PATH
    "PCRE2's sources in src/, and its config.h and pcre2.h in include/")
set(parts auto_possess chartables chkdint compile compile_class context extuni find_bracket match
          match_data newline ord2utf pattern_info script_run string_utils study tables ucd valid_utf
          xclass)
list(TRANSFORM parts REPLACE ".+" "${ELICIT_PCRE2_SOURCE}/src/pcre2_\\0.c")
add_library(wasm_pcre2 STATIC ${parts})
target_include_directories(wasm_pcre2 SYSTEM PUBLIC "${ELICIT_PCRE2_SOURCE}/include")
target_compile_definitions(wasm_pcre2 PUBLIC PCRE2_STATIC
  PRIVATE HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_PCRE2_8 SUPPORT_UNICODE)
add_library(PCRE2::8BIT ALIAS wasm_pcre2)
