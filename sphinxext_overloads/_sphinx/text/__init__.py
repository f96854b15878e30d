"""Process prose on its way to a page.

1. ``docstring_listeners.py`` passes each piece of prose to the site's listeners, such as napoleon.
2. ``added_text.py`` keeps text that only the extension shows from harming the site.
"""
