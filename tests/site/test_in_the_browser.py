"""The Python that only a browser runs, here with stand-ins for the browser."""

import asyncio
import json
from concurrent.futures import BrokenExecutor

import pytest

import playground as pg
from playground.app.server import app, catalogue
from playground.app.server.visit import Visit
from playground.app.static_site.browser_store import BrowserStore
from playground.app.static_site.main import ABSENT, games_and_listings, loaded_on_opening
from playground.examples import Pig
from playground.lab import findings
from playground.lab.dispatch import Dispatch
from playground.lab.plain_table import PlainTable
from playground.lab.plan import Setup, plan
from playground.lab.results import Results
from playground.runtime import background, pool, web_workers
from playground.ui.profile import Profile

SECRET = "ab" * 32


def test_each_of_the_apps_pages_is_there_or_says_why_not():
    assert {key: listing.title for key, listing in catalogue.LISTINGS.items()}.items() <= {
        (key, page.title) for key, page in app.PAGES.items()
    }
    games, listings = games_and_listings([])
    pages = {key: loaded_on_opening(listing) for key, listing in listings.items()}
    assert list(pages) == [key for key in app.PAGES if key not in ABSENT]
    visit = Visit(pages, games, {"page": "lab"}, BrowserStore({}, print), ABSENT)
    visit.do_hello(SECRET, None, copied=False)
    assert "needs pandas" in json.loads(visit.state)[1]["error"]


def test_a_profile_comes_back_from_what_was_written():
    written = {"note.damaged": "{"}
    Profile(SECRET, store=BrowserStore({}, written.__setitem__)).note("career", {"level": 3})
    later = Profile(SECRET, store=BrowserStore(written, print))
    assert [later.recall(name) for name in ("career", "damaged", "other")] == [{"level": 3}, None, None]


@pytest.mark.parametrize(
    ("kind", "change"),
    [(pg.CarJam, {"slots": 3}), (pg.Eel, {"kinds": 3}), (pg.Shamano, {"max_health": 15}), (Pig, {})],
)
def test_the_estimate_is_the_same_without_pandas(kind, change, monkeypatch):
    sides = [kind.Rules().frozen(), kind.Rules(**change).frozen()]
    results = Results([plan(Setup(kind, rules), 12, "random", rotate=True) for rules in sides])
    list(Dispatch(results, background.INLINE, 1))
    results.arms[1].batches.pop(0)  # as in a run that is under way

    def figures():
        found = findings.findings(results)
        return {name: [n for f in found[name] for n in (*f.estimate, *(f.change or ()))] for name in found}

    with_pandas = figures()
    monkeypatch.setattr(findings, "HAS_PANDAS", False)
    assert list(figures().items()) == [(n, pytest.approx(each, abs=1e-3)) for n, each in with_pandas.items()]


def test_a_measure_that_needs_more_of_pandas_says_so():
    with pytest.raises(AttributeError, match="rolling needs pandas"):
        PlainTable({"moves": [3]}, [0]).moves.rolling(2)


class Worker:
    async def run(self, task):
        await asyncio.sleep(0)
        if b"abort" in task:
            raise RuntimeError("out of memory")
        return background.answer(task)

    def end(self):
        pass


def web_pool(size, start_worker, monkeypatch):
    monkeypatch.setattr(pool, "workers", web_workers)
    monkeypatch.setattr(web_workers, "_IDLE", [])
    monkeypatch.setattr(web_workers, "Worker", lambda niceness: start_worker())
    return pool.Pool(size)


def test_web_workers_answer_raise_die_and_skip_what_was_cancelled(monkeypatch):
    started = []

    async def story():
        pool = web_pool(2, lambda: started.append(1) or Worker(), monkeypatch)
        pool.submit(str, "abort").cancel()
        asked = [pool.submit(lambda n=n: n * n) for n in range(4)]
        assert await asyncio.gather(*map(asyncio.wrap_future, asked)) == [0, 1, 4, 9]
        with pytest.raises(ValueError, match="invalid literal"):
            await asyncio.wrap_future(pool.submit(int, "x"))
        assert len(started) == 2
        for _ in range(2):
            with pytest.raises(BrokenExecutor, match="out of memory"):
                await asyncio.wrap_future(pool.submit(str, "abort"))
        assert await asyncio.wrap_future(pool.submit(int, "7")) == 7

    asyncio.run(story())
