"""A real language model on loopback: llama.cpp from conda-forge, serving SmolLM2-135M-Instruct."""

import json
import secrets
import signal
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import gguf
import huggingface_hub
import numpy as np
import safetensors

from fieldnote.cli.stack import conda
from fieldnote.cli.stack.cache import Cache, default_folder
from fieldnote.cli.stack.processes import LOOPBACK, Command, answers, free_port
from tests.integration.servers import Server, blocking

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONTEXT_TOKENS = 8192
_FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]


class LlamaServer(Server):
    """`settings` are the fields of `Settings` that lead to it."""

    def __init__(self, folder, model=MODEL, context_tokens=CONTEXT_TOKENS):
        server = _Llama(*blocking(_fetch(model)), context_tokens, free_port(), secrets.token_hex())
        super().__init__(server, folder / "llama.log")
        self.settings = {"llm_url": f"{server.url}/v1", "llm_model": model, "llm_key": server.key}


@dataclass(frozen=True)
class _Llama:
    program: Path
    weights: Path
    context_tokens: int
    port: int
    key: str

    @property
    def url(self):
        return f"http://{LOOPBACK}:{self.port}"

    def command(self):
        arguments = [self.program, "-m", self.weights, "--host", LOOPBACK, "--port", self.port]
        arguments += ["-c", self.context_tokens, "-np", 1, "-t", 1, "--cache-ram", 0, "--jinja"]
        environment = {"LLAMA_API_KEY": self.key}
        return Command("llama", list(map(str, arguments)), environment, stop_signal=signal.SIGKILL)

    async def is_ready(self):
        return await answers(f"{self.url}/health")


async def _fetch(model):
    cache = Cache(default_folder())
    programs = await cache.fetched(
        "llama.cpp", "llama.cpp", lambda prefix: conda.install(prefix, "llama.cpp * cpu*")
    )
    weights = await cache.fetched(Path(model).name, model, partial(_fetch_weights, model))
    return programs / "bin/llama-server", weights / "model.gguf"


async def _fetch_weights(model, folder):
    """The model's makers publish it as safetensors, which llama.cpp does not read."""
    folder.mkdir()
    with tempfile.TemporaryDirectory(dir=folder) as downloads:
        for name in _FILES:
            huggingface_hub.hf_hub_download(model, name, local_dir=downloads)
        _convert(Path(downloads), folder / "model.gguf")


def _convert(source, target):
    config = json.loads((source / "config.json").read_text())
    writer = gguf.GGUFWriter(target, "llama", use_temp_file=True)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    _add_tokenizer(writer, source)
    _add_tensors(writer, source, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_tokenizer(writer, source):
    tokenizer = json.loads((source / "tokenizer.json").read_text())
    ids = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(ids, key=ids.get)
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if each in special else kinds.NORMAL for each in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_add_bos_token(False)
    chat = json.loads((source / "tokenizer_config.json").read_text())
    writer.add_chat_template(chat["chat_template"])


def _add_tensors(writer, source, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    types = gguf.GGMLQuantizationType
    for name, stored in safetensors.deserialize((source / "model.safetensors").read_bytes()):
        packed = np.frombuffer(stored["data"], np.uint8)
        tensor = gguf.dequantize(packed, types[stored["dtype"]]).reshape(stored["shape"])
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring rows of a head; the original, rows half a head apart.
            tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2)
            tensor = tensor.reshape(stored["shape"])
        kind = types.Q8_0 if tensor.ndim == 2 else types.F32
        new_name = names.get_name(name, try_suffixes=(".weight",))
        writer.add_tensor(new_name, gguf.quantize(tensor, kind), raw_dtype=kind)
