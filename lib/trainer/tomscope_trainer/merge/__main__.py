"""Saves a checkpoint as a whole model at fp32, and has it answer the export's questions."""

import torch

from tomscope_trainer.language_model import load_model, save_whole
from tomscope_trainer.prompts import answer_greedily, in_batches
from tomscope_trainer.relay import ask, run_relayed


def main() -> None:
    work = ask("work")
    # With the library's own decoding, since these answers are what the export is held against.
    model, tokenizer = load_model(work["model"], torch.float32, work["adapter"], shortcuts=False)
    merged = save_whole(model, tokenizer, work["out"])
    for batch in in_batches(tokenizer, work["prompts"]):
        ask("answers", answer_greedily(merged, tokenizer, batch, work["maxTokens"]))


if __name__ == "__main__":
    run_relayed(main)
