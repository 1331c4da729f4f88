import re

import pytest
from playwright.sync_api import expect

from tests.campaign.arcade import Arcade, Venue
from tests.campaign.helpers import play, winning_taps

pytestmark = pytest.mark.browser

NAME = "<img src=x> محمد 李"
PHONE = {"viewport": {"width": 390, "height": 740}}
LISTEN = """
window.heard = {contexts: 0, notes: 0}
AudioContext = class extends AudioContext { constructor() { super(); heard.contexts++ } }
OscillatorNode = class extends OscillatorNode { start(time) { super.start(time); heard.notes++ } }
"""


@pytest.fixture(scope="module")
def venue(browser, tmp_path_factory):
    venue = Venue(tmp_path_factory.mktemp("campaign"))
    with venue.server:
        yield venue
    assert "Traceback" not in "".join(venue.server.log)


@pytest.fixture
def arrive(visitor, venue):
    def arrive(url=venue.url, script="", **options):
        return Arcade(visitor(url, script, **{"reduced_motion": "reduce"} | options), venue)

    return arrive


def start_race(arcade):
    arcade.press("PK")
    expect(arcade.page.get_by_text("Your opponent is an AI")).to_be_visible()
    arcade.button("Start the race").dblclick()
    arcade.at_ply(0)
    arcade.venue.wait(3)
    expect(arcade.page.get_by_role("timer")).to_be_hidden()


def own_row(arcade):
    return arcade.page.locator("tr.you").locator("th, td")


def test_the_whole_story_outlasts_the_browser_and_the_server(arrive, venue):
    ada = arrive()
    ada.press("Settings")
    ada.page.get_by_label("Your name").fill(NAME)
    ada.press("Save")
    ada.page.get_by_role("switch", name="Music").click()
    ada.press("Back to the menu", "NORMAL")
    expect(ada.button("Level 2 School Run")).to_be_disabled()
    ada.press("Level 1 Sunny Start")
    ada.win()
    ada.says("All aboard!")

    ada.choose("Next level")
    ada.at_ply(0)
    expect(ada.button(re.compile("Undo|Hint|Look first|Link|Download"))).to_have_count(0)
    ada.jam()
    jammed_at = len(ada.round().game.history)
    ada.choose("Continue")
    ada.choose("Close the ad")
    ada.says("Jammed!")
    ada.choose("Continue")
    ada.watch_ad()
    ada.at_ply(jammed_at + 1)
    ada.press("Back to the menu", "PK", "Start the race")
    ada.choose("Give up")  # level 2

    ada.at_ply(0)
    venue.wait(3 + 20)
    expect(ada.page.get_by_role("progressbar", name="(AI)")).not_to_have_attribute("aria-valuenow", "0")
    ada.win()
    ada.says("You win!")
    ada.choose("Leaderboard")
    expect(own_row(ada)).to_have_text(["1", f"{NAME}You", "1", "0", "20"])

    storage = ada.page.context.storage_state()
    ada.page.context.close()
    venue.server.kill()
    venue.server.start()
    ada = arrive(storage_state=storage)
    expect(ada.page.locator(".hello")).to_have_text(f"Hello, {NAME}!")
    expect(ada.stamina).to_have_text("7/10")
    expect(ada.button("NORMAL")).to_contain_text("Level 2 of 8")
    expect(ada.button("PK 1 won, 0 lost")).to_be_visible()
    expect(ada.button("Music")).to_have_attribute("aria-pressed", "false")
    venue.wait(240)
    expect(ada.stamina).to_have_text("9/10")


def test_two_tabs_and_a_crash_count_a_win_once(arrive, venue, faults):
    one = arrive()
    start_race(one)
    *taps, last = winning_taps(one.round())
    with venue.player(one.secret) as player:
        play(player, taps)
    one.at_ply(len(taps))
    other = Arcade(one.page.context.new_page(), venue)
    other.page.goto(venue.url)
    other.at_ply(len(taps))
    for tab in (one, other):  # the second may have caught up already
        tab.board.locator(f'[data-move="{last}"]').evaluate_all(
            "all => all[0]?.dispatchEvent(new MouseEvent('click', {bubbles: true}))"
        )
    venue.server.kill()  # before, during or after the move
    other.page.close()
    with one.page.expect_event("load"):
        venue.server.start()
    one.win()
    one.says("You win!")
    with venue.player(one.secret) as player:
        assert (player.wins, player.losses, player.stamina.points) == (1, 0, 9)
    faults[:] = [fault for fault in faults if not re.search("ERR_CONNECTION_|not connected", fault)]


