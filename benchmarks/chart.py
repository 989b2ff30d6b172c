"""Draws ratios around 1 as an SVG bar chart with a logarithmic axis."""
import math
from xml.sax.saxutils import escape

COLOURS = ("#7fb2dd", "#f0c184", "#1f6fb2", "#d9791a")
LEFT, PER_DOUBLING, TOP, BAR, WIDTH = 100, 54, 58, 6, 720
POWERS = range(-9, 3)


def draw(title: str, series: dict[str, dict[str, float]]) -> str:
    """Each series maps the same names to ratios."""
    def text(x: float, y: float, words: str, anchor: str = "start") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="#222">{escape(words)}</text>'

    def bar(x: float, y: float, length: float, colour: str) -> str:
        return f'<path d="M{x} {y}h{length:.0f}" stroke="{colour}" stroke-width="{BAR}"/>'

    def reach(power: float) -> float:
        return max(power - POWERS[0], 0.05) * PER_DOUBLING

    names = list(next(iter(series.values())))
    row_height = BAR * (len(series) + 1)
    bottom = TOP + row_height * len(names)
    parts = ['<rect width="100%" height="100%" fill="#fff"/>', text(12, 22, title)]
    for index, ((label, ratios), colour) in enumerate(zip(series.items(), COLOURS)):
        parts += [bar(LEFT + 152 * index, 38, 12, colour), text(LEFT + 152 * index + 16, 42, label)]
        parts += [bar(LEFT, TOP + row_height * row + BAR * index + 3,
                      reach(math.log2(ratios[name])), colour) for row, name in enumerate(names)]
    for power in POWERS:
        x = round(LEFT + reach(power))
        opacity = 0.12 if power else 1
        parts.append(f'<path d="M{x} {TOP - 4}V{bottom}" stroke="#222" opacity="{opacity}"/>')
        label = f"1/{2 ** -power}" if power < 0 else str(2 ** power)
        parts.append(text(x, bottom + 16, label, "middle"))
    parts += [text(LEFT - 8, TOP + row_height * row + 16, name, "end")
              for row, name in enumerate(names)]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 26}"'
        ' font-family="sans-serif" font-size="12">', *parts, "</svg>\n"])
