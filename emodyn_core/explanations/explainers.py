"""An explainer by its description, such as `lexicon` or `classifier:NAME`."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from emodyn_core.errors import EmodynError
from emodyn_core.explanations import hub, trained
from emodyn_core.explanations.endpoint import Endpoint
from emodyn_core.explanations.occlusion import Explained, Labels, Scorer, lexicon_scorer, occlude
from emodyn_core.explanations.prompting import prompt
from emodyn_core.lexicons.loading import load_lexicon

KINDS = ("lexicon", "classifier", "prompt", "endpoint")
TUNING_RECORD = "tuning.json"


@dataclass(frozen=True)
class Explainer:
    kind: str
    model: str
    endpoint: Endpoint | None = field(default=None, compare=False)

    @classmethod
    def of(cls, description: str, endpoint: str | None = None, key: str = "") -> "Explainer":
        """`KIND:MODEL`, `lexicon` alone, or a folder that `tune` or `classify train` wrote."""
        folder = Path.home() / description[2:] if description[:2] == "~/" else Path(description)
        if (record := folder / TUNING_RECORD).is_file():
            return cls(_tuned_kind(record), str(folder))
        if trained.is_trained(folder):
            return cls("trained", str(folder))
        kind, _, model = description.partition(":")
        if kind not in KINDS or not (model or kind == "lexicon"):
            raise EmodynError(
                f"The explainer “{description}” is unknown. Use lexicon, classifier:MODEL, "
                "prompt:MODEL, endpoint:MODEL, or the folder of a model that emodyn trained."
            )
        return cls(
            kind,
            model or "vader",
            Endpoint(endpoint or "", model, key) if kind == "endpoint" else None,
        )

    @property
    def name(self) -> str:
        if self.kind == "trained":
            return trained.trained_name(Path(self.model))
        return Path(self.model).name or self.kind

    @property
    def identity(self) -> str:
        """Tells this model's stored results from others'. A folder can be tuned again."""
        if self.endpoint is not None:
            return f"{self.endpoint.url} {self.model}"
        weights = sorted(
            f for end in ("safetensors", "npy") for f in Path(self.model).glob(f"*.{end}")
        )
        return f"{self.model} {[file.stat().st_mtime_ns for file in weights]}"

    def scorer(self) -> Scorer:
        if self.kind == "lexicon":
            return lexicon_scorer(load_lexicon(self.model))
        if self.kind == "trained":
            return trained.trained_scorer(Path(self.model))
        if self.kind != "classifier":
            raise EmodynError("This takes a lexicon or a classifier, not a language model.")
        return hub.classifier_scorer(*hub.load(self.model, "AutoModelForSequenceClassification"))

    def explain(
        self, sentences: Sequence[str], labels: Labels, cache: Path | None = None
    ) -> Explained:
        if self.endpoint is not None:
            return prompt(self.endpoint.replies, self.identity, sentences, cache)
        if self.kind == "prompt":
            replier = hub.local_replies(*hub.load(self.model, "AutoModelForCausalLM"))
            return prompt(replier, self.identity, sentences, cache)
        return occlude(self.scorer(), sentences, labels)


def _tuned_kind(record: Path) -> str:
    try:
        return {"language": "prompt", "classifier": "classifier"}[
            json.loads(record.read_bytes())["kind"]
        ]
    except (ValueError, LookupError, TypeError) as error:
        raise EmodynError(
            f"“{record}” is damaged, or from a newer emodyn. Tune it again."
        ) from error
