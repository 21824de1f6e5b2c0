"""The utterances behind a stretch of an arc, with their scored words highlighted."""

from html import escape

import numpy as np
import streamlit as st

from emodyn_core.corpus import Corpus
from emodyn_core.dynamics.passages import Passage, ScoredWord, passage, scores_behind
from emodyn_core.dynamics.trajectories import Trajectories
from emodyn_core.lexicons.lexicon import Scale
from emodyn_core.wording import moment

_MOST_UTTERANCES, _MOST_SCORES, _CONTEXT = 40, 1500, 200
_HTML_THAT_FITS = 5000


def show_passages(
    corpus: Corpus,
    paths: Trajectories,
    first: int,
    last: int,
    focus: int,
    sarcastic: np.ndarray | None,
) -> None:
    """The text behind the steps `first` to `last`. If that is much, the part nearest `focus`."""
    behind = scores_behind(paths, first, last)
    middle = paths.arcs.last_score[focus] - paths.method.window // 2
    nearest = behind[np.argsort(np.abs(behind - middle), kind="stable")[:_MOST_SCORES]]
    utterances = sorted(
        list(dict.fromkeys(paths.series.utterances.ids[nearest].tolist()))[:_MOST_UTTERANCES]
    )
    if len(utterances) < (total := len(np.unique(paths.series.utterances.ids[behind]))):
        st.caption(f"The {len(utterances)} of {total:,} utterances nearest to the selected step.")
    scale = paths.series.matches.scales[0] if paths.series.matches else None
    passages = (passage(corpus, paths, utterance, np.sort(nearest)) for utterance in utterances)
    html = "".join(_paragraph(corpus, each, scale, sarcastic) for each in passages)
    is_long = len(utterances) > 5 or len(html) > _HTML_THAT_FITS
    with st.container(height=420 if is_long else "content", border=True):
        st.html(html)


def _paragraph(
    corpus: Corpus, shown: Passage, scale: Scale | None, sarcastic: np.ndarray | None
) -> str:
    about = [f"Row {corpus.rows[shown.utterance]:,}"]
    if corpus.time is not None:
        about.append(f"{corpus.layout.time} {moment(corpus.time.iloc[shown.utterance])}")
    if scale is None:
        about.append(f"score {_scores(shown.mean)}")
    if sarcastic is not None and sarcastic[shown.utterance]:
        about.append("◇ likely sarcastic")
    body = _between(shown.text, 10 * _CONTEXT, 0) if scale is None else _highlighted(shown, scale)
    label = escape(" · ".join(about))
    return f'<div class="passage"><small>{label}</small><div dir="auto">{body}</div></div>'


def _highlighted(shown: Passage, scale: Scale) -> str:
    text, parts, reached = shown.text, [], 0
    for word in shown.words:
        gap = _between(text[reached : word.start], _CONTEXT if reached else 0, _CONTEXT)
        parts += [gap, _mark(text, word, scale)]
        reached = word.end
    return "".join(parts) + _between(text[reached:], _CONTEXT, 0)


def _between(text: str, head: int, tail: int) -> str:
    """Unscored text as HTML. Of a long stretch, only about so many characters at either end."""
    if len(text) > head + tail:
        start, end = text[:head].rsplit(" ", 1)[0], text[len(text) - tail :].split(" ", 1)[-1]
        text = f"{start} … {end}"
    return escape(text)


def _mark(text: str, word: ScoredWord, scale: Scale) -> str:
    score = np.array(word.scores[0])
    kind = (
        "high"
        if scale.is_high(score)
        else "low"
        if scale.is_low(score) and not scale.binary
        else ""
    )
    written = escape(text[word.start : word.end])
    return f'<mark class="{kind}">{written}<sub>{_scores(word.scores)}</sub></mark>'


def _scores(scores: tuple[float, ...]) -> str:
    return ", ".join(f"{score:.3g}" for score in scores)
