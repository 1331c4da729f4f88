"""All that a move may lead to, found by making it once for each way that its dice can fall."""

import math
import weakref
from collections.abc import Callable, Hashable, Iterable, MutableSequence, Sequence
from itertools import pairwise
from numbers import Real
from random import Random
from typing import Any, NoReturn, TypeVar

from playground.core.chance import stream
from playground.core.state import UNCHANGING

T = TypeVar("T")

MOST_BRANCHES = 256
MOST_ROLLS = 32
"""In one move. "Roll again on a 1" could go on for ever."""
SAMPLES = 20
MOST_OPTIONS = 10_000
"""To choose from. Equal ones are one branch."""


class Sampled(list[tuple[float, T]]):
    """Outcomes that could not be listed. Each probability is a share of `SAMPLES` tries."""


class Outcome(tuple[float, T]):
    """A (probability, result) pair that also knows what the dice showed."""

    fell = ""


def outcome(probability: float, result: T, fell: str) -> Outcome[T]:
    pair = Outcome((probability, result))
    pair.fell = fell
    return pair


def what_fell(pair: tuple[float, Any]) -> str:
    """What the dice showed for an outcome, such as "4" or "heads, 2".

    Empty for a sample, and for an outcome that an engine lists itself.
    """
    return pair.fell if isinstance(pair, Outcome) else ""


def outcomes_of(play: Callable[[Random], T], key: Callable[[T], Hashable]) -> list[tuple[float, T]]:
    """Each result of `play(rng)`, with its probability. Results with the same `key` are one."""
    try:
        return [(1.0, play(_NO_CHANCE))]  # most moves roll nothing, and this way is quicker
    except _CannotBeListed:
        pass
    try:
        return _merged(_listed(play), key)
    except _CannotBeListed:
        samples = _merged([outcome(1, play(_EvenlySpread(number)), "") for number in range(SAMPLES)], key)
        return Sampled((count / SAMPLES, result) for count, result in samples)


def ways_to_fall(play: Callable[[Random], T]) -> list[Outcome[T]] | None:
    """Each branch of a move's chance, with equal results not yet merged. None if they cannot be listed."""
    try:
        return _listed(play)
    except _CannotBeListed:
        return None


def _listed(play: Callable[[Random], T]) -> list[Outcome[T]]:
    found: list[Outcome[T]] = []
    waiting: list[list[int]] = [[]]
    while waiting:
        rng = _Branching(waiting.pop())
        try:
            result = play(rng)
        except Exception:
            if rng.draws:  # which may have been put to a use that needs a real number
                raise _CannotBeListed from None
            raise
        found.append(outcome(rng.probability, result, ", ".join(rng.fallen)))
        waiting += rng.not_taken
        if len(found) + len(waiting) > MOST_BRANCHES or (
            rng.draws and any(draw() is not None for draw in rng.draws)
        ):
            raise _CannotBeListed  # too many, or the position has kept a draw
    return found


def _merged(outcomes: list[Outcome[T]], key: Callable[[T], Hashable]) -> list[tuple[float, T]]:
    alike: dict[Hashable, list[Outcome[T]]] = {}
    for each in outcomes:
        alike.setdefault(key(each[1]), []).append(each)
    merged: list[tuple[float, T]] = []
    for ways in alike.values():
        fell = [way.fell for way in ways if way.fell]
        told = " or ".join(fell if len(fell) <= 3 else [*fell[:2], "…"])
        merged.append(outcome(math.fsum(probability for probability, _ in ways), ways[0][1], told))
    return merged


class _CannotBeListed(BaseException):
    """Raised for chance that has no list of outcomes. It is no Exception, which the engine might catch."""


class _Unrollable(Random):
    def __init__(self) -> None:
        self.gauss_next = None

    def random(self, *arguments: Any) -> NoReturn:
        raise _CannotBeListed

    getrandbits = random


_NO_CHANCE = _Unrollable()


