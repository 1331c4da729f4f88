"""The toolbar: deals, files, links and recent games."""
