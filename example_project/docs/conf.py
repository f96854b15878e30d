project = "planegeom"
release = "1.0"
extensions = ["sphinx.ext.autosummary", "sphinxext_overloads"]
overloads_history = {"0.9": "api/0.9.yaml"}
html_show_copyright = False
