"""The chart of the performance page, as plain SVG."""

import math
from html import escape

from .harness import multiple

OURS = {"doudizhu, C": "#2f81d6", "doudizhu, Python": "#1f9a7a"}
PEER_COLOUR = "#c8691c"
GREY = "#777c84"  # like the other colours, it can be read on white and on black
WIDTH, TOP, ROW, GAP = 720, 62, 18, 10
NAMES_END, AXIS_START, AXIS_END = 150, 165, 655
TITLE = "Time taken, as a multiple of the C back end's time"


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(words, False)}</text>'


def draw(groups: dict[str, dict[str, float]]) -> str:
    """Draw a bar for each ratio. It starts at 1 on a log scale, so less goes left."""
    ratios = [ratio for group in groups.values() for ratio in group.values()]
    low, high = min(*ratios, 1) / 1.2, max(ratios)

    def x_of(ratio: float) -> float:
        share = math.log(ratio / low) / math.log(high / low)
        return AXIS_START + share * (AXIS_END - AXIS_START)

    ticks = [10**power for power in range(int(math.log10(high)) + 1)]
    shapes = [
        text(0, 16, TITLE, 'font-size="15" font-weight="bold"'),
        text(0, 35, "Less is faster. The scale is logarithmic."),
        *(text(x_of(t), TOP, multiple(t), 'text-anchor="middle"') for t in ticks),
    ]
    y = TOP
    for title, group in groups.items():
        y += ROW
        shapes.append(text(0, y, title, 'font-weight="bold"'))
        grid = "".join(f"M{x_of(t):.0f} {y + 5}v{ROW * len(group)}" for t in ticks)
        shapes.append(f'<path d="{grid}" stroke="{GREY}" opacity="0.35"/>')
        for name, ratio in sorted(group.items(), key=lambda item: item[1]):
            y += ROW
            left, right = sorted([x_of(1), x_of(ratio)])
            shapes += [
                f'<g fill="{OURS.get(name, PEER_COLOUR)}">',
                text(NAMES_END, y, name, 'text-anchor="end"'),
                f'<rect x="{left - 1:.0f}" y="{y - 10}" width="{right - left + 2:.0f}"'
                ' height="11"/>',
                text(right + 7, y, multiple(ratio, 2)),
                "</g>",
            ]
        y += GAP
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{WIDTH}"'
            f' height="{y}" viewBox="0 0 {WIDTH} {y}" fill="{GREY}" font-size="13"'
            ' font-family="Helvetica, Arial, DejaVu Sans, sans-serif">',
            f"<title>{TITLE}</title>",
            *shapes,
            "</svg>\n",
        ]
    )
