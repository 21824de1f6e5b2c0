"""A training loop that can resume. It needs the extra `models`."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from emodyn_core.errors import EmodynError
from emodyn_core.explanations.processor import mixed_precision
from emodyn_core.progress import report_progress

_SAVE_EVERY, _BATCHES_SORTED_TOGETHER = 10, 8


@dataclass(frozen=True)
class Example:
    """`target` is where a language model's reply starts, or a classifier's class."""

    ids: list[int]
    target: int


def train(
    model: Any, examples: Sequence[Example], pad: int, plan: dict[str, Any], checkpoint: Path
) -> None:
    """`plan` has the steps, batch_size, learning_rate and seed, and all that must not change."""
    weights = {name: p for name, p in model.named_parameters() if p.requires_grad}
    optimiser = torch.optim.AdamW(weights.values(), plan["learning_rate"], weight_decay=0)
    done, steps = _resume(checkpoint, plan, weights, optimiser), plan["steps"]
    loss_of = _reply_loss if plan["kind"] == "language" else _class_loss
    model.train()
    for step, rows in list(enumerate(_batches(examples, plan)))[done:]:
        torch.manual_seed(plan["seed"] + step)
        warm_up = max(steps // 20, 1)
        optimiser.param_groups[0]["lr"] = plan["learning_rate"] * min(
            (step + 1) / warm_up, (steps - step) / max(steps - warm_up, 1)
        )
        batch = [examples[row] for row in rows]
        ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(e.ids) for e in batch], True, pad)
        mask = torch.arange(ids.shape[1]) < torch.tensor([[len(e.ids)] for e in batch])
        targets = torch.tensor([e.target for e in batch])
        with mixed_precision(model.device):
            loss = loss_of(model, *(part.to(model.device) for part in (ids, mask, targets)))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == steps:
            _save(checkpoint, plan, step + 1, weights, optimiser)
        report_progress((step + 1) / steps)
    model.eval()


def _batches(examples: Sequence[Example], plan: dict[str, Any]) -> list[np.ndarray]:
    """Shuffled epochs, in which examples of like length go together to save padding."""
    random, size, steps = np.random.default_rng(plan["seed"]), plan["batch_size"], plan["steps"]
    epochs = [random.permutation(len(examples)) for _ in range(-(-steps * size // len(examples)))]
    order, lengths = (
        np.concatenate(epochs)[: steps * size],
        np.array([len(e.ids) for e in examples]),
    )
    pools = np.array_split(order.reshape(steps, size), -(-steps // _BATCHES_SORTED_TOGETHER))
    by_length = (
        pool.ravel()[np.argsort(lengths[pool.ravel()], kind="stable")].reshape(-1, size)
        for pool in pools
    )
    return [rows for pool in by_length for rows in random.permutation(pool)]


def _reply_loss(
    model: Any, ids: torch.Tensor, mask: torch.Tensor, starts: torch.Tensor
) -> torch.Tensor:
    """Only replies are learnt, and each counts the same, be it one digit or a long list."""
    first = int(starts.min())
    logits = model(
        input_ids=ids, attention_mask=mask, logits_to_keep=ids.shape[1] - first + 1, use_cache=False
    ).logits
    is_reply = (mask & (torch.arange(ids.shape[1], device=ids.device) >= starts[:, None]))[
        :, first:
    ]
    predicted = logits[:, first - ids.shape[1] - 1 : -1][is_reply].float()
    losses = torch.nn.functional.cross_entropy(
        predicted, ids[:, first:][is_reply], reduction="none"
    )
    return (losses * (is_reply / is_reply.sum(1, keepdim=True))[is_reply]).sum() / len(ids)


def _class_loss(
    model: Any, ids: torch.Tensor, mask: torch.Tensor, classes: torch.Tensor
) -> torch.Tensor:
    return model(input_ids=ids, attention_mask=mask, labels=classes).loss


def _save(
    path: Path, plan: dict[str, Any], done: int, weights: dict[str, Any], optimiser: Any
) -> None:
    tensors = {f"weight/{name}": p.detach() for name, p in weights.items()}
    for name, p in weights.items():
        tensors |= {f"{part}/{name}": value for part, value in optimiser.state[p].items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file(
        tensors, draft := path.with_suffix(".draft"), {"plan": json.dumps(plan), "done": str(done)}
    )
    draft.replace(path)


def _resume(path: Path, plan: dict[str, Any], weights: dict[str, Any], optimiser: Any) -> int:
    """How many steps are done already."""
    if not path.exists():
        return 0
    with safe_open(path, "pt") as stored:
        about = stored.metadata()
    if json.loads(about["plan"]) != plan:
        raise EmodynError(
            f"“{path.parent}” holds an unfinished run with other data or settings. "
            "Choose another folder."
        )
    for key, value in load_file(path).items():
        part, _, name = key.partition("/")
        if part == "weight":
            weights[name].data.copy_(value)
        else:
            optimiser.state[weights[name]][part] = (
                value if part == "step" else value.to(weights[name].device)
            )
    return int(about["done"])
