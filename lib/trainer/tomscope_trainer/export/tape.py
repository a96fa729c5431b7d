"""Small pieces for editing a graph."""

import numpy as np
import onnx_ir as ir

# Finite, so that a padding position, which sees only padding, does not become NaN.
HIDDEN_SCORE = -1e9


def named(graph: ir.Graph, name: str) -> ir.Value:
    return next(value for value in (*graph.inputs, *graph.outputs) if value.name == name)


def integers(tape: ir.tape.Tape, *values: int) -> ir.Value:
    return tape.op("Constant", [], {"value": ir.tensor(np.array(values, dtype=np.int64))})


def number(tape: ir.tape.Tape, value: float) -> ir.Value:
    return tape.op("Constant", [], {"value": ir.tensor(np.array(value, dtype=np.float32))})
