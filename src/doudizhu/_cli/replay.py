"""The ``replay`` command: listing the games in a record file, and reviewing them."""

import json
from argparse import Namespace
from typing import Any

from .. import Game, Play, RecordError, Show, record, search
from .._words.describe import action_words
from .._words.narration import all_cards, latest_state
from .._words.translator import Translator
from . import console
from .commands import Answers, CommandError

_MOST_ERRORS = 20  # a file with this many bad records is probably something else

Review = tuple[search.Verdict, ...]


def replay(args: Namespace, tr: Translator) -> Answers:
    """List every good game, even after a bad record, and then report the bad ones."""
    errors: list[RecordError] = []

    def on_error(error: RecordError) -> None:
        errors.append(error)
        if len(errors) == _MOST_ERRORS:
            raise CommandError(tr.say("gave_up", error=errors[0], line=error.line))

    number = listed = 0
    for number, game in enumerate(record.read(args.file, on_error=on_error), 1):
        if args.rules not in (None, game.rules):
            continue
        names = "phase", "landlord", "winner", "points"
        data = {name: getattr(game, name) for name in names}
        data["record"] = json.loads(record.dumps(game))
        review: Review = ()
        if args.review:
            limit = {} if args.timeout is None else {"timeout": args.timeout}
            with console.spinner(tr, "reviewing", number=number):
                review = search.review(game, **limit)
            data["review"] = [_as_json(verdict) for verdict in review]
        text = "" if args.json else _game_text(tr, number, game, review)
        yield data, f"\n{text}" if listed else text
        listed += 1
    if lines := tuple(error.line for error in errors[1:]):
        raise CommandError(tr.say("more_errors", error=errors[0], lines=lines))
    if errors:
        raise errors[0]
    if not listed:
        phrase = "no_such_games" if number else "no_games"
        raise CommandError(tr.say(phrase, path=args.file))


def _as_json(verdict: search.Verdict) -> dict[str, Any]:
    return {
        "seat": verdict.play.seat,
        "move": str(verdict.play.move),
        "before": verdict.before,
        "after": verdict.after,
        "mistake": verdict.is_mistake,
        "better": [str(move) for move in verdict.better],
    }


def _game_text(tr: Translator, number: int, game: Game, review: Review) -> str:
    lines = [tr.say("game", number=number)]
    if (meta := game.meta) is not None:
        lines.append(tr.say("meta", meta=json.dumps(meta, ensure_ascii=False)))
    lines.append(all_cards(tr, game.start))
    actions = [*map(Show, game.open_hands), *game.history]
    texts = [f"  {action_words(tr, action)}" for action in actions]
    if review:
        first = next(i for i, a in enumerate(actions) if isinstance(a, Play))
        plays = slice(first, first + len(review))
        texts[plays] = _with_remarks(tr, texts[plays], review)
    return "\n".join([*lines, *texts, latest_state(tr, game)])


def _with_remarks(tr: Translator, texts: list[str], review: Review) -> list[str]:
    def named(side: search.Side | None) -> str:
        return tr.say(f"side_{side or 'unknown'}")

    rows = []
    for text, verdict in zip(texts, review, strict=True):
        remark = named(verdict.after)
        if verdict.is_mistake:
            remark = tr.say("mistake", after=remark)
        if verdict.better:
            remark += tr.say("better", moves=verdict.better)
        rows.append([text, remark])
    return [tr.say("hindsight", side=named(review[0].before)), *console.aligned(rows)]
