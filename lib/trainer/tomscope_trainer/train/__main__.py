"""Trains a causal language model by SFT or GRPO. Started by `tomscope train`."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
from transformers import PreTrainedTokenizerBase, PrinterCallback, Trainer, set_seed

from tomscope_trainer.hardware import has_bfloat16, require_compiler, require_gpus
from tomscope_trainer.language_model import load_model, save_whole
from tomscope_trainer.relay import ask, run_relayed
from tomscope_trainer.train.checkpoints import mark_as_whole
from tomscope_trainer.train.grpo import grpo_trainer
from tomscope_trainer.train.output_scoring import scoring_only_outputs
from tomscope_trainer.train.reporter import Reporter, Stopped
from tomscope_trainer.train.sft import sft_trainer
from tomscope_trainer.train.work import Work


def save_model(work: Work, model: Any, tokenizer: PreTrainedTokenizerBase) -> None:
    folder = Path(work["folder"]) / "model"
    shutil.rmtree(folder, ignore_errors=True)
    save_whole(model, tokenizer, folder)
    mark_as_whole(folder, work, work["settings"]["steps"])


def main() -> None:
    work: Work = ask("work")
    require_gpus(work["machine"]["processes"], work["machine"]["vllm"])
    require_compiler()
    settings = work["settings"]
    set_seed(settings["seed"])
    # Weights that are updated need full precision, or small updates round away.
    is_halved = settings["loraRank"] > 0 and has_bfloat16()
    dtype = torch.bfloat16 if is_halved else torch.float32
    model, tokenizer = load_model(work["model"], dtype)

    rollouts: list[object] = []
    trainer: Trainer = (
        grpo_trainer(work, model, tokenizer, rollouts)
        if settings["method"] == "grpo"
        else sft_trainer(work, model, tokenizer)
    )
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(Reporter(work, trainer, tokenizer, rollouts))
    with suppress(Stopped), scoring_only_outputs():
        trainer.train(resume_from_checkpoint=work["checkpoint"])
        if trainer.accelerator.is_main_process:
            save_model(work, trainer.model, tokenizer)
    trainer.accelerator.end_training()
    if trainer.accelerator.num_processes > 1:
        # Freeing the model now and then deadlocks: it holds the GIL and waits for a Gloo thread
        # that wants it.
        os._exit(0)


if __name__ == "__main__":
    run_relayed(main)
