"""Car Chaos Jam as a full game. Only `view` and `page` import Panel; `campaign` is the way in to the rest."""
