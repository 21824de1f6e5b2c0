"""Ask a language model for word scores and sentiment, keeping each reply as it comes."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from emodyn_core.errors import EmodynError
from emodyn_core.explanations import prompts
from emodyn_core.explanations.occlusion import Explained
from emodyn_core.explanations.prompts import Chat
from emodyn_core.progress import report_progress

Replier = Callable[[list[Chat], list[int]], Iterator[tuple[int, str]]]
_TOKENS_FOR_A_VERDICT = 12


def prompt(
    replier: Replier, model: str, sentences: Sequence[str], cache: Path | None = None
) -> Explained:
    """`model` tells this model's cached replies from others'."""
    chats = [*map(prompts.scoring_chat, sentences), *map(prompts.sentiment_chat, sentences)]
    budgets = [16 + 4 * len(s.split()) + len(s) // 2 for s in sentences]
    budgets += [_TOKENS_FOR_A_VERDICT] * len(sentences)
    keys = [hashlib.sha256(json.dumps([model, chat]).encode()).hexdigest() for chat in chats]
    known = _cached(cache)
    wanted = list({key: i for i, key in enumerate(keys) if key not in known}.values())
    asked = replier([chats[i] for i in wanted], [budgets[i] for i in wanted]) if wanted else ()
    for done, (number, reply) in enumerate(asked, 1):
        known[keys[wanted[number]]] = reply
        _keep(cache, keys[wanted[number]], reply)
        report_progress(done / len(wanted))
    replies = [known[key] for key in keys]
    scored = [
        prompts.read_scores(reply, sentence)
        for reply, sentence in zip(replies, sentences, strict=False)
    ]
    return Explained(scored, [prompts.read_sentiment(reply) for reply in replies[len(sentences) :]])


def _cached(cache: Path | None) -> dict[str, str]:
    known = {}
    for line in cache.read_bytes().splitlines() if cache and cache.is_file() else ():
        with suppress(ValueError, TypeError):  # A line that an interruption cut short.
            key, reply = json.loads(line)
            known[key] = reply
    return known


def _keep(cache: Path | None, key: str, reply: str) -> None:
    if cache is None:
        return
    try:
        cache.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with cache.open("a", encoding="utf-8") as stream:
            stream.write("\n" + json.dumps([key, reply]))
    except OSError as error:
        raise EmodynError(
            f"Replies cannot be kept in “{cache}”: {error.strerror}. Choose another place."
        ) from error
