"""What a tag becomes when it is printed and read again, as a macro's argument is."""

from math import isfinite

from mcf_lang.nbt.snbt_scalars import join_surrogates
from mcf_lang.nbt.tags import ARRAY_ELEMENTS, INTEGER_BITS, Tag


def read_back(tag: Tag, modern: bool, levels: int) -> Tag | None:
    """A copy with its keys sorted. None if more than that would change, or if it has more levels."""
    kind = type(tag)
    if kind is str:
        return tag if tag.isascii() else join_surrogates(tag)
    if kind is not dict and not isinstance(tag, list):
        return tag if kind in INTEGER_BITS else (tag or kind()) if isfinite(tag) else None
    if not levels:
        return None
    if kind is dict:
        compound = {}
        for key in sorted(tag):
            member = tag[key]
            compound[key] = member = member if type(member) is int else read_back(member, modern, levels - 1)
            if member is None or not (key and key.isascii()):
                return None
        return compound
    if kind is not list:
        return kind(map(ARRAY_ELEMENTS[kind], tag))
    elements = []
    for element in tag:
        elements.append(element := element if type(element) is int else read_back(element, modern, levels - 1))
        if element is None or not (modern or type(element) is type(elements[0])):
            return None
    return elements
