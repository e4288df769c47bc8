"""Linear layers for inference on a CPU, with their weights laid out once for oneDNN.

`nn.Linear` converts its weight at each call, which is half the time of a step of decoding.
"""

import torch
from torch import Tensor, nn


def pack(model: nn.Module, rows: int) -> None:
    """Replace the model's linear layers with ones that are fastest on `rows` at a time."""
    for parent in list(model.modules()) if torch.backends.mkldnn.is_available() else ():
        for name, child in list(parent.named_children()):
            if type(child) is nn.Linear:
                setattr(parent, name, _Packed(child, rows))


class _Packed(nn.Module):
    def __init__(self, layer: nn.Linear, rows: int) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), rows)
        self.bias = None if layer.bias is None else layer.bias.detach()

    def forward(self, x: Tensor) -> Tensor:
        return torch.ops.mkldnn._linear_pointwise(x, self.weight, self.bias, "none", [], "")
