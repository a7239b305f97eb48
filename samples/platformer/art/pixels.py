"""A small canvas, and writers for PNG and Aseprite files."""

import struct
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"
INK = 0x241C34

Ramp = Sequence[int]
"""Colours from dark to light."""


def noise(x: int, y: int, seed: int = 0) -> float:
    """The same number from 0 to 1 for the same place."""
    bits = (x * 374761393 + y * 668265263 + seed * 2246822519) & 0xFFFFFFFF
    bits = (bits ^ bits >> 13) * 1274126177 & 0xFFFFFFFF
    return ((bits ^ bits >> 16) & 0xFFFF) / 0x10000


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels: dict[tuple[int, int], int] = {}

    def put(self, x: int, y: int, color: int | None) -> None:
        if color is not None and 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = color

    def shade(self, color_at: Callable[[int, int], int | None]) -> "Canvas":
        for y in range(self.height):
            for x in range(self.width):
                self.put(x, y, color_at(x, y))
        return self

    def box(self, left: int, top: int, width: int, height: int, color: int) -> "Canvas":
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.put(x, y, color)
        return self

    def ball(self, cx: float, cy: float, rx: float, ry: float, ramp: Ramp, floor: int = 999) -> "Canvas":
        """An ellipse that is lit from the top left, and cut off at the row `floor`."""

        def color_at(x: int, y: int) -> int | None:
            u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
            if u * u + v * v > 1 or y >= floor:
                return None
            light = 1.05 - ((u + 0.35) ** 2 + (v + 0.5) ** 2) ** 0.5 * 0.62
            return ramp[max(0, min(len(ramp) - 1, int(light * len(ramp))))]

        return self.shade(color_at)

    def stamp(self, left: int, top: int, rows: str, palette: dict[str, int]) -> "Canvas":
        for y, row in enumerate(rows.split()):
            for x, letter in enumerate(row):
                self.put(left + x, top + y, palette.get(letter))
        return self

    def paste(self, other: "Canvas", left: int, top: int) -> "Canvas":
        for (x, y), color in other.pixels.items():
            self.put(left + x, top + y, color)
        return self

    def outline(self, color: int = INK) -> "Canvas":
        filled = set(self.pixels)
        for x, y in filled:
            for beside in {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} - filled:
                self.put(*beside, color)
        return self

    def rows(self) -> list[bytes]:
        def rgba(color: int | None) -> bytes:
            return bytes(4) if color is None else struct.pack(">I", color << 8 | 255)

        across = range(self.width)
        return [b"".join(rgba(self.pixels.get((x, y))) for x in across) for y in range(self.height)]

    def save(self, name: str) -> None:
        def chunk(kind: bytes, body: bytes) -> bytes:
            return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

        header = chunk(b"IHDR", struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0))
        data = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in self.rows()), 9))
        (ASSETS / name).write_bytes(b"\x89PNG\r\n\x1a\n" + header + data + chunk(b"IEND", b""))


@dataclass
class Tag:
    name: str
    frames: list[Canvas]
    milliseconds: int = 100
    repeat: int = 0


def save_aseprite(name: str, tags: list[Tag]) -> None:
    def text(words: str) -> bytes:
        return struct.pack("<H", len(words)) + words.encode()

    def chunk(kind: int, body: bytes) -> bytes:
        return struct.pack("<IH", len(body) + 6, kind) + body

    frames = [(frame, tag.milliseconds) for tag in tags for frame in tag.frames]
    listed, first = struct.pack("<H8x", len(tags)), 0
    for tag in tags:
        listed += struct.pack("<HHBH10x", first, first + len(tag.frames) - 1, 0, tag.repeat) + text(tag.name)
        first += len(tag.frames)
    layer = struct.pack("<HHHHHHB3x", 3, 0, 0, 0, 0, 0, 255) + text("Layer 1")

    body = b""
    for number, (frame, milliseconds) in enumerate(frames):
        cel = struct.pack("<HhhBHh5xHH", 0, 0, 0, 255, 2, 0, frame.width, frame.height)
        chunks = [chunk(0x2004, layer), chunk(0x2018, listed)] if number == 0 else []
        chunks.append(chunk(0x2005, cel + zlib.compress(b"".join(frame.rows()), 9)))
        data = b"".join(chunks)
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), milliseconds, len(chunks)) + data
    size = frames[0][0].width, frames[0][0].height
    header = struct.pack("<IHHHHHIH14xBB", len(body) + 128, 0xA5E0, len(frames), *size, 32, 1, 100, 1, 1)
    (ASSETS / name).write_bytes(header.ljust(128, b"\0") + body)
