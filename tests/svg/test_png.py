import io
import sys

import pytest
from PIL import Image

from doudizhu import DECK, PASS, Card, DoudizhuError, Game, Hand, Rank, svg


def pixels(value, **options):
    return Image.open(io.BytesIO(svg.png(value, **options))).convert("RGBA")


def test_a_png_has_the_size_and_colours_of_its_cards():
    image = pixels(Card.parse("♥A"))
    assert image.size == (96, 132)
    assert image.getpixel((70, 30)) == (255, 255, 255, 255)
    assert image.getpixel((68, 102)) == (0xC6, 0x28, 0x28, 255)  # the large heart
    assert pixels("A", scale=1).size == (48, 66)


def test_every_rank_shows_in_the_corner_that_a_fan_leaves_open():
    """A picture without labels loads no font, so this is what any server gets."""
    corners = [pixels(Card(rank)).crop((6, 6, 46, 50)) for rank in Rank]
    assert len({corner.tobytes() for corner in corners}) == len(Rank)
    assert all(corner.convert("L").getextrema()[0] < 100 for corner in corners)
    assert svg.png(PASS) != svg.png(PASS, lang="zh") != svg.png(Hand())


def test_high_to_low_puts_the_highest_card_on_the_left():
    def left_edge(value, **options):
        return pixels(value, **options).crop((6, 6, 44, 120)).tobytes()

    assert left_edge("3TR", high_to_low=True) == left_edge("R")
    assert left_edge("3TR") == left_edge("3")


def test_a_view_with_any_names_can_be_rendered():
    names = ["<b>&", "\0\ud800", "张三" * 99]
    width, height = pixels(Game.deal(1).view(0), lang="zh", names=names).size
    assert height == 2 * (4 * 94 + 16)
    assert width < 2000


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ModuleNotFoundError, match=r"doudizhu-rules\[png\]"):
        svg.png(DECK)


def test_the_scale_is_limited():
    with pytest.raises(DoudizhuError, match="scale must be from 1 to 8"):
        svg.png("3", scale=1000)
