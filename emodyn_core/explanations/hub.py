"""Hugging Face models, by name or from a folder. Only safetensors are read, and no model's code."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import TemplateError

from emodyn_core import demo
from emodyn_core.errors import EmodynError
from emodyn_core.explanations.first_token import first_token_only
from emodyn_core.explanations.occlusion import Scorer
from emodyn_core.explanations.prompts import Chat
from emodyn_core.extras import require_extra
from emodyn_core.progress import report_progress

MOST_TOKENS = 512
_TOKENS_A_BATCH, _CHATS_A_BATCH = 2048, 24
_PLAIN_TEMPLATE = (
    "{% for m in messages %}{{ m.content }}"
    "{{ eos_token if m.role == 'assistant' else '\n' }}{% endfor %}"
)


def load(name: str, kind: str, **options: Any) -> tuple[Any, Any]:
    """The model, on a GPU if there is one, and its tokeniser. `kind` names an Auto class.

    Only a classifier that is given new classes, as `id2label`, may lack weights.
    """
    demo.forbid("Loading a Hugging Face model")
    require_extra("models")
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    on_gpu = torch.cuda.is_available()
    is_half = on_gpu and kind == "AutoModelForCausalLM" and torch.cuda.is_bf16_supported()
    options |= {"use_safetensors": True, "dtype": torch.bfloat16 if is_half else torch.float32}
    adapter = Path(name, "adapter_config.json")
    try:
        base = (
            json.loads(adapter.read_bytes())["base_model_name_or_path"]
            if adapter.is_file()
            else name
        )
        tokeniser = transformers.AutoTokenizer.from_pretrained(base, trust_remote_code=False)
        model, loading = getattr(transformers, kind).from_pretrained(
            base, trust_remote_code=False, output_loading_info=True, **options
        )
        if loading["missing_keys"] and "id2label" not in options:
            raise ValueError("It was not trained for this, so part of it would be random.")
        if adapter.is_file():
            model = _with_adapter(model, adapter.parent)
    except (OSError, ValueError, KeyError) as error:
        raise EmodynError(
            f"The model “{name}” cannot be loaded. Check its name or folder, its kind, and that it "
            f"has safetensors weights. The cause: {str(error).splitlines()[0][:200]}"
        ) from error
    tokeniser.pad_token = tokeniser.pad_token or tokeniser.eos_token
    if getattr(model.config, "pad_token_id", None) is None:
        model.config.pad_token_id = tokeniser.pad_token_id
    tokeniser.chat_template = tokeniser.chat_template or _PLAIN_TEMPLATE
    return model.to("cuda" if on_gpu else "cpu").eval(), tokeniser


def classifier_scorer(model: Any, tokeniser: Any) -> Scorer:
    """Texts of one length go together, so that nothing is spent on padding."""
    import torch

    from emodyn_core.explanations.processor import quick_products

    classes = _negative_and_positive(model.config.id2label)

    def score(texts: list[str]) -> np.ndarray:
        ids = classifier_ids(tokeniser, texts)
        result = np.empty((len(texts), 2))
        for rows in same_length_batches(ids):
            batch = torch.tensor(
                [ids[row] or [tokeniser.pad_token_id] for row in rows], device=model.device
            )
            with torch.inference_mode(), quick_products(model.device), first_token_only(model):
                result[rows] = model(input_ids=batch).logits.log_softmax(-1)[:, classes].cpu()
        return result

    return score


def classifier_ids(tokeniser: Any, texts: list[str]) -> list[list[int]]:
    most = min(MOST_TOKENS, tokeniser.model_max_length)
    return tokeniser(texts, truncation=True, max_length=most)["input_ids"]


def same_length_batches(ids: Sequence[Sequence[int]]) -> Iterator[np.ndarray]:
    """Row numbers, batch by batch, reporting progress."""
    lengths, done = np.array([max(len(row), 1) for row in ids]), 0
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        for batch in np.array_split(
            rows, min(len(rows), -(-len(rows) * length // _TOKENS_A_BATCH))
        ):
            yield batch
            report_progress((done := done + len(batch) * length) / lengths.sum())


def local_replies(
    model: Any, tokeniser: Any
) -> Callable[[list[Chat], list[int]], Iterator[tuple[int, str]]]:
    """Greedy replies, each with its chat's number. `budgets` are the most tokens for each."""
    import torch

    from emodyn_core.explanations.processor import quick_products

    def replies(chats: list[Chat], budgets: list[int]) -> Iterator[tuple[int, str]]:
        texts = [prompt_text(tokeniser, chat) for chat in chats]
        prompts = tokeniser(texts, add_special_tokens=False)["input_ids"]
        room = context_of(model) - np.array([len(ids) for ids in prompts])
        yield from ((row, "") for row in np.flatnonzero(room < 1).tolist())
        for rows in _reply_batches(np.array(budgets), room):
            batch = tokeniser(
                [texts[row] for row in rows],
                padding=True,
                padding_side="left",
                add_special_tokens=False,
                return_tensors="pt",
            ).to(model.device)
            with torch.inference_mode(), quick_products(model.device):
                written = model.generate(
                    **batch,
                    max_new_tokens=min(budgets[rows[-1]], int(room[rows].min())),
                    do_sample=False,
                    pad_token_id=tokeniser.pad_token_id,
                )
            for row, tokens in zip(rows, written[:, batch["input_ids"].shape[1] :], strict=True):
                yield row, tokeniser.decode(tokens[: budgets[row]], skip_special_tokens=True)

    return replies


def prompt_text(tokeniser: Any, chat: Chat) -> str:
    """A template that refuses a system message gets it as the start of the user's."""
    options = {"tokenize": False, "add_generation_prompt": True}
    try:
        return tokeniser.apply_chat_template(chat, **options)
    except TemplateError:
        merged = {"role": "user", "content": "\n".join(message["content"] for message in chat)}
        return tokeniser.apply_chat_template([merged], **options)


def context_of(model: Any) -> int:
    """The most tokens that a prompt and its reply may have together."""
    return getattr(model.config, "max_position_embeddings", None) or sys.maxsize


def _reply_batches(budgets: np.ndarray, room: np.ndarray) -> list[list[int]]:
    """By budget. A chat near the end of the context goes alone, so as to cut no other short."""
    order = np.argsort(budgets, kind="stable")
    is_roomy = room[order] >= budgets.max()
    roomy, tight = order[is_roomy].tolist(), order[~is_roomy & (room[order] > 0)].tolist()
    starts = range(0, len(roomy), _CHATS_A_BATCH)
    return [roomy[start : start + _CHATS_A_BATCH] for start in starts] + [[row] for row in tight]


def _with_adapter(model: Any, folder: Path) -> Any:
    from peft import PeftModel

    if not (folder / "adapter_model.safetensors").is_file():
        raise OSError("It has no adapter_model.safetensors.")
    return PeftModel.from_pretrained(model, folder).merge_and_unload()


def _negative_and_positive(names: dict[int, str]) -> list[int]:
    """By their names, or else the first and the last class."""
    found = [
        [i for i, name in names.items() if name.lower().startswith(start)]
        for start in ("neg", "pos")
    ]
    if all(found):
        return [found[0][0], found[1][0]]
    if len(names) < 2 or not all(any(c.isdigit() for c in name) for name in names.values()):
        raise EmodynError(
            f"This model’s classes are {', '.join(names.values())}. Choose a sentiment classifier."
        )
    return [0, len(names) - 1]
