"""Listing the games in a file of records, and reviewing them."""

import json
from argparse import Namespace
from typing import Any

import doudizhu

from .. import record, search
from .._base.strings import columns, padded
from .._words.describe import action_words
from .._words.narration import all_cards, latest_state
from .._words.translator import Translator
from . import console
from .commands import Answers, CommandError, complaint

_MOST_FAULTS = 20  # after these, a file is unlikely to be records at all

Review = tuple[search.Verdict, ...]


def replay(args: Namespace, tr: Translator) -> Answers:
    """List every good game, even after a bad record, and then report the bad ones."""
    faults: list[doudizhu.RecordError] = []

    def failure(phrase: str, **fields: object) -> CommandError:
        return CommandError(tr.say(phrase, fault=complaint(tr, faults[0]), **fields))

    def note(fault: doudizhu.RecordError) -> None:
        faults.append(fault)
        if len(faults) == _MOST_FAULTS:
            raise failure("gave_up", line=fault.line)

    number = listed = 0
    for number, game in enumerate(record.read(args.file, on_error=note), 1):
        if args.rules not in (None, game.rules):
            continue
        data = {
            name: getattr(game, name)
            for name in ("phase", "landlord", "winner", "points")
        }
        data["record"] = json.loads(record.dumps(game))
        review: Review = ()
        if args.review:
            review = _review(tr, number, game, args.timeout)
            data["review"] = [_facts(verdict) for verdict in review]
        text = "" if args.json else _game_text(tr, number, game, review)
        yield data, f"\n{text}" if listed else text
        listed += 1
    if len(faults) > 1:
        raise failure("more_faults", lines=tuple(fault.line for fault in faults[1:]))
    if faults:
        raise faults[0]
    if not listed:
        phrase = "no_such_games" if number else "no_games"
        raise CommandError(tr.say(phrase, path=args.file))


def _review(
    tr: Translator, number: int, game: doudizhu.Game, timeout: float | None
) -> Review:
    with console.spinner(lambda s: tr.say("reviewing", number=number, seconds=s)):
        if timeout is None:
            return search.review(game)
        return search.review(game, timeout=timeout)


def _facts(verdict: search.Verdict) -> dict[str, Any]:
    return {
        "seat": verdict.play.seat,
        "move": str(verdict.play.move),
        "before": verdict.before,
        "after": verdict.after,
        "mistake": verdict.is_mistake,
        "better": [str(move) for move in verdict.better],
    }


def _game_text(tr: Translator, number: int, game: doudizhu.Game, review: Review) -> str:
    log, lines = (Translator(tr.lang, log=True), [tr.say("game", number=number)])
    if (meta := game.meta) is not None:
        lines.append(tr.say("meta", meta=json.dumps(meta, ensure_ascii=False)))
    lines.append(all_cards(log, game.start))
    actions = [*map(doudizhu.Show, game.open_hands), *game.history]
    texts = [f"  {action_words(log, action)}" for action in actions]
    if review:
        first = next(i for i, a in enumerate(actions) if isinstance(a, doudizhu.Play))
        plays = slice(first, first + len(review))
        texts[plays] = _annotated(tr, texts[plays], review)
    return "\n".join([*lines, *texts, latest_state(log, game)])


def _annotated(tr: Translator, texts: list[str], review: Review) -> list[str]:
    width, spelled = (max(map(columns, texts)), Translator(tr.lang, log=True).move)

    def named(side: search.Side | None) -> str:
        return tr.say(f"side_{side or 'unknown'}")

    lines = [tr.say("hindsight", side=named(review[0].before))]
    for text, verdict in zip(texts, review, strict=True):
        remark = named(verdict.after)
        if verdict.is_mistake:
            remark = tr.say("mistake", after=remark)
        if verdict.better:
            moves = tr.joined("and", map(spelled, verdict.better))
            remark += tr.say("better", moves=moves)
        lines.append(f"{padded(text, width)}  {remark}")
    return lines
