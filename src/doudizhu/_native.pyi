# The C core has the interface of its Python twin, and stubtest holds it to that.
from ._core import *  # noqa: F403
