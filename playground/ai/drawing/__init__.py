"""A search's tree as SVG, for the stepper and for print alike: what is known, what fits, where, and how."""
