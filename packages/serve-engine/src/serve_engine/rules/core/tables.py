"""Short ways to write the rules' tables."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def ids(listed: str) -> frozenset[str]:
    """Vanilla's names, with their namespace."""
    return frozenset(f"minecraft:{name}" for name in listed.split())


def table(rows: Mapping[str, T]) -> dict[str, T]:
    """From rows that each list several names."""
    return {name: value for listed, value in rows.items() for name in listed.split()}
