# Each target makes the virtual environment that it needs under .venvs/.
PYTHON ?= python3
# How many processes `make test` uses.
WORKERS ?= auto
V := .venvs
EXAMPLE := $(wildcard example_project/*.* example_project/src/*.c* example_project/src/planegeom/*.*)
# The environments are installed without bytecode, so each process would compile Sphinx again.
unexport PYTHONDONTWRITEBYTECODE
.DELETE_ON_ERROR:
SPHINX := sphinx-build -q -n -W
MATRIX := sphinx72 sphinx82 sphinx90 newest
ENVIRONMENTS := windows uv example demo dev real real313 survey sites sites82 mkdocs browser $(MATRIX)
PINS := tests/constraints

.PHONY: demo demo-mkdocs demo-torch preview docs test test-real test-sites test-mkdocs test-matrix test-browser test-release test-windows lint survey compare bench picture constraints clean

demo: $(V)/demo/ready
	$(V)/demo/bin/$(SPHINX) example_project/docs example_project/docs/_build/html
	@echo "The example's site is at $(CURDIR)/example_project/docs/_build/html/index.html"

demo-mkdocs: $(V)/mkdocs/ready
	$(V)/mkdocs/bin/mkdocs build --strict --config-file example_project/mkdocs.yml
	@echo "The example's MkDocs site is at $(CURDIR)/example_project/docs/_build/mkdocs/index.html"

demo-torch: $(V)/real/ready
	$(V)/real/bin/python tests/real/torch_site.py build/torch

preview: $(V)/dev/ready
	$(V)/dev/bin/sphinx-autobuild --host 127.0.0.1 --watch example_project/src \
		--pre-build "$(MAKE) --silent $(V)/dev/ready" --re-ignore egg-info \
		example_project/docs example_project/docs/_build/preview

docs: $(V)/demo/ready
	$(V)/demo/bin/$(SPHINX) docs docs/_build/html
	@echo "The manual is at $(CURDIR)/docs/_build/html/index.html"

test: $(V)/dev/ready
	$(V)/dev/bin/pytest --numprocesses=$(WORKERS)

# The parts of a target are targets too, so that `make -j` runs them side by side.
test-real: real-wheels real-pages real-reference real-python313

real-wheels: $(V)/real/ready $(V)/real/earlier
	$(V)/real/bin/pytest $(filter-out %/test_pages.py %/test_torch_reference.py,$(wildcard tests/real/test_*.py))

real-pages: $(V)/real/ready
	$(V)/real/bin/pytest tests/real/test_pages.py

real-reference: $(V)/real/sphinx72
	PYTHONPATH=$(CURDIR)/$< $(V)/real/bin/pytest tests/real/test_torch_reference.py

real-python313: $(V)/real313/packages
	$(V)/real313/bin/pytest tests/real/test_sweep.py tests/real/test_programs.py tests/real/test_stub_layouts.py

test-sites: built-with-sites built-with-sites82

built-with-%: $(V)/%/packages
	$(V)/$*/bin/pytest tests/real/sites

# SAMPLE limits a large wheel to about that many members.
SAMPLE ?= 0
survey: $(V)/survey/packages
	@PYTHONPATH=tests $(V)/survey/bin/python tests/real/survey/run.py --sample $(SAMPLE) $(WHEELS)

test-mkdocs: $(V)/mkdocs/ready
	$(V)/mkdocs/bin/pytest tests/real/mkdocs

test-matrix: $(MATRIX:%=matrix-%)

# Each environment runs the tests in an order of its own, which is the same on every run.
matrix-%: $(V)/%/ready
	HYPOTHESIS_PROFILE=brief $(V)/$*/bin/pytest -m "not large_input" \
		--random-order-bucket=global --random-order-seed=$*

test-browser: $(V)/browser/ready
	$(V)/browser/bin/pytest tests/real/browser

test-release: $(V)/dev/ready
	$(call pinned,dev) $(V)/dev/bin/pytest tests/real/release

# This needs Wine, micromamba and uv.
WINE = WINEPREFIX=$(CURDIR)/$(V)/wine WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b" \
	WINEPATH=Z:$(CURDIR)/$(V)/windows/Library/bin PYTHONPATH=Z:$(CURDIR) wine $(V)/windows/python.exe
test-windows: $(V)/windows/ready $(V)/real/packages
	$(WINE) -m pytest tests -m "not large_input" --numprocesses=$(WORKERS) </dev/null 2>&1 | tee $(V)/windows/log; \
		tail -1 $(V)/windows/log | grep -Ev "failed|error" | grep -q passed
	for name in gemmi rdkit.Chem; do \
		$(V)/real/bin/sphinx-overloads export $$name -o build/windows/$$name-linux.yaml && \
		$(WINE) -m sphinxext_overloads export $$name -o build/windows/$$name.yaml </dev/null 2>&1 | cat && \
		$(V)/real/bin/sphinx-overloads diff build/windows/$$name-linux.yaml build/windows/$$name.yaml \
			--baseline tests/real/windows-differences.txt || exit; \
	done

lint: $(V)/dev/ready
	$(V)/dev/bin/ruff check .
	$(V)/dev/bin/ruff format --check .
	$(V)/dev/bin/mypy

BASE ?= HEAD
compare: $(V)/real/ready
	rm -rf build/compare && mkdir -p build/compare/base
	git archive $(BASE) sphinxext_overloads | tar -x -C build/compare/base
	PYTHONPATH=$(CURDIR)/build/compare/base $(V)/real/bin/python tests/real/record.py build/compare/before $(ONLY)
	$(V)/real/bin/python tests/real/record.py build/compare/after $(ONLY)
	diff -ru build/compare/before build/compare/after

bench: $(V)/real/ready
	$(call installer,real) -r tests/real/benchmarks/requirements.txt
	$(V)/real/bin/python tests/real/benchmarks/run.py $(ONLY)

picture: $(V)/browser/ready $(V)/real/packages
	$(V)/browser/bin/python tests/real/browser/picture.py docs/before-after.png $(V)/real/lib/*/site-packages

clean:
	rm -rf $(V) build dist docs/_build example_project/build example_project/docs/_build

# This renews the pins of every environment, and needs uv.
constraints: $(ENVIRONMENTS:%=constraints-%)

# An environment without a Python of its own is pinned for every Python and platform.
constraints-%:
	@printf '%s\n' $(NEEDS_$*) $(BUILD_TOOLS) | uv pip compile - -q --upgrade --no-annotate \
		--custom-compile-command 'make constraints' --output-file $(PINS)/$*.txt \
		--python-version $(or $(PYTHON_$*),3.11 --universal) \
		$(addprefix --no-emit-package=,sphinxext-overloads $(UNPINNED_$*))

# What each environment installs, and its Python where that is not $(PYTHON). Each word must also
# be a valid line of a requirements file.
TESTED := '--editable=.[test]'
NEEDS_demo := --editable=.
NEEDS_dev := '--editable=.[test,lint,preview]' build
NEEDS_real := $(TESTED) --requirement=tests/real/requirements.txt
NEEDS_real313 := $(NEEDS_real)
NEEDS_survey := $(TESTED) unearth
NEEDS_sites := $(NEEDS_survey) --requirement=tests/real/sites/requirements.txt
NEEDS_sites82 := $(NEEDS_survey) --requirement=tests/real/sites/requirements-sphinx82.txt
NEEDS_mkdocs := '--editable=.[test,mkdocs]' --requirement=tests/real/mkdocs/requirements.txt
NEEDS_browser := '--editable=.[test,preview]' playwright furo pydata-sphinx-theme sphinx-rtd-theme
# The last sphinx-autoapi for Sphinx 7.2 cannot read any file with astroid 4.
NEEDS_sphinx72 := $(TESTED) sphinx==7.2.6 docutils==0.18.1 pyyaml==6.0.1 'astroid<4'
NEEDS_sphinx82 := $(TESTED) 'sphinx==8.2.*'
NEEDS_sphinx90 := $(TESTED) 'sphinx==9.0.*'
NEEDS_newest := $(TESTED)
UNPINNED_newest := sphinx docutils
NEEDS_windows := $(TESTED) gemmi==0.7.5 rdkit==2026.9.3
NEEDS_example := pybind11
NEEDS_uv := uv
# These build packages from source, so every environment pins them.
BUILD_TOOLS := pip setuptools 'flit_core<5'
PYTHON_real := 3.11
PYTHON_real313 := 3.13
PYTHON_sites := 3.12
PYTHON_sites82 := 3.12
PYTHON_sphinx72 := 3.11
PYTHON_sphinx82 := 3.12
PYTHON_sphinx90 := 3.13
PYTHON_newest := 3.14

DEFAULT_VERSION := $(shell $(PYTHON) -c 'import sys; print("%d.%d" % sys.version_info[:2])')
# The version of Python that an environment has.
version = $(or $(PYTHON_$(1)),$(DEFAULT_VERSION))

# These variables hold pip and uv to an environment's pins, also while they build a package.
pinned = $(foreach name,PIP_CONSTRAINT PIP_BUILD_CONSTRAINT UV_CONSTRAINT UV_BUILD_CONSTRAINT,$(name)="$(CURDIR)/$(PINS)/$(1).txt")

# uv is several times faster than pip, but neither `make demo` nor `make test` needs it.
UV := $(shell command -v uv)
ifdef UV
create = $(UV) venv -q --clear --python "$$(cat $(V)/pythons/$(2))" $(V)/$(1)
installer = $(UV) pip install -q --python $(V)/$(1)/bin/python
else
create = "$$(cat $(V)/pythons/$(2))" -m venv --clear $(V)/$(1)
installer = $(V)/$(1)/bin/pip install -q --no-compile
endif
# This installs into the environment $(1), with the pins of $(2) if that is given.
install = $(call pinned,$(or $(2),$(1))) $(call installer,$(1))

.SECONDARY:
.SECONDEXPANSION:

# This file holds the path of one version of Python.
$(V)/pythons/%:
	@mkdir -p $(@D)
	@.ci/python $* "$(PYTHON)" > $@

$(V)/%/packages: $(V)/pythons/$$(call version,$$*) pyproject.toml $(PINS)/%.txt $(wildcard tests/real/requirements*.txt tests/real/*/requirements*.txt)
	@$(call create,$*,$(call version,$*))
	@$(BEFORE_$*)
	@echo Installing the environment $*.
	@$(call install,$*) $(NEEDS_$*)
	@$(V)/$*/bin/python .ci/check_pins.py $(PINS)/$*.txt $(UNPINNED_$*)
	@touch $@

