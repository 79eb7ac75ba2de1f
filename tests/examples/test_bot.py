import re

import pytest

from doudizhu import BACKEND

from ..support import ROOT, run_python


@pytest.mark.slow
def test_the_bot_does_better_than_random_play():
    games = 20 if BACKEND == "c" else 2
    result = run_python(ROOT / "examples" / "bot.py", str(games))
    nobody, landlord, peasants = map(int, re.findall(r"won (\d+)", result.stdout))
    assert peasants <= nobody <= landlord
    assert landlord - peasants >= games / 2


@pytest.mark.slow
@pytest.mark.native
@pytest.mark.parametrize("preset", ["two_player", "four_player"])
def test_the_bot_plays_the_other_games(preset):
    result = run_python(ROOT / "examples" / "bot.py", "6", preset)
    _, landlord, peasants = map(int, re.findall(r"won (\d+)", result.stdout))
    assert landlord - peasants >= 3
