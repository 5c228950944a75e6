"""Write the table of commands that are not modelled, at the end of docs/modelled.md."""

from collections import defaultdict
from pathlib import Path

from mcf_lang.game import VERSIONS, load_game
from serve_engine.commands.handled_forms import forms_of

PAGE = Path(__file__).resolve().parents[1] / "docs/modelled.md"
HEADER = "| Not modelled | Commands |\n|---|---|\n"


def command_table() -> str:
    forms = [form for version in VERSIONS for form in forms_of(load_game(version))]
    partly_run = {form.path.split()[0] for form in forms if form.handled}
    commands: dict[str, set[str]] = defaultdict(set)
    for form in forms:
        if not form.handled:
            words = form.path.split()
            commands[form.reason or "no reason given"].add(" ".join(words[: 2 if words[0] in partly_run else 1]))
    rows = (
        f"| {reason[0].upper()}{reason[1:]} | {', '.join(f'`{name}`' for name in sorted(names))} |\n"
        for reason, names in sorted(commands.items())
    )
    return HEADER + "".join(rows)


def page_with_table() -> str:
    return PAGE.read_text(encoding="utf-8").partition(HEADER)[0] + command_table()


if __name__ == "__main__":
    PAGE.write_text(page_with_table(), encoding="utf-8", newline="\n")
