"""Play together: shared tables, at which each browser sees only what its seat may know.

A table holds an ordinary `Game`, moved by its own `Driver` and drawn by the game's board. Every change ends
in `Table._save_and_show`. If a second process changes a table, the first notices at its next save.

- `table`, `seating`, `results`: who may do what and when, with a replaceable clock.
- `registry`, `table_store`: opening, finding and expiring tables.
- `classes`: a pack set for a class, under a code like a table's.
- A game's own words are in its `AtTable`, and what its board may send in `table_actions`.
- `scene`, `limits`: what a tab is told, and may send. It is told no bot's reasons, since even masked ones
  show which kinds of card a bot holds. The turn is checked first, so a refusal tells nothing of a hand.
- `page`, `view`: the pages, which alone import Panel.

`tests/tables/test_wire.py` and `tests/browser/test_tables.py` check the secrecy on the websocket's frames.
"""
