import json

import pytest

import playground as pg
from playground.app.pages.campaign.page import CampaignView, page
from playground.store import database
from playground.store.store import STORE
from playground.ui.page import Arrival
from playground.ui.profile import Profile
from tests.campaign.helpers import winning_taps
from tests.ui.harness import send, shown


def arrival(secret, **query):
    return Arrival(query, secret, Profile(secret), {}, {}, None)


@pytest.fixture
def view(campaign, ada):
    return CampaignView(campaign, ada, arrival("a secret"))


def latest(campaign, profile):
    with campaign.player(profile) as player:
        return player.latest


def test_a_page_can_only_ask(view):
    requests = {name.removeprefix("do_") for name in dir(view) if name.startswith("do_")}
    assert requests == {
        *("mount", "ping", "look", "level", "race", "challenge", "restart", "move", "give_up"),
        *("stamina", "close_ad", "switch", "name", "recover"),
    }


def test_the_seed_the_plan_and_the_replay_are_held_back_until_the_end(view, campaign, ada, clock):
    send(view, "race", after=None)
    clock.now += 3
    race = latest(campaign, ada)
    for ply, tap in enumerate(winning_taps(race)):
        sent = view.state + view.fixed + view.sound.state
        assert not any(hidden in sent for hidden in (str(race.game.seed), "plan", "replay", "a secret"))
        send(view, "move", round_id=race.id, revision=ply, move=tap)
    replay = pg.load("http://localhost/apps" + shown(view)["replay"])
    assert (replay.history, replay.seed, replay.position.outcome) == (race.rival.plan, race.game.seed, "won")
    assert shown(view.sound)["cue"][1][-1] == "won"


def test_a_second_tab_catches_up(view, campaign, ada):
    other = CampaignView(campaign, ada, arrival("a secret"))
    for tab in (view, other):
        send(tab, "level", number=1, after=None)
    assert shown(other) == shown(view)
    assert shown(view)["stamina"]["points"] == 9


def test_a_wrong_recovery_code_makes_no_profile(view, campaign):
    answers = []
    view._send_msg = answers.append
    for code in ("ada", "adda", "😀"):
        send(view, "recover", code=code)
    assert [answer["found"].get("name") for answer in answers] == ["Driver 1", None, None]
    send(view, "recover", code="\ud800")
    assert "half of a character" in str(answers[-1])
    assert campaign.store.known_profile("adda") is campaign.store.known_profile("\ud800") is None


@pytest.mark.parametrize(("secret", "cause"), [(None, "blocks local storage"), ("a secret", "is damaged")])
def test_where_nothing_can_be_saved_it_still_plays_and_says_so(secret, cause, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYGROUND_DATA", str(tmp_path))
    database.default_path().write_text("not a database")
    STORE.close()
    view = page().open(arrival(secret))
    send(view, "level", number=1, after=None)
    assert cause in json.loads(view.fixed)["unsaved"]
    assert shown(view)["round"]["level"] == 1
