"""Reads the examples of a page of the manual."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
_FENCE = re.compile(r"(?:Save this as `([^`]+)`:\n\n)?```(\w*)\n(.*?)```", re.DOTALL)


@dataclass
class Example:
    file: str
    """Where the page says to save it, if it does."""
    language: str
    text: str


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def all_examples(page):
    return [Example(*found) for found in _FENCE.findall(read(page))]


def examples(page, language):
    found = [example.text for example in all_examples(page) if example.language == language]
    assert found, f"{page} has no {language} example"
    return found


def first_missing_line(printed, shown):
    """A page may leave out lines of an output, and `...` stands for any text. Spacing and durations may differ."""
    lines = iter(_evened(printed).splitlines())
    for line in _evened(shown).splitlines():
        if line in ("", "..."):
            continue
        pattern = ".*".join(map(re.escape, line.split("...")))
        if not any(re.fullmatch(pattern, candidate) for candidate in lines):
            return line
    return None


def _evened(text):
    lines = (" ".join(line.split()) for line in text.replace("\\", "/").splitlines())
    return re.sub(r"\b[\d.]+ m?s\b", "TIME", "\n".join(lines))
