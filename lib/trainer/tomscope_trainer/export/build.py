"""Writes the files that Transformers.js reads."""

import io
import json
import shutil
from collections.abc import Iterable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from onnxruntime_genai.models import builder

from tomscope_trainer.export.graph import adapt_graph
from tomscope_trainer.export.rows_graph import write_rows_graph
from tomscope_trainer.export.source import Source


@dataclass(frozen=True)
class Precision:
    file_name: str
    """Fixed by Transformers.js, which derives it from the `dtype` option."""
    builder_precision: str
    builder_options: tuple[str, ...]
    least_same_tokens: float
    """The share of PyTorch's greedy tokens that the graph must pick too."""


PRECISIONS = {
    "fp32": Precision("model.onnx", "fp32", (), least_same_tokens=1),
    "q4": Precision(
        "model_q4.onnx",
        "int4",
        (
            "accuracy_level=4",  # multiply in int8, the fast path on a CPU
            # Rounding hurts most at the two ends, so they keep more bits.
            "shared_embeddings=false",
            "matmul_mixed_precision=last_matmul:int8",
        ),
        least_same_tokens=0.6,
    ),
}


def write_graph(source: Source, precision: Precision, out: Path) -> Path:
    target = out / "onnx" / precision.file_name
    target.parent.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=out) as scratch:
        _run_builder(source, precision, scratch)
        built = json.loads(Path(scratch, "genai_config.json").read_bytes())
        head_size = built["model"]["decoder"]["head_size"]
        adapt_graph(Path(scratch, "model.onnx"), target, head_size)
    write_rows_graph(target, head_size)
    return target


def _run_builder(source: Source, precision: Precision, scratch: str) -> None:
    arguments = (None, str(source.folder), scratch, precision.builder_precision, "cpu", scratch)
    # The builder prints a line for every tensor.
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        options = ["hf_token=false", *precision.builder_options]
        builder.create_model(*arguments, **builder.parse_extra_options(*arguments, options))


def write_settings(source: Source, precisions: Iterable[Precision], out: Path) -> None:
    config = json.loads((source.folder / "config.json").read_bytes())
    config.pop("_name_or_path", None)  # a path on the machine that saved the model
    side_files = {precision.file_name: 1 for precision in precisions}
    config["transformers.js_config"] = {"use_external_data_format": side_files}
    write_json(out / "config.json", config)

    generation_config = source.folder / "generation_config.json"
    if generation_config.is_file():
        shutil.copyfile(generation_config, out / generation_config.name)

    # Transformers.js reads the chat template from tokenizer_config.json only.
    source.tokenizer.save_pretrained(out, save_jinja_files=False)


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, indent=2) + "\n", encoding="utf-8")
