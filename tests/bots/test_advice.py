"""``advise`` and ``coach``."""

import random

import attrs
import pytest

from doudizhu import (
    BACKEND,
    PASS,
    Bid,
    Double,
    DoudizhuError,
    Game,
    IllegalMoveError,
    Phase,
    Play,
    Reason,
    Rules,
    Show,
    View,
    bots,
    describe,
)

from ..games import declared, moments, played, random_game, with_hidden_cards_moved
from ..support import mostly_slow, refused, repickled
from .endings import ending

NAMES = ["QQ", "HAPPY", "WILD", "DOUBLE_WILD", "TWO_PLAYER", "FOUR_PLAYER"]
QUICK = {"seed": 1, "effort": 0.02}


def whole_game(rules, **options):
    games = (random_game(seed, rules, **options) for seed in range(9))
    return next(game for game in games if game.phase is Phase.OVER)


def some_views(game):
    views = [moment.view(moment.turn) for moment in moments(game)[:-1]]
    return [
        view
        for i, view in enumerate(views)
        if view.phase is not Phase.PLAYING or not i % 9
    ]


def after_bidding(game, bot):
    while game.phase is Phase.BIDDING:
        game = game.apply(bot(game.view(game.turn)))
    return game


def body_of(move):
    return move.kind, len(move), move.rank, move.is_bomb and not move.wilds


@pytest.mark.parametrize("name", mostly_slow(NAMES))
def test_the_advice_has_each_choice_once_and_starts_with_that_of_search(name):
    for view in some_views(whole_game(getattr(Rules, name))):
        advice = bots.advise(view, **QUICK)
        actions = [each.action for each in advice]
        assert actions[0] == bots.Search(**QUICK)(view)
        assert len({*actions}) == len(actions)
        assert {*actions} <= {*view.legal_actions()}
        if view.phase is not Phase.PLAYING:
            assert len(actions) == len(view.legal_actions())
            continue
        chances = [each.win_chance for each in advice]
        assert chances == sorted(chances, reverse=True)
        bodies = [body_of(action.move) for action in actions]
        assert {*bodies} == {*map(body_of, view.legal_moves())}
        assert view.wild or len({*bodies}) == len(bodies)


def test_a_won_game_and_a_lost_one_get_chances_to_match():
    game = ending("34R", "5", "6")
    assert max(each.win_chance for each in bots.advise(game.view(0), seed=1)) < 0.1
    (best, *others) = bots.advise(ending("344", "5", "6").view(0), seed=1)
    assert best == bots.Advice(Play(0, "44"), 1)
    assert all(each.win_chance < 0.2 for each in others)


def test_a_peasants_chance_rises_if_the_landlord_does_not_show():
    not_asked = Game.deal(3, landlord=0, rules=Rules.QQ.replace(declarations=False))
    asked, lead = Game.deal(3, landlord=0), not_asked.legal_actions()[0]
    for no in Show(0, False), Double(1, False), Double(2, False):
        asked = asked.apply(no)
    raised, plain = (
        bots.advise(game.apply(lead).view(1), effort=0) for game in (asked, not_asked)
    )
    assert raised[0].action == plain[0].action
    assert raised[0].win_chance > plain[0].win_chance


def test_the_advice_does_not_depend_on_hidden_cards():
    game = moments(whole_game(Rules.DOUZERO))[20]
    other = with_hidden_cards_moved(game, game.turn, random.Random(1))
    assert other.hands != game.hands
    assert bots.advise(other.view(game.turn), **QUICK) == bots.advise(
        game.view(game.turn), **QUICK
    )


@pytest.mark.parametrize(
    ("name", "options"),
    mostly_slow([("HAPPY", {"open_hands": [1]}), *[(name, {}) for name in NAMES]]),
)
def test_the_coach_judges_each_choice_as_advise_did_at_the_time(name, options):
    states = moments(whole_game(getattr(Rules, name), **options))[:24]
    game = states[-1]
    for seat in {game.landlord, 1}:
        views = {i: g.view(seat) for i, g in enumerate(states[:-1]) if g.turn == seat}
        remarks = bots.coach(game.view(seat), **QUICK)
        choices = [i for i, view in views.items() if len(view.legal_actions()) > 1]
        assert [remark.index for remark in remarks] == choices
        for remark in remarks:
            advice = bots.advise(views[remark.index], **QUICK)
            chances = {describe(each.action): each.win_chance for each in advice}
            assert remark.action == game.history[remark.index]
            if (chance := chances.get(describe(remark.action))) is not None:
                assert remark.best == advice[0].action
                loss = max(advice[0].win_chance - chance, 0)
                assert remark.loss == pytest.approx(loss)


