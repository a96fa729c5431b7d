"""Answers test questions with a PyTorch model, in batches. Run by `tomscope compare-methods`."""

import time

import torch

from tomscope_trainer.language_model import (
    answer_greedily,
    has_bfloat16,
    has_gpu,
    in_batches,
    load_model,
)
from tomscope_trainer.relay import ask, run_relayed


def main() -> None:
    work = ask("work")
    dtype = torch.bfloat16 if has_bfloat16(work["cpu"]) else torch.float32
    model, tokenizer = load_model(
        work["model"], dtype, work["adapter"], on_cpu=not has_gpu(work["cpu"])
    )
    model.to("cuda" if has_gpu(work["cpu"]) else "cpu")
    precision = "bf16" if dtype == torch.bfloat16 else "fp32"
    for test in work["tests"]:
        for batch in in_batches(tokenizer, test["prompts"]):
            start = time.monotonic()
            answers = answer_greedily(model, tokenizer, batch, work["maxTokens"])
            cost = {"seconds": time.monotonic() - start, "precision": precision}
            ask("answers", {"run": test["run"], "answers": answers, **cost})


if __name__ == "__main__":
    run_relayed(main)
