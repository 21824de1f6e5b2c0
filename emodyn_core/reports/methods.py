"""Methods paragraphs, written from the settings that were used."""

from emodyn_core import __version__
from emodyn_core.dynamics.chance import Chance
from emodyn_core.dynamics.compare import Comparison
from emodyn_core.dynamics.ued import Dynamics
from emodyn_core.errors import listing
from emodyn_core.text.negation import REACH

_PARTS = {
    "polar": "Entries in the middle third of the scale were dropped.",
    "low": "Only entries in the bottom third of the scale were used.",
    "high": "Only entries in the top third of the scale were used.",
}


def dynamics_methods(result: Dynamics) -> list[str]:
    corpus, method, paths = result.corpus, result.method, result.trajectories[0]
    order = f"ordered by “{corpus.layout.time}”" if corpus.layout.time else "in file order"
    shape = "covariance ellipse" if result.joint else "band around the mean"
    source = (
        "the whole arc"
        if method.home_base == "all"
        else "the first tenth of a speaker’s utterances"
    )
    averaged = (
        "each counting once"
        if method.convention == "standard"
        else "weighted by their steps, as in Vishnubhotla and Mohammad (2022)"
    )
    return [
        f"We measured Utterance Emotion Dynamics (Hipson and Mohammad 2021) with emodyn {__version__}, "
        f"on {len(corpus):,} utterances by {len(corpus.speakers):,} speakers, {order}.",
        *corpus.notes,
        *[f"We merged {len(corpus.layout.alias):,} aliases."] * bool(corpus.layout.alias),
        *_scoring(result),
        f"Each arc is the rolling mean of {method.window} {paths.series.unit}, and the "
        f"{len(paths.speakers):,} speakers with at least {method.scores_needed(paths.series):,} were analysed.",
        f"The home base is the {method.level:.0%} {shape}, taken from {source}.",
        f"Displacements of at least {method.min_length} steps were averaged, {averaged}.",
    ]


def chance_methods(chance: Chance) -> list[str]:
    if not chance.shuffles:
        return []
    return [
        f"Chance baselines come from {chance.shuffles:,} shuffles of each speaker’s {chance.shuffle} "
        f"(seed {chance.seed}), with one-sided p-values that are not corrected for multiple tests."
    ]


def comparison_methods(result: Comparison) -> list[str]:
    if result.grouping is None:
        return []
    cut = (
        f"Each speaker’s text was cut to its middle {result.length:,} scores."
        if result.length
        else "Text length was not held equal."
    )
    return [
        f"We compared {listing(result.grouping.names, 50)} with the speaker as the unit: by Welch’s "
        "test, or by a paired t-test for speakers in both groups, with Holm’s correction across each "
        "metric’s pairwise tests."
        + " Welch’s ANOVA tested the groups together."
        * (len(result.present) > 2),
        "Effect sizes are differences in average standard deviations, with Bonett’s (2008) intervals.",
        cut,
    ]


def _scoring(result: Dynamics) -> list[str]:
    scoring, matches = result.scoring, result.trajectories[0].series.matches
    if result.lexicon is None or matches is None:
        return [f"Scores came from the columns {listing(result.dimensions)}, one per utterance."]
    split = "into words" if scoring.tokens == "words" else "at white space"
    covered = matches.counts[matches.is_known].sum() / max(matches.counts[matches.is_word].sum(), 1)
    unknown = "skipped" if matches.unknown == "skip" else "scored as neutral"
    return [
        f"Text was lower-cased and split {split}, and {len(scoring.stopwords):,} stop words were dropped.",
        f"Words were scored for {' and '.join(result.dimensions)} ({matches.scales[0]}) with the lexicon "
        f"“{result.lexicon.name}”, which covered {covered:.1%} of them; the rest were {unknown}.",
        *[_PARTS.get(scoring.part, "")] * (scoring.part in _PARTS),
        *[f"We excluded the words {listing(scoring.exclude, 100)}."] * bool(scoring.exclude),
        *[f"We skipped {matches.negated:,} lexicon words within {REACH} tokens after a negator."]
        * scoring.skip_negated,
    ]
