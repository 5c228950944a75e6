"""Macro lines: text with `$(name)` holes, which is parsed only once they are filled."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from mcf_lang.diagnostics import Diagnostic
from mcf_lang.nbt.snbt_scalars import excerpt

_VARIABLE = re.compile(r"\$\(([^)]*)(\)?)")
_NOT_IN_NAME = re.compile(r"\W")


class MacroTemplate(Struct, frozen=True, gc=False):
    text: str  # the whole line, with its leading "$"; spans count from there
    parts: tuple[str, ...]  # the text around the variables, without the leading "$": one more than `variables`
    variables: tuple[str, ...]  # in written order, with repeats
    spans: tuple[tuple[int, int], ...]  # of each `$(name)`
    diagnostics: tuple[Diagnostic, ...]

    @property
    def ok(self) -> bool:
        return not self.diagnostics

    def expand(self, values: Mapping[str, str]) -> str:
        parts = iter(self.parts)
        pieces = [next(parts)]
        for name in self.variables:
            pieces += values[name], next(parts)
        return "".join(pieces)


@lru_cache(maxsize=16)
def parse_macro(text: str) -> MacroTemplate:
    """Split a line that starts with "$"."""
    parts, variables, spans, diagnostics = [], [], [], []
    position = 1
    for found in _VARIABLE.finditer(text, 1):
        name, (start, end) = found[1], found.span()
        if not found[2]:
            diagnostics.append(Diagnostic(start, end, "error", "macro-variable", "This '$(' has no closing ')'"))
            break
        if bad := _NOT_IN_NAME.search(name):
            message = f"The macro variable {excerpt(name)} has {bad[0]!r} in its name: use letters, digits and '_'"
            diagnostics.append(Diagnostic(start, end, "error", "macro-variable", message))
        parts.append(text[position:start])
        variables.append(name)
        spans.append((start, end))
        position = end
    parts.append(text[position:])
    if not variables and not diagnostics:
        diagnostics.append(_without_variables(text))
    return MacroTemplate(text, tuple(parts), tuple(variables), tuple(spans), tuple(diagnostics))


def _without_variables(text: str) -> Diagnostic:
    if braces := re.search(r"\$\{(\w+)\}", text):
        message = f"A macro variable is written '$({braces[1]})', not {braces[0]!r}"
        return Diagnostic(*braces.span(), "error", "macro-without-variable", message, (f"$({braces[1]})",))
    message = "A line that starts with '$' needs at least one '$(variable)'"
    return Diagnostic(0, 1, "error", "macro-without-variable", message, ("",))
