"""Makes an encoder faster on a processor that has instructions for int8 and bfloat16."""

import copy
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import torch

# These show the usual range of each input of each layer. They set no limit: other texts are not clipped.
_TYPICAL = (
    "The activity began at seven hours AM in the morning and finished at eight hours AM in the morning. "
    "The activity lasted for twelve minutes.",
    "The activity took place mainly in the kitchen near the stove and partly in the hall. The sensors that "
    "fired most were the power sensor on the kettle and the motion sensor in the bathroom.",
    "The activity lasted for six hours at night and was not noticed in any room. No sensor fired.",
    "bedroom bed on, living room television off, front door on, phone off",
)
_TINY = 1e-12


def in_low_precision(model: Any) -> Any:
    """A copy whose linear layers multiply in int8 or bfloat16. It shares the original's parameters."""
    model = copy.deepcopy(model, {id(parameter): parameter for parameter in model.parameters()})
    inputs = defaultdict(list)
    with ExitStack() as hooks:
        for layer in model.modules():
            if type(layer) is torch.nn.Linear:
                hooks.enter_context(
                    layer.register_forward_pre_hook(lambda one, given: inputs[one].append(given[0]))
                )
        model.encode(list(_TYPICAL), batch_size=1, show_progress_bar=False)
    with torch.no_grad():
        for layer, seen in inputs.items():
            # A layer that narrows takes a few large activations among many small: int8 loses most there.
            if layer.in_features > layer.out_features:
                layer.forward = _bfloat16_forward(layer)
            else:
                layer.forward = _int8_forward(layer, torch.cat([one.flatten(0, -2) for one in seen]))
    return model


def _bfloat16_forward(layer: Any) -> Callable[[Any], Any]:
    narrow = copy.deepcopy(layer).bfloat16()
    return lambda given: narrow(given.bfloat16()).float()


def _int8_forward(layer: Any, typical: Any) -> Callable[[Any], Any]:
    """Weights have a scale for each output, and inputs one for each token, whatever else is in the batch."""
    # A few inputs are far larger than the rest, which would round to nothing beside them. So each input's
    # mean moves into the bias, and part of its range into the weights, as in SmoothQuant (Xiao et al.).
    mean = typical.mean(0)
    spread, reach = (typical - mean).abs().amax(0), layer.weight.abs().amax(0)
    gain = (reach.clamp(min=_TINY) / spread.clamp(min=spread.mean() / 2 + _TINY)).sqrt()
    shift, bias = -mean * gain, torch.nn.functional.linear(mean, layer.weight, layer.bias)
    weights, weight_scales = _quantised(layer.weight / gain)
    weights, weight_scales = weights.T.contiguous(), weight_scales.T

    def forward(given: Any) -> Any:
        tokens, token_scales = _quantised(torch.addcmul(shift, given.flatten(0, -2), gain))
        rows = torch._int_mm(tokens, weights).float().mul_(weight_scales)
        return torch.addcmul(bias, rows, token_scales, out=rows).unflatten(0, given.shape[:-1])

    return forward


def _quantised(rows: Any) -> tuple[Any, Any]:
    """The rows in int8, and a column of their scales. It overwrites `rows`."""
    scales = rows.amax(1, keepdim=True).maximum(-rows.amin(1, keepdim=True)).clamp_(min=_TINY) / 127
    return rows.div_(scales).round_().char(), scales
