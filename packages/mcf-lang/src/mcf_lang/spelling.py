"""Did-you-mean candidates."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import compress, takewhile

_LONGEST_WORD = 100


def close_matches(word: str, known: Iterable[str]) -> tuple[str, ...]:
    """Up to three of `known` that look like `word`, best first."""
    if not word or len(word) > _LONGEST_WORD:
        return ()
    word = word.lower()
    # A macro can fail on every call, so the slow comparison sees only words that share an end with this one.
    near = {
        candidate.lower(): candidate
        for candidate in known
        if candidate[:1].lower() in word[:2] or candidate[-2:].lower() == word[-2:]
    }
    if not near:
        return ()
    from difflib import get_close_matches

    # Two swapped letters leave too little of a short word for difflib to see the likeness.
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    matches = [*(swap for swap in swaps if swap in near), *get_close_matches(word, near, 3, 0.7)]
    return tuple(near[match] for match in dict.fromkeys(matches))[:3]


@cache
def _bit(letter: str) -> int:
    return 1 << ord(letter) % 512


@lru_cache(maxsize=32768)
def _letter_bits(word: str) -> int:
    return sum(set(map(_bit, word.lower())))


class Lexicon:
    """Many words, among which those are quickly found that are worth comparing with another."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self._by_length: defaultdict[int, list[str]] = defaultdict(list)
        self._letters: defaultdict[int, list[int]] = defaultdict(list)
        for word in words:
            self._by_length[len(word)].append(word)

    def add(self, word: str) -> None:
        self._by_length[len(word)].append(word)

    def near(self, word: str, odd_letters: int) -> Iterator[str]:
        """Those of about its length, with at most so many letters that only one of the two has."""
        own = _letter_bits(word)
        for length in range(len(word) - 2, len(word) + 3):
            words, letters = self._by_length[length], self._letters[length]
            letters += map(_letter_bits, words[len(letters) :])
            differences = map(int.bit_count, map(own.__xor__, letters))
            yield from compress(words, map(odd_letters.__ge__, differences))


def one_edit_apart(word: str, other: str) -> bool:
    """Whether one letter added, dropped, changed or swapped with the next turns one word into the other."""
    same = sum(takewhile(bool, map(str.__eq__, word, other)))
    one, two = word[same:], other[same:]
    return one[1:] in (two, two[1:]) or one == two[1:] or (one[:2] == two[1::-1] and one[2:] == two[2:])


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no known word is close."""
    close = close_matches(word, known)
    return f" Did you mean '{close[0]}'?" if close else ""
