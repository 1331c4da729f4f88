"""The review's pane in a dashboard."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

import panel as pn
from panel.viewable import Child

from playground.ai.review import words
from playground.ai.review.judgements import Moment
from playground.ai.review.queue import QueuedReview
from playground.ai.review.review import Review, made_unwinnable
from playground.ai.review.words import capital
from playground.core.game import HUMAN, Game
from playground.core.history.record import LOCAL_APP
from playground.core.history.timeline import Frame, Timeline
from playground.core.position import Move
from playground.core.words import counted
from playground.ui.assets import script, styles
from playground.ui.board import Board
from playground.ui.chart import ChartSlot
from playground.ui.coach.coach import Coach
from playground.ui.part import Part, is_served
from playground.ui.review.review_chart import Prospects
from playground.ui.stepper.stepper import DECISION, Stepper, Story
from playground.ui.wording import worded
from playground.ui.workarounds import is_connected

# Saying so at the time, when a rule change has made the game unwinnable.


class RuleWarning:
    def __init__(self, game: Game, report: Callable[[str], None]) -> None:
        self._game, self._report = game, report
        self._frame = game.timeline.now
        self._change: Frame | None = None
        self._running: QueuedReview | None = None
        self._said = False

    def refresh(self) -> None:
        timeline = self._game.timeline
        now, before, last_seen = timeline.now, timeline.before, self._frame
        self._frame = now
        if self._change and not any(frame is self._change for frame in timeline.since_the_deal()):
            self.stop()  # it has been undone
        if now.kind == "set" and not now.dealt and before is last_seen:
            self.stop()
            seat = next(iter(self._game.human_seats), 0)
            self._change = now
            work = made_unwinnable(self._game, before.position, now.position, seat)
            self._running = QueuedReview(work, lambda: None, self._found, asked_for=False)
            self._running.start()

    def stop(self) -> None:
        if self._running:
            self._running.cancel()
        if self._said:
            self._report("")
        self._running, self._change, self._said = None, None, False

    def _found(self, unwinnable: Future[bool]) -> None:
        """A fault in the game's code is left for a review to report, since nobody asked for this."""
        if self._change and not unwinnable.exception() and unwinnable.result():
            self._said = True
            self._report(f"{words.rule_change(worded(self._change))} Undo takes it back.")


# The review in a dashboard: its chart and findings, and the way to each mistake and its better move.

REDRAW_SECONDS = 0.4
MARKS = "The board marks the mistake with “!”, and the better move with dashes."


