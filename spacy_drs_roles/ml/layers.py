"""Layers whose weights can be stored, and multiplied, as 8-bit integers."""

from contextlib import AbstractContextManager, nullcontext

import torch
from torch import Tensor, nn

INT8_MAX = 127

_CPU = torch.cpu.get_capabilities()
# Without these instructions torch emulates the formats, far more slowly than it runs float32.
HAS_INT8_KERNEL = bool(_CPU.get("avx512_vnni")) and torch.backends.mkldnn.is_available()
HAS_BFLOAT16_KERNEL = bool(_CPU.get("avx512_bf16"))


def bfloat16_where_faster(device: torch.device, wanted: bool) -> AbstractContextManager:
    if device.type == "cuda":
        is_faster = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_faster = device.type == "cpu" and HAS_BFLOAT16_KERNEL and torch.backends.mkldnn.enabled
    return torch.autocast(device.type, torch.bfloat16) if wanted and is_faster else nullcontext()


def quantise_rows(rows: Tensor) -> tuple[Tensor, Tensor]:
    """[n, width] to int8 [n, width] and scales [n, 1]. No row affects another."""
    scales = rows.abs().amax(-1, keepdim=True).clamp_(min=1e-12).div_(INT8_MAX)
    return (rows / scales).round_().to(torch.int8), scales


class Compressible(nn.Module):
    """A weight matrix in float32, or compressed to int8 with a scale for each row."""

    scale: Tensor | None

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.register_buffer("scale", None)
        self.assign(weight, None)

    def assign(self, weight: Tensor, scale: Tensor | None) -> None:
        self.weight = nn.Parameter(weight, requires_grad=scale is None)
        self.scale = scale
        self._kernel: Tensor | None = None

    def compress(self) -> None:
        if self.scale is None:
            self.assign(*quantise_rows(self.weight.detach()))

    def expand(self) -> None:
        if self.scale is not None:
            self.assign(self.weight * self.scale, None)


class Table(Compressible):
    """An embedding table."""

    def __init__(self, rows: int, width: int) -> None:
        super().__init__(torch.zeros(rows, width))

    def forward(self, ids: Tensor) -> Tensor:
        vectors = nn.functional.embedding(ids, self.weight)
        return vectors if self.scale is None else vectors * self.scale[ids]

    def add_up(self, ids: Tensor) -> Tensor:
        """[n, bag] to [n, width]. Row 0 is padding."""
        if self.scale is not None and (self._kernel is None or self._kernel.device != ids.device):
            self._kernel = self.weight * self.scale
        weight = self.weight if self._kernel is None else self._kernel
        # Row 0 stays zero. Without a padding row to skip, torch takes a much quicker path.
        padding = 0 if self.training else None
        return nn.functional.embedding_bag(ids, weight, mode="sum", padding_idx=padding)


class Dense(Compressible):
    """A linear layer over [n, inputs]."""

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

    def forward(self, rows: Tensor) -> Tensor:
        if self.scale is None:
            return nn.functional.linear(rows, self.weight, self.bias)
        in_integers = HAS_INT8_KERNEL and rows.is_cpu
        if self._kernel is None or self._kernel.device != rows.device:
            kernel = self.weight if in_integers else self.weight * self.scale
            self._kernel = kernel.t().contiguous()
        if not in_integers or not len(rows):
            return torch.addmm(self.bias, rows, self._kernel.float())
        # A scale for each token keeps a document's result independent of its batch-mates.
        integers, scales = quantise_rows(rows)
        products = torch._int_mm(integers, self._kernel).float()
        return products.mul_(scales).mul_(self.scale.t()).add_(self.bias)
