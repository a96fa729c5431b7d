"""Exports a causal language model into an empty folder. Started by `tomscope export-model`."""

import argparse
import logging
from pathlib import Path

from huggingface_hub.utils.tqdm import enable_progress_bars
from transformers.utils.logging import disable_progress_bar

from tomscope_trainer.export.agreement import Agreement, answer_with_pytorch, measure_agreement
from tomscope_trainer.export.build import PRECISIONS, write_graph, write_settings
from tomscope_trainer.export.rows_graph import rows_graph_of
from tomscope_trainer.export.source import find_source
from tomscope_trainer.protocol import UserError, progress, reply_with


def export(model: str, precisions: list[str], out: Path) -> dict[str, object]:
    source = find_source(model)
    progress("Answering the check prompts with PyTorch")
    reference = answer_with_pytorch(source)

    agreements: dict[str, Agreement] = {}
    for name in precisions:
        progress(f"Building the {name} graph")
        graph = write_graph(source, PRECISIONS[name], out)
        progress(f"Comparing the {name} graph with PyTorch")
        agreements[name] = measure_agreement(graph, reference)
        _require_agreement(model, name, agreements[name])
        if rows_graph_of(graph).exists():
            _require_agreement(model, name, measure_agreement(rows_graph_of(graph), reference))

    write_settings(source, (PRECISIONS[name] for name in precisions), out)
    return {"source": source.name, "revision": source.revision, "precisions": agreements}


def _require_agreement(model: str, precision: str, agreement: Agreement) -> None:
    same, tokens = agreement["sameTokens"], agreement["tokens"]
    least = PRECISIONS[precision].least_same_tokens
    if same < least * tokens:
        advice = (
            "Run it behind an OpenAI-compatible server" if least == 1 else "Use --precision fp32"
        )
        raise UserError(
            f"At {precision}, {model} picks PyTorch's token {same} times in {tokens}, "
            f"under the {least:.0%} required, so nothing was exported. {advice} instead."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True)
    parser.add_argument("--out", required=True, type=Path)
    parser.add_argument("--precision", required=True, action="append", choices=PRECISIONS)
    arguments = parser.parse_args()

    # The libraries report every layer and request. Only the bars for downloads are worth seeing.
    logging.disable(logging.WARNING)
    disable_progress_bar()  # type: ignore[no-untyped-call]
    enable_progress_bars()
    reply_with(lambda: export(arguments.model, arguments.precision, arguments.out))


if __name__ == "__main__":
    main()
