"""A model and a tokenizer so small that a test takes moments."""

import tempfile
from pathlib import Path

import torch
from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers, processors
from transformers import AutoModelForCausalLM, LlamaConfig, PreTrainedTokenizerFast

from tomscope_trainer.cpu_decoding import suit_to_cpu

TOKENS = ["<unk>", "<s>", "</s>", "\n", *map(chr, range(32, 127))]


def small_model(vocabulary=None, *, is_suited=False):
    torch.manual_seed(0)
    config = LlamaConfig(
        vocab_size=vocabulary or len(TOKENS),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        attention_bias=True,
        eos_token_id=None,
        initializer_range=0.3,
        max_position_embeddings=64,
    )
    model = AutoModelForCausalLM.from_config(config)
    if is_suited:
        suit_to_cpu(model)
    return model


def letter_tokenizer(chat_template=None):
    """Like Llama's, it puts a token of its own before every text."""
    letters = Tokenizer(models.WordLevel({token: at for at, token in enumerate(TOKENS)}, "<unk>"))
    letters.pre_tokenizer = pre_tokenizers.Split(Regex(r"[\s\S]"), "isolated")
    letters.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 1)])
    letters.decoder = decoders.Fuse()
    return PreTrainedTokenizerFast(
        tokenizer_object=letters, bos_token="<s>", eos_token="</s>", chat_template=chat_template
    )


def temporary_folder(test):
    return Path(test.enterContext(tempfile.TemporaryDirectory()))


def saved(test, *parts):
    """A folder with these parts of a model, or else with the usual ones."""
    folder = temporary_folder(test)
    for part in parts or (small_model(), letter_tokenizer()):
        part.save_pretrained(folder)
    return str(folder)


def asked(text):
    return {"row": 0, "messages": [{"role": "user", "content": text}], "prefill": None}
