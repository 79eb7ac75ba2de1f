"""A table on asyncio, with spectators and reconnection.

    python examples/server.py [PORT [SECONDS]] [--rules NAME] [--bots N]

Both sides write one JSON object a line, which suits a WebSocket as well. A client
starts with one of these, perhaps with ``"lang": "zh"``:

    {"join": NAME}      takes a seat, and is told {"seat": ..., "token": ...}
    {"resume": TOKEN}   takes that seat back, within SECONDS (60) of losing it
    {"watch": true}     watches

It is then sent ``{"view": ..., "since": n, "text": ...}`` after every action. The
view's history starts at action n, and *text* says what happened. A player may send any
of its ``legal_actions``, or cards as people type them: ``{"play": "对3"}``. Anything
wrong gets ``{"error": ..., "text": ...}``. A greeting that fails gets
``{"refused": ...}``. A player who stays away has left the game.

Bots take the last N seats. ``{"auto": true}`` lets one act for a player (托管),
until the deal ends or they send ``{"auto": false}``. It never bids, doubles or shows.

It listens on loopback only, and has no accounts or turn clock.
"""

import argparse
import asyncio
import contextlib
import dataclasses
import json
import secrets

from doudizhu import DoudizhuError, Game, Phase, Reason, Rules, describe
from doudizhu.bots import Basic

GAMES = {
    "qq": Rules.QQ,
    "happy": Rules.HAPPY,
    "wild": Rules.WILD,
    "double_wild": Rules.DOUBLE_WILD,
    "two_player": Rules.TWO_PLAYER,
    "four_player": Rules.FOUR_PLAYER,
}
BOT = Basic()  # fast enough for the event loop; Search would need a thread
MAX_LINE = 10_000
MAX_UNSENT = 1_000_000


@dataclasses.dataclass(eq=False)
class Client:
    writer: asyncio.StreamWriter
    lang: str = "en"
    seat: int | None = None
    sent: int = 0  # how many actions of this game the client has been sent

    def send(self, **message: object) -> None:
        """Never wait for a client: one that does not read is dropped."""
        if self.writer.transport.get_write_buffer_size() > MAX_UNSENT:
            self.writer.transport.abort()
        if not self.writer.is_closing():
            self.writer.write(json.dumps(message).encode() + b"\n")


@dataclasses.dataclass
class Player:
    name: str
    token: str = dataclasses.field(default_factory=secrets.token_hex)
    leaving: asyncio.TimerHandle | None = None  # set while they are away


class Table:
    """Deals whenever all seats are taken and no game is going on."""

    def __init__(self, timeout: float, rules: Rules = Rules.QQ, bots: int = 0) -> None:
        self.timeout, self.rules, self.seats = timeout, rules, range(rules.players)
        self.clients: list[Client] = []
        self.bots = self.seats[rules.players - bots :]
        self.players = {seat: Player(f"bot {seat}") for seat in self.bots}
        self.auto: set[int] = set()  # the players that a bot acts for in this game
        self.game: Game | None = None
        self.names: list[str] | None = None  # of the players in the current game

    async def serve(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        client = Client(writer)
        try:
            # These errors mean that the connection was reset, or a line was too long.
            with contextlib.suppress(OSError, ValueError):
                while (line := await reader.readline()) and not writer.is_closing():
                    self.handle_line(client, line)
                    await asyncio.sleep(0)  # a flood must not starve the others
        finally:
            self.drop(client)

    def handle_line(self, client: Client, line: bytes) -> None:
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            message = None  # refused below, like any other invalid message
        try:
            if client not in self.clients:
                self.greet(client, message)
            elif client.seat is None or self.game is None:
                raise DoudizhuError("you are not in a game", Reason.WRONG_PHASE)
            elif message in ({"auto": True}, {"auto": False}):
                (self.auto.add if message["auto"] else self.auto.discard)(client.seat)
                self.let_bot_act()
            else:  # use the connection's seat, whatever the message claims
                self.update(self.game.apply(message, seat=client.seat))
        except DoudizhuError as error:
            text = describe(error, client.lang, names=self.names)
            client.send(error=error.to_dict(), text=text)

    def greet(self, client: Client, message: object) -> None:
        if isinstance(message, dict) and message.get("lang") == "zh":
            client.lang = "zh"
        match message:
            case {"join": str(name)} if free := self.seats - self.players.keys():
                client.seat = min(free)
                self.players[client.seat] = Player(name)
            case {"resume": str(token)} if (seat := self.seat_of(token)) is not None:
                for other in [c for c in self.clients if c.seat == seat]:
                    self.drop(other)  # its connection may have died unnoticed
                self.players[seat].leaving.cancel()
                client.seat = seat
            case {"watch": True}:
                pass
            case _:
                client.send(refused="send join (if a seat is free), resume or watch")
                return
        self.clients.append(client)
        if client.seat is not None:
            client.send(seat=client.seat, token=self.players[client.seat].token)
        if self.game and self.game.turn is not None:
            self.send_view(client, self.game)
        else:
            self.deal()

    def seat_of(self, token: str) -> int | None:
        for seat, player in self.players.items():
            if token.isascii() and secrets.compare_digest(token, player.token):
                return seat
        return None

    def drop(self, client: Client) -> None:
        client.writer.close()
        if client in self.clients:
            self.clients.remove(client)
            if client.seat is not None:
                later = asyncio.get_running_loop().call_later
                player = self.players[client.seat]
                player.leaving = later(self.timeout, self.free_seat, client.seat)

    def free_seat(self, seat: int) -> None:
        del self.players[seat]
        if self.game and self.game.turn is not None:
            self.update(self.game.flee(seat))

    def deal(self) -> None:
        if len(self.players) == len(self.seats):
            self.names = [self.players[seat].name for seat in self.seats]
            self.auto = set()
            for client in self.clients:
                client.sent = 0
            game = self.game
            self.update(game.next_deal() if game else Game.deal(rules=self.rules))

    def update(self, game: Game) -> None:
        self.game = game
        for client in self.clients:
            self.send_view(client, game)
        if game.turn is None:
            self.deal()
        else:
            asyncio.get_running_loop().call_soon(self.let_bot_act)

    def let_bot_act(self) -> None:
        game, seat = self.game, self.game.turn
        if seat in self.bots or (seat in self.auto and game.phase is Phase.PLAYING):
            self.update(game.apply(BOT(game.view(seat))))
        elif seat in self.auto:  # the first action is "no", which raises no stakes
            self.update(game.apply(game.legal_actions()[0]))

    def send_view(self, client: Client, game: Game) -> None:
        view = game.public if client.seat is None else game.view(client.seat)
        news = game.history[-1] if game.history else game.phase
        text = describe(news, client.lang, names=self.names)
        client.send(view=view.to_dict(since=client.sent), since=client.sent, text=text)
        client.sent = len(game.history)


async def main(port: int, timeout: float, rules: str, bots: int) -> None:
    server = await asyncio.start_server(
        Table(timeout, GAMES[rules], bots).serve, "127.0.0.1", port, limit=MAX_LINE
    )
    print("listening on port", server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Serve one table on loopback.")
    parser.add_argument("port", nargs="?", type=int, default=0)
    parser.add_argument("timeout", nargs="?", type=float, default=60, metavar="seconds")
    parser.add_argument("--rules", choices=GAMES, default="qq")
    parser.add_argument("--bots", type=int, default=0, metavar="N")
    args = parser.parse_args()
    if args.bots not in range(GAMES[args.rules].players):
        parser.error("--bots must leave a seat for a person")
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(main(**vars(args)))
