"""Reads the struct layouts that a Go program carries for reflection.

OpenAPI does not say in which order fields are written, which are pointers, which are left out when
empty, or what their protobuf numbers are. The struct tags in kube-apiserver's own binary do.
The offsets are those of `internal/abi` for 64-bit little-endian ELF, Go 1.21 and later.
"""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

POINTER, STRUCT = 22, 25
KIND_MASK = 31
HAS_UNCOMMON, HAS_EXTRA_STAR = 1, 2
HAS_TAG = 2


@dataclass(frozen=True)
class GoField:
    """A field as encoding/json sees it. An inlined one has one protobuf number for each level."""

    name: str
    go_type: str
    options: list[str]
    numbers: list[int]


class GoBinary:
    """The named structs of one executable."""

    def __init__(self, path: Path) -> None:
        self._data = path.read_bytes()
        sections = dict(self._sections())
        prefix = ".data.rel.ro" if ".data.rel.ro.typelink" in sections else ""
        self._types, offset, _ = sections[prefix or ".rodata"]
        self._shift = self._types - offset
        _, links, size = sections[prefix + ".typelink"]
        self._structs: dict[str, int] = {}
        for (link,) in struct.iter_unpack("<i", self._data[links : links + size]):
            self._index(self._types + link)

    def fields(self, openapi_name: str) -> list[GoField]:
        """The JSON fields of the struct that OpenAPI calls by this name, in declaration order."""
        return list(self._fields(self._structs[openapi_name], []))

    def _sections(self) -> Iterator[tuple[str, tuple[int, int, int]]]:
        (table,) = struct.unpack_from("<Q", self._data, 0x28)
        size, count, names = struct.unpack_from("<HHH", self._data, 0x3A)
        headers = [struct.unpack_from("<IIQQQQ", self._data, table + n * size) for n in range(count)]
        for name, _, _, address, offset, length in headers:
            start = headers[names][4] + name
            yield self._data[start : self._data.index(0, start)].decode(), (address, offset, length)

    def _index(self, pointer: int) -> None:
        if self._kind(pointer) != POINTER:
            return
        target = self._read("Q", pointer + 48)
        if self._kind(target) == STRUCT and self._read("B", target + 20) & HAS_UNCOMMON:
            package, _ = self._name(self._types + self._read("i", target + 80))
            host, *folders = package.split("/")
            short = self._type_name(target).rpartition(".")[2]
            self._structs[".".join([*reversed(host.split(".")), *folders, short])] = target

    def _fields(self, address: int, outer: list[int]) -> Iterator[GoField]:
        first = self._read("Q", address + 56)
        for field in range(first, first + 24 * self._read("Q", address + 64), 24):
            _, tag = self._name(self._read("Q", field))
            field_type = self._read("Q", field + 8)
            tags = dict(re.findall(r'(\w+):"([^"]*)"', tag))
            name, *options = tags.get("json", "").split(",")
            numbers = outer + [int(n) for n in re.findall(r",(\d+)\b", tags.get("protobuf", ""))]
            if name:
                yield GoField(name, self._type_name(field_type), options, numbers)
            elif self._kind(field_type) == STRUCT:
                # TypeMeta is inlined with no number: in protobuf it travels in the envelope.
                for inlined in self._fields(field_type, numbers):
                    yield inlined if numbers != outer else replace(inlined, numbers=[])

    def _type_name(self, address: int) -> str:
        name, _ = self._name(self._types + self._read("i", address + 40))
        return name[1:] if self._read("B", address + 20) & HAS_EXTRA_STAR else name

    def _name(self, address: int) -> tuple[str, str]:
        name, after = self._text(address + 1)
        return name, self._text(after)[0] if self._read("B", address) & HAS_TAG else ""

    def _text(self, address: int) -> tuple[str, int]:
        length = shift = 0
        while True:
            byte = self._read("B", address)
            length |= (byte & 0x7F) << shift
            address, shift = address + 1, shift + 7
            if byte < 0x80:
                start = address - self._shift
                return self._data[start : start + length].decode(), address + length

    def _kind(self, address: int) -> int:
        return self._read("B", address + 23) & KIND_MASK

    def _read(self, code: str, address: int) -> int:
        return int(struct.unpack_from("<" + code, self._data, address - self._shift)[0])
