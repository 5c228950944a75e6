"""1.20.3: two renamed keys, stricter text, and functions without a result."""

from mcf_lang.upgrade.clauses import Clause
from mcf_lang.upgrade.commands import Line
from mcf_lang.upgrade.converters import Converters
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Obj, Value, Word

converts = Converters()

converts.member("Trident", "Trident", "item")
converts.member("Tnt", "Fuse", "fuse")
converts.translations(block="block.minecraft.")


@converts.command("function ")
def result(line: Line, clause: Clause) -> None:
    if any(each.path.startswith("execute store ") for each in line.clauses):
        line.step.note("A function has a result only if it returns one", "End it with 'return'.")


_STYLES = "bold italic underlined strikethrough obfuscated"


@converts("TextStyle", _STYLES)
def quoted_flags(style: Obj, step: Step) -> None:
    for key in _STYLES.split():
        if isinstance(value := style.get(key), Word) and value.quote and "$(" not in value:
            style[key] = Word.of("true" if value.lower() == "true" else "false")


@converts("TextStyle", "color")
def no_color(style: Obj, step: Step) -> None:
    """A colour that the game did not know was passed over."""
    color = style.get("color")
    if type(color) is Word and "$(" not in color and not step.release.type("TextColor | HexColor").fits(str(color)):
        del style["color"]


@converts("Text")
def bare_text(text: Value, step: Step) -> Value:
    """A number or a flag stood for the string that spells it."""
    is_bare = step.is_json and type(text) is Word and not text.quote and "$(" not in text
    return Word.of(f'"{text}"') if is_bare else None


@converts("TextObject", "text")
def bare_content(text: Obj, step: Step) -> None:
    if "text" in text:
        text["text"] = bare_text(text["text"], step) or text["text"]
