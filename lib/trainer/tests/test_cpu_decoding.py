"""The shortcuts for a CPU must leave the results of Transformers as they are."""

import unittest

import torch
from peft import LoraConfig, get_peft_model
from samples import small_model

from tomscope_trainer import cpu_decoding
from tomscope_trainer.hardware import has_bfloat16
from tomscope_trainer.lean_layers import lean_layers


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

    @unittest.skipUnless(has_bfloat16(), "This CPU has no bf16.")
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
