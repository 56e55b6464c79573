"""Layers whose weights can be stored, and multiplied, as 8-bit integers."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch import Tensor, nn

from .quantisation import INT7_MAX, INT8_MAX, IntegerProduct, quantise_rows

# Without these instructions torch emulates bfloat16, far more slowly than it runs float32.
HAS_BFLOAT16_KERNEL = bool(torch.cpu.get_capabilities().get("avx512_bf16"))

_ALL = slice(None)


def bfloat16_where_faster(device: torch.device, wanted: bool) -> AbstractContextManager:
    if device.type == "cuda":
        is_faster = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_faster = device.type == "cpu" and HAS_BFLOAT16_KERNEL and torch.backends.mkldnn.enabled
    return torch.autocast(device.type, torch.bfloat16) if wanted and is_faster else nullcontext()


class Compressible(nn.Module):
    """A weight matrix in float32, or compressed to int8 with a scale for each row."""

    scale: Tensor | None
    limit = INT8_MAX

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.register_buffer("scale", None)
        self.assign(weight, None)

    def assign(self, weight: Tensor, scale: Tensor | None) -> None:
        self.weight = nn.Parameter(weight, requires_grad=scale is None)
        self.scale = scale
        self._kernels: dict[Any, Any] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_kernels": {}}  # packed for this processor

    def compress(self) -> None:
        if self.scale is None:
            self.assign(*quantise_rows(self.weight.detach(), self.limit))

    def expand(self) -> None:
        if self.scale is not None:
            self.assign(self.weight * self.scale, None)


class Embeddings(Compressible):
    """An embedding table."""

    def __init__(self, rows: int, width: int) -> None:
        super().__init__(torch.zeros(rows, width))

    def forward(self, ids: Tensor) -> Tensor:
        vectors = nn.functional.embedding(ids, self.weight)
        return vectors if self.scale is None else vectors * self.scale[ids]

    def add_up(self, ids: Tensor) -> Tensor:
        """[n, bag] to [n, width]. Row 0 is padding."""
        if self.scale is not None and ids.device not in self._kernels:
            self._kernels[ids.device] = self.weight * self.scale
        weight = self._kernels.get(ids.device, self.weight)
        # Row 0 stays zero. Without a padding row to skip, torch takes a much quicker path.
        padding = 0 if self.training else None
        return nn.functional.embedding_bag(ids, weight, mode="sum", padding_idx=padding)


class Dense(Compressible):
    """A linear layer over [n, inputs]."""

    limit = INT7_MAX

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(nn.init.xavier_uniform_(torch.empty(outputs, inputs)))
        self.bias = nn.Parameter(torch.zeros(outputs))

    def insert(self, output: int, count: int, bias: float) -> None:
        """Add outputs that start out constant."""
        self.expand()
        weight, biases = self.weight.detach(), self.bias.detach()
        added = weight.new_zeros(count, weight.shape[1])
        self.assign(torch.cat([weight[:output], added, weight[output:]]), None)
        self.bias = nn.Parameter(torch.cat([biases[:output], added[:, 0] + bias, biases[output:]]))

    def forward(self, rows: Tensor, outputs: slice = _ALL) -> Tensor:
        if self.scale is None:
            return nn.functional.linear(rows, self.weight[outputs], self.bias[outputs])
        if (key := (outputs, rows.device)) not in self._kernels:
            parts = self.weight[outputs], self.scale[outputs], self.bias.detach()[outputs]
            self._kernels[key] = IntegerProduct(*parts)
        return self._kernels[key](rows)
