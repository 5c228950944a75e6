"""The output formats of `dps check`."""

import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from dps.ci_logs import annotate
from dps.output import echo
from dps.reports.repository import in_repository
from mcf_lang.lint.checking import Report
from mcf_lang.lint.passes import Item
from mcf_lang.terminal import columns, printable
from mcf_lang.wording import counted

_EXCERPT_WIDTH = 110
_MOST_REPEATS = 20
_COLORS = {"error": "red", "warning": "yellow"}


def _record(item: Item) -> dict[str, str | int]:
    finding, path = item.finding, Path(item.file)
    line, column, end_line, end_column = (number + 1 for number in finding.range)
    return {
        "file": str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path),
        "line": line,
        "column": column,
        "endLine": end_line,
        "endColumn": end_column,
        "severity": finding.severity,
        "code": finding.code,
        "message": finding.with_suggestion,
    }


def _print_json(report: Report) -> None:
    echo(json.dumps([_record(item) for item in report.items], indent=2))


def _print_github(report: Report) -> None:
    for item in report.items:
        record = _record(item)
        place = {"line": record["line"], "endLine": record["endLine"], "title": record["code"]}
        if record["line"] == record["endLine"]:  # GitHub takes columns only within one line.
            place |= {"col": record["column"], "endColumn": record["endColumn"]}
        level = item.finding.severity if item.finding.severity in _COLORS else "notice"
        annotate(level, item.finding.with_suggestion, file=in_repository(item.file), **place)


def _print_text(report: Report) -> None:
    repeats: Counter[tuple[str, str]] = Counter()
    for item in report.items:
        if item.finding.severity != "error":  # Thousands of generated files with one flaw would bury the rest.
            repeats[key := (item.finding.with_suggestion, item.finding.code)] += 1
            if repeats[key] > _MOST_REPEATS:
                continue
        heading = "{file}:{line}:{column}: {severity}: {message} [{code}]".format_map(_record(item))
        echo(heading.replace("\n", "\\n"), color=_COLORS.get(item.finding.severity))
        if item.source:
            echo(_excerpt(item))
    for (message, code), times in repeats.items():
        if times > _MOST_REPEATS:
            where = counted(times - _MOST_REPEATS, "more place")
            echo(f"In {where}, which '--format json' lists: {message} [{code}]".replace("\n", "\\n"))
    counts = Counter(item.finding.severity for item in report.items)
    found = " and ".join(counted(counts[severity], severity) for severity in sorted(counts)) or "No findings"
    echo(f"{found} in {counted(report.files, 'file')}, checked for Minecraft {' and '.join(report.versions)}.")


def _excerpt(item: Item) -> str:
    line, start, end_line, end = item.finding.range
    end = end if end_line == line else len(item.source)
    first = max(start - _EXCERPT_WIDTH // 2, 0) if len(item.source) > _EXCERPT_WIDTH else 0
    last = first + _EXCERPT_WIDTH
    before, marked, after = (
        printable(item.source[low : min(high, last)].replace("\t", " "))
        for low, high in ((first, start), (start, end), (end, last))
    )
    before, after = "..." * (first > 0) + before, after + "..." * (last < len(item.source))
    return f"{line + 1:>6} | {before}{marked}{after}\n{'':>6} | {' ' * columns(before)}{'^' * max(columns(marked), 1)}"


FORMATS: dict[str, Callable[[Report], None]] = {"text": _print_text, "json": _print_json, "github": _print_github}
