"""A pack on screen: its list of levels, and the progress that is kept."""
