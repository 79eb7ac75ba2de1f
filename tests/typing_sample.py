"""How users' code sees the library. The lint session checks it with strict mypy."""

from typing import assert_type

import numpy as np
import numpy.typing as npt

import doudizhu
from doudizhu import (
    Card,
    Game,
    Hand,
    Move,
    Position,
    Rank,
    Role,
    Rules,
    View,
    notation,
    record,
    rl,
    search,
    svg,
)

move = assert_type(doudizhu.classify([Rank.ACE, "A", Card.parse("♠A")]), Move)
assert_type(
    doudizhu.legal_moves(Hand("34"), last=move, rules=Rules.QQ), tuple[Move, ...]
)
assert_type(Position.deal().play(move).legal_moves(), tuple[Move, ...])
assert_type(doudizhu.legal_moves("357", wild=Game.deal().wild)[0].wilds, doudizhu.Hand)
assert_type(Game.deal(1).bid(3).view(0), View)
assert_type(record.loads(record.dumps(Game.deal())).points, tuple[int, ...] | None)
assert_type(doudizhu.score(base=1, landlord_won=True)[Role.UP], int)
assert_type(Rules(banned=[doudizhu.Kind.BOMB]).banned, frozenset[doudizhu.Kind])
assert_type(search.solve(Position(["3", "4"])).move, Move | None)
assert_type(notation.DOUZERO.format(move), list[int])
assert_type(notation.Notation(ten="0").format(move), str)
assert_type(rl.encode(move), npt.NDArray[np.int8])
assert_type(svg.draw(move), str)
assert_type(svg.png(Game.deal().public, lang="zh"), bytes)
assert_type(doudizhu.describe(move, "zh", names=["甲", "乙", "丙"]), str)
sent = assert_type(Game.deal().view(0).to_dict(), record.ViewDict)
assert_type(Game.deal().apply(sent["legal_actions"][0], seat=0), Game)
assert_type(View.from_dict(sent).parse("不叫").to_dict(), record.ActionDict)

# Strict mode reports an ignore that is not needed, so these must stay errors.
doudizhu.classify([3, 3])  # type: ignore[list-item]
doudizhu.legal_moves("34", None, Rules.QQ)  # type: ignore[call-arg]
Position.deal().play(None)  # type: ignore[arg-type]
move.rank = Rank.TWO  # type: ignore[misc]
