"""Car Chaos Jam as a full game. `campaign` is the model, and only `page` imports Panel.

A result counts once, because:

- The server decides. A page asks for a move, a game or an ad, and sends no result and no time. It is sent
  neither the 128-bit seed nor the AI's coming moves before the game is over.
- Each request is one transaction in `Campaign.player`: load, let time pass, act, save. A win and its count
  are written together, and no player is kept in memory.
- A request names the game, move or ad that it was aimed at, so a repeat from a second tab does nothing.
- Stamina, ads and the AI run on the time since the clock's last reading, so they go on from where they were
  when the clock is set backwards.

A round holds its own deal and rules, so a change to a level leaves stored games as they were.
"""
