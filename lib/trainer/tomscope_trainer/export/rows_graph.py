"""A second graph on the same weights, for batches under Node.

ONNX Runtime's Node binding copies every output, and the usual graph puts out its whole key-value
cache at each token. This one only reads the cache, and puts out the new entries alone. Its rows may
differ in length: the mask hides what a row does not use, and `position_ids` place the new tokens.
"""

from pathlib import Path

import numpy as np
import onnx_ir as ir
from onnx_ir.passes.common import RemoveUnusedNodesPass

from tomscope_trainer.export.tape import HIDDEN_SCORE, integers, named, number

MICROSOFT = "com.microsoft"
PLAIN_ATTENTION = {"local_window_size": -1, "softcap": 0, "do_rotary": 1}


def rows_graph_of(usual: Path) -> Path:
    return usual.with_name(usual.name.replace("model", "rows"))


def write_rows_graph(source: Path, head_size: int) -> None:
    """Write `rows*.onnx` beside `model*.onnx`, unless its attention is of another kind."""
    model = ir.load(source)
    graph = model.graph
    layers = [node for node in graph if node.op_type == "GroupQueryAttention"]
    if not all(_is_plain(layer) for layer in layers):
        return
    positions = ir.val("position_ids", ir.DataType.INT64, ["batch_size", "sequence_length"])
    graph.inputs.append(positions)
    tape = ir.tape.Tape(graph)
    bias = _bias(tape, graph, _heads(layers[0]) // _heads(layers[0], "kv_num_heads"))
    for layer in layers:
        _replace_attention(tape, graph, layer, positions, bias, head_size)
    RemoveUnusedNodesPass()(model)
    graph.sort()
    # The weights stay in the file that they were loaded from.
    ir.save(model, rows_graph_of(source))


def _is_plain(layer: ir.Node) -> bool:
    attributes = {name: attribute.value for name, attribute in layer.attributes.items()}
    has_extras = any(layer.inputs[11:])
    return not has_extras and all(attributes.get(k) == v for k, v in PLAIN_ATTENTION.items())


def _heads(layer: ir.Node, name: str = "num_heads") -> int:
    return layer.attributes[name].as_int()


def _bias(tape: ir.tape.Tape, graph: ir.Graph, group: int) -> ir.Value:
    """(batch, 1, group * new, total). It hides masked places, and from a new token later ones."""
    mask = named(graph, "attention_mask")
    new = tape.op("Shape", [named(graph, "input_ids")], {"start": 1})
    total = tape.op("Shape", [mask], {"start": 1})
    every = tape.op("Expand", [integers(tape, 1), tape.op("Concat", [new, total], {"axis": 0})])
    offset = tape.op("Squeeze", [tape.op("Sub", [total, new])])
    causal = tape.op("Trilu", [every, offset], {"upper": 0})
    per_query = tape.op("Tile", [causal, integers(tape, group, 1)])
    seen = tape.op("Mul", [tape.op("Unsqueeze", [mask, integers(tape, 1, 2)]), per_query])
    is_seen = tape.op("Cast", [seen], {"to": ir.DataType.BOOL})
    return tape.op("Where", [is_seen, number(tape, 0), number(tape, HIDDEN_SCORE)])


def _replace_attention(
    tape: ir.tape.Tape,
    graph: ir.Graph,
    layer: ir.Node,
    positions: ir.Value,
    bias: ir.Value,
    head_size: int,
) -> None:
    query, key, value, past_key, past_value, _, _, cosines, sines = layer.inputs[:9]
    heads, shared_heads = _heads(layer), _heads(layer, "kv_num_heads")
    if key is None:
        widths = integers(tape, *(np.array([heads, shared_heads, shared_heads]) * head_size))
        query, key, value = tape.op_multi_out("Split", [query, widths], {"axis": 2}, num_outputs=3)

    def rotated(vectors: ir.Value | None, count: int) -> ir.Value:
        interleaved = layer.attributes["rotary_interleaved"].as_int()
        settings = {"interleaved": interleaved, "num_heads": count}
        inputs = [vectors, positions, cosines, sines]
        return tape.op("RotaryEmbedding", inputs, settings, domain=MICROSOFT)

    def reshaped(tensor: ir.Value | None, *shape: int) -> ir.Value:
        return tape.op("Reshape", [tensor, integers(tape, *shape)])

    def swapped(tensor: ir.Value) -> ir.Value:
        return tape.op("Transpose", [tensor], {"perm": [0, 2, 1, 3]})

    def by_head(vectors: ir.Value | None, count: int) -> ir.Value:
        return swapped(reshaped(vectors, 0, 0, count, head_size))

    # Heads that share their keys are stacked, so that the cache is read once for all of them.
    queries = reshaped(by_head(rotated(query, heads), heads), 0, shared_heads, -1, head_size)
    keys = by_head(rotated(key, shared_heads), shared_heads)
    values = by_head(value, shared_heads)

    product = {"transB": 1, "alpha": layer.attributes["scale"].as_float()}
    scores = [
        tape.op("FusedMatMul", [queries, part], product, domain=MICROSOFT)
        for part in (past_key, keys)
    ]
    joined = tape.op("Add", [tape.op("Concat", scores, {"axis": 3}), bias])
    lengths = [tape.op("Shape", [part], {"start": 3}) for part in scores]
    on_past, on_new = tape.op_multi_out(
        "Split",
        [tape.op("Softmax", [joined]), tape.op("Concat", lengths, {"axis": 0})],
        {"axis": 3},
        num_outputs=2,
    )
    sums = [tape.op("MatMul", [on_past, past_value]), tape.op("MatMul", [on_new, values])]
    attended = reshaped(swapped(reshaped(tape.op("Add", sums), 0, heads, -1, head_size)), 0, 0, -1)

    output, *presents = layer.outputs
    ir.convenience.replace_all_uses_with(output, attended)
    for present, entries in zip(presents, (keys, values), strict=True):
        entries.name, entries.type = present.name, present.type
        graph.outputs[graph.outputs.index(present)] = entries
    graph.remove(layer, safe=True)
