import unittest
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model
from samples import asked, letter_tokenizer, saved, small_model
from transformers import AutoModelForCausalLM

from tomscope_trainer.language_model import load_model
from tomscope_trainer.loading import load_tokenizer, load_weights
from tomscope_trainer.prompts import answer_greedily, prompt_text
from tomscope_trainer.protocol import UserError, advice_for


class Loading(unittest.TestCase):
    def test_no_kernel_would_be_downloaded_on_a_gpu(self):
        self.assertFalse(load_weights(saved(self), torch.float32).use_kernels)

    def test_a_models_own_way_of_decoding_is_left_out(self):
        peculiar = small_model()
        peculiar.generation_config.update(num_beams=3, no_repeat_ngram_size=1)
        plain, other = (
            answer_greedily(*load_model(folder, torch.float32), [asked("Where is it?")], 20)
            for folder in (saved(self), saved(self, peculiar, letter_tokenizer()))
        )
        self.assertEqual(other, plain)

    def test_a_prompt_has_the_tokens_that_its_template_writes_as_in_the_app(self):
        prompts = {
            None: "<s>Hi\n\n",
            "{{ bos_token }}[{{ messages[0].content }}]": "<s>[Hi]",
            "[{{ messages[0].content }}]": "[Hi]",
        }
        for template, prompt in prompts.items():
            with self.subTest(template):
                first = load_tokenizer(saved(self, letter_tokenizer(template)))
                for tokenizer in (first, load_tokenizer(saved(self, first))):
                    text = prompt_text(tokenizer, asked("Hi"))
                    self.assertEqual(text, prompt)
                    self.assertEqual(tokenizer.decode(tokenizer(text)["input_ids"]), prompt)

    def test_a_reply_that_the_template_starts_is_not_started_twice(self):
        tokenizer = letter_tokenizer("{{ messages[0].content }}<think>\n")
        question = {**asked("Hi"), "prefill": "<rules>"}
        self.assertEqual(prompt_text(tokenizer, question), "Hi<rules>")

    def test_instructions_join_the_question_where_a_system_turn_is_refused(self):
        tokenizer = letter_tokenizer(
            "{% if messages[0].role == 'system' %}{{ raise_exception('No system') }}{% endif %}"
            "{{ messages[0].content }}"
        )
        turns = [{"role": "system", "content": "Think."}, {"role": "user", "content": "Hi"}]
        question = {"row": 0, "messages": turns, "prefill": None}
        self.assertEqual(prompt_text(tokenizer, question), "Think.\n\nHi")

    def test_missing_weights_are_not_made_up(self):
        model = small_model()
        model.config.num_hidden_layers += 1
        with self.assertRaisesRegex(UserError, "lacks weights, such as model.layers.2"):
            load_weights(saved(self, model), torch.float32)

    def test_weights_that_were_cut_short_are_refused(self):
        weights = Path(saved(self), "model.safetensors")
        weights.write_bytes(weights.read_bytes()[:-100])
        with self.assertRaisesRegex(UserError, "could not be loaded"):
            load_weights(str(weights.parent), torch.float32)

    def test_an_adapter_does_not_pass_for_a_model(self):
        base = AutoModelForCausalLM.from_pretrained(saved(self))
        adapter = get_peft_model(base, LoraConfig(target_modules="all-linear"))
        with self.assertRaisesRegex(UserError, "only an adapter"):
            load_weights(saved(self, adapter), torch.float32)


class Shortages(unittest.TestCase):
    def advice_after(self, action):
        with self.assertRaises(RuntimeError) as raised:
            action()
        return advice_for(raised.exception)

    def test_of_memory(self):
        self.assertRegex(self.advice_after(lambda: torch.empty(2**60)), "Memory ran out")
        on_gpu = torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 20.00 MiB.")
        self.assertRegex(advice_for(on_gpu), "GPU ran out of memory")

    @unittest.skipUnless(Path("/dev/full").exists(), "No device here is always full.")
    def test_of_disk(self):
        advice = self.advice_after(lambda: torch.save(torch.ones(100_000), "/dev/full"))
        self.assertRegex(advice, "Make room on the disk")

    def test_another_failure_is_not_taken_for_one(self):
        self.assertIsNone(self.advice_after(lambda: torch.ones(2) @ torch.ones(3)))
