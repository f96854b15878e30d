project = "planegeom"
extensions = ["sphinx.ext.autosummary", "sphinxext_overloads"]
html_show_copyright = False
