"""A real OpenAI-compatible server on loopback: llama.cpp's, with a small model from the Hugging Face hub."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
from platformdirs import user_cache_path

from tests.servers import eventually, free_port, running

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def converted(model):
    """The model as GGUF, with 8-bit weights. For the llama architecture with SmolLM's tokenizer."""
    path = user_cache_path("hearthlog", ensure_exists=True) / f"{model.rpartition('/')[2]}.gguf"
    if path.exists():
        return path
    import gguf
    from huggingface_hub import snapshot_download
    from safetensors.torch import load_file

    folder = Path(
        snapshot_download(model, allow_patterns=["config.json", "tokenizer*.json", "model.safetensors"])
    )
    config, tokenizer, chat = (
        json.loads((folder / f"{name}.json").read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(path.with_suffix(".part"), "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    vocabulary, added = tokenizer["model"]["vocab"], {one["content"] for one in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if one in added else gguf.TokenType.NORMAL for one in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in load_file(folder / "model.safetensors").items():
        weights, kind = tensor.float().numpy(), None
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring rows, where transformers rotates the two halves of a head.
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        if weights.ndim == 2:
            kind = gguf.GGMLQuantizationType.Q8_0
            weights = gguf.quantize(weights, kind)
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), weights, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path.with_suffix(".part").rename(path)


@contextmanager
def llama_server(model=MODEL):
    """Gives its URL."""
    program = os.environ.get("LLAMA_SERVER") or shutil.which("llama-server")
    if not program:
        raise SystemExit("put llama.cpp's llama-server on PATH, or name it in LLAMA_SERVER")
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = [program, "--model", converted(model), "--host", "127.0.0.1", "--port", port]
    command += ["--threads", 1, "--parallel", 1, "--ctx-size", 4096]

    def is_ready():
        assert process.poll() is None, "llama-server has stopped"
        with suppress(httpx.TransportError):
            return httpx.get(f"{url}/health").is_success

    with running(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        eventually(is_ready, 120, 0.2)
        yield url
