# The C core has the interface of its Python twin, and stubtest holds it to that.
from ._pure import *  # noqa: F403
