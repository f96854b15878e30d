# Each target makes the virtual environment that it needs under .venvs/.
PYTHON ?= python3
V := .venvs
EXAMPLE := $(wildcard example_project/*.* example_project/src/*.c* example_project/src/planegeom/*.*)
# The environments are installed without bytecode, so each process would compile Sphinx again.
unexport PYTHONDONTWRITEBYTECODE
SPHINX := sphinx-build -q -n -W

.PHONY: demo demo-mkdocs demo-torch preview docs test test-real test-sites test-mkdocs test-matrix test-browser test-release lint compare bench picture clean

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
	$(V)/dev/bin/pytest

# The parts of a target are targets too, so that `make -j` runs them side by side.
test-real: real-wheels real-pages real-reference real-python313

real-wheels: $(V)/real/ready $(V)/real/earlier
	$(V)/real/bin/pytest tests/real --ignore tests/real/test_pages.py --ignore tests/real/test_torch_reference.py

real-pages: $(V)/real/ready
	$(V)/real/bin/pytest tests/real/test_pages.py

real-reference: $(V)/torch72/packages
	$(V)/torch72/bin/pytest tests/real/test_torch_reference.py

real-python313: $(V)/real313/ready
	$(V)/real313/bin/pytest tests/real/test_sweep.py tests/real/test_programs.py tests/real/test_stub_layouts.py

test-sites: built-with-sites built-with-sites82

built-with-%: $(V)/%/packages
	$(V)/$*/bin/pytest tests/sites

test-mkdocs: $(V)/mkdocs/ready
	$(V)/mkdocs/bin/pytest tests/mkdocs

MATRIX := sphinx72 sphinx82 sphinx90 newest python313
test-matrix: $(MATRIX:%=matrix-%)

matrix-%: $(V)/%/ready
	$(V)/$*/bin/pytest

test-browser: $(V)/browser/ready
	$(V)/browser/bin/pytest tests/browser

test-release: $(V)/dev/ready
	$(V)/dev/bin/pytest tests/release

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
	$(V)/real/bin/pip install -q -r tests/benchmarks/requirements.txt
	$(V)/real/bin/python tests/benchmarks/run.py $(ONLY)

picture: $(V)/browser/ready
	$(V)/browser/bin/python tests/browser/picture.py docs/before-after.png

clean:
	rm -rf $(V) build dist docs/_build example_project/build example_project/docs/_build

NEEDS_demo := -e .
NEEDS_dev := -e '.[test,lint,preview]' build
NEEDS_real := -e '.[test]' -r tests/real/requirements.txt
NEEDS_real313 := $(NEEDS_real)
NEEDS_torch72 := -e '.[test]' -c tests/real/requirements.txt torch numpy sphinx==7.2.6
SITES := -e '.[test]' beautifulsoup4 unearth
NEEDS_sites := $(SITES) -r tests/sites/requirements.txt
NEEDS_sites82 := $(SITES) -r tests/sites/requirements-sphinx82.txt
NEEDS_mkdocs := -e '.[test,mkdocs]' -r tests/mkdocs/requirements.txt
NEEDS_browser := -e '.[test,preview]' playwright furo pydata-sphinx-theme sphinx-rtd-theme
NEEDS_sphinx72 := -e '.[test]' sphinx==7.2.6 docutils==0.18.1 pyyaml==6.0.1
NEEDS_sphinx82 := -e '.[test]' 'sphinx==8.2.*'
NEEDS_sphinx90 := -e '.[test]' 'sphinx==9.0.*'
NEEDS_newest := -e '.[test]' --upgrade sphinx docutils
NEEDS_python313 := -e '.[test]'
PYTHON_sphinx72 := 3.11
PYTHON_sphinx82 := 3.12
PYTHON_torch72 := 3.11
PYTHON_sites := 3.12
PYTHON_sites82 := 3.12
PYTHON_newest := 3.14
PYTHON_python313 := 3.13
PYTHON_real313 := 3.13

# Each environment compiles a copy of the example, so that two can do so at once.
$(V)/%/ready: $(V)/%/packages $(EXAMPLE)
	rm -rf $(V)/$*/example && mkdir $(V)/$*/example
	tar -c $(EXAMPLE) | tar -x -C $(V)/$*/example
	$(V)/$*/bin/pip install -q $(V)/$*/example/example_project
	@touch $@

$(V)/real/earlier: $(V)/real/packages
	rm -rf $@
	$(V)/real/bin/pip install -q --no-deps --target $@ -r tests/real/requirements-earlier.txt

.PRECIOUS: $(V)/%/packages $(V)/%/ready
$(V)/%/packages: pyproject.toml $(wildcard tests/*/requirements*.txt)
	@python=$(if $(PYTHON_$*),$$(.ci/python $(PYTHON_$*)),"$(PYTHON)") && "$$python" -m venv $(V)/$*
	$(V)/$*/bin/pip install -q --no-compile $(NEEDS_$*)
	@touch $@
