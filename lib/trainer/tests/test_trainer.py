"""What this package changes in Transformers and TRL must leave their results as they are."""

import tempfile
import unittest
from unittest import mock

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer, Qwen2Config
from trl import GRPOTrainer

from tomscope_trainer import cpu_decoding
from tomscope_trainer.language_model import has_bfloat16
from tomscope_trainer.lean_layers import lean_layers
from tomscope_trainer.train import grpo

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"


def small_model(vocabulary, *, is_suited=False):
    torch.manual_seed(0)
    config = Qwen2Config(
        vocab_size=vocabulary,
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        initializer_range=0.3,
    )
    model = AutoModelForCausalLM.from_config(config)
    if is_suited:
        cpu_decoding.suit_to_cpu(model)
    return model


class DecodingOnCpu(unittest.TestCase):
    prompts = torch.tensor([[0, 0, 5, 6], [7, 8, 9, 4], [0, 0, 5, 6], [0, 11, 3, 12], [0, 0, 0, 9]])

    def test_greedy_answers_are_the_librarys(self):
        options = {"max_new_tokens": 20, "pad_token_id": 0}
        # The second prompt's third token is made the end, so that its answer is a short one.
        options["eos_token_id"] = small_model(24).generate(self.prompts[1:2], **options)[0, 6:7]
        theirs, ours = (
            small_model(24, is_suited=is_suited).generate(
                self.prompts, attention_mask=(self.prompts > 0).long(), do_sample=False, **options
            )
            for is_suited in (False, True)
        )
        self.assertEqual(ours.tolist(), theirs.tolist())
        self.assertGreater(len(set((theirs[:, 4:] > 0).sum(1).tolist())), 1, "some must end early")

    def test_prompts_that_begin_alike_get_the_librarys_answers(self):
        batches = {
            "unequal": [[5, 6, 7, 8, 9, 3, 4], [0, 0, 0, 5, 6, 7, 2], [0, 5, 6, 7, 9, 9, 1]],
            "one within another": [[5, 6, 7, 8], [0, 5, 6, 7], [5, 6, 7, 8]],
            "alone, and padded": [[0, 0, 5, 6, 7]],
            "one token": [[0, 5], [5, 6]],
        }
        options = {"max_new_tokens": 12, "pad_token_id": 0, "do_sample": False}
        for name, rows in batches.items():
            with self.subTest(name):
                prompts = torch.tensor(rows)
                theirs, ours = (
                    small_model(24, is_suited=is_suited).generate(
                        prompts, attention_mask=(prompts > 0).long(), **options
                    )
                    for is_suited in (False, True)
                )
                self.assertEqual(ours.tolist(), theirs.tolist())

    def test_an_adapter_counts_in_decoding_and_can_still_be_trained(self):
        adapter = LoraConfig(r=2, target_modules="all-linear", init_lora_weights=False)
        options = {"attention_mask": (self.prompts > 0).long(), "max_new_tokens": 12}
        theirs, ours = (
            get_peft_model(small_model(24, is_suited=is_suited), adapter)
            for is_suited in (False, True)
        )
        answers = ours.generate(self.prompts, **options, pad_token_id=0).tolist()
        self.assertEqual(answers, theirs.generate(self.prompts, **options).tolist())
        self.assertNotEqual(answers, small_model(24).generate(self.prompts, **options).tolist())
        ours(self.prompts).logits.sum().backward()
        trained = [weight for weight in ours.parameters() if weight.requires_grad]
        self.assertTrue(all(weight.grad is not None for weight in trained))

    @unittest.skipUnless(has_bfloat16(cpu_only=True), "This CPU has no bf16.")
    @torch.no_grad()
    def test_packed_layers_differ_from_the_librarys_by_rounding_alone(self):
        adapter = LoraConfig(
            r=2, lora_alpha=4, target_modules="all-linear", init_lora_weights=False
        )
        model = get_peft_model(small_model(24).bfloat16(), adapter)
        theirs = model(self.prompts).logits
        with model.disable_adapter():
            unadapted = model(self.prompts).logits
        with lean_layers(model):
            ours = model(self.prompts).logits
        self.assertLess((ours - theirs).norm(), 0.1 * (unadapted - theirs).norm())

    def test_gradients_are_the_librarys(self):
        gradients = []
        mask = (self.prompts > 0).long()
        for is_suited in (False, True):
            model = small_model(24, is_suited=is_suited)
            model(self.prompts, attention_mask=mask).logits[:, -1, 3].sum().backward()
            gradients.append([weight.grad for weight in model.parameters()])
        torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)

    def test_tokens_are_drawn_as_often_as_they_are_likely(self):
        torch.manual_seed(0)
        shares = torch.tensor([0.0, 0.7, 0.0, 0.2, 0.1, 0.0])
        drawn = cpu_decoding.sample(shares.log().expand(20_000, -1)).bincount(minlength=6) / 20_000
        torch.testing.assert_close(drawn, shares, atol=0.01, rtol=0)


class SparingGrpo(unittest.TestCase):
    def gradients(self, trainer_class):
        """Of one step of two passes, in which the first and the last group have no spread."""
        rewards = [1, 1, 1, 1, 0, 1, 0, 0, 0.5, 0, 1, 0.5, 0, 0, 0, 0]
        scores = {"items": [{"reward": reward} for reward in rewards]}
        settings = {"steps": 1, "batch": 4, "group": 4, "maxTokens": 4, "loraRank": 0, "seed": 0}
        settings |= {"learningRate": 1e-3, "temperature": 1, "kl": 0, "strategy": "", "preset": ""}
        examples = [
            {"row": 0, "messages": [{"role": "user", "content": text}], "prefill": None, "item": {}}
            for text in ("Where?", "And where is it now?")
        ]
        tokenizer = AutoTokenizer.from_pretrained(TOKENIZER)
        model = small_model(len(tokenizer))
        found = []
        model.model.norm.weight.register_post_accumulate_grad_hook(
            lambda weight: found.append(weight.grad.clone())
        )
        with (
            tempfile.TemporaryDirectory() as folder,
            mock.patch.object(grpo, "ask", return_value=scores),
            mock.patch.object(grpo, "SparingTrainer", trainer_class),
            mock.patch.object(torch.cpu, "_is_avx512_bf16_supported", return_value=False),
        ):
            work = {
                "settings": settings,
                "machine": {"processes": 1, "cpu": True, "vllm": False},
                "folder": folder,
                "convention": None,
                "examples": examples,
                "order": [0, 1, 0, 1],
            }
            trainer = grpo.grpo_trainer(work, model, tokenizer, [])
            trainer.train()
        return found[-1], list(trainer._logs["advantages"])

    def test_the_update_and_the_advantages_are_trls(self):
        ours, advantages = self.gradients(grpo.SparingTrainer)
        theirs, _ = self.gradients(GRPOTrainer)
        self.assertGreater(theirs.abs().max(), 0)
        torch.testing.assert_close(ours, theirs)
        # The app stores these for the same rewards.
        self.assertEqual([round(one, 2) for one in advantages[3:8]], [0, -0.5, 1.5, -0.5, -0.5])
