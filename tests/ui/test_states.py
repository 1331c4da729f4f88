import json

import numpy as np
import pytest

import playground as pg
from playground.games.shamano.cards import card
from playground.ui.part import as_json
from tests.ui.harness import displayed, send, shown


def test_a_state_reads_as_the_standard_library_would_write_it():
    state = {None: card("R7"), True: np.float64(0.5), 3: (2**70, None), card("Wild"): 'é 😀 "\\\n'}
    assert json.loads(as_json(state)) == json.loads(json.dumps(state))


def test_what_a_browser_could_not_parse_becomes_null():
    assert as_json([float("inf"), float("nan"), np.int64(3)]) == "[null,null,3]"


def test_what_is_no_data_is_named():
    with pytest.raises(TypeError, match="A range cannot be sent"):
        as_json({"cells": range(3)})


def test_half_a_character_is_refused_before_it_changes_anything():
    with displayed(pg.Eel(seed=1)) as dashboard:
        send(dashboard.toolbar, "upload", name="cut \ud83d", size=0, content="")
        assert shown(dashboard)["notice"] == r"This text holds half of a character, '\ud83d'. Take it out."
