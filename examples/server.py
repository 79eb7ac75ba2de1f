"""A table for three on asyncio, which sends each client only its own view.

    python examples/server.py [PORT]

Both sides write one JSON object a line. A client is sent ``{"view": ...}`` after
every action, and may send any of that view's ``legal_actions``, or cards as a player
would type them: ``{"play": "对3"}``. Anything wrong gets ``{"error": reason,
"message": ...}``. Hanging up in the middle of a game is leaving it.

It listens on loopback only, and has no accounts or turn clock.
"""

import asyncio
import contextlib
import json
import sys

from doudizhu import DoudizhuError, Game, Phase

MAX_LINE = 10_000
MAX_UNSENT = 1_000_000


def act(game: Game, seat: int, line: bytes) -> Game:
    """Take a client's action. The seat is the connection's, whatever it claims."""
    match json.loads(line):
        case {"bid": n}:
            return game.bid(n, seat=seat)
        case {"show": yes}:
            return game.show(yes, seat=seat)
        case {"double": yes}:
            return game.double(yes, seat=seat)
        case {"play": str(cards)}:
            return game.play(cards, seat=seat)
    raise ValueError("send one of bid, show, double and play")


class Table:
    """Deals whenever three clients are seated and no game is going on."""

    def __init__(self) -> None:
        self.clients: dict[int, asyncio.StreamWriter] = {}
        self.game: Game | None = None

    async def serve(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        seat = min({0, 1, 2} - self.clients.keys(), default=None)
        if seat is None:
            writer.write(b'{"error": "full", "message": "the table is full"}\n')
            writer.close()
            return
        self.clients[seat] = writer
        try:
            if len(self.clients) == 3:
                self.update(self.game.next_deal() if self.game else Game.deal())
            with contextlib.suppress(
                OSError, ValueError
            ):  # a reset, or an endless line
                while line := await reader.readline():
                    self.hear(seat, line)
                    await asyncio.sleep(0)  # a flood must not starve the others
        finally:
            del self.clients[seat]
            writer.close()
            if self.game and self.game.turn is not None:
                self.update(self.game.flee(seat))

    def hear(self, seat: int, line: bytes) -> None:
        try:
            if self.game is None or self.game.turn is None:
                raise ValueError("no game is going on")
            game = act(self.game, seat, line)
        except DoudizhuError as error:
            self.send(seat, {"error": error.reason, "message": str(error)})
        except (ValueError, TypeError, RecursionError) as error:
            self.send(seat, {"error": "bad_request", "message": str(error)})
        else:
            self.update(game.next_deal() if game.phase is Phase.VOID else game)

    def update(self, game: Game) -> None:
        self.game = game
        for seat in self.clients:
            self.send(seat, {"view": game.view(seat).to_dict()})

    def send(self, seat: int, message: dict[str, object]) -> None:
        """Never wait for a client: one that does not read is dropped."""
        writer = self.clients[seat]
        if writer.transport.get_write_buffer_size() > MAX_UNSENT:
            writer.transport.abort()
        if not writer.is_closing():
            writer.write(json.dumps(message).encode() + b"\n")


async def main(port: int = 0) -> None:
    server = await asyncio.start_server(
        Table().serve, "127.0.0.1", port, limit=MAX_LINE
    )
    print("listening on port", server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(main(*map(int, sys.argv[1:])))
