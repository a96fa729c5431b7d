"""The library's decoding, less the work that a GPU would not notice and a CPU does."""

from functools import partial
from typing import Any

import torch
from transformers import AttentionInterface, AttentionMaskInterface, DynamicCache
from transformers.masking_utils import eager_mask

from tomscope_trainer.lean_layers import lean_layers

# Their only state is a cache of keys and values, and their attention is the plain one.
PLAIN_MODELS = ("llama", "qwen2", "qwen3")
ATTENTION = "tomscope_cpu"


def _attend(
    _module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    mask: torch.Tensor | None,
    scaling: float,
    **_: object,
) -> tuple[torch.Tensor, None]:
    """Heads that share keys are stacked, where the library would copy the keys for each."""
    batch, heads, length, size = query.shape
    if length > 1 and not torch.is_grad_enabled():
        # The fused kernel saves memory on long prompts, but its backward pass is the slower one.
        mixed = torch.nn.functional.scaled_dot_product_attention(
            query, key, value, mask, is_causal=mask is None, scale=scaling, enable_gqa=True
        )
        return mixed.transpose(1, 2), None
    stacked = (query * scaling).reshape(batch, key.shape[1], -1, size)
    scores = (stacked @ key.mT).view(batch, heads, length, -1)
    weights = (scores if mask is None else scores + mask).softmax(-1, dtype=torch.float32)
    mixed = weights.to(value.dtype).view(*stacked.shape[:3], -1) @ value
    return mixed.view(batch, heads, length, size).transpose(1, 2), None


def sample(scores: torch.Tensor) -> torch.Tensor:
    """One random number a row, where `torch.multinomial` draws one for every token there is."""
    reached = scores.softmax(-1).cumsum(-1, dtype=torch.float64)
    drawn = torch.rand(len(scores), 1, dtype=torch.float64) * reached[:, -1:]
    return torch.searchsorted(reached, drawn, right=True).squeeze(1)


def _shared_opening(tokens: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """The tokens that all the prompts begin with, leaving each at least one of its own."""
    lengths = mask.sum(1, keepdim=True)
    places = tokens.shape[1] - lengths + torch.arange(int(lengths.min()) - 1)
    openings = tokens.gather(1, places)
    shared = (openings == openings[0]).all(0).cumprod(0).sum()
    return openings[:1, :shared]


def _decode(
    model: Any,
    input_ids: torch.Tensor,
    logits_processor: Any,
    stopping_criteria: Any,
    generation_config: Any,
    **inputs: Any,
) -> torch.Tensor:
    """Reads what prompts share once, and drops each sequence from the batch when it ends."""
    cache = DynamicCache(config=model.config)

    def next_scores(tokens: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        positions = (mask.cumsum(1) - 1).clamp(min=0)[:, -tokens.shape[1] :]
        given = {"attention_mask": mask, "position_ids": positions, "cache": cache}
        logits: torch.Tensor = model(tokens, **given, use_cache=True, logits_to_keep=1).logits
        return logits[:, -1].float()

    mask = inputs.get("attention_mask")
    mask = torch.ones_like(input_ids) if mask is None else mask
    prompts, copies = torch.unique(torch.stack([input_ids, mask], 1), dim=0, return_inverse=True)
    tokens, mask = prompts.unbind(1)
    opening = _shared_opening(tokens, mask)
    if shared := opening.shape[1]:
        next_scores(opening, torch.ones_like(opening))
        cache.batch_repeat_interleave(len(tokens))
        # The opening now stands first, so the padding comes between it and each prompt's rest.
        mask = (mask.cumsum(1) > shared).long()
        mask[:, :shared] = 1
    scores = next_scores(tokens[:, shared:], mask)[copies]
    mask = mask[copies]
    cache.batch_select_indices(copies)

    sequences, rows = input_ids, torch.arange(len(input_ids))
    with lean_layers(model):
        while True:
            scores = logits_processor(sequences[rows], scores)
            column = torch.full((len(sequences), 1), generation_config.pad_token_id)
            column[rows, 0] = sample(scores) if generation_config.do_sample else scores.argmax(-1)
            sequences = torch.cat([sequences, column], 1)
            going = (~stopping_criteria(sequences[rows], scores)).nonzero().squeeze(1)
            if len(going) == 0:
                return sequences
            if len(going) < len(rows):
                cache.batch_select_indices(going)
            rows = rows[going]
            mask = torch.nn.functional.pad(mask[going], (0, 1), value=1)
            scores = next_scores(column[rows], mask)


def suit_to_cpu(model: Any) -> None:
    # Given a slice, PyTorch copies a frozen output layer once for each sequence of the batch.
    model.get_output_embeddings().register_forward_pre_hook(lambda _, given: given[0].contiguous())
    if model.config.model_type not in PLAIN_MODELS:
        return
    AttentionInterface.register(ATTENTION, _attend)
    AttentionMaskInterface.register(ATTENTION, eager_mask)
    model.set_attn_implementation(ATTENTION)
    model.generate = partial(model.generate, custom_generate=_decode)
