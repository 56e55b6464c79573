"""Matrix products in 8-bit integers.

Each row of the input has a scale of its own, so that no text's result depends on its batch-mates.
"""

import torch
from torch import Tensor

INT8_MAX = 127
# Without VNNI, x86 adds two products in 16 bits, which overflows unless weights have 7.
INT7_MAX = 63
_OFFSET = 128  # the kernels take unsigned inputs

_CPU = torch.cpu.get_capabilities()
HAS_INT8_KERNEL = bool(_CPU.get("avx2")) and hasattr(torch.ops.onednn, "qlinear_pointwise")
HAS_VNNI = bool(_CPU.get("avx512_vnni") or _CPU.get("avx_vnni"))


def usual_height(rows: int) -> int:
    """Round up to one of a few heights, as oneDNN compiles and keeps a kernel for each."""
    step = max(8, 1 << max(0, rows.bit_length() - 5))
    return max(1, -(-rows // step)) * step


def quantise_rows(rows: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    """[n, width] to int8 [n, width] and scales [n, 1]."""
    scales = _peaks(rows) / limit
    return (rows / scales).round_().to(torch.int8), scales


def _peaks(rows: Tensor) -> Tensor:
    return rows.abs().amax(-1, keepdim=True).clamp_min_(1e-12)


class IntegerProduct:
    """Multiplies rows by a weight matrix, given as int8 [outputs, inputs] with scales [outputs, 1].

    Processors without oneDNN's kernels multiply the same integers in float32.
    """

    def __init__(self, weight: Tensor, scale: Tensor, bias: Tensor) -> None:
        self.bias = bias
        self.has_kernel = HAS_INT8_KERNEL and weight.is_cpu
        if self.has_kernel and not HAS_VNNI and weight.abs().max() > INT7_MAX:
            weight, scale = quantise_rows(weight * scale, INT7_MAX)  # version 1 stored 8 bits
        self.scale = scale.flatten() / INT8_MAX
        # A whole row, since torch does not vectorise over two scalars.
        self.half_up = scale.new_full(weight.shape[1:], _OFFSET + 0.5)
        if self.has_kernel:
            self.weight = torch.ops.onednn.qlinear_prepack(weight, None)
            self.zeros = torch.zeros(len(weight), dtype=torch.long)
            self.shift = -_OFFSET * weight.sum(1) * self.scale
        else:
            self.weight = weight.t().contiguous().float()

    def __call__(self, rows: Tensor) -> Tensor:
        peaks = _peaks(rows)
        integers = torch.addcdiv(self.half_up, rows, peaks, value=INT8_MAX).short()
        if self.has_kernel:
            products = self._multiply(integers.byte())  # far quicker than straight from floats
        else:
            products = (integers.sub_(_OFFSET).float() @ self.weight).mul_(self.scale)
        return torch.addcmul(self.bias, products, peaks, out=products)

    def _multiply(self, integers: Tensor) -> Tensor:
        height, width = integers.shape
        if usual_height(height) > height:
            return self._multiply(integers.resize_(usual_height(height), width))[:height]
        weights = self.weight, self.scale, self.zeros, self.shift
        as_floats: tuple = 1.0, 0, torch.float32, "none", [], ""
        return torch.ops.onednn.qlinear_pointwise.default(integers, 1.0, 0, *weights, *as_floats)
