import contextlib
import json
import socket
import subprocess
import sys

import pytest

from doudizhu import Hand, View

from ..support import ROOT


class Client:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.lines = self.socket.makefile("rb")

    def send(self, message):
        line = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.socket.sendall(line + b"\n")

    def receive(self):
        return json.loads(self.lines.readline())

    def close(self):
        self.lines.close()
        self.socket.close()


@pytest.fixture
def connect(request):
    arguments = getattr(request, "param", "60").split()
    command = [sys.executable, ROOT / "examples" / "server.py", "0", *arguments]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as server:
        port = int(server.stdout.readline().split()[-1])

        def connect(**greeting):
            client = clients.enter_context(contextlib.closing(Client(port)))
            client.send(greeting)
            return client

        with contextlib.ExitStack() as clients:
            try:
                yield connect
            finally:
                server.kill()
        assert server.stderr.read() == b""


def seated(connect, players=3):
    """Return the clients, their tokens and their first views, all by seat."""
    clients, tokens = [], []
    for name in "甲乙丙丁"[:players]:
        clients.append(connect(join=name, lang="zh"))
        tokens.append(clients[-1].receive()["token"])
    return clients, tokens, [client.receive()["view"] for client in clients]


def test_players_and_a_spectator_see_only_what_they_may(connect):
    clients, _, views = seated(connect)
    assert len(sum((view["hand"] for view in views), Hand())) == 51
    assert "seat is free" in connect(join="丁").receive()["refused"]
    spectator, history = connect(watch=True), []
    assert "hand" not in spectator.receive()["view"]
    spectator.send({"bid": 3})
    assert spectator.receive()["error"]["reason"] == "wrong_phase"
    while (turn := views[0]["turn"]) is not None:
        bidding = views[0]["phase"] == "bidding"
        clients[turn].send(views[turn]["legal_actions"][-1 if bidding else 0])
        views, watched = (
            [client.receive()["view"] for client in clients],
            spectator.receive(),
        )
        assert (watched["since"], len(watched["view"]["history"])) == (len(history), 1)
        assert watched["text"].startswith("甲乙丙"[turn])
        history += watched["view"]["history"]
    last = View.from_dict(views[0] | {"history": history})
    assert last.counts[last.winner] == sum(last.points) == 0
    assert (spectator.receive()["since"], clients[0].receive()["text"]) == (0, "叫地主")


@pytest.mark.parametrize(
    ("connect", "players"),
    [("--rules happy", 3), ("--rules two_player", 2), ("--rules four_player", 4)],
    indirect=["connect"],
)
def test_the_other_games_are_served(connect, players):
    clients, _, views = seated(connect, players)
    while (turn := views[0]["turn"]) is not None:
        playing = views[0]["phase"] == "playing"
        clients[turn].send(views[turn]["legal_actions"][0 if playing else -1])
        views = [client.receive()["view"] for client in clients]
    points = views[0]["points"]
    assert (len(points), sum(points), all(points)) == (players, 0, True)


def test_an_invalid_message_gets_an_error_and_changes_nothing(connect):
    clients, _, views = seated(connect)
    turn = views[0]["turn"]
    for junk in [b"", b"\xff\xfe{", b"[" * 9000, b"9" * 9000, [], {"bid": "3"}]:
        clients[turn].send(junk)
        assert clients[turn].receive()["error"]["detail"] == "wrong_type"
    clients[turn - 1].send({"seat": turn, "bid": 3})
    assert clients[turn - 1].receive()["text"] == f"不能替{'甲乙丙'[turn]}操作"
    clients[turn].send({"bid": 1})
    assert clients[0].receive()["view"]["history"] == [{"seat": turn, "bid": 1}]


@pytest.mark.parametrize("noticed", [True, False])
def test_a_player_who_reconnects_gets_the_full_view(connect, noticed):
    clients, tokens, views = seated(connect)
    turn = views[0]["turn"]
    clients[turn].send({"bid": 3})
    before = [client.receive()["view"] for client in clients][turn]
    if noticed:
        clients[turn].close()
    for token in ("0" * 64, "甲"):
        assert "refused" in connect(resume=token).receive()
    again = connect(resume=tokens[turn])
    assert again.receive()["seat"] == turn
    assert again.receive()["view"] == before
    again.send({"show": True})
    assert again.receive()["text"].endswith("shows their hand")


@pytest.mark.parametrize("connect", ["0"], indirect=True)
@pytest.mark.parametrize(
    "leave", [Client.close, lambda client: client.send(b"x" * 20_000)]
)
def test_a_player_who_stays_away_has_left_and_their_seat_is_free(connect, leave):
    clients, _, _ = seated(connect)
    leave(clients[1])
    assert clients[0].receive()["view"]["history"] == [{"seat": 1, "flee": True}]
    newcomer = connect(join="丁")
    assert newcomer.receive()["seat"] == 1
    assert newcomer.receive()["view"]["phase"] == "bidding"


@pytest.mark.parametrize("connect", ["--bots 2"], indirect=True)
def test_bots_fill_seats_and_play_for_a_player_until_the_deal_ends(connect):
    client = connect(join="甲")
    assert client.receive()["seat"] == 0
    assert "seat is free" in connect(join="乙").receive()["refused"]
    for _ in range(8):  # a bot that played for itself would bid in most of these
        client.send({"auto": True})
        own = []
        while (view := client.receive()["view"])["turn"] is not None:
            own += [action for action in view["history"] if action["seat"] == 0]
        assert not any(a.get("bid") or a.get("double") or a.get("show") for a in own)
    while (view := client.receive()["view"])["turn"] != 0:
        pass
    client.send(view["legal_actions"][0])
    assert client.receive()["view"]["history"] == view["legal_actions"][:1]
