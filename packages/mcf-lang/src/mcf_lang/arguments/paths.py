"""NBT paths."""

from mcf_lang.arguments.reader import ParseError, Reader, fail, scanner
from mcf_lang.arguments.values import AllElements, ElementMatch, Index, Key, KeyMatch, NbtPath, PathStep, RootMatch
from mcf_lang.nbt import MAX_DEPTH

KEY_CHARACTER = r"""[^ "'\[\].{}]"""
_NAME = scanner(f"{KEY_CHARACTER}*")
_ALL_ELEMENTS = AllElements()


def path_keys(path: NbtPath) -> tuple[str, ...]:
    """Where a path leads, in the form of `Token.path`."""
    steps = (step for step in path.steps if type(step) is not RootMatch)
    return tuple(step.name if isinstance(step, Key | KeyMatch) else "[]" for step in steps)


def read_path(reader: Reader, scope: str = "") -> NbtPath:
    text = reader.text
    start = position = reader.position
    steps: list[PathStep] = []
    keys: tuple[str, ...] = ()
    char = text[position : position + 1]
    starts = []
    while True:
        starts.append(position - start)
        if char == "[":
            reader.position = position + 1
            keys += ("[]",)
            steps.append(_read_element(reader, scope, keys))
            position = reader.position
        elif char == "{" and not steps:
            steps.append(RootMatch(reader.compound(scope)))
            position = reader.position
        else:
            name = _NAME(text, position)[0]
            end = position + len(name)
            if char == '"' or char == "'":
                reader.position = position
                name, end = _read_quoted_key(reader, scope, keys), reader.position
            reader.marks.append((position, end, "key", name, scope, keys))
            if not name and (end == position or reader.modern):
                # The game lets a path end in a dot.
                if steps and char in ("", " "):
                    break
                reader.refuse("a key in the NBT path", position, "invalid-path")
            keys += (name,)
            if text.startswith("{", end):
                reader.position = end
                steps.append(KeyMatch(name, reader.compound(scope, keys)))
                position = reader.position
            else:
                steps.append(Key(name))
                position = end
        char = text[position : position + 1]
        if char == " " or not char:
            break
        if len(steps) > MAX_DEPTH:
            fail(position, position + 1, "too-deep", f"An NBT path cannot go more than {MAX_DEPTH} levels deep")
        if char == ".":
            position += 1
            char = text[position : position + 1]
        elif char != "[":
            reader.refuse("'.' or '[' in the NBT path", position, "invalid-path")
    reader.position = position
    return NbtPath(tuple(steps), text[start:position], tuple(starts))


def _read_quoted_key(reader: Reader, scope: str, keys: tuple[str, ...]) -> str:
    start, text = reader.position, reader.text
    try:
        return reader.quoted()
    except ParseError:
        if reader.position == start:  # The quote is still open, so the key runs to the end and has no name yet.
            reader.marks.append((start, len(text), "key", "", scope, keys))
        raise


def _read_element(reader: Reader, scope: str, keys: tuple[str, ...]) -> PathStep:
    char = reader.peek()
    if not char:
        reader.expect("]", "{")
    step: PathStep = _ALL_ELEMENTS
    if char == "{":
        step = ElementMatch(reader.compound(scope, keys))
    elif char != "]":
        step = Index(reader.integer())
    reader.expect("]")
    return step