def test_later_plays_do_not_change_a_remark():
    states = moments(whole_game(Rules.QQ))
    early, late = (bots.coach(states[i].view(0), **QUICK) for i in (15, 30))
    assert 0 < len(early) < len(late)
    assert late[: len(early)] == early


def test_the_coach_names_a_thrown_away_win_and_not_leaving():
    game = played(ending("344", "5", "6"), "3").flee(0)
    remark = bots.coach(game.view(0), effort=0)[-1]
    assert (remark.index, remark.best) == (len(game.history) - 2, Play(0, "44"))
    assert remark.loss > 0.8
    assert bots.coach(Game.deal(1).view(0)) == ()


def test_a_view_that_was_stored_gets_the_same_remarks():
    view = moments(whole_game(Rules.WILD))[12].view(1)
    stored = View.from_dict(view.to_dict())
    assert bots.coach(stored, **QUICK) == bots.coach(view, **QUICK) != ()


@pytest.mark.slow
@pytest.mark.native
def test_the_chances_of_the_net_match_how_often_its_games_are_won():
    fifths, net = [[] for _ in range(5)], bots.Search(effort=0)
    for seed in range(1500):
        start = Game.deal(seed, landlord=0, rules=Rules.DOUZERO)
        end = bots.play(start, [net] * 3)
        for game in moments(end)[seed % 5 : -1 : 5]:
            chance = bots.advise(game.view(game.turn), effort=0)[0].win_chance
            fifths[min(int(5 * chance), 4)].append((end.points[game.turn] > 0) - chance)
    assert [abs(sum(errors)) / len(errors) < 0.05 for errors in fifths] == [True] * 5


@pytest.mark.slow
@pytest.mark.native
def test_the_search_does_not_tell_both_sides_that_they_are_ahead():
    """From one side's turn to the other's, the chances add up to 1 on average."""
    totals = []
    for seed in range(60):
        game, before = Game.deal(seed, landlord=0, rules=Rules.DOUZERO), 0
        while game.turn is not None:
            best = bots.advise(game.view(game.turn), seed=1)[0]
            if game.history and game.turn != 2:
                totals.append(before + best.win_chance)
            game, before = game.apply(best.action), best.win_chance
    assert sum(totals) / len(totals) == pytest.approx(1, abs=0.04)


def gap_between_search_and_net(view):
    searched, alone = (bots.advise(view, seed=1, effort=e)[0] for e in (1, 0))
    return searched.win_chance - alone.win_chance


@pytest.mark.slow
@pytest.mark.native
def test_the_search_and_the_net_give_about_the_same_chance_on_average():
    gaps, net = [], bots.Search(effort=0)
    for seed in range(150):
        end = bots.play(Game.deal(seed, landlord=0, rules=Rules.DOUZERO), [net] * 3)
        views = (game.view(game.turn) for game in moments(end)[seed % 5 : -1 : 5])
        gaps.extend(map(gap_between_search_and_net, views))
    assert abs(sum(gaps)) / len(gaps) < 0.015


@pytest.mark.slow
@pytest.mark.native
def test_the_search_and_the_net_also_agree_for_a_peasant_in_the_game_for_four():
    gaps, net = [], bots.Search(effort=0)
    for seed in range(60):
        end = bots.play(Game.deal(seed, rules=Rules.FOUR_PLAYER), [net] * 4)
        for game in moments(end)[4:-1:5]:
            view = game.view(game.turn)
            if view.seat != end.landlord and len(view.legal_actions()) > 1:
                gaps.append(gap_between_search_and_net(view))
    assert abs(sum(gaps)) / len(gaps) < 0.03


@pytest.mark.slow
@pytest.mark.native
@pytest.mark.parametrize("name", NAMES)
def test_after_the_bids_the_chances_of_the_two_sides_add_up_to_one(name):
    """They do not if the peasants misjudge how strong a bidder is."""
    rules, net = getattr(Rules, name).replace(declarations=False), bots.Search(effort=0)
    totals = []
    for seed in range(600):
        game = after_bidding(Game.deal(seed, rules=rules), net)
        if game.phase is Phase.PLAYING:
            lead = bots.advise(game.view(game.turn), effort=0)[0]
            game = game.apply(lead.action)
            if game.turn is not None:
                answer = bots.advise(game.view(game.turn), effort=0)[0]
                totals.append(lead.win_chance + answer.win_chance)
    assert sum(totals) / len(totals) == pytest.approx(1, abs=2 * 0.03)


