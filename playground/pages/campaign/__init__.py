"""Car Chaos Jam as a full game. Only `view` and `page` import Panel; `campaign` is the model."""
