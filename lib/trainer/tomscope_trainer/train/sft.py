"""Supervised fine-tuning on the completions that the app wrote."""

from typing import Any

from datasets import Dataset
from transformers import PreTrainedTokenizerBase
from trl.trainer.sft_config import SFTConfig
from trl.trainer.sft_trainer import SFTTrainer

from tomscope_trainer.prompts import prompt_text, require_context
from tomscope_trainer.train.options import lora_options, trainer_options
from tomscope_trainer.train.work import Example, Work

NOT_LEARNT = -100


def _tokenise(tokenizer: PreTrainedTokenizerBase, example: Example) -> dict[str, list[int]]:
    """Apart, so that no token spans the two: the model will be given the prompt alone."""
    prompt = tokenizer.encode(prompt_text(tokenizer, example))
    completion = tokenizer.encode(example["completion"])
    completion.append(tokenizer.eos_token_id)
    return {"input_ids": prompt + completion, "labels": [NOT_LEARNT] * len(prompt) + completion}


def sft_trainer(work: Work, model: Any, tokenizer: PreTrainedTokenizerBase) -> SFTTrainer:
    rows = [_tokenise(tokenizer, example) for example in work["examples"]]
    require_context(model, max(len(row["input_ids"]) for row in rows))
    return SFTTrainer(
        model=model,
        processing_class=tokenizer,
        peft_config=lora_options(work),
        train_dataset=Dataset.from_list([rows[index] for index in work["order"]]),
        args=SFTConfig(**trainer_options(work, work["settings"]["batch"]), max_length=None),
    )
