"""The two kinds of model that the local embedder can run, as ONNX graphs."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from regulars.memory.embeddings.conversion.graph import RUNTIME_DOMAIN, Array, Graph

Config = Mapping[str, Any]
"""A model's `config.json`."""
Weights = Callable[[str], Array]
"""Returns a tensor of its `model.safetensors`, by name."""


def modern_bert(graph: Graph, config: Config, weights: Weights, most_tokens: int) -> str:
    """Add a ModernBERT with SiLU and no biases. The text's vector is its first token's."""
    width, heads = config["hidden_size"], config["num_attention_heads"]
    layers = config["num_hidden_layers"]
    global_angles, local_angles = (
        [*map(graph.name_of, _rotations(config[theta], width // heads, most_tokens))]
        for theta in ("global_rope_theta", "local_rope_theta")
    )
    window = _window(graph, config["local_attention"] // 2)

    def norm(states: str, name: str) -> str:
        scale = weights(f"{name}.weight")
        return graph.add("LayerNormalization", states, scale, epsilon=config["norm_eps"])

    def rotated(states: str, angles: list[str]) -> str:
        return graph.add("RotaryEmbedding", states, graph.positions, *angles, domain=RUNTIME_DOMAIN)

    states = norm(graph.tokens, "embeddings.norm")
    for number in range(layers):
        layer = f"layers.{number}"
        is_global = number % config["global_attn_every_n_layers"] == 0
        angles = global_angles if is_global else local_angles
        normed = norm(states, f"{layer}.attn_norm") if number else states
        query, key, value = (
            graph.dense(normed, part) for part in np.split(weights(f"{layer}.attn.Wqkv.weight"), 3)
        )
        query, key = rotated(query, angles), rotated(key, angles)
        attended = _attention(graph, query, key, value, heads, "" if is_global else window)
        if number == layers - 1:  # from here on, only the first token matters
            states, attended = graph.part(states, 1, 0, 1), graph.part(attended, 1, 0, 1)
        attended = graph.dense(attended, weights(f"{layer}.attn.Wo.weight"))
        states = graph.add("Add", states, attended)

        normed = norm(states, f"{layer}.mlp_norm")
        inner, gate = (
            graph.dense(normed, part) for part in np.split(weights(f"{layer}.mlp.Wi.weight"), 2)
        )
        silu = graph.add("QuickGelu", inner, alpha=1.0, domain=RUNTIME_DOMAIN)
        fed = graph.dense(graph.add("Mul", silu, gate), weights(f"{layer}.mlp.Wo.weight"))
        states = graph.add("Add", states, fed)
    return norm(states, "final_norm")


def bert(graph: Graph, config: Config, weights: Weights, most_tokens: int) -> str:
    """Add a BERT. The text's vector is the mean of its tokens'."""

    def parameters(name: str) -> tuple[Array, Array]:
        return weights(f"{name}.weight"), weights(f"{name}.bias")

    def dense(states: str, name: str) -> str:
        return graph.dense(states, *parameters(name))

    def normed_sum(one: str, other: str, name: str) -> str:
        total, epsilon = graph.add("Add", one, other), config["layer_norm_eps"]
        return graph.add(
            "LayerNormalization", total, *parameters(f"{name}.LayerNorm"), epsilon=epsilon
        )

    # Every text is a single segment, so its type's vector can be added to the positions'.
    by_position = (
        weights("embeddings.position_embeddings.weight")[:most_tokens]
        + weights("embeddings.token_type_embeddings.weight")[0]
    )
    positions = graph.add("Gather", by_position, graph.positions)
    states = normed_sum(graph.tokens, positions, "embeddings")
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        query, key, value = (
            dense(states, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")
        )
        attended = _attention(graph, query, key, value, config["num_attention_heads"], "")
        attended = dense(attended, f"{layer}.attention.output.dense")
        states = normed_sum(states, attended, f"{layer}.attention.output")
        inner = graph.add("Gelu", dense(states, f"{layer}.intermediate.dense"))
        states = normed_sum(states, dense(inner, f"{layer}.output.dense"), f"{layer}.output")
    return graph.add("ReduceMean", states, np.array([1]))


def _attention(graph: Graph, query: str, key: str, value: str, heads: int, mask: str) -> str:
    inputs = (query, key, value, "", "", mask)
    return graph.add("MultiHeadAttention", *inputs, num_heads=heads, domain=RUNTIME_DOMAIN)


def _rotations(theta: float, head_width: int, most_tokens: int) -> tuple[Array, Array]:
    """Return the cosines and sines by which a query or key is turned at each position."""
    angles = np.outer(np.arange(most_tokens), theta ** -(np.arange(0, head_width, 2) / head_width))
    return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)


def _window(graph: Graph, reach: int) -> str:
    """Add a mask that hides from each token those that are further away than `reach`."""
    offsets = graph.add("Sub", graph.positions, graph.add("Transpose", graph.positions))
    is_far = graph.add("Greater", graph.add("Abs", offsets), np.array(reach))
    mask = graph.add("Where", is_far, np.array(-1e9, np.float32), np.array(0, np.float32))
    return graph.add("Unsqueeze", mask, np.array([0, 1]))
