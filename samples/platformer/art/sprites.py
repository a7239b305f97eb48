"""Writes the Aseprite files, the steel plate and the icon."""

import math

from pixels import INK, Canvas, Ramp, Tag, save_aseprite

GOLD = [0xB8642C, 0xF0A830, 0xFFD75E, 0xFFF6C0]
WOOD = [0x5C3A2E, 0x8A5A3C, 0xB8824C, 0xDCB074]
STEEL = [0x3C4260, 0x626C8C, 0x94A0BC, 0xCCD6E8]
FIRE = [0xE8502C, 0xFF9A3C, 0xFFE070, 0xFFFBE0]
FUR = [0x7C6498, 0xB8A0C8, 0xEEE0F0]
WING = [0x40286C, 0x6C44A8, 0xA074DC]
WHITE = 0xF6F2EA

HOOD = """
..hh........
.hRRhhhh....
..rRRRRRhh..
.rRRRRRRRRh.
.rRRRsssssR.
.rRRsSSSSSS.
.rRRsS{0}SS{0}S.
.rRRsS{1}SS{1}S.
..rRRscSSSc.
..yyyYYYYY..
.rrRRRRRRR..
rrrRRRRRRR..
"""
LEGS = {
    "stand": "...dd..dd... ...BB..BB... ...BBB.BBB..",
    "wide": "..dd....dd.. .BB......BBB .BB.........",
    "pass": "....dddd.... ...BBBB..... .....BBB....",
    "back": "...dd.dd.... .BBB..BB.... ......BBB...",
    "tuck": "..ddd..dBB.. ..BB....BB.. ............",
}


def hero(cloak: Ramp, legs: str, lift: int = 0, eyes: str = "kk", swing: int = 0) -> Canvas:
    palette = dict(zip("rRh", cloak), s=0xD8966C, S=0xFFD8AC, c=0xFFA48C, k=INK)
    palette |= dict(y=GOLD[1], Y=GOLD[2], w=FIRE[3], d=0x4A3C64, B=WOOD[1])
    canvas = Canvas(24, 24).stamp(6, 16, LEGS[legs], palette)
    canvas.stamp(6, 4 - lift, HOOD.format(*eyes), palette)
    return canvas.stamp(16 + swing, 13 - lift, "Sd. yYy YwY yYy", palette).outline()