class ReviewPane(Part):
    chart: Any = Child()

    _esm = script(__file__, "review.js")
    _stylesheets = styles(__file__, "../toolbar/sharing.css", "review.css")

    def __init__(
        self, game: Game, board: Board, stepper: Stepper, coach: Coach, report: Callable[[str], None]
    ) -> None:
        super().__init__(report, chart=ChartSlot())
        self._game, self._board, self._stepper, self._coach = game, board, stepper, coach
        self._warning = RuleWarning(game, report)
        self._review: Review | None = None
        self._judged: list[int] = []
        self._running: QueuedReview | None = None
        self._chosen: Moment | None = None
        self._told: Moment | None = None  # while the stepper has its story
        self._worded: tuple[object, dict[str, Any], dict[str, Any]] | None = None
        self._drawn_at = 0.0
        self._opens_for: str | None = None
        board.on_redraw.append(self._board_redrawn)

    def open_when_shown(self, seat: str | None) -> None:
        """Open a seat's review once this is on screen, for an address that ends in `review=`."""
        self._opens_for = seat

    def do_mount(self, number: int) -> None:
        super().do_mount(number)
        seat, self._opens_for = self._opens_for, None
        if seat is not None:
            self.do_open(next((each for each in self._seats() if str(each) == seat), None))

    def refresh(self) -> None:
        self._warning.refresh()
        timeline, review = self._game.timeline, self._review
        if review and timeline.frames[timeline.last_deal()] is not review.frames[0]:
            self._forget()  # another deal, or an upload
        elif review and self._tells_of_a_hidden_hand(review):
            self._forget()
        if (told := self._told) and (told.before is not timeline.now or told is not self._chosen):
            self._told = None
            self._board.mark_mistake(None)
            self._coach.tell_again()
        elif told and told.verdict:
            self._board.mark_mistake(told.frame.entry, told.verdict.better)
        self._show()

    def _board_redrawn(self) -> None:
        """Tell the review's story again, since lifting the curtain puts others in the stepper."""
        self.refresh()
        if self._review and self._told:
            self._tell(self._review, self._told)

    def _tells_of_a_hidden_hand(self, review: Review) -> bool:
        """Whether a review would show a hidden hand, as it does once the screen is passed on."""
        return not review.frames[-1].position.over and not all(map(self._board.may_see, self._judged))

    def on_closed(self) -> None:
        self._warning.stop()
        self._stop()

    # Reviewing

    def _whole_line(self) -> Timeline:
        """The timeline to the end of the deal in play, since a review also tells what was undone."""
        timeline = self._game.timeline
        later = next((n for n, frame in enumerate(timeline.undone) if frame.dealt), len(timeline.undone))
        return replace(timeline, cursor=timeline.cursor + later)

    def _seats(self) -> list[int]:
        """The seats whose moves may be judged here, since a better move tells of a hand."""
        seats = range(self._game.position.seats)
        finished = (self._game.human_seats or seats) if self._whole_line().now.position.over else []
        return [seat for seat in seats if self._board.may_see(seat) or seat in finished]

    def do_open(self, seat: int | None = None) -> None:
        game, line, seats = self._game, self._whole_line(), self._seats()
        if not line.now.position.over:
            game.check_hints()
        if not seats or seat not in (None, *seats):
            raise ValueError("A review would tell of a hidden hand. Show that hand, or finish the game.")
        if seat is None:
            seat = next((each for each in game.human_seats if each in seats), seats[0])
        self._forget()
        self._review = review = Review(game, line, seat, seats, self._board.seat_name)
        self._judged = seats
        progress = partial(self._progress, pn.state.curdoc)
        self._running = QueuedReview(review.work(), progress, partial(self._finish, game.revision))
        self._running.start()
        self.refresh()

    def _progress(self, page: Any) -> None:
        if not is_connected(page):
            self.on_closed()
        elif time.monotonic() > self._drawn_at + REDRAW_SECONDS:
            self._show()

    def _finish(self, revision: int, done: Future[None]) -> None:
        self._running = None
        self._show()
        with self.reporting():
            done.result()
            review, undisturbed = self._review, revision == self._game.revision
            if undisturbed and review and review.frames[-1].position.over and review.turning_point:
                self.do_go(review.turning_point)

    def _stop(self) -> None:
        if self._running:
            self._running.cancel()
        self._running = None

    def _forget(self) -> None:
        self._stop()
        self._review = self._chosen = self._worded = None

    def do_stop(self) -> None:
        self._stop()
        self._show()

    def do_close(self) -> None:
        self._forget()
        self.refresh()

    # From a mistake

    def do_go(self, ply: int) -> None:
        """Go to where a mistake was about to be made, or else to just after that entry."""
        review = self._review
        if not (review and (moment := next((each for each in review.moments if each.ply == ply), None))):
            return
        self._chosen = moment if self._can_be_retried(moment) else None
        self._seek(review, ply - 1 if self._chosen else ply)
        if self._chosen:
            self._tell(review, moment)
        self.refresh()

    def _can_be_retried(self, moment: Moment) -> bool:
        """A task cannot go back to the moves that set it up."""
        return moment.mistake and moment.ply > (self._game.task.start if self._game.task else 0)

    def _reviewed_line(self, review: Review) -> int | None:
        """The present line if it has all the reviewed entries, or else the oldest that has."""
        with self._game.lock:
            tree = self._game.tree
            for line in (tree.present, *range(len(tree.ends))):
                if any(node.frame is review.frames[-1] for node in tree.ends[line].path()):
                    return line
        return None

    def _line_to_follow(self, review: Review) -> int:
        if (line := self._reviewed_line(review)) is None:
            raise ValueError("The line that was reviewed has been deleted. Review this one instead.")
        return line

    def _seek(self, review: Review, ply: int) -> None:
        with self._game.lock:
            if (line := self._line_to_follow(review)) != self._game.tree.present:
                self._game.follow(line)
            self._game.seek(ply)

    def _tell(self, review: Review, mistake: Moment) -> None:
        better = review.why(mistake.ply)
        first, *later = better.steps
        self._told = mistake
        story = Story(
            f"Better at move {mistake.number}: {review.words.better(mistake)}",
            [replace(first, text=f"{first.text} {MARKS}"), *later],
            action=("Try it", partial(self._try, better.move)),
        )
        self._stepper.tell(DECISION, lambda: story, open_tab=True)

    def _try(self, move: Move) -> None:
        self._game.play(move)
        self.send_message({"tried": True})

    def do_task(self, address: str) -> None:
        if not ((mistake := self._chosen) and mistake.verdict and self._review):
            return
        game, served = self._game.copy(), is_served()
        game.follow(self._line_to_follow(self._review))
        if not game.task:  # whose seats are locked
            bots = [player for player in game.seated if player != HUMAN] or [game.usual_bot()]
            players = [bots[0] if player == HUMAN else player for player in game.seated]
            players[mistake.mover] = HUMAN
            game.take_seats(players)
        certain = mistake.verdict.basis == "proved" and mistake.verdict.within_reach == 1
        certain = certain and not self._review.words.scale.unit
        text = "This can still be won. Find the way." if certain else "Find the best move here, and play on."
        link = game.link(address if served else LOCAL_APP, task=text, at=mistake.ply - 1)
        self.send_message({"link": link, "served": served})

    # Drawing

    def _show(self) -> None:
        self._drawn_at = time.monotonic()
        line, review = self._whole_line(), self._review
        finished = line.now.position.over
        state: dict[str, Any] = {"offered": finished or not self._game.task, "over": self._game.over}
        if review:
            reviewed, present = self._reviewed_line(review), self._game.tree.present
            chart, texts = self._in_words(review)
            cursor = self._game.timeline.cursor - review.first_ply
            state["review"] = texts | {
                "chart": self.chart.put(Prospects, chart | {"cursor": cursor}, Prospects.HEIGHT),
                "running": bool(self._running),
                "outdated": line.now is not review.frames[-1] or not (review.done or self._running),
                "seat": review.seat,
                "seats": [(seat, self._board.seat_name(seat)) for seat in self._seats()],
                "chosen": self._chosen and self._chosen.ply,
                "lines": None if reviewed in (None, present) else {"one": reviewed, "other": present},
            }
            if not review.done:
                state["review"]["findings"] = [self._how_far(review)]
        self.draw(state)

    def _in_words(self, review: Review) -> tuple[dict[str, Any], dict[str, Any]]:
        """The chart's data and the pane's texts. They are kept, since every click draws the pane."""
        moments = review.moments
        if not self._worded or self._worded[0] != len(moments):
            words = review.words
            unit = words.scale.unit
            texts = {
                "measure": capital(words.scale.title) + (f", in {unit}s" if unit else ""),
                "mistakes": [(each.ply, words.label(each)) for each in moments if self._can_be_retried(each)],
                "findings": review.findings(worded) if len(moments) == len(review.frames) else [],
            }
            self._worded = (len(moments), Prospects.of(review), texts)
        return self._worded[1:]

    def _how_far(self, review: Review) -> str:
        so_far = f"{len(review.moments)} of {len(review.frames)} positions"
        if not self._running:
            return f"Stopped after {so_far}."
        if ahead := self._running.ahead:
            return f"Waiting for {counted(ahead, 'other review')} to finish. This one then goes on by itself."
        return f"Reviewing… {so_far}."
