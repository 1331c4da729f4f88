"""Notebooks on the static site: JupyterLite, with the site's own Python as its kernel.

JupyterLite is told that `kernel.js` is Pyodide, and that every package is there already. That script starts
Python from the site's files, so both share one download, and nothing is installed.

- `selection`: which of a teacher's files may be published.
- `build`: JupyterLite's files, with ours among them.
- `kernel`, `remote_packages`: in the browser.
"""
