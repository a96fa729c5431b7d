"""Loads a causal model, and puts the app's prompts to it."""

import platform
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypedDict

import torch
from peft import PeftModel
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerBase

from tomscope_trainer.cpu_decoding import suit_to_cpu
from tomscope_trainer.protocol import UserError, first_line

# For a base model. It is saved with the trained weights, so later runs ask in the same way.
PLAIN_TEMPLATE = "{% for message in messages %}{{ message['content'] + '\\n\\n' }}{% endfor %}"
# Prompt tokens in one batch, by which a batch of long stories is smaller than one of short ones.
BATCH_TOKENS = 12_000


class Asked(TypedDict):
    row: int
    messages: list[dict[str, str]]
    prefill: str | None


class Answered(TypedDict):
    row: int
    output: str
    finishReason: str


def has_gpu(cpu_only: bool) -> bool:
    return not cpu_only and torch.cuda.is_available()


def has_bfloat16(cpu_only: bool) -> bool:
    """Only in hardware: emulated, it is slower than full precision."""
    if has_gpu(cpu_only):
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.cpu._is_avx512_bf16_supported()


def describe_hardware(device: torch.device, processes: int) -> str:
    if device.type == "cuda":
        return f"{processes} × {torch.cuda.get_device_name(device)}"  # noqa: RUF001
    if device.type == "cpu":
        return f"CPU ({platform.machine()}), threads: {processes * torch.get_num_threads()}"
    return device.type


def load_model(
    name: str, dtype: torch.dtype, adapter: str | None = None, *, on_cpu: bool = False
) -> tuple[Any, PreTrainedTokenizerBase]:
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = AutoModelForCausalLM.from_pretrained(name, dtype=dtype, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise UserError(
            f"{name} could not be loaded as a causal model: {first_line(error)} Give a Hugging "
            "Face id or a folder with safetensors weights, and set HF_TOKEN for a gated model."
        ) from error
    tokenizer.chat_template = tokenizer.chat_template or PLAIN_TEMPLATE
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    if on_cpu:
        suit_to_cpu(model)
    return PeftModel.from_pretrained(model, adapter) if adapter else model, tokenizer


def save_whole(model: Any, tokenizer: PreTrainedTokenizerBase, folder: str | Path) -> Any:
    """Merges any adapter in. At fp32, since in half precision small updates would round away."""
    # On the CPU, since a GPU that held the model in half precision may have no room for it whole.
    whole = model.cpu().float().merge_and_unload() if isinstance(model, PeftModel) else model
    whole.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return whole


def prompt_text(tokenizer: PreTrainedTokenizerBase, asked: Asked) -> str:
    chat = tokenizer.apply_chat_template(
        asked["messages"], tokenize=False, add_generation_prompt=True
    )
    # Some templates write the first token, which their tokenizer would then add a second time.
    added = tokenizer.decode(tokenizer.encode(""))
    return str(chat).removeprefix(str(added)) + (asked["prefill"] or "")


def end_tokens(model: Any, tokenizer: PreTrainedTokenizerBase) -> list[int]:
    configured = model.generation_config.eos_token_id
    listed = configured if isinstance(configured, list) else [configured]
    return [token for token in [*listed, tokenizer.eos_token_id] if token is not None]


def in_batches(tokenizer: PreTrainedTokenizerBase, prompts: list[Asked]) -> Iterator[list[Asked]]:
    batch: list[Asked] = []
    longest = 0
    for asked in prompts:
        length = len(tokenizer.encode(prompt_text(tokenizer, asked)))
        if batch and max(longest, length) * (len(batch) + 1) > BATCH_TOKENS:
            yield batch
            batch, longest = [], 0
        batch.append(asked)
        longest = max(longest, length)
    if batch:
        yield batch


@torch.no_grad()
def answer_greedily(
    model: Any, tokenizer: PreTrainedTokenizerBase, batch: list[Asked], max_tokens: int
) -> list[Answered]:
    """Always the likeliest token, whatever the model's own settings say."""
    if not batch:
        return []
    texts = [prompt_text(tokenizer, asked) for asked in batch]
    inputs = tokenizer(texts, padding=True, padding_side="left", return_tensors="pt")
    ends = end_tokens(model, tokenizer)
    sequences = model.generate(
        **inputs.to(model.device),
        max_new_tokens=max_tokens,
        do_sample=False,
        repetition_penalty=1.0,
        use_cache=True,
        eos_token_id=ends,
        pad_token_id=tokenizer.pad_token_id,
    )
    replies = sequences[:, inputs["input_ids"].shape[1] :].tolist()
    return [
        {
            "row": asked["row"],
            "output": str(tokenizer.decode(tokens, skip_special_tokens=True)),
            "finishReason": "stop" if set(tokens) & set(ends) else "length",
        }
        for asked, tokens in zip(batch, replies, strict=True)
    ]
