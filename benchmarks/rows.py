"""A row of figures with its target, and the table of them."""

from dataclasses import dataclass

_HEADINGS = ("Work", "Ours", "Beside", "Ratio", "Target", "Met")
_RIGHT_ALIGNED = (1, 3)

Cells = tuple[str, ...]


@dataclass(frozen=True)
class Race:
    """We should be `target` times as fast as a peer. `theirs` is None when the peer is absent."""

    work: str
    unit: str
    ours: float
    peer: str
    theirs: float | None
    target: float

    def cells(self) -> Cells:
        ours, target = _figure(self.ours, self.unit), f"{self.target:,g}x"
        if self.theirs is None:
            return self.work, ours, f"{self.peer}: absent", "", target, ""
        ratio = self.ours / self.theirs if self.unit.endswith("/s") else self.theirs / self.ours
        beside = f"{self.peer}: {_figure(self.theirs, self.unit)}"
        return self.work, ours, beside, f"{_number(ratio)}x", target, _verdict(ratio >= self.target)


@dataclass(frozen=True)
class Growth:
    """A figure should stay within `factor` times our own figure in an easier case."""

    work: str
    unit: str
    ours: float
    easier_case: str
    baseline: float
    factor: float

    def cells(self) -> Cells:
        ratio = self.ours / self.baseline
        ours, beside = _figure(self.ours, self.unit), f"{self.easier_case}: {_figure(self.baseline, self.unit)}"
        return self.work, ours, beside, f"{ratio:.2f}", f"within {self.factor:g}", _verdict(ratio <= self.factor)


@dataclass(frozen=True)
class Budget:
    """A figure should stay under `limit`, if there is one."""

    work: str
    unit: str
    ours: float
    limit: float | None = None

    def cells(self) -> Cells:
        goal = (
            ("", "") if self.limit is None else (f"under {self.limit:g} {self.unit}", _verdict(self.ours < self.limit))
        )
        return self.work, _figure(self.ours, self.unit), "", "", *goal


Row = Race | Growth | Budget


def table(rows: list[Row], *, markdown: bool) -> str:
    lines = [_HEADINGS, *(row.cells() for row in rows)]
    if markdown:
        lines.insert(1, tuple("--:" if column in _RIGHT_ALIGNED else "---" for column in range(len(_HEADINGS))))
        return "\n".join(f"| {' | '.join(line[: _HEADINGS.index('Target')])} |" for line in lines)
    layout = "  ".join(
        f"{{:{'>' if column in _RIGHT_ALIGNED else '<'}{max(map(len, cells))}}}"
        for column, cells in enumerate(zip(*lines, strict=True))
    )
    return "\n".join(layout.format(*line).rstrip() for line in lines)


def _number(value: float) -> str:
    """To three significant digits."""
    return f"{float(f'{value:.3g}'):,.10g}"


def _figure(value: float, unit: str) -> str:
    return f"{_number(value)} {unit}"


def _verdict(met: bool) -> str:
    return "yes" if met else "NO"
