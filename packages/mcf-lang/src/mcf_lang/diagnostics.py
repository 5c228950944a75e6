"""A fault in a text. Its span is a pair of `str` offsets, end exclusive."""

from typing import Literal, TypeAlias

from msgspec import Struct

Severity: TypeAlias = Literal["error", "warning", "info", "hint"]


class Diagnostic(Struct, frozen=True, gc=False):
    start: int
    end: int
    severity: Severity
    code: str  # a key of mcf_lang.syntax.CODES
    message: str
    suggestions: tuple[str, ...] = ()  # replacements for the span, best first
