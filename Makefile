# A thin front for the presets in CMakePresets.json. All output goes under build/.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(JOBS)
export CTEST_PARALLEL_LEVEL ?= $(JOBS)

# Each target first installs those of its Debian packages that are missing.
NEED := src/packaging/install-missing
CORE_PACKAGES := gcc libc6-dev cmake ninja-build libjsmn-dev
BUILD_PACKAGES := $(CORE_PACKAGES) libpcre2-dev libunistring-dev
# Any of Debian's three flavours of libcurl will do, and each would displace the others.
CURL_PACKAGE := $(if $(shell command -v curl-config),,libcurl4-openssl-dev)
HTTP_PACKAGES := $(CURL_PACKAGE) libmicrohttpd-dev zlib1g-dev ca-certificates
TEST_PACKAGES := $(BUILD_PACKAGES) $(HTTP_PACKAGES) g++ openssl pkgconf libcmocka-dev libsodium-dev python3 \
  re2c

COMMAND := build/release/mcp-elicit
FORM := docs/examples/deploy

.NOTPARALLEL:
.PHONY: all install demo test sanitize test-fresh dist package abi footprint format clean help

all: ## Build the libraries and the command in build/release
	@$(NEED) $(BUILD_PACKAGES) $(HTTP_PACKAGES)
	cmake --preset release -DELICIT_BUILD_TESTS=OFF $(HTTP_OPTION) >/dev/null
	cmake --build --preset release

PREFIX ?= /usr/local

# It builds only if nothing is built, so that `sudo make install` leaves no files of root's in build/.
install: ## Install what `make` has built into PREFIX, which is /usr/local by default
	@test -x $(COMMAND) || $(MAKE) all
	cmake --install build/release --prefix "$(PREFIX)"

# The demo needs no HTTP, so it leaves that out, unless an earlier build has it.
demo: HTTP_PACKAGES :=
demo: HTTP_OPTION := $(shell grep -qs '^ELICIT_HTTP:.*=ON' build/release/CMakeCache.txt || echo -DELICIT_HTTP=OFF)
demo: all ## Lint a deployment form, then check a good and a bad answer
	@echo
	$(COMMAND) lint $(FORM).schema.json
	@echo
	$(COMMAND) check $(FORM).schema.json $(FORM).good.json
	@echo
	@echo $(COMMAND) check $(FORM).schema.json $(FORM).bad.json
	@$(COMMAND) check $(FORM).schema.json $(FORM).bad.json; test $$? -eq 1

test: ## Build and run the tests
	@$(NEED) $(TEST_PACKAGES)
	cmake --preset release >/dev/null
	cmake --build --preset release
	ctest --preset release

sanitize: ## The same with clang, under ASan and UBSan
	@$(NEED) $(TEST_PACKAGES) clang libclang-rt-dev
	cmake --preset sanitize >/dev/null
	cmake --build --preset sanitize
	ctest --preset sanitize

test-fresh: ## As root: run `make demo` and `make test` in a minimal Debian chroot
	@$(NEED) debootstrap git
	tests/package/fresh-debian

dist: ## Write the joined sources, an ESP-IDF component and a Zephyr module in build/dist
	@$(NEED) $(CORE_PACKAGES) python3
	cmake --preset dist >/dev/null
	cmake --build build/dist --target amalgamation

# A package holds two builds, and the command of the second: only the shared one has HTTP.
pack = CMAKE_INSTALL_ALWAYS=1 cpack --config build/shared/CPackConfig.cmake -B build/package -G $1 \
  -D "CPACK_INSTALL_CMAKE_PROJECTS=$(CURDIR)/build/$2;elicit;ALL;/;$(CURDIR)/build/$3;elicit;ALL;/"

package: ## Make a .deb and a tarball in build/package
	@$(NEED) $(BUILD_PACKAGES) $(HTTP_PACKAGES) dpkg-dev file
	cmake --preset static >/dev/null
	cmake --build build/static
	cmake --preset shared -DELICIT_BUILD_CLI=ON >/dev/null
	cmake --build build/shared
	rm -rf build/package/libelicit* build/package/_CPack_Packages
	$(call pack,DEB,static,shared)
	$(call pack,TGZ,shared,static)

.PHONY: wheel
wheel: ## Build the Python package in build/package; WHEEL_ARGS go to pip
	@$(NEED) $(BUILD_PACKAGES) $(HTTP_PACKAGES) patchelf python3-dev python3-pip
	src/bindings/python/build-wheel $(WHEEL_ARGS)