def hero_tags(cloak: Ramp) -> list[Tag]:
    idle = [hero(cloak, "stand", -(n // 2 % 2), "Sk" if n == 7 else "kk") for n in range(8)]
    strides = [("wide", 1, 0), ("back", 0, 0), ("pass", 0, -1), ("stand", 1, -1)]
    return [
        Tag("idle", idle, 220),
        Tag("run", [hero(cloak, legs, lift, swing=swing) for legs, lift, swing in strides], 80),
        Tag("jump", [hero(cloak, "tuck", 1, swing=-1)]),
        Tag("fall", [hero(cloak, "wide", 1, swing=1)]),
        Tag("hurt", [hero(cloak, "wide", 0, "Sk", 1)]),
    ]


def thing() -> Canvas:
    return Canvas(32, 32)


def flame(canvas: Canvas, x: float, foot: float, size: float, frame: int) -> Canvas:
    sway = math.sin(frame * math.pi / 2)
    for layer, color in enumerate(FIRE):
        width = size * (1 - layer / 4.4)
        canvas.ball(x, foot - width * 0.8, width, width, [color])
        canvas.ball(x + sway * width * 0.3, foot - width * (1.6 + frame % 2 * 0.2), width * 0.55, width * 1.3, [color])
    return canvas


def coin(frame: int) -> Canvas:
    width = max(1.2, abs(math.cos(frame * math.pi / 6)) * 4.5)
    return thing().ball(16, 16, width, 5, GOLD).box(15, 14, 1 + (width > 3), 4, GOLD[1]).outline(0x6C3824)


def lamp(frame: int | None) -> Canvas:
    canvas = thing().box(15, 13, 2, 19, STEEL[1]).box(15, 13, 1, 19, STEEL[2]).box(13, 29, 6, 3, STEEL[1])
    canvas.box(12, 4, 8, 9, STEEL[1]).box(11, 3, 10, 2, STEEL[2]).box(14, 1, 4, 2, STEEL[1])
    canvas.box(13, 5, 6, 7, STEEL[0] if frame is None else GOLD[1]).outline()
    return canvas if frame is None else flame(canvas, 16, 12, 2.2, frame)


def beacon(frame: int | None) -> Canvas:
    canvas = thing().box(13, 24, 6, 6, STEEL[1]).box(9, 29, 14, 3, STEEL[2])
    canvas.paste(Canvas(32, 7).ball(16, 0, 10, 7, STEEL), 0, 19).box(5, 18, 22, 2, GOLD[1])
    canvas.box(9, 16, 14, 2, WOOD[1]).box(12, 14, 8, 2, WOOD[2]).outline()
    return canvas if frame is None else flame(canvas, 16, 18, 5.5, frame)


def mushroom(squash: int) -> Canvas:
    canvas = thing().box(13, 16 + squash, 6, 8 - squash, 0xF0DCB8).box(17, 16 + squash, 2, 8 - squash, 0xC8A888)
    canvas.ball(16, 19 + squash, 9 + squash / 2, 7, [0x9C2C78, 0xE0489C, 0xFF8CC4], 19 + squash)
    for x, y in [(11, 15), (16, 13), (19, 16)]:
        canvas.box(x, y + squash, 2, 2, WHITE)
    return canvas.outline()


def crate() -> Canvas:
    canvas = thing().box(8, 8, 16, 16, INK).box(9, 9, 14, 14, WOOD[2]).box(11, 11, 10, 10, WOOD[0])
    for n in range(3):
        canvas.box(12 + n * 3, 12, 2, 9, WOOD[1])
    for n in range(9):
        canvas.box(11 + n, 20 - n, 2, 1, WOOD[2])
    return canvas.box(9, 9, 14, 1, WOOD[3])


def sign() -> Canvas:
    canvas = thing().box(15, 18, 2, 6, WOOD[1]).box(9, 9, 14, 9, WOOD[2]).box(9, 9, 14, 1, WOOD[3])
    return canvas.box(11, 12, 10, 1, WOOD[0]).box(11, 15, 7, 1, WOOD[0]).outline()


def walker(shell: Ramp, face: Ramp, frame: int, has_spines: bool) -> Canvas:
    canvas = thing()
    for x in range(10, 21, 4):
        canvas.box(x + (frame + x // 4) % 2, 19, 2, 2, face[0])
    for angle in range(165, 30, -24) if has_spines else []:
        for reach in range(5, 11):
            x, y = math.cos(math.radians(angle)) * reach, math.sin(math.radians(angle)) * reach
            canvas.put(round(14 + x), round(18 - y), WHITE if reach > 7 else shell[-1])
    canvas.ball(15, 18 - frame % 2 * 0.5, 7, 7, shell, 19).ball(22, 17, 3, 2.6, face)
    return canvas.box(22, 15, 2, 2, WHITE).box(23, 16, 1, 1, INK).outline()


def moth(size: int, beat: float, scale: float, is_dazed: bool = False) -> Canvas:
    canvas, mid = Canvas(size, size), size / 2
    for side in (-1, 1):
        x, y = mid + side * (6 - abs(beat)) * scale, mid - (1 + beat * 2.2) * scale
        canvas.ball(mid + side * 4 * scale, mid + (2.5 - beat) * scale, 2.8 * scale, 2.2 * scale, WING[:2])
        canvas.ball(x, y, (4.6 - abs(beat)) * scale, 3.2 * scale, WING)
        canvas.ball(x + side * scale, y, 1.5 * scale, 1.5 * scale, GOLD[1:3])
        canvas.ball(x + side * scale, y, 0.6 * scale, 0.6 * scale, [INK])
    canvas.ball(mid, mid + scale, 2.7 * scale, 4 * scale, FUR).ball(mid, mid - 1.5 * scale, 3.2 * scale, 2.8 * scale, FUR)
    for side in (-1, 1):
        eye = mid + side * 1.5 * scale, mid - 1.5 * scale
        canvas.ball(*eye, 0.95 * scale, (0.3 if is_dazed else 1.1) * scale, [INK] if is_dazed else [0x901838, 0xF03858])
    if scale > 1 and not is_dazed:
        crown = "Y...YY...Y YY.YYYY.YY YYYYrrYYYY yyyyyyyyyy"
        canvas.stamp(int(mid) - 5, int(mid - 4.3 * scale) - 3, crown, dict(Y=GOLD[2], y=GOLD[1], r=FIRE[0]))
    return canvas.outline()


def heart(ramp: Ramp) -> Canvas:
    rows = ".hh...hh. hwhr.hrrr hhrrrrrrr rrrrrrrrd .rrrrrrd. ..rrrrd.. ...rrd... ....d...."
    return thing().stamp(11, 12, rows, dict(zip("drhw", ramp))).outline()


def main() -> None:
    red = [0xC0384C, 0xFF5C5C, 0xFF9480]
    save_aseprite("hero.aseprite", hero_tags(red))
    save_aseprite("friend.aseprite", hero_tags([0x1C7C9C, 0x30C0C8, 0x94F0E0]))
    four, beats = range(4), [1, 0, -1, 0]
    beetle = [0x28387C, 0x4064C8, 0x70A4F0, 0xC8E8FF], STEEL[:2]
    torch = thing().box(15, 17, 2, 15, WOOD[1]).box(13, 16, 6, 2, STEEL[2]).outline()
    things = [
        Tag("coin", [coin(n) for n in range(6)], 110),
        Tag("lamp", [lamp(None)]),
        Tag("lamp-lit", [lamp(n) for n in four]),
        Tag("beacon", [beacon(None)]),
        Tag("beacon-lit", [beacon(n) for n in four], 90),
        Tag("torch", [flame(thing().paste(torch, 0, 0), 16, 16, 3, n) for n in four]),
        Tag("spring", [mushroom(n) for n in (3, -4, -2, 1, 0)], 60, repeat=1),
        Tag("crate", [crate()]),
        Tag("sign", [sign()]),
        Tag("beetle", [walker(*beetle, n, False) for n in range(2)], 160),
        Tag("hedgehog", [walker(WOOD[:3], WOOD[2:], n, True) for n in range(2)], 130),
        Tag("moth", [moth(32, beat, 1) for beat in beats], 70),
        Tag("orb", [thing().ball(16, 16, r, r, [WING[1], WING[2], 0xFFD0FF]).outline() for r in (4, 3.4)]),
        Tag("heart", [heart([0xA82850, 0xF04468, 0xFF88A0, WHITE])]),
        Tag("heart-lost", [heart([STEEL[0]] * 2 + [STEEL[1]] * 2)]),
    ]
    save_aseprite("things.aseprite", things)
    boss = [
        Tag("fly", [moth(72, beat, 3) for beat in beats], 90),
        Tag("aim", [moth(72, beat, 3) for beat in (1, 0.4)], 45),
        Tag("dive", [moth(72, 1.5, 3)]),
        Tag("dazed", [moth(72, beat, 3, True) for beat in (-1, -1.2)], 250),
    ]
    save_aseprite("boss.aseprite", boss)

    plate = Canvas(12, 12).box(0, 0, 12, 12, INK).box(1, 1, 10, 10, STEEL[1]).box(1, 1, 10, 9, STEEL[2])
    plate.box(1, 1, 10, 1, STEEL[3]).box(2, 3, 1, 1, STEEL[0]).box(9, 3, 1, 1, STEEL[0]).save("steel.png")
    Canvas(20, 20).paste(hero(red, "stand"), -3, -2).save("../icon.png")


if __name__ == "__main__":
    main()
