#!/usr/bin/env bash
# Builds the fuzz targets into $OUT, each with its seeds, as OSS-Fuzz asks: from $CC, $CXX, $CFLAGS,
# $CXXFLAGS and $LIB_FUZZING_ENGINE. With none of them set, it uses libFuzzer, ASan and UBSan.
set -euo pipefail
cd "$(dirname "$0")/.."

: "${CC:=clang}" "${CXX:=clang++}"
: "${CFLAGS=-O1 -g -DELICIT_CHECKED -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all}"
: "${CXXFLAGS=$CFLAGS}" "${LIB_FUZZING_ENGINE:=-fsanitize=fuzzer}"
: "${WORK:=build/libfuzzer}" "${OUT:=$WORK/out}"

cmake -S . -B "$WORK" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_C_COMPILER="$CC" -DCMAKE_CXX_COMPILER="$CXX" \
    -DCMAKE_C_FLAGS="$CFLAGS" -DCMAKE_CXX_FLAGS="$CXXFLAGS" \
    -DELICIT_BUILD_TESTS=ON -DELICIT_FUZZING_ENGINE="$LIB_FUZZING_ENGINE" "$@" >/dev/null
cmake --build "$WORK" --target fuzz-targets

mkdir -p "$OUT"
OUT=$(realpath "$OUT")
for seeds in fuzz/corpus/*; do
    target=fuzz_${seeds##*/}
    cp -f "$WORK/fuzz/$target" "$OUT/"
    (cd "$seeds" && cmake -E tar cf "$OUT/${target}_seed_corpus.zip" --format=zip -- *)
done
