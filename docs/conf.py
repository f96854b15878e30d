project = "sphinxext-overloads"
extensions = ["sphinxext_overloads"]
html_show_copyright = False
html_theme_options = {"page_width": "1000px"}
exclude_patterns = ["_build"]
highlight_language = "python"
overloads_schemas = ["geom.yaml"]
# The manual builds without a network, so there is no inventory for the standard library.
nitpick_ignore_regex = [("py:.*", r"(inspect|typing|collections)\b.*|.*(Kind|_\w+\.\w+)")]
