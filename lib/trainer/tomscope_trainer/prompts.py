"""Puts the app's prompts to a model."""

import re
from collections.abc import Iterator
from typing import Any, TypedDict

import torch
from jinja2 import TemplateError
from transformers import PreTrainedTokenizerBase

from tomscope_trainer.protocol import UserError

# Prompt tokens in one batch, by which a batch of long stories is smaller than one of short ones.
BATCH_TOKENS = 12_000
# The templates of reasoning models, such as DeepSeek-R1's, start the reply themselves.
OPENED_REASONING = re.compile(r"<think>\s*$")


class Asked(TypedDict):
    row: int
    messages: list[dict[str, str]]
    prefill: str | None


class Answered(TypedDict):
    row: int
    output: str
    finishReason: str


def prompt_text(tokenizer: PreTrainedTokenizerBase, asked: Asked) -> str:
    """As lib/models/onnx/chat-prompt.ts has it, so that a model is trained as it will be asked."""
    chat = render(tokenizer, asked["messages"])
    if asked["prefill"] is None:
        return chat
    return OPENED_REASONING.sub("", chat) + asked["prefill"]


def render(tokenizer: PreTrainedTokenizerBase, messages: list[dict[str, str]]) -> str:
    """Some templates, such as Gemma 2's, raise an error at a system turn."""
    try:
        chat = tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
    except TemplateError:
        if [message["role"] for message in messages[:2]] != ["system", "user"]:
            raise
        system, user, *rest = messages
        both = {"role": "user", "content": f"{system['content']}\n\n{user['content']}"}
        return render(tokenizer, [both, *rest])
    return str(chat)


def require_context(model: Any, tokens: int) -> None:
    """Past its context a model goes on without complaint, and writes nonsense."""
    context = getattr(model.config.get_text_config(), "max_position_embeddings", tokens)
    if tokens > context:
        raise UserError(
            f"A question and its output may take {tokens:,} tokens, and the model's context holds "
            f"{context:,}. Choose the brief prompt, shorter stories, fewer tokens or another model."
        )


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
    if not batch:
        return []
    texts = [prompt_text(tokenizer, asked) for asked in batch]
    inputs = tokenizer(texts, padding=True, padding_side="left", return_tensors="pt")
    prompt_length = inputs["input_ids"].shape[1]
    require_context(model, prompt_length + max_tokens)
    ends = end_tokens(model, tokenizer)
    sequences = model.generate(
        **inputs.to(model.device),
        max_new_tokens=max_tokens,
        do_sample=False,
        eos_token_id=ends,
        pad_token_id=tokenizer.pad_token_id,
    )
    replies = sequences[:, prompt_length:].tolist()
    return [
        {
            "row": asked["row"],
            "output": str(tokenizer.decode(tokens, skip_special_tokens=True)),
            "finishReason": "stop" if set(tokens) & set(ends) else "length",
        }
        for asked, tokens in zip(batch, replies, strict=True)
    ]
