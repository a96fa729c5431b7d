"""Times PyTorch's batched `generate` on the JSON from stdin, and prints JSON."""

import json
import sys
import time

from transformers import AutoModelForCausalLM, AutoTokenizer

task = json.load(sys.stdin)
tokenizer = AutoTokenizer.from_pretrained(task["model"], padding_side="left")
model = AutoModelForCausalLM.from_pretrained(task["model"], dtype="float32")


def answer(prompts: list[str], new_tokens: int) -> list[str]:
    batch = tokenizer(prompts, padding=True, add_special_tokens=False, return_tensors="pt")
    tokens = model.generate(**batch, max_new_tokens=new_tokens, do_sample=False)
    return tokenizer.batch_decode(tokens[:, batch.input_ids.shape[1] :], skip_special_tokens=True)


prompts, size = task["prompts"], task["batch"]
answer(prompts[:1], 2)
start = time.perf_counter()
batches = [prompts[first : first + size] for first in range(0, len(prompts), size)]
outputs = [output for batch in batches for output in answer(batch, task["newTokens"])]
json.dump({"seconds": time.perf_counter() - start, "outputs": outputs}, sys.stdout)
