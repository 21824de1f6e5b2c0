"""What people call the columns of a ratings table, as patterns for `called`."""

import re
from collections.abc import Iterable, Sequence

from emodyn_core.ratings.labels import EMOTIONS

_WHO = (
    r"(annotat(or|er)(in)?|anno|ann(?=_?(\d|id))|rater|coder|worker|turker|judge|labell?er|observer|evaluator"
    r"|assessor|grader|bewerter(in)?|[kc]odierer(in)?)"
)
_PERSON = r"(user|participant|reader|respondent|reviewer|expert|contributor|person|teilnehmer)"
_NAME = r"_?(id|name|no|nr|number|code|initials|e?_?mail)?"
_ANSWER = (
    r"(label|answer|rating|value|response|choice|annotation|code|score|class|intensity|vote"
    r"|judge?ment|tag|bewertung|antwort)"
)

ANNOTATOR = rf"{_WHO}{_NAME}|(completed|annotated|rated|labell?ed|coded)_by"
# These may also name the text's author or source, so the cells have to bear them out.
PERSON = rf"{_PERSON}{_NAME}|prolific_p?id|e_?mail|who|file"
PERHAPS_PERSON = rf"(subject|subj|model|author|student){_NAME}|name|initials|pid"
ANNOTATORS_COLUMN = (
    rf"({_WHO}|{_PERSON}|{_ANSWER}|[arj])_?\d+|{_WHO}_?\d+_\w+|({_WHO}|{_PERSON})_\w+|\w+_{_WHO}\w*"
)
ITEM = (
    r"(item|unit|subject|task|example|sample|document|doc|case|stimulus|instance|segment|clip|turn)"
    r"(_?(no|nr|number|idx|index))?|(text|sentence|sent|tweet|utterance|turn)_(no|nr|number|idx)"
    r"|(\w+_|text|item|tweet|doc|hit|sent|sentence|task|uu|u)?id|nr|no"
)
NO_ITEM = rf"({_ANSWER}|{_WHO}|{_PERSON}|assignment|session|question|emotion)_?id"
TEXT = r"(\w+_)?(text|sentence|tweet|content|utterance|post|review|satz)(_content)?"
QUESTION = (
    r"(question|emotion|dimension|category|aspect|criterion|task|variable|attribute|scale|frage)"
    r"(_(id|name))?"
)
ANSWER = rf"({_WHO}_)?{_ANSWER}s?(_(id|name))?"
EMOTION = "|".join(sorted(EMOTIONS))
FEELING = rf"(emotion|feeling|polarity|sentiment|valence|arousal|dominance)s?(_{_ANSWER})?"
NO_ANSWER = (
    r"(majority|gold|final|consensus|adjudicated|resolved|true|truth|ground|original|predicted)(_\w+)?"
    r"|(\w+_)?(time|date|timestamp|seconds|secs|ms|duration|at|comments?|notes?|feedback"
    r"|conf|confidence|certainty|age|gender|country|agreement|url|count|mean|avg)(_?\d+)?"
    r"|(n|num|number|time|date)_\w+|votes|ratings|share|tie|decided|probability|(dis)?agree"
    r"|average|median|sum|total|std|sd|rt|unnamed_\d+|index|row|split|fold|batch|round|trial|order"
    r"|year|lang|language|source|status|kommentar|datum|(?!label_)(\w+_)?id|file"
)


def plain_name(name: object) -> str:
    """“WorkerId” and “Worker ID” as “worker_id”."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(name))
    return "_".join(re.findall(r"[^\W_]+", spaced.lower()))


def called(columns: Iterable[str], *patterns: str) -> tuple[str, ...]:
    """The columns whose plain names fit one of the patterns."""
    fits = re.compile("|".join(patterns)).fullmatch
    return tuple(column for column in columns if fits(plain_name(column)))


def series_of(columns: Sequence[str]) -> dict[str, list[str]]:
    """Columns whose names differ only in a number, or that name the same emotion or scale."""
    series: dict[str, list[str]] = {}
    for column in columns:
        stem = plain_name(re.sub(r"\d+", " ", str(column)))
        asked = called(stem.split("_"), EMOTION, "valence|arousal|dominance")
        series.setdefault(asked[0] if asked else stem, []).append(column)
    for stem, members in series.items():
        if any(re.search(r"(?<![\d.])[01]$", str(column)) for column in members):
            # Beside “label 1”, a bare “label” sums up. Before “label 2” or “label.1”, it is first.
            series[stem] = [column for column in members if plain_name(column) != stem]
    return {stem: members for stem, members in series.items() if len(members) > 1}
