"""Writes the tile sets, with their pictures, and the backdrops."""

import math
from dataclasses import dataclass

from pixels import ASSETS, INK, Canvas, Ramp, noise
from sprites import STEEL, WOOD

COLUMNS = 42
SLOPES = [(0, 16), (16, 0), (0, 8), (8, 16), (16, 8), (8, 0)]
"""The height of each at its left and its right."""
LEAVES = [0x24584C, 0x348050, 0x58AC54, 0x94D464]


@dataclass
class Theme:
    rock: Ramp
    cover: Ramp
    bloom: int


THEMES = [
    Theme([0x54343C, 0x74483F, 0x8C5C48, 0xA87450], LEAVES[1:], 0xFFE878),
    Theme([0x5C3448, 0x8C5050, 0xAC6C58, 0xCC8C64], [0xB0844C, 0xDCB468, 0xF8E09C], 0xFF8058),
    Theme([0x24284C, 0x383E68, 0x4C5484, 0x646EA0], [0x2C6C78, 0x3C9C8C, 0x78D8A8], 0xA0F0FF),
    Theme([0x2C3050, 0x444C70, 0x586488, 0x7480A4], [0x94A8D8, 0xCCDCF4, 0xF4F8FF], 0x9CD0FF),
]


def rock(theme: Theme, x: int, y: int, variant: int = 0) -> int:
    """Cobbles, which meet their like at each edge."""

    def distance(column: int, row: int) -> tuple[float, float]:
        dx = x - (column + 0.2 + noise(column % 2, row % 2, 1) * 0.6 + row % 2 * 0.4) * 8
        dy = y - (row + 0.2 + noise(column % 2, row % 2, 2) * 0.6) * 8
        return math.hypot(dx, dy * 1.2), dx + dy

    (near, side), (beside, _) = sorted(distance(c, r) for c in range(-2, 3) for r in range(-1, 3))[:2]
    if variant and math.hypot(x - 4 - variant * 3, (y - variant * 4) * 1.4) < 2.6:
        return theme.rock[3]
    return theme.rock[1] if beside - near < 1.3 or side > 4.5 else theme.rock[2]


def ground(theme: Theme, heights: tuple[int, int] | None, open_sides: int = 0, variant: int = 0) -> Canvas:
    """`open_sides` has a bit each for the right, the foot and the left."""

    def color_at(x: int, y: int) -> int | None:
        edges = [at for bit, at in [(1, 15 - x), (2, 15 - y), (4, x)] if open_sides & bit]
        depth = 99 if heights is None else y - round(16 - heights[0] - (heights[1] - heights[0]) * (x + 0.5) / 16)
        fringe = 4 + (0, 1, 2, 1, 0, 0, 1, 0)[x % 8]
        if depth < 0 or sum(sorted([*edges, depth, 99])[:2]) < 1:
            return None
        if min([*edges, depth]) == 0:
            return INK if depth else theme.cover[2]
        if depth < fringe:
            return theme.cover[2 if depth < 2 else 1 if depth < fringe - 1 else 0]
        return theme.rock[0] if depth < fringe + 2 or 1 in edges else rock(theme, x, y, variant)

    return Canvas(16, 16).shade(color_at)


