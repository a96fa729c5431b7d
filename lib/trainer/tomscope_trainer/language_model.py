"""A model with its tokenizer and any adapter, made ready for this machine, and saved again."""

from pathlib import Path
from typing import Any

import torch
from peft import PeftModel
from transformers import PreTrainedTokenizerBase

from tomscope_trainer.cpu_decoding import suit_to_cpu
from tomscope_trainer.hardware import has_gpu
from tomscope_trainer.loading import load_tokenizer, load_weights


def load_model(
    name: str, dtype: torch.dtype, adapter: str | None = None, *, shortcuts: bool = True
) -> tuple[Any, PreTrainedTokenizerBase]:
    model, tokenizer = load_weights(name, dtype), load_tokenizer(name)
    if has_gpu():
        # cuDNN plans its attention anew for each length, and in decoding each token brings one.
        torch.backends.cuda.enable_cudnn_sdp(False)
    elif shortcuts:
        suit_to_cpu(model)
    return PeftModel.from_pretrained(model, adapter) if adapter else model, tokenizer


def save_whole(model: Any, tokenizer: PreTrainedTokenizerBase, folder: str | Path) -> Any:
    """Merges any adapter in. At fp32, since in half precision small updates would round away."""
    # On the CPU, since a GPU that held the model in half precision may have no room for it whole.
    whole = model.cpu().float().merge_and_unload() if isinstance(model, PeftModel) else model
    whole.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return whole
