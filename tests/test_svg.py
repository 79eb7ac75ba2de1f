import xml.etree.ElementTree as ET

import pytest

from doudizhu import DECK, PASS, Card, Game, Hand, Move, Position, Role, svg

from .games import declared, moments, played, random_game

NS = "{http://www.w3.org/2000/svg}"


def title_and_texts(picture):
    root = ET.fromstring(picture)
    assert root.tag == f"{NS}svg"
    assert {e.tag.removeprefix(NS) for e in root.iter()} <= {
        "svg",
        "title",
        "g",
        "rect",
        "path",
        "text",
    }
    return root[0].text, [text.text for text in root.iter(f"{NS}text")]


@pytest.mark.parametrize(
    ("thing", "title", "texts"),
    [
        (Card.parse("♥T"), "♥T", ["10"]),
        (Hand("K3B"), "3KB", ["3", "K", *"JOKER"]),
        (Hand(), "no cards", ["none"]),
        (Move("888+6"), "trio with single: 888+6", [*"8886"]),
        (PASS, "pass", ["pass"]),
        (
            Position(["3", "4", "5"], turn=Role.UP, last="2", passes=1),
            "landlord: 3; down peasant: 4; up peasant (to play): 5; "
            "to beat, after a pass: single: 2",
            [
                "landlord",
                "3",
                "down peasant",
                "4",
                "up peasant (to play)",
                "5",
                "to beat, after a pass",
                "2",
            ],
        ),
        (
            Position(["3", "4"]).play("3"),
            "landlord (went out): no cards; down peasant: 4",
            ["landlord (went out)", "none", "down peasant", "4"],
        ),
    ],
)
def test_values_draw_themselves_with_a_title(thing, title, texts):
    assert thing._repr_svg_() == svg.draw(thing)
    assert title_and_texts(svg.draw(thing)) == (title, texts)


def test_every_card_looks_different_without_needing_a_font():
    pictures = {svg.draw(card, title="") for card in DECK}
    assert len(pictures) == 54
    assert all(picture.isascii() for picture in pictures)


def test_hidden_cards_are_not_in_the_markup():
    mine, theirs = DECK[:17], DECK[17:]
    pictures = {
        Game.from_deal([mine, rest[:17], rest[17:34]], rest[34:]).view(0)._repr_svg_()
        for rest in (theirs, theirs[::-1])
    }
    assert len(pictures) == 1
    assert title_and_texts(pictures.pop())[0].count("face down") == 3


def test_a_view_shows_what_is_open():
    view = played(declared(shown=True, down=True), "333444555666777").view(1)
    assert title_and_texts(svg.draw(view))[0].split("; ") == [
        "seat 0, landlord: 89TJQ",
        "seat 1 (you), down peasant, doubled, to act: 3456TTTJJJQQQKKKK",
        "seat 2, up peasant: 17 face down",
        "kitty, base 3, bombs 0: TJQ",
        "last play, by seat 0: trio chain: 333444555666777",
    ]


def test_every_moment_of_a_game_can_be_drawn():
    titles = [title_and_texts(svg.draw(g.view(0)))[0] for g in moments(random_game(1))]
    assert ["went out" in title for title in titles].count(True) == 1


def test_a_title_stays_text():
    picture = svg.draw("3", title='</title><script>"&\0\ud800地主')
    assert title_and_texts(picture)[0] == '</title><script>"&  地主'
