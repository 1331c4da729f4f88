import playground as pg

PILE = [f"Y{n}" for n in range(1, 10)]
FILLER = "B1 B2"


def table(*players, top="R3", draw_pile=PILE, rules=None, **state):
    """A game from its players, each a hand such as "R7 B1", or a dict with one."""
    seats = [{"hand": player} if isinstance(player, str) else player for player in players]
    seats = [{"hand": FILLER} | seat for seat in seats]
    start = {
        "players": [seat | {"hand": seat["hand"].split()} for seat in seats],
        "top": top,
        "draw_pile": draw_pile,
    }
    return pg.Shamano(pg.ShamanoRules(**rules or {}), start=start | state)


def after(game, *moves):
    for move in moves:
        game.play(move)
    return game.position


def each(battle, field):
    return [len(p.hand) if field == "cards" else getattr(p, field) for p in battle.players]


OUT = {"hand": "", "health": 0}
