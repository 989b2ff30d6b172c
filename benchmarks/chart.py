"""Draws speed-ups as an SVG bar chart with a logarithmic axis."""
import math
from xml.sax.saxutils import escape

COLOURS = ("#1f6fb2", "#e08a1e")
ONE, PER_DOUBLING, TOP, ROW, WIDTH = 200, 70, 56, 16, 720


def draw(title: str, series: dict[str, dict[str, float]]) -> str:
    """Each series maps the same names to ratios."""
    def text(x: float, y: float, words: str, anchor: str = "start", fill: str = "#222") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{fill}">{escape(words)}</text>'

    names = list(next(iter(series.values())))
    bottom = TOP + ROW * len(names)
    parts = ['<rect width="100%" height="100%" fill="#fff"/>', text(12, 22, title)]
    for power in range(-1, 8):
        x = ONE + power * PER_DOUBLING
        stroke = "#ddd" if power else "#222"
        parts.append(f'<path d="M{x} {TOP - 4}V{bottom}" stroke="{stroke}"/>')
        parts.append(text(x, bottom + 16, f"{2.0 ** power:g}x", "middle"))
    parts += [text(122, TOP + ROW * row + 10, name, "end") for row, name in enumerate(names)]
    for index, ((label, ratios), colour) in enumerate(zip(series.items(), COLOURS)):
        parts.append(text(ONE + 160 * index, 42, f"-march={label}", fill=colour))
        for row, name in enumerate(names):
            length = math.log2(ratios[name]) * PER_DOUBLING
            y = TOP + ROW * row + 6 * index + 3
            parts.append(f'<path d="M{ONE} {y}h{length:.0f}" stroke="{colour}" stroke-width="6"/>')
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 26}"'
        ' font-family="sans-serif" font-size="12">', *parts, "</svg>\n"])
