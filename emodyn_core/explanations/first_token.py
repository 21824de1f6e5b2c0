"""Spare an encoder the part of its last layer that a classifier never reads."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

# For the architectures that classify from their first token: where their layers are.
_LAYERS = {"distilbert": "transformer.layer"} | dict.fromkeys(
    ("bert", "roberta", "xlm-roberta"), "encoder.layer"
)
_KEYS_AND_VALUES = ("k_lin", "v_lin", "key", "value")


@contextmanager
def first_token_only(model: Any) -> Iterator[None]:
    """Within it, the last layer works out only keys and values for the other tokens."""
    import torch

    with ExitStack() as hooks:
        if path := _LAYERS.get(model.config.model_type):
            for name, module in model.base_model.get_submodule(path)[-1].named_modules():
                if isinstance(module, torch.nn.Linear) and not name.endswith(_KEYS_AND_VALUES):
                    _narrow(module, hooks)
        yield


def _narrow(linear: Any, hooks: ExitStack) -> None:
    """Every token gets the first one's output, so the shapes around the layer stay the same."""
    lengths = []

    def before(_: Any, inputs: tuple[Any, ...]) -> Any:
        lengths.append(inputs[0].shape[1])
        return inputs[0][:, :1].contiguous()

    def after(_: Any, __: Any, output: Any) -> Any:
        return output.expand(-1, lengths.pop(), -1)

    hooks.enter_context(linear.register_forward_pre_hook(before))
    hooks.enter_context(linear.register_forward_hook(after))
