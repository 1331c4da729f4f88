"""A pack set for a class: everybody plays it alone, and the host watches the results.

A browser sends only moves. The server plays them, so no result can be claimed.

- `attempts`, `store`: what is kept.
- `classroom`: who may do what. `results`: what the host is told.
- `pages`, `player_view`, `host_view`: the pages, which alone import Panel.
"""
