"""Writing an ONNX graph one operation at a time, with 8-bit weights."""

from math import gcd
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Array = NDArray[Any]
Value = str | Array
"""The name of an operation's result, or a constant."""

RUNTIME_DOMAIN = "com.microsoft"
"""Where ONNX Runtime keeps the operations that the standard lacks."""
MIXED = 32
"""How many neighbouring activations are mixed before they are rounded. A power of two."""


class Graph:
    """A graph from the embeddings of one text's tokens to the text's vector."""

    tokens = "tokens"
    """The input, with a shape of (1, tokens, width)."""
    positions = "positions"
    """The input that counts the tokens from 0, with a shape of (1, tokens)."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._evened: dict[str, tuple[str, str]] = {}

    def add(self, operation: str, *inputs: Value, **attributes: Any) -> str:
        """Add an operation, and return the name of its result."""
        result = f"value{len(self._nodes)}"
        names = [*map(self.name_of, inputs)]
        self._nodes.append(helper.make_node(operation, names, [result], **attributes))
        return result

    def name_of(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value, name))
        return name

    def dense(self, states: str, weight: Array, bias: Array | None = None) -> str:
        """Multiply by a matrix that has a row for each output, in 8-bit arithmetic.

        A few activations are far larger than the rest, which would be rounded away beside them. So
        they are first spread over their neighbours, by a rotation that the weights undo, and each
        token is scaled on its own.
        """
        width = weight.shape[1]
        rotation = _hadamard(gcd(width, MIXED))
        if states not in self._evened:
            self._evened[states] = self._even_out(states, rotation, width)
        evened, largest = self._evened[states]
        rotated = (weight.reshape(-1, len(rotation)) @ rotation).reshape(weight.shape)
        levels, scales = quantized(rotated, 63)  # with more levels, a sum overflows on AVX2
        product = self.add(
            "DynamicQuantizeMatMul", evened, levels.T, scales.ravel(), domain=RUNTIME_DOMAIN
        )
        product = self.add("Mul", product, largest)
        return product if bias is None else self.add("Add", product, bias)

    def _even_out(self, states: str, rotation: Array, width: int) -> tuple[str, str]:
        """Return the rotated activations over each token's largest one, and those divisors."""
        runs = self.add("Reshape", states, np.array([-1, len(rotation)]))
        rotated = self.add("Reshape", self.add("MatMul", runs, rotation), np.array([1, -1, width]))
        largest = self.add("ReduceMax", self.add("Abs", rotated), np.array([-1]))
        return self.add("Div", rotated, largest), largest

    def part(self, states: str, axis: int, start: int, end: int) -> str:
        return self.add("Slice", states, *(np.array([n]) for n in (start, end, axis)))

    def serialized(self, output: str) -> bytes:
        describe = helper.make_tensor_value_info
        inputs = [
            describe(self.tokens, TensorProto.FLOAT, [1, "count", self._width]),
            describe(self.positions, TensorProto.INT64, [1, "count"]),
        ]
        outputs = [describe(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "embedder", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=9)
        return bytes(model.SerializeToString())


def quantized(rows: Array, most: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Return whole numbers from -`most` to `most`, and the scale by which to multiply each row."""
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-12) / most
    return np.rint(rows / scales).astype(np.int8), scales.astype(np.float32)


def _hadamard(size: int) -> Array:
    """Return a rotation in which each input counts equally in each output."""
    matrix = np.ones((1, 1))
    while len(matrix) < size:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return np.asarray(matrix / np.sqrt(size), np.float32)
