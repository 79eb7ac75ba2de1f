"""Many deals that take their turns together."""

import os
from collections.abc import Iterable
from typing import Any, final

import numpy as np
import numpy.typing as npt

from .._backend import MOST_THREADS, core
from .._base.arguments import instance, integer, listed, shown_number, wrong_type
from .._base.details import make_error
from .._cards.shuffle import random_number
from .._moves.move import PASS
from .._packed.deck import ONE_DECK
from .._play.position import Position
from .._rules.role import Role
from .._rules.rules import QQ, Rules
from ._action_space import ActionSpace
from ._choices import as_choices
from ._engine import loaded_table, new_batch, opening_table, position_of, stored_table
from ._rewards import Reward, as_reward, reward_table
from ._step import Step, classic_rules, step_of

MOST_TABLES, SEED_LIMIT = 2**20, 2**128
_OPENING = [ONE_DECK.largest_hand, ONE_DECK.hand_size, ONE_DECK.hand_size]


@final
class Batch:
    """The card play of three players, at many *tables* at once. It needs only NumPy.

    :param reward: the game's ``"score"`` on a base of 1, or for each role ±1
        (``"win"``), ±2 ** bombs (``"adp"``) or ±(1 + bombs) (``"logadp"``).
    :param seed: from 0 to 2 ** 128 - 1. Table *i*'s deal number *n*, from 1, is
        ``Position.deal(seed * 2**128 + n * 2**64 + i)``.
    :param skip_forced: whether a player with one legal move makes it without a step.
    :param threads: how many threads share the work of a step. No result depends on it.
    :param hidden: whether a step shows the other two hands, for a critic.

    >>> batch = rl.Batch(100, reward="adp", seed=0)
    >>> step = batch.reset()
    >>> step = batch.step([0] * 100)
    >>> step.observation.shape, batch.position(0).turn
    ((100, 430), <Role.DOWN: 'landlord_down'>)

    A batch has state, so only one thread may use it at a time. A copy or a pickle goes
    on exactly as the batch would. But if no seed was given, a forked process draws a
    new seed, which takes effect after the deals in progress.

    :raises DoudizhuError: if the rules have wild ranks or are not for three players.
        Also if the reward is ``"score"`` and the rules have a kitty bonus.
    """

    def __init__(
        self,
        tables: int,
        *,
        rules: Rules = QQ,
        reward: Reward = "score",
        seed: int | None = None,
        skip_forced: bool = False,
        threads: int = 1,
        hidden: bool = False,
    ) -> None:
        self._tables = integer("tables", tables, 1, MOST_TABLES)
        self._rules, self._reward = classic_rules(rules), as_reward(reward)
        self._seed_drawn_by_pid = os.getpid() if seed is None else None
        seed = random_number(None) % SEED_LIMIT if seed is None else seed
        options: dict[str, Any] = {
            "seed": integer("seed", seed, 0, SEED_LIMIT - 1),
            "skip_forced": instance("skip_forced", skip_forced, bool),
            "threads": integer("threads", threads, 1, MOST_THREADS),
            "hidden": instance("hidden", hidden, bool),
        }
        rewards = reward_table(reward, rules)
        self._own_core = new_batch(rules, rewards, tables=self._tables, **options)
        self._options, self._has_begun = options, False
        self._moves = ActionSpace(rules)

    @property
    def _core(self) -> "core.BatchCore":
        self._reseed_if_forked()
        return self._own_core

    def _reseed_if_forked(self) -> None:
        if self._seed_drawn_by_pid not in (None, os.getpid()):
            self._seed_drawn_by_pid = os.getpid()  # or the next line would recurse
            self.__setstate__(self.__getstate__() | {"seed": None})

    @property
    def seed(self) -> int:
        """The seed that was given, or else the one that was drawn."""
        self._reseed_if_forked()
        return int(self._options["seed"])

    def reset(self, positions: Iterable[Position] | None = None) -> Step:
        """Give every table its next deal. With *positions*, table i gets the i-th.

        These must be whole deals with the landlord to lead, as from
        :meth:`Position.deal <doudizhu.Position.deal>`. Only their cards are used: the
        batch keeps its rules, and goes on with its seed's deals when these end.

        :raises DoudizhuError: for any other positions. Nothing then changes.
        """
        if positions is None:
            arrays = self._core.deal()
        else:
            arrays = self._core.load(tuple(self._openings(positions)))
        self._has_begun = True
        return step_of(arrays)

    def step(self, choices: npt.ArrayLike) -> Step:
        """Make a move at each table, given as an index into its own legal moves.

        A table whose deal ends is dealt again in the same step.

        :raises IllegalMoveError: if a table has no such move. No table then moves.
        :raises DoudizhuError: unless there is one choice for each table.
        """
        self._require_reset()
        indexes = as_choices(choices, self._tables)
        try:
            return step_of(self._core.step(indexes.data))
        except IndexError as error:
            table = int(str(error))  # the core's message is the table's number
        most = len(self.position(table).legal_moves()) - 1
        given = choices if isinstance(choices, (list, tuple)) else np.asarray(choices)
        shown = shown_number(integer("choice", given[table]))
        message = f"table {table} has the choices 0 to {most}, not {shown}"
        raise make_error("no_such_choice", message, table=table, most=most)

    def current(self) -> Step:
        """Return the latest step again, in new arrays. It takes longer than a step.

        This is the way to go on after loading a pickle, or after a Ctrl-C that came
        when the tables had moved but before their step was returned.
        """
        self._require_reset()
        tables = map(self._core.table, range(self._tables))
        return step_of(self._core.load(tuple(tables)))

    def position(self, table: int) -> Position:
        """Return a table's current position, with all three hands."""
        self._require_reset()
        state = self._core.table(integer("table", table, 0, self._tables - 1))
        return position_of(state, self._moves.__getitem__, self._rules)

    def _require_reset(self) -> None:
        if not self._has_begun:
            raise RuntimeError("call reset() first")

    def _openings(self, positions: Iterable[Position]) -> Iterable[tuple[Any, ...]]:
        if not isinstance(positions, Iterable):
            raise wrong_type("positions", "a Position for each table", positions)
        given = listed("positions", positions, self._tables)
        if len(given) != self._tables:
            message = f"{self._tables} tables need as many positions, not {len(given)}"
            facts = {"argument": "positions", "count": self._tables}
            raise make_error("wrong_shape", message, **facts)
        for table, position in enumerate(given):
            instance(f"the position of table {table}", position, Position)
            if not _is_opening(position):
                message = (
                    f"table {table} must start with hands of {_OPENING} cards, the "
                    "landlord to lead and nothing wild"
                )
                raise make_error("not_an_opening", message, table=table)
            deal_count = self._core.table(table)[0]
            yield opening_table(position, deal_count, self._moves.index(PASS))

    def __len__(self) -> int:
        return self._tables

    def __repr__(self) -> str:
        return f"<Batch of {self._tables} tables, under {self._rules!r}>"

    def __getstate__(self) -> dict[str, Any]:
        tables = map(self._core.table, range(self._tables) if self._has_begun else ())
        return {
            "tables": self._tables,
            "rules": self._rules,
            "reward": self._reward,
            "boards": [*map(stored_table, tables)],  # the name that pickles use
            **self._options,
            "is_seed_drawn": self._seed_drawn_by_pid is not None,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        options = dict(state)
        stored = options.pop("boards")
        is_seed_drawn = options.pop("is_seed_drawn", False)
        Batch.__init__(self, **options)
        self._seed_drawn_by_pid = os.getpid() if is_seed_drawn else None
        if stored:
            self._core.load(tuple(map(loaded_table, stored)))
            self._has_begun = True


def _is_opening(position: Position) -> bool:
    return (
        [len(hand) for hand in position.hands] == _OPENING
        and position.turn is Role.LANDLORD
        and not position.wild
    )
