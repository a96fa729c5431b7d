"""Saves a random two-layer model with a real tokenizer, which trains in moments."""

import sys

from transformers import AutoModelForCausalLM, AutoTokenizer, LlamaConfig, set_seed

tokenizer = AutoTokenizer.from_pretrained(sys.argv[1])
set_seed(0)
config = LlamaConfig(
    vocab_size=len(tokenizer),
    hidden_size=64,
    intermediate_size=128,
    num_hidden_layers=2,
    num_attention_heads=4,
    num_key_value_heads=2,
    eos_token_id=tokenizer.eos_token_id,
    tie_word_embeddings=True,
)
AutoModelForCausalLM.from_config(config).save_pretrained(sys.argv[2])
tokenizer.save_pretrained(sys.argv[2])
