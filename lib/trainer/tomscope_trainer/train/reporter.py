"""Tells the app of each step, saves checkpoints, validates, and stops when asked to."""

import math
import time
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

from tomscope_trainer.hardware import describe_hardware
from tomscope_trainer.prompts import answer_greedily, in_batches
from tomscope_trainer.protocol import UserError
from tomscope_trainer.relay import ask
from tomscope_trainer.train.checkpoints import is_validated, keep_checkpoint
from tomscope_trainer.train.work import Work


class Stopped(Exception):
    """Raised in every process at once, at a point from which the training can resume."""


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
        if not math.isfinite(loss + event["logs"]["grad_norm"]):
            raise UserError(
                f"The training diverged at step {step}: its loss or gradient is not finite. "
                "Train anew with a lower learning rate."
            )
        self._report(kind="step", step=step, loss=loss, rollouts=self._rollouts)
        self._rollouts.clear()
        is_due = step % self._settings["checkpointEvery"] == 0 or is_validated(self._work, step)
        control.should_save = is_due or self._must_stop

    def on_save(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any
    ) -> None:
        step = state.global_step
        self._accelerator.wait_for_everyone()
        if self._accelerator.is_main_process:
            keep_checkpoint(self._work, step)
        self._report(kind="checkpoint", step=step)
        self._validate_if_due(step, 0)

    def _validate_if_due(self, step: int, answered: int) -> None:
        prompts = self._work["validation"][answered:] if is_validated(self._work, step) else []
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
