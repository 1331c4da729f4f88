"""The course's exercises, a module for each notebook.

Those of `notebooks/03-puzzles.ipynb` are in `puzzles.py`, in the notebook's order, under
`Checker("puzzles")`. The notebook stays blank, and ends with `check.progress()`. `solutions/03-puzzles.py`
has the answers, each after a line such as `# %% double`. It also has wrong ones, after a line with words that
their verdicts must contain: `# %% double, wrong: It should be`.

`pytest tests/course/test_notebooks.py -k puzzles` runs the notebook untouched and solved, and tries each
wrong answer.
"""
