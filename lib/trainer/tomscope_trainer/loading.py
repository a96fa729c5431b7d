"""Loads a causal model so that it reads and writes just as it will in the app."""

from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import (
    AutoModelForCausalLM,
    AutoTokenizer,
    GenerationConfig,
    PreTrainedTokenizerBase,
)

from tomscope_trainer.protocol import UserError, first_line

# For a base model. It is saved with the trained weights, so later runs ask in the same way.
PLAIN_TEMPLATE = "{% for message in messages %}{{ message['content'] + '\\n\\n' }}{% endfor %}"


def _unloadable(name: str, error: Exception) -> UserError:
    return UserError(
        f"{name} could not be loaded as a causal model: {first_line(error).rstrip('.')}. Give a "
        "Hugging Face id or a folder with safetensors weights, and set HF_TOKEN for a gated model."
    )


def load_weights(name: str, dtype: torch.dtype, folder: Path | None = None) -> Any:
    try:
        loaded: Any = AutoModelForCausalLM.from_pretrained(
            folder or name, dtype=dtype, trust_remote_code=False, output_loading_info=True
        )
    except (OSError, ValueError, SafetensorError) as error:
        raise _unloadable(name, error) from error
    model, loading = loaded
    if hasattr(model, "peft_config"):
        raise UserError(f"{name} is only an adapter. Give a whole model, or a training's id.")
    # Transformers fills in missing weights at random, and only logs a warning.
    if loading["missing_keys"]:
        raise UserError(
            f"{name} lacks weights, such as {min(loading['missing_keys'])}. "
            "Save the whole model, with any adapter merged."
        )
    # A model's own beams, penalties and banned tokens would apply wherever a call is silent.
    own = model.generation_config
    model.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
        bos_token_id=own.bos_token_id, eos_token_id=own.eos_token_id, pad_token_id=own.pad_token_id
    )
    return model


def load_tokenizer(name: str) -> PreTrainedTokenizerBase:
    try:
        tokenizer: PreTrainedTokenizerBase = AutoTokenizer.from_pretrained(
            name, trust_remote_code=False
        )
    except (OSError, ValueError) as error:
        raise _unloadable(name, error) from error
    added = tokenizer.encode("")
    opening = "{{ bos_token }}" if tokenizer.bos_token_id in added else ""
    tokenizer.chat_template = tokenizer.chat_template or opening + PLAIN_TEMPLATE
    if added:
        # A prompt is what the template writes and no more, and TRL cannot be told to add nothing.
        tokenizer.add_bos_token = tokenizer.add_eos_token = False
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return tokenizer
