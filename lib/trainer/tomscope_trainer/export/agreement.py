"""Measures how closely an exported graph follows PyTorch."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

import numpy as np
import onnxruntime
import torch

from tomscope_trainer.export.source import Source
from tomscope_trainer.loading import load_weights

# Of different lengths, so that the batch is padded.
PROMPTS = (
    "Ines puts her keys in the vase and goes out. Tom moves them to the drawer. "
    "Where will Ines look for her keys, and why?",
    "A tin marked 'tea' holds buttons. Omar has never opened it. What does he think is inside?",
    "Mei hides a coin under the rug while Raj watches. After Raj leaves, she moves it to the "
    "shelf. Where does Mei think that Raj will search? Reason step by step.",
    "Lena did not hear that the meeting was moved. Write an if-then rule about what she believes.",
)
NEW_TOKENS = 24
# Two tokens this close are a tie, which the order of additions may break either way.
TIED_LOGITS = 1e-3


@dataclass(frozen=True)
class Reference:
    """PyTorch's greedy answers at fp32."""

    prompt_ids: torch.Tensor  # (prompt, position), padded on the left
    prompt_mask: torch.Tensor
    answer_ids: torch.Tensor  # (prompt, step)
    answer_mask: torch.Tensor  # false after the end of the answer
    logits: torch.Tensor  # (prompt, step, vocabulary)


class Agreement(TypedDict):
    prompts: int
    sameAnswers: int
    tokens: int
    sameTokens: int
    meanKl: float


def answer_with_pytorch(source: Source) -> Reference:
    model = load_weights(source.name, torch.float32, source.folder)
    texts = source.tokenizer.apply_chat_template(
        [[{"role": "user", "content": prompt}] for prompt in PROMPTS],
        add_generation_prompt=True,
        tokenize=False,
    )
    prompts = source.tokenizer(texts, add_special_tokens=False, padding=True, return_tensors="pt")
    output = model.generate(
        input_ids=prompts.input_ids,
        attention_mask=prompts.attention_mask,
        max_new_tokens=NEW_TOKENS,
        do_sample=False,
        pad_token_id=source.tokenizer.pad_token_id,
        output_logits=True,
        return_dict_in_generate=True,
    )
    answer_ids = output.sequences[:, prompts.input_ids.shape[1] :]
    is_end = torch.isin(answer_ids, torch.tensor(model.generation_config.eos_token_id or [])).long()
    ends_before = is_end.cumsum(dim=1) - is_end
    logits = torch.stack(output.logits, dim=1)
    return Reference(
        prompts.input_ids, prompts.attention_mask, answer_ids, ends_before == 0, logits
    )


def measure_agreement(graph: Path, reference: Reference) -> Agreement:
    logits = _follow_answers(graph, reference)
    picked = reference.logits.gather(2, logits.argmax(dim=2, keepdim=True)).squeeze(2)
    differs = (reference.logits.amax(dim=2) - picked > TIED_LOGITS) & reference.answer_mask
    divergence = torch.nn.functional.kl_div(
        logits.log_softmax(dim=2),
        reference.logits.log_softmax(dim=2),
        log_target=True,
        reduction="none",
    ).sum(dim=2)
    tokens = int(reference.answer_mask.sum())
    return Agreement(
        prompts=len(PROMPTS),
        sameAnswers=int((~differs.any(dim=1)).sum()),
        tokens=tokens,
        sameTokens=tokens - int(differs.sum()),
        meanKl=round(float(divergence[reference.answer_mask].mean().abs()), 6),
    )


def _follow_answers(graph: Path, reference: Reference) -> torch.Tensor:
    """The graph's logits at each step of PyTorch's answers, fed to it through its cache.

    Following those answers keeps one early difference from making all later tokens differ.
    """
    session = onnxruntime.InferenceSession(graph, providers=["CPUExecutionProvider"])
    cache = {
        value.name: np.zeros((len(PROMPTS), value.shape[1], 0, value.shape[3]), np.float32)
        for value in session.get_inputs()
        if value.name.startswith("past_key_values")
    }
    present_names = [name.replace("past_key_values", "present") for name in cache]
    gives_only_new = any(value.name == "position_ids" for value in session.get_inputs())
    new_ids, mask = reference.prompt_ids, reference.prompt_mask
    steps = []
    for next_ids in torch.split(reference.answer_ids, 1, dim=1):
        inputs = {
            "input_ids": new_ids.contiguous().numpy(),
            "attention_mask": mask.numpy(),
            "num_logits_to_keep": np.array(1, np.int64),
        }
        if gives_only_new:
            positions = (mask.cumsum(dim=1) - 1).clamp(min=0)[:, -new_ids.shape[1] :]
            inputs["position_ids"] = positions.contiguous().numpy()
        logits, *present = session.run(["logits", *present_names], inputs | cache)
        if gives_only_new:
            present = [
                np.concatenate(both, 2) for both in zip(cache.values(), present, strict=True)
            ]
        steps.append(torch.from_numpy(logits))
        cache = dict(zip(cache, present, strict=True))
        new_ids, mask = next_ids, torch.cat([mask, torch.ones_like(next_ids)], dim=1)
    return torch.cat(steps, dim=1)
