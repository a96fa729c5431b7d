"""Tells the app of each step, saves checkpoints, validates, and stops when asked to."""

import json
import math
import shutil
import time
from pathlib import Path
from typing import Any

from accelerate.utils import broadcast_object_list, gather_object
from transformers import (
    PreTrainedTokenizerBase,
    Trainer,
    TrainerCallback,
    TrainerControl,
    TrainerState,
    TrainingArguments,
)

from tomscope_trainer.language_model import answer_greedily, describe_hardware, in_batches
from tomscope_trainer.relay import ask
from tomscope_trainer.train.work import Work

TRAINED_FILE = "tomscope-training.json"


class Stopped(Exception):
    """Raised in every process at once, at a point from which the training can resume."""


def mark_as_whole(folder: Path, work: Work, step: int) -> None:
    (folder / TRAINED_FILE).write_text(json.dumps({**work["trained"], "step": step}))


class Reporter(TrainerCallback):
    def __init__(
        self,
        work: Work,
        trainer: Trainer,
        tokenizer: PreTrainedTokenizerBase,
        rollouts: list[object],
    ) -> None:
        self._work = work
        self._settings = work["settings"]
        self._accelerator = trainer.accelerator
        self._model: Any = trainer.model
        self._tokenizer = tokenizer
        self._rollouts = rollouts
        self._must_stop = False
        self._last_report = time.monotonic()

    def on_train_begin(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any
    ) -> None:
        self._report(kind="loaded", hardware=describe_hardware(args.device, args.world_size))
        self._validate_if_due(state.global_step, self._work["validated"])

    def on_log(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **event: Any
    ) -> None:
        loss, step = event["logs"].get("loss"), state.global_step
        if loss is None:
            return
        finite_loss = loss if math.isfinite(loss) else None
        self._report(kind="step", step=step, loss=finite_loss, rollouts=self._rollouts)
        self._rollouts.clear()
        is_due = step % self._settings["checkpointEvery"] == 0 or self._is_validated(step)
        control.should_save = is_due or self._must_stop

    def on_save(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any
    ) -> None:
        step = state.global_step
        self._accelerator.wait_for_everyone()
        if self._accelerator.is_main_process:
            self._keep_checkpoint(step)
        self._report(kind="checkpoint", step=step)
        self._validate_if_due(step, 0)

    def _is_validated(self, step: int) -> bool:
        return step % self._settings["validateEvery"] == 0 or step == self._settings["steps"]

    def _keep_checkpoint(self, step: int) -> None:
        """Of the earlier ones only those stay that were validated, since one may be the best."""
        folder = Path(self._work["folder"])
        mark_as_whole(folder / f"checkpoint-{step}", self._work, step)
        for checkpoint in folder.glob("checkpoint-*"):
            other = int(checkpoint.name.removeprefix("checkpoint-"))
            if other != step and not self._is_validated(other):
                shutil.rmtree(checkpoint)

    def _validate_if_due(self, step: int, answered: int) -> None:
        prompts = self._work["validation"][answered:] if self._is_validated(step) else []
        self._model.eval()
        for batch in in_batches(self._tokenizer, prompts):
            if self._must_stop:
                break
            with self._accelerator.split_between_processes(batch) as share:
                own = answer_greedily(
                    self._model, self._tokenizer, share, self._settings["maxTokens"]
                )
            self._report(kind="answers", step=step, answers=gather_object(own))
        self._model.train()
        if self._must_stop:
            raise Stopped

    def _report(self, **event: object) -> None:
        """The first process speaks for all, so that each event is stored once."""
        seconds = time.monotonic() - self._last_report
        self._last_report += seconds
        is_first = self._accelerator.is_main_process
        reply = [ask("event", {**event, "seconds": seconds}) if is_first else None]
        self._must_stop = broadcast_object_list(reply)[0]["stop"]
