"""Get the most from a CPU, without a GPU. It needs the extra `models`."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch.overrides import TorchFunctionMode


def quick_products(device: torch.device) -> AbstractContextManager[Any]:
    """For inference: linear layers go to oneDNN, in the same precision.

    PyTorch sends them to MKL, which leaves an AMD processor's widest instructions unused.
    """
    is_usable = device.type == "cpu" and torch.backends.cpu.get_cpu_capability() == "AVX512"
    return _OneDnnLinear() if is_usable and torch.backends.mkldnn.is_available() else nullcontext()


def mixed_precision(device: torch.device) -> AbstractContextManager[Any]:
    """For training: products in bfloat16 where the processor has it. Weights stay as they are."""
    is_native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.autocast("cpu", torch.bfloat16, enabled=is_native)


class _OneDnnLinear(TorchFunctionMode):
    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if func is torch.nn.functional.linear and len(args) == 3:
            return torch.ops.mkldnn._linear_pointwise(*args, "none", [], "")
        return func(*args, **kwargs or {})
