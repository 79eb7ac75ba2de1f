"""The examples on a cluster of two local workers. `nox -s ray` runs these."""

import importlib
import socket
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from doudizhu import bots

from ..support import ROOT, run_python
from .test_selfplay import SCRIPT, SMALL, curve

pytestmark = [pytest.mark.ray, pytest.mark.filterwarnings("default")]


@pytest.fixture
def cluster():
    names = [name for _, name in socket.if_nameindex()]
    if names != ["lo"] or not (Path.home() / "ray_bootstrap_config.yaml").exists():
        pytest.exit("Ray may be started only under tools/loopback_only.sh")
    from ray.cluster_utils import Cluster

    cluster = Cluster()
    cluster.add_node(num_cpus=0, include_dashboard=False)
    for _ in range(2):
        cluster.add_node(num_cpus=1)
    yield cluster
    cluster.shutdown()


def test_a_duel_on_ray_has_the_same_result(cluster):
    result = run_python(ROOT / "examples" / "on_ray.py", cluster.address, "4")
    assert result.stdout == f"{bots.duel(bots.Search(), bots.Basic(), 4)}\n"


def test_training_survives_the_loss_of_its_worker_nodes(cluster, tmp_path):
    options = *SMALL, "--turns=120000", "--every=40000", f"--ray={cluster.address}"
    command = sys.executable, SCRIPT, tmp_path / "run.pt", *options
    with (
        (tmp_path / "errors").open("w") as errors,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as run,
    ):
        try:
            output = run.stdout.readline()
            # Remove both workers, so that training cannot end without a new actor.
            for node in list(cluster.worker_nodes):
                cluster.remove_node(node, allow_graceful=False)
            cluster.add_node(num_cpus=2)
            output += run.communicate(timeout=600)[0]
        finally:
            run.kill()
    errors = (tmp_path / "errors").read_text()
    assert run.returncode == 0, errors
    assert [turns // 40000 for turns in curve(output)] == [1, 2, 3]
    assert "An actor was lost" in errors


def test_an_actor_that_runs_out_of_memory_is_replaced(monkeypatch):
    from ray.exceptions import OutOfMemoryError

    monkeypatch.syspath_prepend(ROOT / "examples")
    on_ray = importlib.import_module("on_ray")
    ray = mock.Mock(cluster_resources=dict, wait=lambda tasks: (tasks[:1], []))
    ray.get.side_effect = [OutOfMemoryError("killed"), "samples"]
    monkeypatch.setattr(on_ray, "ray", ray)
    monkeypatch.setattr(on_ray, "Host", host := mock.Mock())
    assert next(on_ray.Cluster("a mock").samples(None, dict)) == "samples"
    assert [call.args[1] for call in host.remote.call_args_list] == [0, 1]


def test_only_a_few_tasks_are_pending_and_none_is_cancelled(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    on_ray = importlib.import_module("on_ray")
    ray = mock.Mock(cluster_resources=lambda: {"CPU": 3.0}, get=lambda task: task)
    call = mock.Mock(**{"remote.side_effect": lambda _, number: number})
    monkeypatch.setattr(on_ray, "ray", ray)
    monkeypatch.setattr(on_ray, "call", call)
    results = on_ray.Cluster("a mock").map(int, range(100))
    assert (next(results), call.remote.call_count) == (0, 6)
    results.close()
    assert [*on_ray.Cluster("a mock").map(int, range(100))] == [*range(100)]
    ray.cancel.assert_not_called()
