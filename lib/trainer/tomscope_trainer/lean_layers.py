"""Linear layers made ready once for the many small products of decoding on a CPU."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from peft.tuners.lora.layer import Linear as LoraLinear

Forward = Callable[[torch.Tensor], torch.Tensor]

# A hint for the layout of packed weights. Any number of rows can then be multiplied.
USUAL_ROWS = 16


def _folded(layer: Any) -> Forward:
    """One product, with the weights on the left, which is the quicker way round for a few rows."""
    weight, bias = layer.weight, layer.bias
    for adapter in getattr(layer, "active_adapters", []):
        weight = weight + layer.get_delta_weight(adapter)

    def forward(given: torch.Tensor) -> torch.Tensor:
        product = (weight @ given.flatten(0, -2).T).T.contiguous().view(*given.shape[:-1], -1)
        result: torch.Tensor = product if bias is None else product + bias
        return result

    return forward


def _packed(layer: Any) -> Forward:
    """In half precision an adapter that was folded in would round away, so it is kept apart."""
    # PyTorch would otherwise put the weights in this layout again for every token.
    weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight, USUAL_ROWS)
    bias, dtype = layer.bias, layer.weight.dtype
    adapters = [
        (
            layer.lora_A[name].weight.T.to(dtype).contiguous(),
            (layer.lora_B[name].weight.T * layer.scaling[name]).to(dtype).contiguous(),
        )
        for name in getattr(layer, "active_adapters", [])
    ]

    def forward(given: torch.Tensor) -> torch.Tensor:
        rows = given.flatten(0, -2).to(dtype)
        product: torch.Tensor = torch.ops.mkldnn._linear_pointwise(
            rows, weight, bias, "none", [], ""
        )
        for down, up in adapters:
            product.addmm_(rows @ down, up)
        return product.view(*given.shape[:-1], -1)

    return forward


def _outer_linear_layers(module: torch.nn.Module) -> Iterator[Any]:
    for child in module.children():
        if isinstance(child, torch.nn.Linear | LoraLinear):
            yield child
        else:
            yield from _outer_linear_layers(child)


@contextmanager
def lean_layers(model: Any) -> Iterator[None]:
    """For fp32, and for bf16 on a CPU that has it in hardware."""
    prepare = _folded if model.dtype == torch.float32 else _packed
    forwards = {layer: prepare(layer) for layer in _outer_linear_layers(model)}
    for layer, forward in forwards.items():
        layer.forward = forward
    try:
        yield
    finally:
        for layer in forwards:
            del layer.forward
