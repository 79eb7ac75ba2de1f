"""Sphinx settings. The build uses no network."""

import inspect
import re
import sys
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

import doudizhu
from doudizhu import bots, record, search  # noqa: F401 - so that they are loaded
from doudizhu.rl import Env  # noqa: F401

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

# Autodoc finds the docstrings of attributes in a class's source. So give each class
# back the private module that defines it, in place of its public path.
for _name, _module in list(sys.modules.items()):
    if _name.startswith("doudizhu.") and inspect.getsourcefile(_module):
        for _cls in re.findall(r"(?m)^class (\w+)", inspect.getsource(_module)):
            getattr(_module, _cls).__module__ = _name

project = html_title = "doudizhu"
author = "The doudizhu developers"
copyright = f"2026, {author}"  # noqa: A001
release = doudizhu.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "error_tables", "pictures"]
myst_enable_extensions = ["colon_fence"]
myst_heading_anchors = 3
html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["manual.css"]

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True}
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"
highlight_language = "python"

nitpicky = True
# Linking to other projects' names would take their inventories, from the network.
nitpick_ignore_regex = [
    (
        "py:.*",
        r"(collections|concurrent|enum|os|numpy|np|npt|types|typing|abc|gymnasium|pettingzoo)\..*",
    ),
    (
        "py:.*",
        r"Iterable|Mapping|Callable|Executor|SupportsIndex|.*_T_co|(Value|Type|Timeout|OS|Runtime)Error",
    ),
]


def name_the_alias(*event: Any) -> tuple[str | None, str | None]:
    """Write Cards in signatures, not the long union that it stands for."""
    signature, returns = event[-2:]
    union = r"[\w.~]*(Hand \| [\w.~]*Move|PackedCards) \| [^=]*?Iterable\[[^]]*\]"
    return signature and re.sub(union, "~doudizhu.Cards", signature), returns


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-signature", name_the_alias)
