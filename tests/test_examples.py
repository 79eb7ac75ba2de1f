import contextlib
import json
import re
import socket
import subprocess
import sys

import pytest

from doudizhu import BACKEND, Hand

from .support import ROOT, run_python


@pytest.mark.slow
def test_the_bot_does_better_than_random_play():
    games = 20 if BACKEND == "c" else 2
    result = run_python(ROOT / "examples" / "bot.py", str(games))
    nobody, landlord, peasants = map(int, re.findall(r"won (\d+)", result.stdout))
    assert peasants <= nobody <= landlord
    assert landlord - peasants >= games / 2


class Client:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.lines = self.socket.makefile("rb")

    def send(self, message):
        line = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.socket.sendall(line + b"\n")

    def hear(self):
        return json.loads(self.lines.readline())

    def close(self):
        self.lines.close()
        self.socket.close()


@pytest.fixture
def connect():
    command = [sys.executable, ROOT / "examples" / "server.py"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as server:
        port = int(server.stdout.readline().split()[-1])
        with contextlib.ExitStack() as clients:
            yield lambda: clients.enter_context(contextlib.closing(Client(port)))
            server.kill()
        assert server.stderr.read() == b""


def seated(connect):
    """Return three clients and their first views, both by seat."""
    clients = [connect() for _ in range(3)]
    views = [client.hear()["view"] for client in clients]
    order = sorted(range(3), key=lambda i: views[i]["seat"])
    return [clients[i] for i in order], [views[i] for i in order]


def test_three_clients_play_a_game_seeing_only_their_own_cards(connect):
    clients, views = seated(connect)
    assert len(sum((view["hand"] for view in views), Hand())) == 51
    assert connect().hear()["error"] == "full"
    while (turn := views[0]["turn"]) is not None:
        assert [bool(view["legal_actions"]) for view in views] == [
            i == turn for i in range(3)
        ]
        assert [view["shown_hand"] for view in views] == [None] * 3
        bidding = views[0]["phase"] == "bidding"
        clients[turn].send(views[turn]["legal_actions"][-1 if bidding else 0])
        views = [client.hear()["view"] for client in clients]
    assert views[0]["counts"][views[0]["winner"]] == sum(views[0]["points"]) == 0
    clients[0].send({"play": "3"})
    assert clients[0].hear()["message"] == "no game is going on"


def test_junk_is_answered_and_changes_nothing(connect):
    clients, views = seated(connect)
    turn = views[0]["turn"]
    for junk in [
        b"",
        b"\xff\xfe{",
        b"[" * 9000,
        b"9" * 9000,
        [],
        {"bid": "3"},
        {"play": 3},
    ]:
        clients[turn].send(junk)
        assert clients[turn].hear()["error"] == "bad_request"
    clients[turn - 1].send({"seat": turn, "bid": 3})
    assert clients[turn - 1].hear()["error"] == "out_of_turn"
    clients[turn].send({"bid": 1})
    assert clients[0].hear()["view"]["history"] == [{"seat": turn, "bid": 1}]


@pytest.mark.parametrize(
    "leave", [Client.close, lambda client: client.send(b"x" * 20_000)]
)
def test_a_lost_client_has_left_and_its_seat_is_free(connect, leave):
    clients, _ = seated(connect)
    leave(clients[1])
    assert clients[0].hear()["view"]["history"] == [{"seat": 1, "flee": True}]
    view = connect().hear()["view"]
    assert (view["seat"], view["phase"]) == (1, "bidding")
