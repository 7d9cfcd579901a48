"""A small convolutional network that reads a strip of typewriting, with its underlines and strike-outs.

`bench/ocr_train.py` trains it on simulated typewriting. It sees about four letters to either side, so it knows
shapes and a little spelling, and nothing of the board.
"""

import string
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# What upside-down print reads as.
UPSIDE_DOWN = "\ufffd"
ALPHABET = " " + string.ascii_letters + string.digits + "!\"#$%&'()*+,-./:;<=>?@[]£" + UPSIDE_DOWN
# After the letters come three more outputs: in the second half of a letter, underlined, struck out.
LATE, UNDERLINE, STRIKE = range(len(ALPHABET), len(ALPHABET) + 3)

# A strip is this high, with capitals of about this height, and is squeezed sideways. There is an output every STEP.
HEIGHT, CAPITAL, SQUEEZE, STEP = 32, 16, 0.85, 2
STRIDES = ((2, 2), (2, 2), (1, 1), (2, 1), (1, 1))
DILATIONS = (1, 2, 3, 4)
_CHUNK, _CONTEXT = 4096, 64


@cache
def _weights() -> dict[str, Floats]:
    with files("ingest.ocr").joinpath("network.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def run(strip: Floats) -> Floats:
    """Scores (logits) for every STEP columns of a strip, in which paper is 0 and ordinary ink is 1."""
    width = strip.shape[1]
    padded = np.pad(strip, ((0, 0), (_CONTEXT, _CONTEXT + -width % (2 * STEP))))
    edge = _CONTEXT // STEP
    chunks = [_forward(padded[:, x : x + _CHUNK + 2 * _CONTEXT])[edge:-edge] for x in range(0, width, _CHUNK)]
    return np.concatenate(chunks)[: width // STEP]


def _forward(strip: Floats) -> Floats:
    weights = _weights()
    image = strip[:, :, None]
    for index, stride in enumerate(STRIDES):
        image = _convolve(image, weights[f"conv{index}"], stride)
        image += weights[f"conv{index}.bias"]
        np.maximum(image, 0, out=image)
    columns = image.transpose(1, 0, 2).reshape(image.shape[1], -1)
    columns = np.maximum(columns @ weights["flatten"] + weights["flatten.bias"], 0)
    for index, reach in enumerate(DILATIONS):
        padded = np.pad(columns, ((reach, reach), (0, 0)))
        around = np.hstack([padded[: -2 * reach], columns, padded[2 * reach :]])
        columns = columns + np.maximum(around @ weights[f"context{index}"] + weights[f"context{index}.bias"], 0)
    scores: Floats = columns @ weights["head"] + weights["head.bias"]
    return scores.reshape(-1, STRIKE + 1)


def _convolve(image: Floats, kernel: Floats, stride: tuple[int, int]) -> Floats:
    """`image` is rows × columns × channels, and `kernel` is rows × columns × channels × new channels."""
    size = kernel.shape[0]
    padded = np.pad(image, ((size // 2, size // 2), (size // 2, size // 2), (0, 0)))
    windows = sliding_window_view(padded, kernel.shape[:3])[:: stride[0], :: stride[1], 0]
    rows, columns = windows.shape[:2]
    product: Floats = windows.reshape(rows * columns, -1) @ kernel.reshape(-1, kernel.shape[3])
    return product.reshape(rows, columns, -1)