def tuft(theme: Theme, seed: int, has_flower: bool) -> Canvas:
    canvas = Canvas(16, 16)
    for x in range(1, 15, 2):
        height = int(noise(x, seed) * 5)
        canvas.box(x, 16 - height, 1, height, theme.cover[1 + x // 2 % 2])
    if has_flower:
        canvas.box(7, 9, 1, 7, theme.cover[0]).stamp(6, 7, ".b. bwb .b.", dict(b=theme.bloom, w=0xF6F2EA))
    return canvas


def tiles_of(theme: Theme) -> list[tuple[Canvas, str]]:
    """Each tile's picture, and the rest of its XML."""

    def shape(points: str) -> str:
        return f'><objectgroup><object id="1" x="0" y="0"><polygon points="{points}"/></object></objectgroup>'

    def flag(name: str) -> str:
        return f'><properties><property name="{name}" type="bool" value="true"/></properties>'

    def ramp(left: int, right: int) -> str:
        return shape(" ".join(dict.fromkeys([f"0,{16 - left}", f"16,{16 - right}", "16,16", "0,16"])))

    def wave(shift: int) -> Canvas:
        def color_at(x: int, y: int) -> int | None:
            depth = y - 4 - round(math.sin((x + shift) * math.pi / 8) * 1.2)
            return None if depth < 0 else 0xD8F4FF if depth == 0 else 0x58B0E8 if depth < 4 else 0x3C84D0

        return Canvas(16, 16).shade(color_at)

    solid, first = flag("solid"), THEMES.index(theme) * COLUMNS
    plank = Canvas(16, 16).box(0, 0, 16, 6, INK).box(0, 0, 15, 5, WOOD[1]).box(0, 0, 15, 3, WOOD[2])
    brick = Canvas(16, 16).box(0, 0, 16, 16, 0x6C3438)
    for x, y, width in [(1, 1, 7), (9, 1, 6), (1, 6, 3), (5, 6, 6), (12, 6, 3), (1, 11, 7), (9, 11, 6)]:
        brick.box(x, y, width, 4, 0xD07850).box(x, y, width, 1, 0xF0A870)
    spikes = Canvas(16, 16).shade(lambda x, y: STEEL[3 - x % 8 // 4] if abs(x % 8 - 3.5) < (y - 6) * 0.36 else None)
    drip = Canvas(16, 16).shade(lambda x, y: theme.rock[2 - x // 8] if abs(x - 7.5) < 4 - y * 0.33 else None)
    frames = "".join(f'<frame tileid="{first + 37 + n}" duration="160"/>' for n in range(4))
    return [
        *((ground(theme, (16, 16) if sides & 8 else None, sides), solid) for sides in range(16)),
        *((ground(theme, None, variant=n), solid) for n in (1, 2)),
        *((ground(theme, heights), ramp(*heights)) for heights in SLOPES),
        *((ground(theme, (left + 16, right + 16)), solid) for left, right in SLOPES),
        (plank.box(0, 0, 15, 1, WOOD[3]), flag("one_way") + shape("0,0 16,0 16,6 0,6")[1:]),
        (brick, ' type="brick"' + solid),
        (spikes.outline(), ' type="spikes">'),
        *((tuft(theme, n, n == 2), ">") for n in range(3)),
        (drip, ">"),
        (wave(0), f"><animation>{frames}</animation>"),
        *((wave(n * 4), ">") for n in range(1, 4)),
        (Canvas(16, 16).shade(lambda x, y: rock(theme, x, y)), ">"),
    ]


def tree() -> Canvas:
    canvas = Canvas(64, 80).box(28, 40, 8, 40, WOOD[1]).box(33, 40, 3, 40, WOOD[0]).box(26, 77, 12, 3, WOOD[1])
    for x, y, size in [(32, 17, 15), (18, 28, 14), (46, 28, 14), (24, 41, 12), (42, 42, 12), (32, 30, 12)]:
        canvas.ball(x, y, size, size * 0.9, LEAVES)
    return canvas.outline(0x1C3C40)


def pine() -> Canvas:
    canvas = Canvas(40, 64).box(18, 50, 4, 14, WOOD[0])
    for top, height in [(32, 24), (20, 20), (10, 16), (1, 13)]:
        for y in range(height):
            for x in range(-round(y * 0.75), round(y * 0.75) + 1):
                is_snowy = y < height * 0.62 + math.sin(x * 1.3) * 1.6
                canvas.put(20 + x, top + y, THEMES[3].cover[2 - (x > 0)] if is_snowy else LEAVES[x < 0])
    return canvas.outline()


def bush(ramp: Ramp) -> Canvas:
    return Canvas(32, 16).ball(9, 13, 8, 7, ramp).ball(23, 13, 8, 8, ramp).ball(16, 11, 8, 9, ramp).outline()


def crystal() -> Canvas:
    canvas = Canvas(24, 24)
    for middle, top, half in [(6, 12, 3), (18, 9, 3), (12, 2, 4)]:
        for y in range(top, 24):
            width = min(half, y - top + 1)
            canvas.box(middle - width, y, width, 1, 0xA8F4FF).box(middle, y, width, 1, 0x48A8E8)
    return canvas.outline()


def ridge(height: int, waves: list[tuple[int, float]], is_sharp: bool) -> Canvas:
    """In greys, for a level to tint. Each wave fits the width so many times."""

    def top(x: int) -> float:
        angles = [(x / 480 * count * math.tau + count, size) for count, size in waves]
        return sum(size * (1 + (math.asin(math.sin(a)) / 1.571 if is_sharp else math.sin(a))) for a, size in angles)

    tops = [top(x) for x in range(480)]

    def color_at(x: int, y: int) -> int | None:
        depth = y - tops[x]
        is_lit = depth < (max(0, 52 - tops[x]) * 0.6 + math.sin(x * 0.7) * 2 if is_sharp else 3)
        return None if depth < 0 else 0xFFFFFF if is_lit else 0xDCDCE4 if depth < 44 + (x + y) % 2 * 6 else 0xCCCCD8

    return Canvas(480, height).shade(color_at)


def clouds() -> Canvas:
    canvas = Canvas(480, 90)
    for left, foot, count in [(20, 30, 4), (170, 70, 5), (290, 24, 3), (390, 56, 4)]:
        for n in range(count):
            size = 8 + math.sin((n + 0.5) / count * math.pi) * 9
            canvas.ball(left + n * 15, foot - 2, size, size * 0.85, [0xDCE4F4, 0xFAFAFE, 0xFAFAFE], foot)
    return canvas


def save_tile_set(name: str, attributes: str, lines: list[str]) -> None:
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<tileset version="1.10" name="{name}" {attributes}>'
    (ASSETS / f"{name}.tsx").write_text("\n ".join([head, *lines]) + "\n</tileset>\n")


def main() -> None:
    sheet = Canvas(COLUMNS * 16, len(THEMES) * 16)
    lines = [f'<image source="tiles.png" width="{sheet.width}" height="{sheet.height}"/>']
    for number, (picture, rest) in enumerate(tile for theme in THEMES for tile in tiles_of(theme)):
        sheet.paste(picture, number % COLUMNS * 16, number // COLUMNS * 16)
        if rest != ">":
            lines.append(f'<tile id="{number}"{rest}</tile>')
    sheet.save("tiles.png")
    count = COLUMNS * len(THEMES)
    save_tile_set("tiles", f'tilewidth="16" tileheight="16" tilecount="{count}" columns="{COLUMNS}"', lines)

    props = dict(tree=tree(), bush=bush(LEAVES), boulder=bush(THEMES[1].rock), crystal=crystal(), pine=pine())
    lines = []
    for number, (name, picture) in enumerate(props.items()):
        picture.save(f"scenery/{name}.png")
        image = f'<image source="scenery/{name}.png" width="{picture.width}" height="{picture.height}"/>'
        lines.append(f'<tile id="{number}">{image}</tile>')
    save_tile_set("props", f'tilewidth="64" tileheight="80" tilecount="{len(props)}" columns="0"', lines)

    clouds().save("scenery/clouds.png")
    ridge(280, [(3, 34), (7, 12), (17, 3)], True).save("scenery/mountains.png")
    ridge(200, [(2, 14), (5, 8)], False).save("scenery/hills.png")


if __name__ == "__main__":
    main()
