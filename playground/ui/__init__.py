"""The parts of a dashboard that fit any game.

Each part is a Panel `JSComponent`, with its Python, script and styles in one folder. Python sends it a
state, and it sends back actions; scripts hold no rules. There is no build step: `assets` writes a script's
imports into it. Only `workarounds` uses Panel's or Bokeh's private names.

- Inputs are native. Offline, each `panel_material_ui` widget writes its bundle into the notebook: 12 sliders
  took 20 MB.
- Panel loads inline, once for each browser page. Classrooms are often offline, and a reload keeps the kernel
  but loses the scripts.
- A part asks for its state when it mounts, since under Run All a later cell's change is sent before that.
- States are numbered and a script ignores an older one, in case one overtakes another.
- A lost connection reloads the page, since Panel's own reconnection runs the app afresh.
- Messages are handled on the event loop, so the tables and drivers that pages share need no locks.
- The second half of a double click is dropped, or it would repeat a move or land on what the first brought
  up. Fields and controls marked `data-repeats`, such as a stepper's, are clicked quickly on purpose.
- In a notebook a click is followed by a ping: a reopened notebook looks alive, so silence gets a notice.
- A notebook's output also holds a still picture, since an export has no kernel.
- A search's tree is drawn in Python, so that it is one drawing, live and still.
- Colours are `light-dark()` variables in `theme.css`, which follow the system, the visitor or the notebook.
  A painted scene keeps the light ones.
- A board carries the history's length as `data-ply`, which tests wait for.
"""
