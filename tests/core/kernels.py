"""The ``Kernels`` of src/c/base/kernels.h, for ctypes."""

import ctypes
from ctypes import c_size_t, c_void_p


def kernel(*arguments):
    return ctypes.CFUNCTYPE(None, *arguments)


class Kernels(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("sum_rows", kernel(*[c_void_p] * 3, c_size_t, c_void_p, c_size_t)),
        ("clamp_and_pack", kernel(c_void_p, c_void_p, c_size_t)),
        ("multiply", kernel(c_void_p, c_size_t, c_void_p, c_void_p, c_size_t)),
    )
