"""Games that have been played, kept so that a later run of the same rules goes on from them."""

import threading
from collections import OrderedDict
from typing import Any

from playground.lab.batch import Batch
from playground.lab.plan import Plan
from playground.lab.results import Results


class GameCache:
    """The latest rules' games, for all dashboards: a class tries the same few, and all need the defaults."""

    KEPT = 32

    def __init__(self) -> None:
        self._batches: OrderedDict[Any, list[Batch]] = OrderedDict()
        self._lock = threading.Lock()

    def resumed(self, plans: list[Plan]) -> Results:
        results = Results(plans)
        with self._lock:
            for arm in results.arms:
                arm.batches += self._batches.get((arm.plan.game, arm.plan.rules), ())
        return results

    def keep(self, results: Results) -> None:
        with self._lock:
            for arm in results.arms:
                key = arm.plan.game, arm.plan.rules
                known = self._batches.pop(key, [])
                longer = arm.played > sum(batch.games for batch in known)
                self._batches[key] = list(arm.batches) if longer else known
            while len(self._batches) > self.KEPT:
                self._batches.popitem(last=False)