.PHONY: npm npm-library
npm: npm-library all ## Make the npm package and its command in build/package; needs Node 20 or later
	@$(NEED) patchelf
	node src/bindings/js/pack-command.mjs $(COMMAND) build/wasm/mcp-elicit build/package

npm-library:
	@command -v npm >/dev/null || { echo "make npm needs Node 20 or later, with npm." >&2; exit 1; }
	@$(NEED) $(CORE_PACKAGES) clang lld llvm wasi-libc libclang-rt-dev-wasm32 esbuild \
	  $(if $(shell command -v cargo),,cargo-web)
	src/bindings/js/fetch-pcre2 build/pcre2
	cmake --preset wasm >/dev/null
	cmake --build build/wasm --target npm

abi: ## Add the present interface to the baselines that CI holds later changes to
	@$(NEED) $(BUILD_PACKAGES) abigail-tools python3
	tests/package/abi/baseline record

footprint: all dist ## Measure flash and stack on a Cortex-M4, and write them into docs/reference/building.md
	@$(NEED) gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-user re2c
	python3 tests/platforms/firmware.py --update

.PHONY: bench bench-build bench-baseline
bench-build:
	@$(NEED) $(BUILD_PACKAGES) g++ rapidjson-dev libsimdjson-dev python3-venv re2c
	cmake --preset release --log-level=WARNING -B build/bench -DELICIT_BUILD_TESTS=OFF \
	  -DELICIT_BUILD_BENCH=ON
	cmake --build build/bench --target bench-programs

bench: bench-build ## Time the library beside its peers; ARGS=--update renews the docs
	tests/bench/run.py $(ARGS)

bench-baseline: bench-build ## Record the instruction counts that CI holds later changes to
	@$(NEED) valgrind
	tests/bench/instructions.py --update

.PHONY: fuzz differential pathological threads coverage
FUZZ_SECONDS ?= 60

fuzz: ## Fuzz each of TARGETS, or all, for FUZZ_SECONDS; ARGS=--afl uses AFL++
	@$(NEED) $(TEST_PACKAGES) g++ clang libclang-rt-dev $(if $(filter --afl,$(ARGS)),afl++)
	JOBS=$(JOBS) fuzz/run $(ARGS) $(FUZZ_SECONDS) $(TARGETS)

differential: ## Compare a million cases with simdjson, and a million with Ajv; ARGS="COUNT SEED"
	@$(NEED) $(TEST_PACKAGES) g++ libsimdjson-dev
	tests/differential/run $(ARGS)

pathological: ## Count the instructions that hostile inputs cost
	@$(NEED) $(TEST_PACKAGES) valgrind
	cmake --preset release -B build/pathological >/dev/null
	cmake --build build/pathological --target pathological_runner mcp-elicit
	tests/pathological/pathological.py build/pathological/tests/pathological/pathological_runner \
	  build/pathological/mcp-elicit
	tests/pathological/conversations.py build/pathological/mcp-elicit
	tests/pathological/guessed_state.py build/pathological/mcp-elicit

threads: ## Share one schema among threads, under ThreadSanitizer
	@$(NEED) $(TEST_PACKAGES) clang libclang-rt-dev
	cmake --preset sanitize --log-level=WARNING -B build/threads -DCMAKE_C_FLAGS=-fsanitize=thread \
	  -DCMAKE_CXX_FLAGS=
	cmake --build build/threads --target test_threads
	build/threads/tests/threads/test_threads

coverage: ## Measure the branches that the tests take in the library and the command
	@$(NEED) $(TEST_PACKAGES) clang libclang-rt-dev llvm
	cmake --preset sanitize --log-level=WARNING -B build/coverage -DCMAKE_BUILD_TYPE=None \
	  -DCMAKE_C_FLAGS="-O1 -fprofile-instr-generate -fcoverage-mapping" -DCMAKE_CXX_FLAGS=
	cmake --build build/coverage
	ninja -C build/coverage -t cleandead >/dev/null
	tests/coverage.py build/coverage

format: ## Apply clang-format to all hand-written C and C++
	@$(NEED) clang-format git
	.ci/sources | xargs clang-format -i

clean: ## Remove build/
	rm -rf build

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-15s %s\n", $$1, $$2 }' Makefile
