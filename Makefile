# Each target installs what it lacks; docs/install.md says how.
SHELL := bash
.SHELLFLAGS := -eu -o pipefail -c
.NOTPARALLEL:

PREFIX ?= /usr/local
BY_FOLDER ?= ON
FUZZ_SECONDS ?= 60
CLANG ?= clang++-19
FUZZ_CXX ?= $(CLANG)
JOBS ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

export PATH := $(CURDIR)/.venv/bin:$(CURDIR)/.env/bin:$(PATH)
export CMAKE_PREFIX_PATH := $(CURDIR)/.env$(addprefix :,$(CMAKE_PREFIX_PATH))
export CMAKE_BUILD_PARALLEL_LEVEL := $(JOBS)
ifeq ($(shell uname),Darwin)
# conda-forge's compiler finds the system's headers through this.
export SDKROOT := $(or $(SDKROOT),$(shell xcrun --show-sdk-path))
endif
# Where this is set, a test that lacks the reference data fails. Elsewhere it is skipped.
ifneq ($(wildcard ../shared),)
export REWIRED_SHARED ?= $(abspath ../shared)
endif

# $(call configure,FOLDER,OPTIONS). A folder keeps the generator that it began with.
configure = CMAKE_GENERATOR="$$(command -v ninja >/dev/null && echo Ninja || echo Unix Makefiles)" \
	cmake -S . -B $(1) --log-level=WARNING -DREWIRED_BY_FOLDER=$(BY_FOLDER) $(2)
# Some shells leave the ~ in PREFIX=~/.local as it is.
destination = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
# After `sudo make install` the manifest belongs to root.
install_into = rm -f build/install_manifest.txt && cmake --install build --prefix
# $(call sanitize,FOLDER,BUILD_TYPE,TARGETS,OPTIONS)
sanitize = $(call configure,$(1),-DREWIRED_TESTS=ON -DCMAKE_BUILD_TYPE=$(2) $(4)) && cmake --build $(1) --target $(3)

.PHONY: all demo install lint test test-full test-cpp test-program test-package test-readers test-address \
	test-threads test-arm test-libcxx fuzz bench accuracy papers configure-tests clean

all: needs-build
	@test -e build/build.ninja -o -e build/Makefile || $(call configure,build)
	@cmake --build build --target rewired_program

demo = run examples/blood/expression.tsv --samples examples/blood/samples.tsv \
	--group lineage --case B --control T --force
demo: all
	build/rewired $(demo) --out results

install: all
	@mkdir -p "$(destination)" 2>/dev/null && test -w "$(destination)" || { \
		echo 'Cannot write in $(destination). Run "sudo make install", or "make install PREFIX=~/.local".' >&2; exit 1; }
	$(install_into) "$(destination)"

# The packages add their own targets to PACKAGE_TESTS.
PACKAGE_TESTS :=
-include python/package.mk r/package.mk

test: lint test-cpp test-readers test-program test-package $(PACKAGE_TESTS)

test-full: needs-viewers test test-address test-threads
	pytest -m slow

lint: needs-lint configure-tests
	scripts/lint

test-cpp: configure-tests
	cmake --build build --target rewired_tests
	build/rewired_tests --gtest_brief=1

test-program: needs-test all configure-tests
	cmake --build build --target rewired_with_example
	pytest -m "not slow" --ignore=tests/python

test-package: all
	rm -rf build/package
	$(install_into) build/package/prefix >/dev/null
	cmake -S tests/package -B build/package --log-level=WARNING -DCMAKE_PREFIX_PATH="$(CURDIR)/build/package/prefix"
	cmake --build build/package
	build/package/consumer examples/blood/expression.tsv examples/blood/samples.tsv

test-readers: configure-tests
	cmake --build build --target rewired_reader_tests
	build/rewired_reader_tests --gtest_brief=1

# The error rates come from many runs through the same code, which would show a sanitizer nothing new. And it
# cannot start under a cap on memory.
test-address: needs-build needs-cpp-test needs-test
	$(call sanitize,build-address,Address,rewired_tests rewired_program)
	build-address/rewired_tests --gtest_brief=1
	REWIRED_PROGRAM=build-address/rewired REWIRED_SLOWDOWN=20 pytest tests/cli -m "not slow" -k "not cap_on_memory" \
		--ignore=tests/cli/test_designs.py --ignore=tests/cli/test_inference.py

test-threads: needs-build needs-cpp-test needs-test
	$(call sanitize,build-threads,Threads,rewired_tests rewired_program)
	build-threads/rewired_tests --gtest_brief=1
	REWIRED_PROGRAM=build-threads/rewired pytest tests/cli -m "not slow" -k "(threads or shards or bad_line) and not diffgrn"

with_clang = -DREWIRED_TESTS=ON -DCMAKE_CXX_COMPILER=$(CLANG) -DCMAKE_C_COMPILER=$(subst ++,,$(CLANG))
on_arm = qemu-aarch64 -cpu cortex-a72 -L build-arm/root
test-arm: needs-build needs-arm
	test -e build-arm/root/usr/lib/aarch64-linux-gnu/pkgconfig/hdf5.pc || scripts/unpack-arm-libraries build-arm/root
	$(call configure,build-arm,$(with_clang) --toolchain cmake/Arm64.cmake)
	cmake --build build-arm --target rewired_program rewired_tests
	$(on_arm) build-arm/rewired $(demo) --out build-arm/results
	$(on_arm) build-arm/rewired_tests --gtest_brief=1

# Apple's standard library. It only compiles, since Debian's C++ libraries do not link with that one.
test-libcxx: needs-build needs-cpp-test needs-libcxx
	$(call configure,build-libcxx,$(with_clang) -DCMAKE_BUILD_TYPE=Syntax -DCMAKE_AR=/bin/true -DCMAKE_RANLIB=/bin/true \
		-DCMAKE_CXX_LINKER_LAUNCHER=true -DCMAKE_CXX_FLAGS_SYNTAX="-stdlib=libc++ -fsyntax-only -Werror")
	cmake --build build-libcxx --target rewired_program rewired_tests

# FUZZ names some of the folders in tests/fuzz/seeds, if not all are wanted.
fuzz: needs-build needs-cpp-test needs-fuzz
	$(call sanitize,build-fuzz,Fuzz,rewired_fuzzer,-DCMAKE_CXX_COMPILER=$(FUZZ_CXX))
	tests/fuzz/run $(FUZZ_SECONDS) $(FUZZ)

# BENCH names some of the files in bench/rows, if not all are wanted, and may add "--only WORDS".
bench: needs-bench all configure-tests
	cmake --build build --target benchmarks
	python bench/run.py $(BENCH)

# ACCURACY holds options of the script, such as "--only edges --repeats 5".
accuracy: needs-papers all
	python bench/accuracy/run.py $(ACCURACY)

papers: needs-papers all
	python bench/papers/run.py

configure-tests: needs-build needs-cpp-test
	@$(call configure,build,-DREWIRED_TESTS=ON)

clean:
	rm -rf build build-address build-threads build-fuzz build-arm build-libcxx

# needs-NAME installs the packages of scripts/packages/NAME.txt and NAME.pip.
needs-%:
	@scripts/install-packages $*
