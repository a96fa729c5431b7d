"""GRPO as TRL does it, with rewards from the app."""

from typing import Any

import torch
from accelerate.utils import gather_object
from datasets import Dataset
from transformers import PreTrainedTokenizerBase
from trl.trainer.grpo_config import GRPOConfig
from trl.trainer.grpo_trainer import GRPOTrainer

from tomscope_trainer.prompts import end_tokens, prompt_text, require_context
from tomscope_trainer.relay import ask
from tomscope_trainer.train.options import lora_options, trainer_options
from tomscope_trainer.train.work import Work

# The mean of equal rewards may round. TRL divides the error by 1e-4, and Adam makes a whole step
# of however small a gradient.
ROUNDING_ERROR = 0.003


def _rollouts_of(inputs: dict[str, Any], rows: torch.Tensor) -> dict[str, Any]:
    return {
        name: value[rows] if torch.is_tensor(value) and value.ndim > 0 else value
        for name, value in inputs.items()
    }


def _without_padding(rollout: dict[str, Any]) -> dict[str, Any]:
    trimmed = dict(rollout)
    for part in ("prompt", "completion"):
        is_token = rollout[f"{part}_mask"][0].bool()
        for name in (f"{part}_ids", f"{part}_mask"):
            trimmed[name] = rollout[name][:, is_token]
    return trimmed


class SparingTrainer(GRPOTrainer):
    """Spares the backward pass what has no gradient: rollouts with no advantage, and padding.

    The loss is divided by the tokens of the whole step, so the update stays the same.
    """

    def compute_loss(self, model: Any, inputs: dict[str, Any], *args: Any, **options: Any) -> Any:
        loss_of = super().compute_loss
        teaches = inputs["advantages"].abs() > ROUNDING_ERROR
        inputs = {**inputs, "advantages": inputs["advantages"] * teaches}
        if self.beta != 0:
            return loss_of(model, inputs, *args, **options)
        # Every process must take part in every pass.
        teaches[0] |= ~teaches.any()
        if self.accelerator.num_processes > 1 or not self.args.use_cpu:
            return loss_of(model, _rollouts_of(inputs, teaches), *args, **options)
        # One rollout is enough to keep a CPU busy.
        rollouts = (_without_padding(_rollouts_of(inputs, row)) for row in teaches.nonzero())
        return sum(loss_of(model, rollout, *args, **options) for rollout in rollouts)


def grpo_trainer(
    work: Work, model: Any, tokenizer: PreTrainedTokenizerBase, rollouts: list[object]
) -> GRPOTrainer:
    """Adds each step's rollouts, from all processes, to `rollouts`."""
    settings, examples = work["settings"], work["examples"]
    ends = end_tokens(model, tokenizer)

    def reward(
        completions: list[str], completion_ids: list[list[int]], example: list[int], **_: object
    ) -> list[float | None]:
        asked = [examples[index] for index in example]
        request = {
            "strategy": settings["strategy"],
            "preset": settings["preset"],
            "convention": work["convention"],
            "items": [
                {**one["item"], "output": output}
                for one, output in zip(asked, completions, strict=True)
            ],
        }
        scores = ask("score", request)["items"]
        reasons = ["stop" if tokens[-1] in ends else "length" for tokens in completion_ids]
        own = [
            {"row": one["row"], "output": output, "finishReason": reason, **score}
            for one, output, reason, score in zip(asked, completions, reasons, scores, strict=True)
        ]
        rollouts.extend(gather_object(own))
        return [score["reward"] for score in scores]

    prompts = [prompt_text(tokenizer, one) for one in examples]
    longest = max(map(len, tokenizer(prompts)["input_ids"])) + settings["maxTokens"]
    require_context(model, longest)
    rows = [{"prompt": prompts[index], "example": index} for index in work["order"]]
    options = GRPOConfig(
        **trainer_options(work, settings["batch"] * settings["group"]),
        num_generations=settings["group"],
        max_completion_length=settings["maxTokens"],
        temperature=settings["temperature"],
        beta=settings["kl"],
        loss_type="dapo",
        lr_scheduler_type="constant_with_warmup",
        shuffle_dataset=False,
        disable_dropout=True,
        use_vllm=work["machine"]["vllm"],
        vllm_mode="colocate",
        # By default vLLM needs room for the model's whole context.
        vllm_max_model_length=longest,
    )
    return SparingTrainer(
        model=model,
        processing_class=tokenizer,
        peft_config=lora_options(work),
        reward_funcs=reward,
        train_dataset=Dataset.from_list(rows),
        args=options,
    )
