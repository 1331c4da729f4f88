"""The position editor, without a browser."""

import asyncio
import json
import re

import param
import pytest

import playground as pg
from playground.core.history.record import Record
from playground.examples import NoughtsAndCrosses
from playground.runtime import background
from playground.ui import editor
from tests.ui.harness import displayed, send, until

JAM = {"board": ["...", ".B.", "RRR"], "cars": "RB", "reserve": "", "waiting": "", "aboard": 0}


class HeapRules(pg.Rules):
    most = param.Integer(3, bounds=(1, 9))


class Stones(pg.Position):
    @classmethod
    def deal(cls, rules, rng):
        return cls(rules, stones=7)

    def legal_moves(self):
        while self.stones == "endless":
            pass
        return [f"take {n}" for n in range(1, min(self.stones, self.rules.most) + 1)]

    def apply(self, move, rng):
        self.stones -= int(move[-1])


class Stack(pg.Game):
    Rules, Engine = HeapRules, Stones


class Script:
    """Stands in for an editor's script."""

    def __init__(self, game, **options):
        self.part = game.dashboard(**options).editor
        self.heard = []
        self.part.send_message = lambda message: self.heard.append(json.loads(json.dumps(message)))

    def ask(self, action, **details):
        self.heard.clear()
        with background.all_inline():
            send(self.part, action, ticket="1", **details)
        return {key: value for message in self.heard for key, value in message.items()}

    def open(self):
        return self.ask("open", warned=True)["draft"]


def under_way(kind):
    game = kind(seed=2**60 + 1)
    for _ in range(3):
        game.play(game.decide("random").move)
    return game


@pytest.mark.parametrize("kind", [pg.CarJam, pg.Eel, pg.Shamano, NoughtsAndCrosses])
def test_every_result_of_an_untouched_draft_is_the_present_position(kind):
    game = under_way(kind)
    script = Script(game)
    draft = script.open()
    program = {}
    exec(script.ask("python", draft=draft)["python"], program)
    results = [
        program["game"],
        pg.load(script.ask("link", draft=draft, address="", task=None)["link"]),
        kind.from_record(Record.from_json(script.ask("save", draft=draft)["file"])),
    ]
    for result in results:
        assert result.snapshot() | {"trail": []} == game.snapshot() | {"trail": []}


def test_a_position_built_by_hand_is_judged_sent_as_a_task_played_and_undone():
    game = under_way(pg.CarJam)
    before, script = game.record(), Script(game)
    draft = script.open() | JAM
    trouble = script.ask("check", draft=draft | {"cars": "R"})["trouble"]
    assert trouble == "The position has 1 blue character but 0 free blue seats. It needs more blue cars (B)."
    assert script.ask("play", draft=draft | {"cars": "R"})["refusal"] == trouble
    assert "A task is a line of text" in script.ask("link", draft=draft, address="", task=" ")["refusal"]
    verdict = script.ask("check", draft=draft)["verdict"]
    assert verdict["text"].startswith("It can be won in 4 taps")

    task = pg.load(script.ask("link", draft=draft, address="", task="Win in <b>four</b>")["link"])
    assert task.task.text == "Win in <b>four</b>"
    for move in verdict["way"]:
        task.play(move)
    assert task.position.outcome == "won"
    assert game.record() == before

    assert script.ask("play", draft=draft)["played"]
    assert (game.position.board, game.history) == (JAM["board"], [])


def test_a_task_has_no_editor():
    draft = Script(pg.CarJam(seed=1)).open()
    task = pg.load(pg.CarJam(seed=1).link(task="Win"))
    script = Script(task)
    assert script.ask("open", warned=True) == {}
    assert "verdict" not in script.ask("check", draft=draft)
    assert "is a task" in script.ask("play", draft=draft)["refusal"]
    assert task.task


def test_hidden_hands_are_sent_only_after_a_warning():
    answer = Script(pg.Shamano(seed=1)).ask("open", warned=False)
    assert answer.keys() == {"ticket", "title", "warning"}
    assert "every hand" in answer["warning"]
    assert "draft" in Script(pg.Shamano(seed=1), reveal=True).ask("open", warned=False)
    assert "draft" in Script(pg.Eel(seed=1)).ask("open", warned=False)


@pytest.mark.parametrize(
    ("changes", "table", "trouble"),
    [
        ({1: {"hand": []}}, {}, "Rain has no cards"),
        ({0: {"health": 0}}, {}, "It is Wind’s turn, but with no health"),
        ({seat: {"health": 0} for seat in (1, 2, 3)}, {}, "at least two players need health"),
        ({}, {"top": "R7", "pending": 2}, "on top, not red 7"),
    ],
)
def test_what_shamano_s_editor_can_get_wrong_is_told_without_a_snapshot_s_keys(changes, table, trouble):
    script = Script(pg.Shamano(seed=1))
    draft = script.open() | table
    for seat, change in changes.items():
        draft["players"][seat] |= change
    said = script.ask("check", draft=draft)["trouble"]
    assert trouble in said
    assert not re.search(r"'\w+'", said)


@pytest.mark.parametrize(
    ("text", "trouble"),
    [
        ('{"stones": 3,\n}', "not valid JSON: .* column"),
        ("{}", "has no 'stones'"),
        ("[]", "must be a dictionary"),
        ("[" * 10**5, "nests too deeply"),
        ('{"stones": "many"}', "The game raised TypeError"),
        ('{"stones": 3, "rules": {"most": 10}}', "most"),
        ('{"stones": "endless"}', "seconds to read"),
    ],
    ids=lambda text: text[:30],
)
def test_a_user_s_game_is_edited_as_text_and_checked(text, trouble, monkeypatch):
    if "endless" in text:
        monkeypatch.setattr(editor, "READING_SECONDS", 0.01)
    script = Script(Stack(seed=1))
    assert script.ask("check", draft=script.open().replace("7", "12"))["preview"]["text"] == "stones: 12"
    assert re.search(trouble, script.ask("check", draft=text)["trouble"])


def test_of_the_drafts_that_come_during_a_search_only_the_last_is_searched(monkeypatch):
    class Held(background.Executor):
        def submit(self, work, judge, position):
            searches.append((future := background.Future(), position))
            return future

    searches = []
    monkeypatch.setattr(editor, "BOT_WORKERS", Held())

    async def scenario():
        with displayed(pg.CarJam(seed=1)) as dashboard:
            part, heard = dashboard.editor, []
            part.send_message = heard.append
            for slots in (2, 3, 4):
                send(part, "check", ticket=str(slots), draft=JAM | {"slots": slots})
                await until(lambda slots=slots: len(heard) == slots - 1)
            searches[0][0].set_result(editor.Verdict(True, "Stale"))
            await until(lambda: len(searches) == 2)
            searches[1][0].set_result(editor.Verdict(True, "Fresh"))
            await until(lambda: "verdict" in heard[-1])
        assert [position.rules.slots for _, position in searches] == [2, 4]
        assert [message["verdict"]["text"] for message in heard if "verdict" in message] == ["Fresh"]

    asyncio.run(scenario())


def test_shamano_s_editor_offers_a_user_s_own_shamans():
    class Misty(pg.Shamano):
        shamans = (pg.Shaman("mist", like="rain"),)

    script = Script(Misty(seed=1))
    opened = script.ask("open", warned=True)
    assert opened["scene"]["shamans"] == ["wind", "rain", "fire", "thunder", "mist"]
    opened["draft"]["players"][0]["shaman"] = "mist"
    assert script.ask("check", draft=opened["draft"])["preview"]["remark"].startswith("Mist ")