# uv does not find the CPU build of torch where pip's configuration offers one.
BEFORE_real = $(call install,real) pip && $(V)/real/bin/pip install -q --no-compile --no-deps -c $(PINS)/real.txt torch

# The example is compiled once for each version of Python, in a copy of its folder.
$(V)/example-%/wheel: $(V)/pythons/% $(EXAMPLE) $(PINS)/example.txt
	@$(call create,example-$*,$*)
	@$(call install,example-$*,example) pip
	tar -c $(EXAMPLE) | tar -x -C $(@D)
	@$(call pinned,example) CFLAGS=-O0 CXXFLAGS=-O0 $(@D)/bin/pip wheel -q --no-deps -w $(@D) $(@D)/example_project
	@touch $@

$(V)/%/ready: $(V)/%/packages $(V)/example-$$(call version,$$*)/wheel
	@$(call install,$*) --force-reinstall --no-deps $(V)/example-$(call version,$*)/planegeom-*.whl
	@touch $@

$(V)/windows/ready: pyproject.toml $(PINS)/windows.txt
	rm -rf $(@D)
	micromamba create -q -y -p $(CURDIR)/$(@D) --platform win-64 -c conda-forge python=3.12
	@# Wine 8 crashes in this module, without which `platform` asks Windows in another way.
	rm $(@D)/DLLs/_wmi.pyd
	@# It also crashes in this function, without which `shutil` copies a file by itself.
	echo "import _winapi; del _winapi.CopyFile2" > $(@D)/Lib/sitecustomize.py
	@# micromamba leaves this folder beside `Lib`, where `import lib` would find it.
	rm -rf $(@D)/lib
	uv pip install -q --python-platform windows --python-version 3.12 \
		--target $(@D)/Lib/site-packages -c $(PINS)/windows.txt $(subst --editable=,,$(NEEDS_windows))
	@touch $@

# These two folders go in front of the environment `real`, so that torch is installed only once.
$(V)/real/earlier: $(V)/real/packages
	$(call installer,real) --no-deps --target $@ -r tests/real/requirements-earlier.txt

$(V)/real/sphinx72: $(V)/real/packages
	@$(call install,real,sphinx72) --target $@ sphinx
