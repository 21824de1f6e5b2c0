"""What counts as a word: the rules of the `words` tokeniser."""

import html
import unicodedata

import regex

# Marks stand between tokens, so that a phrase never matches across punctuation.
BREAK = "."
HYPHEN = "-"

LINK = r"(?:https?://|www\.)\S+"
ADDRESS = r"(?<![\w.@-])[\w-]++(?:[.@][\w-]++){1,5}(?<=\.(?:com|org|net|edu|gov|io|ly|co))(?:/\S*)?"
_MENTION = r"(?<!\w)@\w+"
_EMOTICON = r"""
    (?: >?[:;=]'?[-^]?[()\[\]/\\|*]
      | (?<!\d)[:;=]-?[dpos3]
      | (?<!\d)</?3+ | \^_*\^ | -_+- | >[._]< | \\o/
      | (?<![\p{L}\p{N}])(?:o[._]o | t_t | x-[dp])
    )(?!/{0,9}+[\p{L}\p{N}])
    | (?<!\S)(?:[(\[{)/\\][-'^]?[:=] | \([-^]?; | [:;]-?[@$&<>{}])(?!\S)
"""
_FLAG = r"\p{Regional_Indicator}{1,2}"  # \X would count back over a whole row of flags for each.
_EMOJI = rf"{_FLAG} | (?![©®™])(?=\p{{Extended_Pictographic}})\X"
_LETTERS = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*+"
_JOINER = r"(?:['\u200c\u200d] | (?<=\d)[.,](?=\d))"
_HYPHEN = r"(?<=[\p{L}\p{M}\p{N}])-(?=[\p{L}\p{N}])"

# Only a short cut: letters that, by what follows them, can start no link, address or emoticon.
_EVIDENT_WORD = r"[a-z]{2,}+(?=(?:-{1,2}+[a-z]*+)?+(?:[\n,!?;]|\.\n))"

# Group 1 is a token, a hyphen or a line's end. It is empty for links, mentions and punctuation.
TOKEN = regex.compile(
    rf"""(?| (\n | {_EVIDENT_WORD}) | -{{2,}}+ | [,.!?]
    | {LINK} | {ADDRESS} | {_MENTION}
    | ( {_EMOTICON} | {_EMOJI} | {_LETTERS}(?:{_JOINER}{_LETTERS})*+ | {_HYPHEN} )
    | \S )""",
    regex.VERBOSE,
)

# Punctuation that is never part of a token when it stands around plain letters.
QUIET_BEFORE = "\"'“‘«„(#_*"
QUIET_AFTER = "\"'”»“_*.,!?)"

_ENTITY = regex.compile(r"&(?:amp|lt|gt|quot|apos|#39);")
_INVISIBLE = "\u00ad\ufe0e\ufe0f\ufeff\u200e\u200f"
_SAME_AS = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-"} | dict.fromkeys(_INVISIBLE, "")
_UNIT = regex.compile(rf"{_ENTITY.pattern}|{_FLAG}|\X")
_PILED_MARKS = regex.compile(r"(\p{M}{30})\p{M}+")  # Putting marks in order takes quadratic time.


def normalise(text: str) -> str:
    """Lower-case, and spell alike what looks alike. Applied to texts and lexicons equally."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text.lower())
    for character, plain in _SAME_AS.items():
        text = text.replace(character, plain)
    if unicodedata.is_normalized("NFC", text):
        return text
    return unicodedata.normalize("NFC", _PILED_MARKS.sub(r"\1", text))


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each token of `text` stands in it, marks left out."""
    units = [(unit.span(), normalise(unit[0])) for unit in _UNIT.finditer(text)]
    origin = [span for span, normal in units for _ in normal]
    matches = TOKEN.finditer(regex.sub(r"[\s\x1c-\x1f]", " ", "".join(n for _, n in units)))
    return [
        (origin[match.start()][0], origin[match.end() - 1][1])
        for match in matches
        if match[1] and match[1] != HYPHEN
    ]
