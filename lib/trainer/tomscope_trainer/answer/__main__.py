"""Answers test questions with a PyTorch model, in batches. Run by `tomscope compare-methods`."""

import time

import torch

from tomscope_trainer.hardware import has_bfloat16, has_gpu
from tomscope_trainer.language_model import load_model
from tomscope_trainer.prompts import answer_greedily, in_batches
from tomscope_trainer.relay import ask, run_relayed


def main() -> None:
    work = ask("work")
    dtype = torch.bfloat16 if has_bfloat16() else torch.float32
    model, tokenizer = load_model(work["model"], dtype, work["adapter"])
    model.to("cuda" if has_gpu() else "cpu")
    precision = "bf16" if dtype == torch.bfloat16 else "fp32"
    for test in work["tests"]:
        for batch in in_batches(tokenizer, test["prompts"]):
            start = time.monotonic()
            answers = answer_greedily(model, tokenizer, batch, work["maxTokens"])
            cost = {"seconds": time.monotonic() - start, "precision": precision}
            ask("answers", {"run": test["run"], "answers": answers, **cost})


if __name__ == "__main__":
    run_relayed(main)
