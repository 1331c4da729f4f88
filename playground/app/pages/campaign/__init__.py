"""Car Chaos Jam as a full game. `campaign` is the model, and only `page` imports Panel."""
