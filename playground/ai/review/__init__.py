"""Looking back at a game: which moves gave something away, and how much.

A move is judged under the rules then in force, from `sample` of its player's seat, before its dice fall.

- Between two seats with no secrets or dice, by proof with the search of `strong` (`deepening`). If random
  play does not end such a game, as in chess, a move that is not proved is a mistake only if a short search
  shows that it loses, and another does not.
- Otherwise with nothing hidden, by listing, as far back as the budget reaches (`exhaustive`). Each seat
  plays for itself, and takes any of its equally good moves with the same chance. Where positions repeat, a
  value counts as proved only if endless play cannot change it. A forced move loses nothing.
- Before that, or with secrets, by `playouts`: at random, except that with nothing hidden they take a win in
  one in their first two moves. They pick the most promising other move, and measure it against the played
  one on fresh samples, in pairs that share their cards and dice. The difference is a mistake if it is over
  three standard errors and `noticeable`. Luck within the noise is none, as is what others do with hidden
  cards. Shamano's playouts go on like those of its `mcts`.
- In Car Chaos Jam, by proof alone: a win is an order of taps that was found, and a loss means that every
  order was tried, without helps. An early mistake on an open board can exceed the budget.
- In Eel, `beam` counts the shifts to the next line, and a trial round gives its pace for the rest. Prospects
  are the chance of finishing at that pace. A move is a mistake if it wastes two shifts, or wastes one and
  loses 0.05. With hundreds of moves left its loss is tiny, since points are not in `returns`.

The turning point is the largest mistake that was not made good; of equal ones, the last. A mistake is made
good if its player ends with what the better move was worth, or if a help, a rule change or somebody's
mistake is proved to give half of it back.
"""
