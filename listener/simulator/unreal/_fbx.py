"""Binary FBX as a tree of records, read and written by the layout that the Blender Foundation published."""

from __future__ import annotations

import io
import struct
import zlib
from typing import Any

MAGIC = b"Kaydara FBX Binary  \x00\x1a\x00"
NUMBERS = {"Y": "h", "B": "?", "C": "?", "I": "i", "F": "f", "D": "d", "L": "q"}
ARRAYS = {"f": "f", "d": "d", "l": "q", "i": "i", "b": "?"}
WRITTEN_VERSION = 7400


class Id(int):
    """Written in 64 bits."""


class Record:
    def __init__(self, name: str, values: list[Any] | None = None, children: list[Record] | None = None) -> None:
        self.name, self.values, self.children = name, values or [], children or []

    def all(self, name: str) -> list[Record]:
        return [child for child in self.children if child.name == name]

    def first(self, name: str) -> Record:
        return next(iter(self.all(name)), Record(name))

    def settings(self) -> dict[str, list[Any]]:
        return {entry.values[0]: entry.values[4:] for entry in self.first("Properties70").children}


def take(stream: io.BytesIO, layout: str) -> tuple[Any, ...]:
    return struct.unpack("<" + layout, stream.read(struct.calcsize("<" + layout)))


def read_value(stream: io.BytesIO) -> Any:
    code = stream.read(1).decode()
    if code in NUMBERS:
        return take(stream, NUMBERS[code])[0]
    if code in ARRAYS:
        count, is_packed, size = take(stream, "III")
        data = stream.read(size)
        return list(struct.unpack(f"<{count}{ARRAYS[code]}", zlib.decompress(data) if is_packed else data))
    data = stream.read(take(stream, "I")[0])
    return data.decode(errors="replace") if code == "S" else data


def read_records(stream: io.BytesIO, header: str, limit: int) -> list[Record]:
    records = []
    while stream.tell() < limit:
        end, count, _, name_length = take(stream, header)
        if end == 0:
            break
        name = stream.read(name_length).decode()
        records.append(Record(name, [read_value(stream) for _ in range(count)], read_records(stream, header, end)))
        stream.seek(end)
    return records


def parse(data: bytes) -> Record | None:
    stream = io.BytesIO(data)
    try:
        if stream.read(len(MAGIC)) != MAGIC:
            return None
        header = "QQQB" if take(stream, "I")[0] >= 7500 else "IIIB"
        return Record("", [], read_records(stream, header, len(data)))
    except (struct.error, zlib.error, ValueError):
        return None


def packed(value: Any) -> bytes:
    if isinstance(value, str):
        return b"S" + struct.pack("<I", len(value.encode())) + value.encode()
    if isinstance(value, list):
        code = "d" if isinstance(value[0], float) else "i"
        data = struct.pack(f"<{len(value)}{code}", *value)
        return code.encode() + struct.pack("<III", len(value), 0, len(data)) + data
    code = "L" if isinstance(value, Id) else "D" if isinstance(value, float) else "I"
    return code.encode() + struct.pack("<" + NUMBERS[code], value)


def write_records(data: bytearray, records: list[Record]) -> None:
    for record in records:
        start, values = len(data), b"".join(map(packed, record.values))
        data += struct.pack("<IIIB", 0, len(record.values), len(values), len(record.name))
        data += record.name.encode() + values
        if record.children or not record.values:
            write_records(data, record.children)
        struct.pack_into("<I", data, start, len(data))
    data += bytes(13)


def serialise(records: list[Record]) -> bytes:
    data = bytearray(MAGIC + struct.pack("<I", WRITTEN_VERSION))
    write_records(data, records)
    return bytes(data + bytes(176))
