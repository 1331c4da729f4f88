"""Still pictures of a search, in the look of picture.js and graph.js."""
