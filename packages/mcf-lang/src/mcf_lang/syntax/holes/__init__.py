"""Parsing a macro line once, and filling its holes for each call.

Each argument with a hole has up to three ways to its value, and all give what parsing the expanded text gives:

1. A `Fill` puts a plain value straight into its place: one key or index of a path, one member of a compound, one axis.
2. `read_again` runs the argument's reader on the expanded text.
3. If the line has changed its shape, or may be wrong, the caller parses it.
"""

from mcf_lang.syntax.holes.commands import HoledArgument, HoledCommand, with_holes
from mcf_lang.syntax.holes.stretches import Fill, PrintedValues, Values, text_filler

__all__ = ["Fill", "HoledArgument", "HoledCommand", "PrintedValues", "Values", "text_filler", "with_holes"]
