"""A search's steps in words, and its tree as SVG, for the stepper and for print alike."""
