"""Methods paragraphs, written from the settings that were used."""

from emodyn_core import __version__
from emodyn_core.dynamics.chance import Chance
from emodyn_core.dynamics.compare import Comparison
from emodyn_core.dynamics.group_tests import ANOVA
from emodyn_core.dynamics.trust import Trust
from emodyn_core.dynamics.ued import Dynamics
from emodyn_core.errors import listing
from emodyn_core.text.negation import REACH
from emodyn_core.wording import counted

_PARTS = {
    "polar": "Entries in the middle third of the scale were dropped.",
    "low": "Only entries in the bottom third of the scale were used.",
    "high": "Only entries in the top third of the scale were used.",
}
_HOME_BASES = {"all": "the whole arc", "first": "the first tenth of a speaker’s utterances"}
_AVERAGES = {
    "standard": "each counting once",
    "ted": "weighted by their steps, as in Vishnubhotla and Mohammad (2022)",
}
INTERVALS = "Intervals for a speaker’s mean and variability come from blocks of their text."


def dynamics_methods(result: Dynamics) -> list[str]:
    corpus, method, paths = result.corpus, result.method, result.trajectories[0]
    order = f"ordered by “{corpus.layout.time}”" if corpus.layout.time else "in file order"
    shape = "covariance ellipse" if result.joint else "band around the mean"
    needed, averaged = method.scores_needed(paths.series), _AVERAGES[method.convention]
    return [
        "We measured Utterance Emotion Dynamics (Hipson and Mohammad 2021) with emodyn "
        f"{__version__}, on {len(corpus):,} utterances "
        f"by {counted(len(corpus.speakers), 'speaker')}, "
        f"{order}.",
        *corpus.notes,
        *[f"Speakers’ aliases were merged ({len(corpus.layout.alias):,})."]
        * bool(corpus.layout.alias),
        *_scoring(result),
        f"Each arc is the rolling mean of {method.window} {paths.series.unit}, and we analysed "
        f"the {counted(len(paths.speakers), 'speaker')} with at least {needed:,}.",
        f"The home base is the {method.level:.0%} {shape}, from {_HOME_BASES[method.home_base]}.",
        f"Displacements of at least {method.min_length} steps were averaged, {averaged}.",
    ]


def chance_methods(chance: Chance) -> list[str]:
    if not chance.shuffles:
        return []
    return [
        f"Chance baselines come from {chance.shuffles:,} shuffles of each speaker’s "
        f"{chance.shuffle} (seed {chance.seed}), with one-sided p-values that are not corrected "
        "for multiple tests."
    ]


def trust_methods(result: Trust) -> list[str]:
    settings = result.sensitivity.groupby("varied", sort=False)["setting"].unique()
    varied = " and ".join(f"the {kind} ({', '.join(used)})" for kind, used in settings.items())
    validated = f"We correlated the arc with the ratings in “{result.ratings}” across bin sizes."
    return [
        "Reliability is the rank correlation across speakers between the halves of their text.",
        f"To check sensitivity, we varied {varied}.",
        *[validated] * bool(result.ratings),
    ]


def comparison_methods(result: Comparison) -> list[str]:
    if result.grouping is None:
        return []
    overall = (
        "Welch’s ANOVA tested the groups together, with a permutation p-value where a group had "
        "fewer speakers than twice the number of groups."
    )
    return [
        f"We compared {listing(result.grouping.names, 50)} with the speaker as the unit: by "
        "Welch’s (1947) test, or by a paired t-test for speakers in both groups, with Holm’s "
        "(1979) correction across each metric’s pairwise tests, and none across metrics.",
        *[f"The comparison rests on {counted(len(set(result.speaker_names)), 'speaker')}."]
        * bool(len(result.excluded)),
        *[overall] * bool((result.tests["test"] == ANOVA).any()),
        "Effect sizes are differences in average standard deviations, with Bonett’s (2008) "
        "intervals.",
        f"Each speaker’s text was cut to its middle {result.length:,} scores."
        if result.length
        else "Text length was not held equal.",
        *["Word shifts follow Dodds and others (2011)."] * bool(len(result.word_shift)),
    ]


def _scoring(result: Dynamics) -> list[str]:
    scoring, matches = result.scoring, result.trajectories[0].series.matches
    if result.lexicon is None or matches is None:
        return [f"Scores came from {listing(result.dimensions)} in the table, one per utterance."]
    split = "into words" if scoring.tokens == "words" else "at white space"
    covered = matches.counts[matches.is_known].sum() / max(matches.counts[matches.is_word].sum(), 1)
    unknown = "skipped" if matches.unknown == "skip" else "scored as neutral"
    negated = f"We skipped {matches.negated} lexicon words within {REACH} tokens after a negator."
    return [
        f"Text was lower-cased and split {split}, and a list of {len(scoring.stopwords):,} stop "
        "words was dropped.",
        f"Words were scored for {' and '.join(result.dimensions)} ({matches.scales[0]}) with the "
        f"lexicon “{result.lexicon.name}”, which covered {covered:.1%} of all words; unknown "
        f"words were {unknown}.",
        *[_PARTS.get(scoring.part, "")] * (scoring.part in _PARTS),
        *[f"We excluded the words {listing(scoring.exclude, 100)}."] * bool(scoring.exclude),
        *[negated] * scoring.skip_negated,
    ]