@pytest.mark.slow
@pytest.mark.native
def test_after_a_show_the_chances_of_both_sides_match_the_results():
    """The peasants search, so they make good use of the open hand."""
    errors, search = [], bots.Search(1)
    for seed in range(500):
        game = after_bidding(Game.deal(seed), search)
        if game.phase is Phase.DECLARING:
            best = bots.advise(game.view(game.turn))[0]
            if best.action.yes:
                end = bots.play(game.apply(best.action), [search] * 3)
                won = end.winner == end.landlord
                answering = moments(end)[len(game.history) + 4]  # after the first lead
                if answering.turn is not None:
                    answer = bots.advise(answering.view(answering.turn), seed=1)[0]
                    errors.append((won - best.win_chance, 1 - won - answer.win_chance))
    assert len(errors) > 100
    for of_one_side in zip(*errors, strict=True):
        assert abs(sum(of_one_side)) / len(errors) < 0.08


@pytest.mark.slow
@pytest.mark.native
def test_the_advice_on_grabbing_wins_points_from_basic_in_the_game_for_two():
    net, basic, points = bots.Search(effort=0), bots.Basic(), 0

    def other(view):
        return (basic if view.phase is Phase.BIDDING else net)(view)

    for seed in range(2000):
        start = Game.deal(seed, rules=Rules.TWO_PLAYER)
        points += bots.play(start, [net, other]).points[0]
        points += bots.play(start, [other, net]).points[1]
    assert points > 0


def test_the_values_are_frozen_and_can_be_stored():
    advice, remark = (
        bots.Advice(Bid(0, 3), 0.5),
        bots.Remark(1, Bid(0, 0), Bid(0, 3), 0),
    )
    assert {repickled(advice), repickled(remark)} == {advice, remark}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        advice.win_chance = 1
    with pytest.raises(DoudizhuError, match="a chance must be from 0 to 1"):
        bots.Advice(Bid(0, 3), 50)
    with pytest.raises(TypeError, match="must be an action"):
        bots.Advice(PASS, 0.5)


@pytest.mark.parametrize(
    ("value", "english", "chinese"),
    [
        (
            bots.Advice(Play(1, "33"), 0.614),
            "seat 1 plays 33 (win chance 61%)",
            "1号位出了对3（胜率61%）",
        ),
        (
            bots.Remark(0, Play(0, "3", "♠3"), Play(0, "3"), 0),
            "seat 0 plays 3, which is the coach's choice",
            "0号位出了3，和教练的选择一样",
        ),
        (
            bots.Remark(0, Bid(0, 0), Bid(0, 3), 0.004),
            "seat 0 does not bid; the coach's choice: seat 0 bids 3",
            "0号位不叫；教练的选择：0号位叫3分",
        ),
        (
            bots.Remark(0, Play(2, "K"), Play(2, PASS), 0.12),
            "seat 2 plays K; better: seat 2 passes (win chance +12%)",
            "2号位出了K；更好的是：2号位不出（胜率+12%）",
        ),
    ],
)
def test_both_values_are_described_in_each_language(value, english, chinese):
    assert (describe(value), describe(value, "zh")) == (english, chinese)


@pytest.mark.parametrize("function", [bots.advise, bots.coach])
def test_bad_arguments_are_named(function):
    view = declared().view(0)
    with pytest.raises(TypeError, match="view must be a View"):
        function(declared())
    with pytest.raises(TypeError, match="seed must be an int"):
        function(view, seed="1")
    with pytest.raises(DoudizhuError, match="effort must be from 0 to 1000"):
        function(view, effort=-1)


def test_there_is_advice_only_for_the_seat_to_act():
    with refused(IllegalMoveError, Reason.OUT_OF_TURN):
        bots.advise(declared().view(1))


def test_only_the_c_back_end_searches():
    view = Game.deal(1, landlord=0, rules=Rules.DOUZERO).view(0)
    is_same = bots.advise(view, **QUICK) == bots.advise(view, effort=0)
    assert is_same == (BACKEND == "python")


@pytest.mark.native
@pytest.mark.parametrize(
    ("name", "total"), [("DOUZERO", 50568), ("WILD", 62446), ("FOUR_PLAYER", 68717)]
)
def test_the_search_gives_the_same_chances_on_every_platform(name, total):
    """The totals are those of x86-64 Linux. New weights or a new search change them."""
    game, chances = Game.deal(5, first_bidder=0, rules=getattr(Rules, name)), []
    game = game.apply(game.legal_actions()[-1])
    for _ in range(14):
        best = bots.advise(game.view(game.turn), seed=1, effort=0.1)[0]
        chances.append(round(best.win_chance * 10_000))
        game = game.apply(best.action)
    assert sum(chances) == total