class _Branching(_Unrollable):
    """A generator that follows one way through a move's chance.

    Takes the branches that it is given, then always the first, and notes those that it passes over.
    """

    def __init__(self, branches: list[int]) -> None:
        super().__init__()
        self.probability = 1.0
        self.not_taken: list[list[int]] = []
        self.fallen: list[str] = []
        self.draws: list[weakref.ref[_Draw]] = []
        self._branches = branches
        self._rolls = 0

    def branch(self, weights: Sequence[float]) -> int:
        """The number of the branch to take, among some with these weights."""
        if len(weights) == 1:
            return 0
        if self._rolls == len(self._branches):
            if not 0 < len(weights) <= MOST_BRANCHES or self._rolls == MOST_ROLLS:
                raise _CannotBeListed
            self.not_taken += ([*self._branches, other] for other in range(len(weights) - 1, 0, -1))
            self._branches.append(0)
        taken = self._branches[self._rolls]
        self._rolls += 1
        self.probability *= weights[taken] / sum(weights)
        return taken

    def _pick(self, options: Sequence[Any], weights: Sequence[float] | None = None) -> int:
        """The place of the option that falls. Equal numbers or texts are one branch."""
        _check_count(options)
        if weights is None and isinstance(options, range):  # a die, whose sides all differ
            place = self.branch([1] * len(options))
            self.fallen.append(str(options[place]))
            return place
        places: dict[object, int] = {}
        totals: dict[int, float] = {}
        for place, option in enumerate(options):
            if weight := 1 if weights is None else weights[place]:
                first = (
                    places.setdefault((type(option), option), place) if type(option) in UNCHANGING else place
                )
                totals[first] = totals.get(first, 0) + weight
        place = list(totals)[self.branch(list(totals.values()))]
        self.fallen.append(str(options[place]))
        return place

    def choice(self, options: Sequence[T]) -> T:  # type: ignore[override]
        return options[self._pick(options)]

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        return self.choice(range(start) if stop is None else range(start, stop, step))

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)  # Python 3.14's own does not go through `randrange`

    def getrandbits(self, k: int, /) -> int:  # type: ignore[override]
        return self.randrange(2**k)

    def choices(  # type: ignore[override]
        self, population: Sequence[T], weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[T]:
        weights = None if weights is None else list(weights)
        _check_count(population)
        if self._rolls == len(self._branches):  # the first time that it comes here
            _REAL.choices(population, weights, cum_weights=cum_weights, k=0)
        if cum_weights is not None:
            weights = [high - low for low, high in pairwise([0, *cum_weights])]
        return [population[self._pick(population, weights)] for _ in range(k)]

    def sample(self, population: Sequence[T], k: int, *, counts: Iterable[int] | None = None) -> list[T]:
        counts = None if counts is None else list(counts)
        _check_count(population)
        _REAL.sample(population, k, counts=counts)
        left, picked = counts or [1] * len(population), []
        for _ in range(k):
            left[place := self._pick(population, left)] -= 1
            picked.append(population[place])
        return picked

    def shuffle(self, items: MutableSequence[Any]) -> None:
        for place, item in enumerate(self.sample(list(items), len(items))):
            items[place] = item

    def random(self) -> Any:
        draw = _Draw(self)
        self.draws.append(weakref.ref(draw))
        return draw


_REAL = Random(0)
"""Is given the same arguments, so that wrong ones raise what they would in play."""


def _check_count(options: Sequence[Any]) -> None:
    # `len` refuses a range that is longer than a machine's word.
    if len(options[: MOST_OPTIONS + 1] if isinstance(options, range) else options) > MOST_OPTIONS:
        raise _CannotBeListed


class _Draw:
    """What `random()` gives while outcomes are listed: somewhere from `low` to `high`, and no more is known.

    Comparing it with a number is a branch, which narrows that range. Any other use cannot be listed.
    """

    __array_ufunc__ = None  # so that one of NumPy's numbers leaves the comparison to this

    def __init__(self, rng: _Branching) -> None:
        self._rng, self._low, self._high = rng, 0.0, 1.0

    def __lt__(self, number: Any) -> bool:
        if not isinstance(number, Real):
            raise _CannotBeListed
        if not self._low < (limit := float(number)) < self._high:
            return limit >= self._high
        below = self._rng.branch([limit - self._low, self._high - limit]) == 0
        self._low, self._high = (self._low, limit) if below else (limit, self._high)
        self._rng.fallen.append(f"{'under' if below else 'over'} {limit:.3g}")
        return below

    def __gt__(self, number: Any) -> bool:
        return not self < number

    __le__, __ge__ = __lt__, __gt__  # it is never exactly any number

    def _as_a_number(self, *arguments: Any) -> NoReturn:
        raise _CannotBeListed

    # Arithmetic is a TypeError, which an engine might catch, so the usual kinds are named too.
    __float__ = __int__ = __mul__ = __rmul__ = __add__ = __radd__ = __sub__ = __rsub__ = _as_a_number
    __repr__ = __format__ = __eq__ = __hash__ = __reduce_ex__ = __truediv__ = _as_a_number


class _EvenlySpread(Random):
    """The samples' first `random()`s lie evenly from 0 to 1, so `rng.random() < 0.3` comes out at 30%."""

    def __init__(self, number: int) -> None:
        self.gauss_next = None
        self._rng = stream(number, "outcomes")
        self._first = [(number + 0.5) / SAMPLES]

    def random(self) -> float:
        return self._first.pop() if self._first else self._rng.random()

    def getrandbits(self, k: int, /) -> int:
        return self._rng.getrandbits(k)
