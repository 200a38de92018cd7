PACKAGE_TESTS += test-python
.PHONY: configure-python python-module python-stubs wheel test-python

configure-python: needs-build needs-python
	@$(call configure,build,-DREWIRED_PYTHON=ON -DPython_EXECUTABLE="$$(command -v python)")

# The package in build/python, over the core that is already built.
python-module: configure-python all
	@cmake --build build --target rewired_python

# Rewrites the stubs and the R help page that come from the description of the options.
python-stubs: python-module
	PYTHONPATH=build/python python scripts/write_stubs.py

ifeq ($(shell uname),Darwin)
repair_wheel = delocate-wheel
# A wheel's tag names only a major version of macOS.
wheel: export MACOSX_DEPLOYMENT_TARGET = 14.0
else
repair_wheel = auditwheel repair
endif

# A wheel that holds every library that it needs.
wheel: needs-build needs-wheel
	rm -rf build/unrepaired build/repaired
	python -m build --wheel --outdir build/unrepaired
	$(repair_wheel) --wheel-dir build/repaired build/unrepaired/*.whl
	python scripts/add_wheel_licences.py build/repaired/*.whl
	mkdir -p dist && mv build/repaired/*.whl dist

test-python: needs-test python-module
	pytest tests/python -m "not slow"

lint: configure-python
bench: python-module
test-full: needs-cluster wheel
