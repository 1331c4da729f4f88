"""Play together: shared tables, at which each browser sees only what its seat may know."""
