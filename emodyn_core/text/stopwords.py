"""Stop words: function words only, since ready-made lists also drop words such as *good*."""

import os
from collections.abc import Iterable
from pathlib import Path

from emodyn_core.errors import EmodynError
from emodyn_core.tables import File, decode, unpack

_ENGLISH = """
a an the this that these those each every either neither some any all both another other such
i me my mine myself you your yours yourself yourselves he him his himself she her hers herself
it its itself we us our ours ourselves they them their theirs themselves
who whom whose which what when where why how there here
am is are was were be been being have has had having do does did doing
will would shall should can could may might must ought cannot
i'm i've i'd i'll you're you've you'd you'll he's he'd he'll she's she'd she'll it's it'd it'll
we're we've we'd we'll they're they've they'd they'll that's there's here's who's what's let's
isn't aren't wasn't weren't hasn't haven't hadn't doesn't don't didn't won't wouldn't shan't
shouldn't can't couldn't mustn't ain't
and or but nor so yet if because as than then though although while whether unless until since
about above across after against along among around at before behind below between by down
during for from in into of off on onto out over through to toward towards under up upon with
within without no not
"""

_GERMAN = """
der die das den dem des ein eine einen einem einer eines kein keine keinen keinem keiner keines
dieser diese dieses diesen diesem jener jene jenes jeder jede jedes jeden jedem alle allen aller
ich mich mir du dich dir er ihn ihm sie ihr ihnen es wir uns euch sich man
mein meine meinen meinem meiner meines dein deine deinen deinem deiner deines
sein seine seinen seinem seiner seines ihre ihren ihrem ihrer ihres
unser unsere unseren unserem unserer euer eure euren eurem eurer
wer wen wem wessen was welcher welche welches wann wo warum wie da dort hier
bin bist ist sind seid war warst waren wart gewesen wäre wären sei
habe hast hat haben habt hatte hattest hatten gehabt hätte hätten
werde wirst wird werden werdet wurde wurden geworden worden würde würden
kann kannst können könnt konnte konnten könnte muss musst müssen musste mussten
soll sollst sollen sollte sollten will willst wollen wollte wollten darf dürfen durfte
und oder aber denn sondern dass daß weil wenn als ob obwohl während damit bis so dann auch
an am ans auf aus bei beim durch für gegen hinter in im ins mit nach neben ohne seit über um
unter von vom vor zu zum zur zwischen nicht
"""

BUILT_IN = {
    "default": tuple(_ENGLISH.split()),
    "german": tuple(_GERMAN.split()),
    "none": (),
}

StopWords = str | Path | File | Iterable[str]


def load_stopwords(source: StopWords) -> tuple[str, ...]:
    """A built-in list by name, a file of words, or the words themselves."""
    if not isinstance(source, str | Path | File):
        return split_words(" ".join(source))
    if isinstance(source, str) and source in BUILT_IN:
        return BUILT_IN[source]
    if isinstance(source, str) and "," in source and not os.path.exists(source):  # noqa: PTH110
        return split_words(source)
    if not isinstance(source, File) and not Path(source).is_file():
        raise EmodynError(
            f"There is no stop-word file “{source}”. Give a file with one word a line, "
            "or choose default, german or none."
        )
    return split_words(" ".join(decode(file) for file in unpack(source) if file.data))


def split_words(typed: str) -> tuple[str, ...]:
    """The words of a list typed with line breaks, spaces, commas or semicolons between them."""
    words = typed.replace(",", " ").replace(";", " ").split()
    return tuple(dict.fromkeys(word.strip('"').lower() for word in words))
