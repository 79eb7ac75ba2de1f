import re

import pytest

from ..support import ROOT, run_python


def shares(*arguments):
    result = run_python(ROOT / "examples" / "bot.py", *arguments)
    return [int(share) for share in re.findall(r"won (\d+)%", result.stdout)]


@pytest.mark.slow
@pytest.mark.native
def test_the_bot_does_better_against_random_play_than_against_basic():
    random, basic = shares("10")
    assert random >= 80 > basic


@pytest.mark.slow
@pytest.mark.native
@pytest.mark.parametrize("preset", ["two_player", "four_player"])
def test_the_bot_plays_the_other_games(preset):
    assert shares("3", preset)[0] >= 80
