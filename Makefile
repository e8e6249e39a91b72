# A thin front for the presets in CMakePresets.json. All output goes under build/.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(JOBS)
export CTEST_PARALLEL_LEVEL ?= $(JOBS)

# Each target first installs those of its Debian packages that are missing.
NEED := src/dist/install-missing
BUILD_PACKAGES := gcc libc6-dev cmake ninja-build pkgconf libjsmn-dev libpcre2-dev
TEST_PACKAGES := $(BUILD_PACKAGES) libcmocka-dev libcjson-dev python3

COMMAND := build/release/mcp-elicit
FORM := docs/examples/deploy

.NOTPARALLEL:
.PHONY: all demo test sanitize format clean help

all: ## Build the libraries and the command in build/release
	@$(NEED) $(BUILD_PACKAGES)
	cmake --preset release --log-level=WARNING -DELICIT_BUILD_TESTS=OFF
	cmake --build --preset release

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
	cmake --preset release --log-level=WARNING
	cmake --build --preset release
	ctest --preset release

sanitize: ## The same with clang, under ASan and UBSan
	@$(NEED) $(TEST_PACKAGES) clang libclang-rt-dev
	cmake --preset sanitize --log-level=WARNING
	cmake --build --preset sanitize
	ctest --preset sanitize

format: ## Apply clang-format to all hand-written C and C++
	@$(NEED) clang-format git
	.ci/sources | xargs clang-format -i

clean: ## Remove build/
	rm -rf build

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-10s %s\n", $$1, $$2 }' Makefile
