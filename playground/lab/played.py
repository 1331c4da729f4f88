"""Games that have been played, kept so that a later run of the same rules goes on from them."""

import threading
from collections import OrderedDict
from typing import Any

from playground.lab.batch import Batch
from playground.lab.plan import Plan
from playground.lab.run import Run


class Played:
    """The latest rules' games, for all dashboards: a class tries the same few, and all need the defaults."""

    KEPT = 32

    def __init__(self) -> None:
        self._batches: OrderedDict[Any, list[Batch]] = OrderedDict()
        self._lock = threading.Lock()

    def resumed(self, plans: list[Plan]) -> Run:
        run = Run(plans)
        with self._lock:
            run._batches = [list(self._batches.get((each.game, each.rules), ())) for each in plans]
        return run

    def keep(self, run: Run) -> None:
        with self._lock:
            for arm, each in enumerate(run._plans):
                known = self._batches.pop((each.game, each.rules), [])
                longer = run._played(arm) > sum(batch.games for batch in known)
                self._batches[each.game, each.rules] = list(run._batches[arm]) if longer else known
            while len(self._batches) > self.KEPT:
                self._batches.popitem(last=False)
