"""The bridge between Thinc and our torch networks: optimisation and pickle-free storage."""

from collections.abc import Iterator
from typing import Any
from zlib import crc32

import safetensors.torch
import srsly
import torch
from thinc.api import Optimizer, Shim, get_torch_default_device
from torch import nn

from ..errors import DrsRolesError
from .compressible import Compressible


class Network(nn.Module):
    """A module that can be rebuilt from `spec`, the plain arguments of its constructor."""

    def __init__(self, **spec: Any) -> None:
        super().__init__()
        self.spec = spec

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def compressibles(self) -> Iterator[tuple[str, Compressible]]:
        return ((n, layer) for n, layer in self.named_modules() if isinstance(layer, Compressible))

    def compress(self) -> None:
        for _, layer in self.compressibles():
            layer.compress()

    def prepare_training(self, dropout: float) -> None:
        self.train()
        for layer in self.modules():
            if isinstance(layer, Compressible):
                layer.expand()
            elif isinstance(layer, nn.Dropout):
                layer.p = dropout


class NetworkShim(Shim):
    """Holds a network, which exists once it has been initialised or loaded.

    It takes its settings from Thinc's optimizer but steps with torch's fused AdamW, which is
    several times quicker on a transformer. Parameter averaging does not apply to it.
    """

    def __init__(self, network_type: type[Network], learn_rate_scale: float = 1.0) -> None:
        super().__init__(None)
        self.network_type = network_type
        self.learn_rate_scale = learn_rate_scale
        # As in spaCy, the device is the one in force when the pipeline is built.
        self.torch_device = get_torch_default_device()

    @property
    def is_ready(self) -> bool:
        return self._model is not None

    @property
    def network(self) -> Any:
        if self._model is None:
            raise DrsRolesError(
                "this drs_srl has no weights: train it, or load a trained pipeline. "
                "The bundled weights fit only the default model config."
            )
        return self._model

    def set_network(self, network: Network) -> None:
        self._model = network.to(self.torch_device).float().eval()
        self._optimizer = None

    def finish_update(self, optimizer: Optimizer) -> None:
        if self._model is None:
            return
        parameters = [p for p in self._model.parameters() if p.grad is not None]
        if not parameters:
            return
        if self._optimizer is None:
            self._optimizer = torch.optim.AdamW(
                [p for p in self._model.parameters() if p.requires_grad],
                betas=(float(optimizer.b1), float(optimizer.b2)),
                eps=optimizer.eps,
                weight_decay=optimizer.L2,
                fused=True,
            )
        if optimizer.grad_clip:
            nn.utils.clip_grad_norm_(parameters, optimizer.grad_clip)
        self._optimizer.param_groups[0]["lr"] = optimizer.learn_rate * self.learn_rate_scale
        self._optimizer.step()
        self._optimizer.zero_grad()

    def to_device(self, device_type: str, device_id: int) -> None:
        self.torch_device = torch.device("cpu" if device_type == "cpu" else f"cuda:{device_id}")
        if self._model is not None:
            self._model.to(self.torch_device)

    def to_bytes(self) -> bytes:
        if self._model is None:
            return b""
        tensors = {name: tensor.cpu() for name, tensor in self._model.state_dict().items()}
        spec = srsly.json_dumps(self._model.spec)
        message = {"spec": spec, "tensors": safetensors.torch.save(tensors)}
        return srsly.msgpack_dumps({**message, "checksum": _checksum(message)})

    def from_bytes(self, data: bytes) -> NetworkShim:
        if not data:
            return self
        message: Any = srsly.msgpack_loads(data)
        if "checksum" in message and message["checksum"] != _checksum(message):  # since version 2
            raise ValueError("the checksum does not match")
        spec: Any = srsly.json_loads(message["spec"])
        with torch.device("meta"):  # which takes no memory, and none of the caller's random numbers
            network = self.network_type(**spec)
        tensors = safetensors.torch.load(message["tensors"])
        for name, layer in network.compressibles():
            if f"{name}.scale" in tensors:
                layer.assign(tensors[f"{name}.weight"], tensors[f"{name}.scale"])
        network.load_state_dict(tensors, assign=True)
        self.set_network(network)
        return self


def _checksum(message: dict[str, Any]) -> int:
    return crc32(message["tensors"], crc32(message["spec"].encode()))
