"""The releases to generate, and helpers for facts that hold in only some of them."""

from __future__ import annotations

VERSIONS = (
    *("1.20.4", "1.20.5", "1.20.6", "1.21"),
    *(f"1.21.{patch}" for patch in range(1, 12)),
    *("26.1", "26.1.1", "26.1.2", "26.2", "26.3"),
)
OLDEST = VERSIONS[0]


def at_least(version: str, first: str) -> bool:
    return VERSIONS.index(version) >= VERSIONS.index(first)


def within(version: str, span: str) -> bool:
    """``span`` is "first..", "..end" or "first..end"; the end is the first version in which a fact is gone."""
    first, end = span.split("..")
    return at_least(version, first or OLDEST) and not (end and at_least(version, end))


def bare(id: str) -> str:
    return id.replace("minecraft:", "")


def oak_form(name: str) -> str:
    """Poplar is newer than minecraft-data, and behaves as oak does."""
    return name.replace("poplar", "oak")
