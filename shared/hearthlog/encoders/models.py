"""Sentence encoders from sentence-transformers. Nothing else imports torch, and this only when loading."""

import copy
import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from hearthlog.core.errors import Unavailable
from hearthlog.core.recognisers import Vectors

log = logging.getLogger(__name__)

# Fixed, so that an edit on the hub changes no timeline. Any other encoder is taken at its latest commit.
REVISIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/all-distilroberta-v1": "842eaed40bee4d61673a81c92d5689a8fed7a09f",
}

# Texts at once, sorted by length and cut at the model's limit. On a CPU, more would not stay in its cache.
CPU_BATCH = 8
GPU_BATCH = 256

# These show the usual range of each input of each layer. They set no limit: other texts are not clipped.
_TYPICAL = (
    "The activity began at seven hours AM in the morning and finished at eight hours AM in the morning. "
    "The activity lasted for twelve minutes.",
    "The activity took place mainly in the kitchen near the stove and partly in the hall. The sensors that "
    "fired most were the power sensor on the kettle and the motion sensor in the bathroom.",
    "The activity lasted for six hours at night and was not noticed in any room. No sensor fired.",
    "bedroom bed on, living room television off, front door on, phone off",
)
_TRIAL = (
    "The activity took place mainly in the study near the desk. It lasted for forty seconds.",
    "The sensor that fired most was the contact sensor on the wardrobe in the bedroom.",
)
LEAST_COSINE = 0.998
_TINY = 1e-12


class SentenceEncoder:
    def __init__(self, name: str) -> None:
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging as transformers_logging

        transformers_logging.disable_progress_bar()
        folder = _folder(name, REVISIONS.get(name))
        self.revision = folder.name
        # Phrases are few, and on a CPU their vectors are the same with and without a GPU at hand.
        self._model = SentenceTransformer(str(folder), device="cpu")

    def exact(self, texts: Sequence[str]) -> Vectors:
        import torch

        # One thread sums in one order on any machine, and does not spin waiting for a busy core.
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            return _encode(self._model, texts, 1)
        finally:
            torch.set_num_threads(threads)

    def fast(self, texts: Sequence[str]) -> Vectors:
        model = self._fast_model
        return _encode(model, texts, GPU_BATCH if model.device.type == "cuda" else CPU_BATCH)

    @cached_property
    def _fast_model(self) -> Any:
        import torch

        if torch.cuda.is_available():
            return copy.deepcopy(self._model).to("cuda", torch.float16)
        # Without the instructions for them, int8 and bfloat16 are slower than full precision.
        if all(map(torch.cpu.get_capabilities().get, ("avx512_vnni", "avx512_bf16"))):
            model = _in_low_precision(self._model)
            if np.sum(_encode(model, _TRIAL, 1) * self.exact(_TRIAL), axis=1).min() >= LEAST_COSINE:
                return model
            log.warning("the encoder loses too much at low precision, and runs at full precision")
        return self._model


def _in_low_precision(model: Any) -> Any:
    """A copy whose linear layers multiply in int8 or bfloat16. It shares the original's parameters."""
    import torch

    model = copy.deepcopy(model, {id(parameter): parameter for parameter in model.parameters()})
    inputs = defaultdict(list)
    with ExitStack() as hooks:
        for layer in model.modules():
            if type(layer) is torch.nn.Linear:
                hooks.enter_context(
                    layer.register_forward_pre_hook(lambda one, given: inputs[one].append(given[0]))
                )
        _encode(model, _TYPICAL, 1)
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
    import torch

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


def _encode(model: Any, texts: Sequence[str], batch_size: int) -> Vectors:
    rows = model.encode(list(texts), batch_size=batch_size, convert_to_tensor=True, show_progress_bar=False)
    vectors: Vectors = rows.float().cpu().numpy()
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def _folder(name: str, revision: str | None) -> Path:
    """The model's snapshot, named after its commit. The hub is asked only if it is not on disk."""
    from huggingface_hub import snapshot_download

    files = ["*.json", "*.txt", "model.safetensors", "[0-9]_*/*", "*.model"]
    try:
        folder = Path(snapshot_download(name, revision=revision, allow_patterns=files, local_files_only=True))
        if (folder / "model.safetensors").exists():
            return folder
    except (OSError, ValueError):
        log.info("downloading the encoder %s", name)
    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=files))
    except Exception as error:
        raise Unavailable(f"the encoder {name}") from error
