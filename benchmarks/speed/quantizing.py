"""Makes int8 copies of the shipped models, to see whether they would be worth shipping."""

import logging
from pathlib import Path

import onnx
import onnxruntime
from onnxruntime.quantization import quantize_dynamic

from lenient_core.models.runtime import SHIPPED


def quantize(folder: Path) -> None:
    logging.disable(logging.WARNING)
    folder.mkdir()
    for shipped in SHIPPED.glob("*.onnx"):
        # Folding the transposes first is what makes the weights constants that can be quantized.
        options, copy = onnxruntime.SessionOptions(), folder / shipped.name
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(copy)
        onnxruntime.InferenceSession(shipped, options, ["CPUExecutionProvider"])
        quantize_dynamic(onnx.load(copy), copy, ["MatMul"])
