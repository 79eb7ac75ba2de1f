"""Every vector path of this machine gives the integers that plain arithmetic does."""

import ctypes
import os
import platform
import random
import sysconfig
from ctypes import c_int8, c_int16, c_int32, c_uint16
from pathlib import Path

import pytest

from doudizhu._backend import core

from .kernels import Kernels

pytestmark = pytest.mark.native


@pytest.fixture(params=core.vector_paths(), ids=lambda path: path[0])
def kernels(request):
    return Kernels.from_address(request.param[1])


def array(kind, values):
    """Return a C array that is aligned only for its items."""
    memory = (kind * (len(values) + 1))(0, *values)
    return (kind * len(values)).from_buffer(memory, ctypes.sizeof(kind))


def samples(least, most, count):
    """Yield lists of numbers: each extreme alone, both mixed, and any in the range."""
    source = random.Random(count)
    for choices in [least], [most], [least, most], range(least, most + 1):
        yield source.choices(choices, k=count)


@pytest.mark.parametrize("width", [64, 192])
@pytest.mark.parametrize("count", [0, 1, 7, 300])  # 300 rows can overflow from zero
def test_rows_are_summed_with_wraparound(kernels, width, count):
    rows = random.Random(count).choices(range(5), k=count)
    for matrix in samples(-128, 127, 5 * width):
        added = [sum(matrix[row * width + j] for row in rows) for j in range(width)]
        for start in samples(-(2**15), 2**15 - 1, width):
            sums = array(c_int16, [1] * (width + 1))
            inputs = array(c_int16, start), array(c_int8, matrix)
            kernels.sum_rows(sums, *inputs, width, array(c_uint16, rows), count)
            wanted = [c_int16(a + b).value for a, b in zip(start, added, strict=True)]
            assert sums[:] == [*wanted, 1]


def test_every_sum_is_clamped_and_keeps_its_place(kernels):
    sums = [*range(-(2**15), 2**15), *random.Random(0).choices(range(-9, 137), k=64)]
    packed = array(c_int8, [-1] * (len(sums) + 1))
    kernels.clamp_and_pack(packed, array(c_int16, sums), len(sums))
    assert packed[:] == [*(min(max(number, 0), 127) for number in sums), -1]


@pytest.mark.parametrize(("width", "count"), [(64, 32), (192, 96), (1024, 32)])
def test_a_layer_is_multiplied_exactly(kernels, width, count):
    for weights in samples(-128, 127, width * count):
        rows = [weights[i * width : (i + 1) * width] for i in range(count)]
        tiles = [
            weight
            for first in range(0, count, 32)
            for j in range(0, width, 4)
            for row in rows[first : first + 32]
            for weight in row[j : j + 4]
        ]
        layer = array(c_int8, tiles)
        for activations in samples(0, 127, width):
            outputs = array(c_int32, [1] * (count + 1))
            kernels.multiply(outputs, count, layer, array(c_int8, activations), width)
            wanted = [sum(map(int.__mul__, row, activations)) for row in rows]
            assert outputs[:] == [*wanted, 1]


def test_the_paths_are_those_that_the_processor_has():
    names = [name for name, _ in core.vector_paths()]
    target = sysconfig.get_platform()
    machine = target if os.name == "nt" else platform.machine()
    listing = Path("/proc/cpuinfo")  # Wine shows it too
    if machine in ("aarch64", "arm64", "win-arm64"):
        assert names == ["plain C", "NEON"]
    elif machine in ("x86_64", "win-amd64") and listing.exists():
        flags = listing.read_text().split()
        assert names[:2] == ["plain C", "AVX2"][: 1 + ("avx2" in flags)]
        assert names[2:] in ([], ["AVX-VNNI"] * ("avx_vnni" in flags))
    else:
        assert names == ["plain C", "AVX2", "AVX-VNNI"][: len(names)] != []
