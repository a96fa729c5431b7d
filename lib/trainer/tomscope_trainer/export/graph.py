"""Edits that make the model builder's graph fit Transformers.js."""

from pathlib import Path

import numpy as np
import onnx_ir as ir

from tomscope_trainer.export.tape import HIDDEN_SCORE, integers, named, number

# The place of the optional bias among the inputs of com.microsoft.GroupQueryAttention.
ATTENTION_BIAS_INPUT = 10


def adapt_graph(source: Path, target: Path, head_size: int) -> None:
    """Save the graph as `target`, with its weights beside it in `target` + "_data"."""
    model = ir.load(source)
    _name_head_size(model.graph, head_size)
    _add_logits_to_keep(model.graph)
    _allow_left_padding(model.graph)
    model.graph.sort()
    ir.save(model, target, external_data=f"{target.name}_data")


def _name_head_size(graph: ir.Graph, head_size: int) -> None:
    """Transformers.js makes the first, empty cache from these shapes, and reads a symbol as 0."""
    for value in (*graph.inputs, *graph.outputs):
        if value.shape is not None and value.shape[-1] == "kv_cache_dim":
            value.shape = ir.Shape([*value.shape[:-1], head_size])


def _add_logits_to_keep(graph: ir.Graph) -> None:
    """Score only the last `num_logits_to_keep` positions, or all of them when it is 0."""
    logits = named(graph, "logits")
    head = logits.producer()
    assert head is not None
    assert logits.shape is not None

    keep = ir.val("num_logits_to_keep", ir.DataType.INT64, [])
    graph.inputs.append(keep)
    tape = ir.tape.Tape(graph)
    start = tape.op("Mul", [keep, integers(tape, -1)])
    end = integers(tape, np.iinfo(np.int32).max)
    head.replace_input_with(0, tape.op("Slice", [head.inputs[0], start, end, integers(tape, 1)]))
    logits.shape = ir.Shape([logits.shape[0], "kept_length", logits.shape[2]])


def _allow_left_padding(graph: ir.Graph) -> None:
    """Honour every zero of the attention mask.

    The builder only counts the mask's ones and takes the padding to be on the right, so a batch
    padded on the left, as Transformers.js needs it, gives wrong tokens with no error. Here each row
    counts as full and a bias hides its padding. That shifts a row's positions, which is harmless:
    rotary attention depends only on the distance between two of them.
    """
    mask = named(graph, "attention_mask")
    tape = ir.tape.Tape(graph)

    (count,) = (node for node in mask.consumers() if node.op_type == "ReduceSum")
    all_ones = tape.op("Expand", [integers(tape, 1), tape.op("Shape", [mask])])
    count.replace_input_with(0, all_ones)

    is_real = tape.op("Cast", [mask], {"to": ir.DataType.BOOL})
    per_key = tape.op("Where", [is_real, number(tape, 0), number(tape, HIDDEN_SCORE)])
    new_length = tape.op("Shape", [named(graph, "input_ids")], {"start": 1})
    shape = tape.op("Concat", [integers(tape, 1, 1), new_length, integers(tape, 1)], {"axis": 0})
    # (batch, total) -> (batch, 1, new, total)
    bias = tape.op("Expand", [tape.op("Unsqueeze", [per_key, integers(tape, 1, 2)]), shape])

    for node in graph:
        if node.op_type == "GroupQueryAttention":
            node.replace_input_with(ATTENTION_BIAS_INPUT, bias)
