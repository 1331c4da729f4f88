"""A module for each notebook: those of notebooks/02-a-star.ipynb are in a_star.py."""
