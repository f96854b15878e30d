site_name: planegeom
docs_dir: mkdocs
site_dir: docs/_build/mkdocs
theme: material
plugins:
  - mkdocstrings:
      handlers:
        python:
          options:
            extensions: [sphinxext_overloads.griffe]
            docstring_style: sphinx
