"""Marking saved attempts at a task or a pack. Each is replayed, and no student's code is run."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

from playground.ai.strong import strong
from playground.core.bots import function_of, name_of, wants_the_past
from playground.core.game import HUMAN, Game, game_from
from playground.core.history import links
from playground.core.history.record import MAX_FILE, Record, holds_a_pack
from playground.core.loading import load
from playground.core.pack import Effort, Level, Pack, games_in, id_of_the_start
from playground.course.checking.exercise import CheckResult, Exercise, exercise
from playground.course.marking.marking import Answer, Marks
from playground.course.marking.submissions import HandedFile, Submission
from playground.runtime import files

LINK = re.compile(r"[?&](game|pack)=([\w-]+)", re.ASCII)
MOST_FILES, REPLAY_SECONDS = 200, 20


def pack_to_mark(source: str) -> Pack:
    found = load(source)
    if isinstance(found, Game) and not found.task:
        raise ValueError("This saved game is no task. Give the task's link or file, or a pack.")
    return found if isinstance(found, Pack) else Pack([found], found.task.text)


def mark_attempts(pack: Pack, submission: Submission) -> Marks:
    """A point for each level that any attempt wins without a help."""
    marks = Marks(problems=list(submission.problems), on_fresh_cases=False)
    attempts: dict[str, list[Game]] = {level.id: [] for level in pack.contents}
    for file in submission.files[:MOST_FILES]:
        try:
            games = list(_games_in(file))
        except ValueError as error:
            marks.problems.append(f"{file.name}: {error}")
            continue
        known = [game for game in games if game.task and id_of_the_start(game) in attempts]
        for game in known:
            attempts[id_of_the_start(game)].append(game)
        if not known:
            marks.problems.append(f"{file.name} holds no attempt at these levels.")
    if len(submission.files) > MOST_FILES:
        marks.problems.append(f"Only the first {MOST_FILES} files were read.")
    if any(attempts.values()):
        for number, level in enumerate(pack.contents, 1):
            marks.answers.append(
                Answer(pack.title, _exercise(number, level), _verdict(level, attempts[level.id]))
            )
    return marks


def _games_in(file: HandedFile) -> Iterator[Game]:
    """A saved game, a pack's attempts, or the links in any text, such as a page of Canvas's or Moodle's."""
    content = files.read_up_to(file.path, MAX_FILE + 1)
    found = LINK.findall(html.unescape(content.replace(b"\0", b"").decode("ascii", "ignore")))
    is_saved = holds_a_pack(content) or b'"entries"' in content.replace(b"\0", b"") or not found
    for each in [content] if is_saved else (links.unpack(packed) for _, packed in dict.fromkeys(found)):
        if holds_a_pack(each):
            yield from (game for game, _ in games_in(each)[1])
        else:
            yield game_from(Record.from_json(each).within(REPLAY_SECONDS))


def _exercise(number: int, level: Level) -> Exercise:
    def judge(answer: object, case: object) -> None:
        """A level is judged by its replay."""

    judge.__name__ = f"level {number}"
    return exercise(level.text)(judge)


def _verdict(level: Level, attempts: list[Game]) -> CheckResult:
    verdict = CheckResult("to do", level.text)
    for attempt in attempts:
        assert attempt.task
        for line in attempt.lines:
            if (entries := line[attempt.task.start :]) and (verdict := _judged(level, entries)):
                return verdict
    return verdict


def _judged(level: Level, entries: list[str]) -> CheckResult:
    """The entries are played on the teacher's own level, so an edited file changes no rule or seat."""
    try:
        game = level.task(entries)
        effort = Effort.of(game)
        if effort.passes:
            _check_the_bots(game)
    except ValueError as error:
        return CheckResult("wrong", level.text, str(error))
    ending = "Won" if effort.won else "Lost" if effort.over else "Left open"
    rule = " A level counts only without helps." if effort.won and effort.helps else ""
    return CheckResult("right" if effort.passes else "wrong", level.text, f"{ending} after {effort}.{rule}")


def _check_the_bots(game: Game) -> None:
    """Refuse a win in which the student moved for a bot. `strong` goes by the clock, so it may differ."""
    assert game.task
    moves, start = game.timeline.moves(), game.task.start
    for number, (before, frame) in enumerate(pairwise(game.timeline.frames[start:]), 1):
        bot = game.seated[before.position.turn]
        if bot != HUMAN and function_of(bot, game.bots) is not strong:
            past = moves[: len(moves) - len(game.history) + start + number - 1]
            decision = game.decide_at(bot, before, past=past if wants_the_past(bot, game.bots) else ())
            if str(decision.move) != frame.entry:
                raise ValueError(f"Move {number} is not the one that the bot {name_of(bot)} makes there.")
