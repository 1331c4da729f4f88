"""Still pictures as SVG, and `pg.board`."""