def test_a_reload_costs_no_stamina_and_escapes_no_loss(arrive, venue):
    ada = arrive(**PHONE)
    start_race(ada)
    ada.play(winning_taps(ada.round())[:2])
    ada.press("Back to the menu")
    ada.says("Leave the race?")
    ada.choose("Keep playing")
    ada.page.reload()
    ada.at_ply(2)
    expect(ada.stamina).to_have_text("9/10")
    for part in (ada.board, ada.button("Unlock"), ada.page.get_by_label("The AI’s board")):
        expect(part).to_be_in_viewport(ratio=1)
    ada.jam()
    ada.page.reload()
    ada.says("Jammed!")
    venue.wait(100)
    ada.says("The AI wins")
    ada.choose("Leaderboard")
    expect(own_row(ada).last).to_have_text("−5")


def test_a_finished_deal_opens_as_a_challenge_and_in_the_sandbox(arrive):
    ada = arrive()
    ada.press("NORMAL", "Level 1 Sunny Start")
    played = ada.round()
    ada.win()
    ada.choose("Challenge a friend")
    link = ada.page.get_by_label("Link to the challenge", exact=True).input_value()
    assert ada.secret not in link + ada.page.locator(".app").inner_html()
    ada.choose("Close")
    replay = ada.page.get_by_role("link", name="Open in the sandbox").get_attribute("href")
    expect(ada.page.get_by_role("link", name="Review this game")).to_have_attribute(
        "href", f"{replay}&review=0"
    )
    ada.page.get_by_role("link", name="Open in the sandbox").click()
    expect(ada.page.locator(".steps h2")).to_contain_text("found the way")
    ada.at_ply(24)

    ben = arrive(link)
    expect(ben.page.get_by_text("boarded all 24, without help")).to_be_visible()
    ben.press("Take the challenge")
    assert ben.round().deal == played.deal
    expect(ben.stamina).to_have_text("10/10")


def test_a_recovery_code_brings_the_profile_to_another_browser(arrive, venue):
    ada, new = arrive(), arrive()
    with venue.player(ada.secret) as player:
        player.name = "Ada"
    ada.press("Settings", "Show my code")
    code = ada.page.get_by_label("Your recovery code").input_value()
    new.press("Settings")
    for typed, answer in [(code[:-1], "No profile on this server"), (f" {code.upper()} ", "That is Ada")]:
        new.page.get_by_label("Recovery code to use").fill(typed)
        new.press("Recover")
        expect(new.page.get_by_text(answer)).to_be_visible()
    new.press("Use this profile")
    expect(new.page.locator(".hello")).to_have_text("Hello, Ada!")


def test_by_keyboard_an_ad_buys_stamina_and_an_exchange(arrive, venue):
    ada = arrive()
    with venue.player(ada.secret) as player:
        player.stamina.points = 0
    expect(ada.stamina).to_have_text("0/10")
    keys = ada.page.keyboard

    def enter_on(name):
        expect(ada.button(name)).to_be_focused()
        keys.press("Enter")

    ada.button("NORMAL").press("Enter")
    ada.button("Level 1 Sunny Start").press("Enter")
    enter_on("Get 1 now")
    ada.says("Ad:")
    keys.press("Enter")  # too early, which must not close it
    venue.wait(6)
    enter_on("Collect 1 stamina")
    enter_on(re.compile("^Play"))
    expect(ada.board.locator("[data-cell]:focus")).to_have_count(1)
    keys.press("Enter")
    ada.at_ply(1)
    ada.button("Exchange").press("Enter")
    for color in "RB":
        ada.board.locator(f'[data-cell][data-color="{color}"]').first.press("Enter")
    ada.watch_ad()
    ada.at_ply(2)
    assert ada.round().game.history[1].startswith("exchange")


def test_with_local_storage_blocked_it_plays_and_says_so(arrive):
    ada = arrive(script="Object.defineProperty(window, 'localStorage', {get() { throw new DOMException() }})")
    expect(ada.page.get_by_text("Nothing is being saved.")).to_be_visible()
    ada.press("Settings", "Back to the menu", "NORMAL", "Level 1 Sunny Start")
    ada.at_ply(0)


def test_sound_waits_for_a_gesture_and_obeys_the_switches(arrive):
    ada = arrive(script=LISTEN)
    warnings = []
    ada.page.on("console", lambda message: "Audio" in message.text and warnings.append(message.text))
    expect(ada.button("Music")).to_have_attribute("aria-pressed", "true")
    assert ada.page.evaluate("heard") == {"contexts": 0, "notes": 0}
    ada.press("NORMAL", "Level 1 Sunny Start")
    ada.page.wait_for_function("heard.notes > 0")

    def switch(name, on):
        ada.press(name)
        expect(ada.button(name)).to_have_attribute("aria-pressed", on)
        return ada.page.evaluate("heard.notes")

    first, second = winning_taps(ada.round())[:2]
    switch("Music", "false")
    notes = switch("Sound effects", "false")
    ada.play([first])
    assert switch("Sound effects", "true") == notes
    ada.play([second])
    ada.page.wait_for_function(f"heard.notes > {notes}")
    assert warnings == []
