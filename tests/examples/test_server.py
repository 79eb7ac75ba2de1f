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

    def hear(self):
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
        tokens.append(clients[-1].hear()["token"])
    return clients, tokens, [client.hear()["view"] for client in clients]


def test_three_play_and_one_watches_seeing_only_what_they_may(connect):
    clients, _, views = seated(connect)
    assert len(sum((view["hand"] for view in views), Hand())) == 51
    assert "seat is free" in connect(join="丁").hear()["refused"]
    spectator, history = connect(watch=True), []
    assert "hand" not in spectator.hear()["view"]
    spectator.send({"bid": 3})
    assert spectator.hear()["error"]["reason"] == "wrong_phase"
    while (turn := views[0]["turn"]) is not None:
        bidding = views[0]["phase"] == "bidding"
        clients[turn].send(views[turn]["legal_actions"][-1 if bidding else 0])
        views, watched = [client.hear()["view"] for client in clients], spectator.hear()
        assert (watched["since"], len(watched["view"]["history"])) == (len(history), 1)
        assert watched["text"].startswith("甲乙丙"[turn])
        history += watched["view"]["history"]
    last = View.from_dict(views[0] | {"history": history})
    assert last.counts[last.winner] == sum(last.points) == 0
    assert (spectator.hear()["since"], clients[0].hear()["text"]) == (0, "叫地主")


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
        views = [client.hear()["view"] for client in clients]
    points = views[0]["points"]
    assert (len(points), sum(points), all(points)) == (players, 0, True)


def test_junk_is_answered_and_changes_nothing(connect):
    clients, _, views = seated(connect)
    turn = views[0]["turn"]
    for junk in [b"", b"\xff\xfe{", b"[" * 9000, b"9" * 9000, [], {"bid": "3"}]:
        clients[turn].send(junk)
        assert clients[turn].hear()["error"]["detail"] == "wrong_type"
    clients[turn - 1].send({"seat": turn, "bid": 3})
    assert clients[turn - 1].hear()["text"] == f"不能替{'甲乙丙'[turn]}操作"
    clients[turn].send({"bid": 1})
    assert clients[0].hear()["view"]["history"] == [{"seat": turn, "bid": 1}]


@pytest.mark.parametrize("noticed", [True, False])
def test_a_player_comes_back_to_a_whole_view(connect, noticed):
    clients, tokens, views = seated(connect)
    turn = views[0]["turn"]
    clients[turn].send({"bid": 3})
    before = [client.hear()["view"] for client in clients][turn]
    if noticed:
        clients[turn].close()
    for token in ("0" * 64, "甲"):
        assert "refused" in connect(resume=token).hear()
    again = connect(resume=tokens[turn])
    assert again.hear()["seat"] == turn
    assert again.hear()["view"] == before
    again.send({"show": True})
    assert again.hear()["text"].endswith("shows their hand")


@pytest.mark.parametrize("connect", ["0"], indirect=True)
@pytest.mark.parametrize(
    "leave", [Client.close, lambda client: client.send(b"x" * 20_000)]
)
def test_a_player_who_stays_away_has_left_and_their_seat_is_free(connect, leave):
    clients, _, _ = seated(connect)
    leave(clients[1])
    assert clients[0].hear()["view"]["history"] == [{"seat": 1, "flee": True}]
    newcomer = connect(join="丁")
    assert newcomer.hear()["seat"] == 1
    assert newcomer.hear()["view"]["phase"] == "bidding"


@pytest.mark.parametrize("connect", ["--bots 2"], indirect=True)
def test_bots_fill_the_table_and_stand_in_for_a_player_until_the_deal_ends(connect):
    client = connect(join="甲")
    assert client.hear()["seat"] == 0
    assert "seat is free" in connect(join="乙").hear()["refused"]
    for _ in range(8):  # a bot that played for itself would bid in most of these
        client.send({"auto": True})
        own = []
        while (view := client.hear()["view"])["turn"] is not None:
            own += [action for action in view["history"] if action["seat"] == 0]
        assert not any(a.get("bid") or a.get("double") or a.get("show") for a in own)
    while (view := client.hear()["view"])["turn"] != 0:
        pass
    client.send(view["legal_actions"][0])
    assert client.hear()["view"]["history"] == view["legal_actions"][:1]
