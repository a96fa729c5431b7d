"""Whole trainings in this process, with the app's replies played here."""

import unittest
from contextlib import ExitStack, nullcontext
from pathlib import Path
from unittest import mock

import torch
from safetensors.torch import load_file
from samples import asked, letter_tokenizer, saved, small_model, temporary_folder
from trl import GRPOTrainer

from tomscope_trainer.protocol import UserError
from tomscope_trainer.train import __main__ as command
from tomscope_trainer.train import grpo, reporter

SETTINGS = {
    "method": "grpo",
    "strategy": "direct",
    "preset": "outcome",
    "steps": 1,
    "batch": 4,
    "group": 4,
    "learningRate": 1e-3,
    "loraRank": 0,
    "temperature": 1,
    "kl": 0,
    "maxTokens": 4,
    "seed": 0,
    "validateEvery": 2,
    "checkpointEvery": 1,
}
# The first and the last group have no spread.
REWARDS = [1, 1, 1, 1, 0, 1, 0, 0, 0.5, 0, 1, 0.5, 0, 0, 0, 0]


def weights_in(folder):
    return load_file(Path(folder, "model.safetensors"))


class Training(unittest.TestCase):
    def setUp(self):
        self.enterContext(mock.patch("torch.cpu._is_avx512_bf16_supported", return_value=False))

    def work(self, model=None, **settings):
        settings = SETTINGS | settings
        examples = [
            {**asked(text), "item": {}, "completion": " In the box."}
            for text in ("Where?", "And where is it now?", "And now?")
        ]
        return {
            "model": model or saved(self),
            "folder": str(temporary_folder(self)),
            "checkpoint": None,
            "machine": {"processes": 1, "vllm": False},
            "settings": settings,
            "convention": None,
            "trained": {},
            "examples": examples,
            "order": [at % len(examples) for at in range(settings["steps"] * settings["batch"])],
            "validation": [asked("Why?")],
            "validated": 0,
        }

    def train(self, work, rewards=REWARDS, stop_at=None):
        """Gives the folder of the finished model."""

        def ask(name, body=None):
            if name == "event":
                return {"stop": stop_at is not None and body.get("step") == stop_at}
            return work if name == "work" else {"items": [{"reward": one} for one in rewards]}

        with ExitStack() as patches:
            for module in (command, grpo, reporter):
                patches.enter_context(mock.patch.object(module, "ask", ask))
            command.main()
        return Path(work["folder"], "model")

    def gradients(self, work):
        """Adam's first moments, which after one step are a tenth of them."""
        optimizer = torch.load(self.train(work).parent / "checkpoint-1" / "optimizer.pt")
        return [state["exp_avg"] for state in optimizer["state"].values()]

    def test_the_gradients_are_trls(self):
        for settings in ({"method": "sft"}, {"method": "grpo"}, {"method": "grpo", "kl": 0.1}):
            with self.subTest(**settings):
                ours = self.gradients(self.work(**settings))
                with (
                    mock.patch.object(grpo, "SparingTrainer", GRPOTrainer),
                    mock.patch.object(command, "scoring_only_outputs", nullcontext),
                ):
                    theirs = self.gradients(self.work(**settings))
                self.assertGreater(theirs[0].abs().max(), 1e-4)
                torch.testing.assert_close(ours, theirs, atol=1e-6, rtol=1e-4)

    def test_the_advantages_are_those_that_the_app_stores(self):
        with mock.patch.object(
            GRPOTrainer, "compute_loss", autospec=True, side_effect=GRPOTrainer.compute_loss
        ) as loss:
            self.train(self.work(batch=1), rewards=[0, 1, 0, 0])
        advantages = [round(call.args[2]["advantages"].item(), 2) for call in loss.call_args_list]
        self.assertEqual(sorted(advantages), [-0.5, -0.5, -0.5, 1.5])

    def test_equal_rewards_move_no_weight_even_if_their_mean_rounds(self):
        rewards = [0.1] * 8
        self.assertNotEqual(torch.tensor([rewards]).nanmean(1), torch.tensor(0.1))
        work = self.work(batch=1, group=8)
        trained = weights_in(self.train(work, rewards))
        torch.testing.assert_close(trained, weights_in(work["model"]), atol=0, rtol=0)

    def test_a_training_that_was_stopped_ends_with_the_same_weights(self):
        for settings in ({"method": "sft", "loraRank": 2}, {"method": "grpo", "kl": 0.1}):
            with self.subTest(**settings):
                unbroken = self.train(self.work(steps=3, **settings))
                work = self.work(steps=3, **settings)
                self.assertFalse(self.train(work, stop_at=1).exists())
                resumed = self.train(work | {"checkpoint": f"{work['folder']}/checkpoint-1"})
                torch.testing.assert_close(weights_in(resumed), weights_in(unbroken))

    def test_validated_checkpoints_stay_and_only_the_latest_with_its_optimizer(self):
        work = self.work(method="sft", steps=5)
        folder = Path(work["folder"])
        (folder / "checkpoint-2.zip").touch()
        self.train(work)
        kept = sorted(path.name.removeprefix("checkpoint-") for path in folder.glob("checkpoint-*"))
        self.assertEqual(kept, ["2", "2.zip", "4", "5"])
        self.assertEqual(
            [path.parent.name for path in folder.glob("*/optimizer.pt")], ["checkpoint-5"]
        )

    def test_a_step_that_diverges_fails_and_is_not_saved(self):
        model = small_model()
        model.model.norm.weight.data[0] = torch.inf
        work = self.work(saved(self, model, letter_tokenizer()), method="sft")
        with self.assertRaisesRegex(UserError, "diverged at step 1"):
            self.train(work)
        self.assertEqual(list(Path(work["folder"]).glob("checkpoint-*")), [])

    def test_what_does_not_fit_the_context_is_refused(self):
        long = {**asked("Where? " * 10), "item": {}, "completion": ""}
        cases = {
            "an example": self.work(method="sft") | {"examples": [long] * 3},
            "a rollout": self.work(maxTokens=50),
            "a validation": self.work() | {"validation": [long]},
        }
        for name, work in cases.items():
            with self.subTest(name), self.assertRaisesRegex(UserError, "context holds 64"):
                self.train(work)
