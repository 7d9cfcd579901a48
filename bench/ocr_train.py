"""Trains ingest/ocr/network.npz on simulated print. Needs PyTorch and the fonts that docs/scans.md lists.

python -m bench.ocr_train --fonts FOLDER --steps 30000 [--start ingest/ocr/network.npz]
"""

import argparse
import random
import time
from collections import deque
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

from bench import ocr_copy
from bench.ocr_fonts import BAND, BASELINE, CAPITAL, Kind, training_kinds
from bench.ocr_typewriter import Press, Typist, in_one_bit, noise
from ingest.ocr import network
from ingest.ocr.network import ALPHABET, HEIGHT, LATE, STEP, STRIKE, UPSIDE_DOWN, Floats

SHARES = {"typewriter": 34, "printers": 21, "dots": 15, "italic": 13, "typeball": 11, "script": 6}
WIDTH, IGNORED = 320, -100
# A sample costs as much to make as to learn from, so only some of a batch are new.
BATCH, FRESH = 24, 9
Sample = tuple[Floats, NDArray[np.int64], Floats]
CHANNELS, FEATURES = (1, 24, 48, 48, 64, 64), 160


def random_typist(kind: Kind, by_hand: bool, rng: random.Random) -> Typist:
    """`by_hand` is for machines whose keys are struck, as against printers."""
    face, other = kind.pick(rng), kind.pick(rng)
    mixed = face.fixed_pitch == other.fixed_pitch and rng.random() < 0.25
    return Typist(
        face,
        spacing=rng.uniform(0.87, 1.1) if by_hand else rng.uniform(0.96, 1.1),
        jitter=rng.choice([0.2, 0.6, 1, 1.5]) * (1 if by_hand else 0.25),
        unevenness=rng.uniform(0, 0.45 if by_hand else 0.15),
        clogging=rng.choice([0, 0, 0.04, 0.12]) * by_hand,
        rule_drop=rng.randint(2, 10),
        rule_weight=rng.choice([2, 2, 3, 3, 4]),
        ruled=rng.random() < (0.3 if by_hand else 0.85),
        pen=rng.random() < 0.25,
        overtype=rng.choice(["/", "/", "/", "-", "x", "", ""]) if by_hand else "",
        letter_for_one=by_hand and rng.random() < 0.15,
        accents=rng.choice([0] * 12 + [0.3]),
        borrowed=("".join(rng.sample(ALPHABET, 40)), other) if mixed else None,
    )


def random_press(rng: random.Random) -> Press:
    spread = rng.uniform(0.6, 1.9)
    return Press(
        spread=spread,
        threshold=rng.uniform(0.13, 0.56 - 0.12 * spread),
        sharpness=rng.choice([1.5, 2, 3, 5, 9]),
        roughness=rng.uniform(0, 0.13),
        fading=rng.choice([0, 0.3, 0.6, 0.8, 0.95]),
        patch=rng.uniform(12, 70),
        breaking=rng.uniform(0.2, 0.9),
        holes=rng.choice([0, 0, rng.uniform(0.3, 1.3)]),
        specks=rng.choice([0, 0.3, 1, 3]),
        show_through=rng.choice([0, 0, 0, rng.uniform(0.1, 0.55), rng.uniform(0.25, 0.5)]),
    )


def random_copier(rng: random.Random) -> Press:
    """A photocopier, which thickens or thins the strokes, and drops toner in patches."""
    spread = rng.uniform(0.6, 1.8)
    return Press(
        spread=spread,
        threshold=rng.uniform(0.2, 0.64 - 0.13 * spread),
        sharpness=rng.choice([3, 5, 9]),
        roughness=rng.uniform(0, 0.1),
        fading=rng.choice([0, 0, 0.3, 0.5, 0.7]),
        patch=rng.uniform(30, 150),
        breaking=rng.uniform(0.6, 1),
        specks=rng.choice([0, 0.3, 1]),
    )


def random_line(rng: random.Random) -> tuple[str, list[bool], list[bool]]:
    text, underlined, struck = "", [], []
    underlining, striking = rng.choice([0, 0.3, 0.5]), rng.choice([0, 0, 0, 0, 0.25])
    for piece in ocr_copy.pieces(rng, 60):
        marked = len(piece.rstrip(",;. ") if rng.random() < 0.7 else piece.rstrip())
        under, out = rng.random() < underlining, rng.random() < striking
        text += piece + " "
        underlined += [under and index < marked for index in range(len(piece) + 1)]
        struck += [out and index < marked and piece[index].isalnum() for index in range(len(piece) + 1)]
    start = rng.randrange(8)
    return text[start:], underlined[start:], struck[start:]


def surround(band: Floats, other: Floats, rng: random.Random) -> Floats:
    """The band between the lines above and below it, and perhaps crossed by a border or a pen."""
    leading = rng.randint(36, 58)
    sheet = band.copy()
    if rng.random() < 0.7:
        sheet[: BAND - leading] = np.maximum(sheet[: BAND - leading], np.roll(other, 200, 1)[leading:])
    if rng.random() < 0.7:
        sheet[leading:] = np.maximum(sheet[leading:], np.roll(other, -170, 1)[: BAND - leading])
    elif rng.random() < 0.1:
        sheet[rng.randint(60, 62) :] = 1
    if rng.random() < 0.06:
        x = rng.randrange(sheet.shape[1])
        cv2.line(sheet, (x, 0), (x + rng.randint(-4, 4), BAND), 1.0, rng.randint(1, 4))
    return sheet


def scan(ink: Floats, across: float, slant: float, rng: random.Random) -> Floats:
    """The strip that the reader would cut from a scan. Column x of the strip shows column `x * across` of the ink."""
    shape, down = (HEIGHT, WIDTH), CAPITAL / network.CAPITAL * rng.uniform(0.82, 1.22)
    x, y = np.meshgrid(np.arange(WIDTH, dtype=np.float32), np.arange(HEIGHT, dtype=np.float32) - HEIGHT / 2)
    warp = rng.uniform(0, 0.7)
    map_x = x * across + y * (rng.gauss(0, 0.06) + slant * down) + warp * noise(shape, 6, rng)
    map_y = y * down + BASELINE - 11 + rng.gauss(0, 1.8) + warp * noise(shape, 6, rng) + noise(shape, 100, rng)
    strip = cv2.remap(ink, map_x, map_y, cv2.INTER_LINEAR)
    strip = strip * (rng.uniform(0.6, 1.2) / max(float(strip.max()), 0.6))
    if rng.random() < 0.08:
        strip = np.clip((strip - rng.uniform(0.25, 0.45)) * 5 + 0.5, 0, 1)
    grain = rng.uniform(0, 0.05) * noise(shape, 1, rng) + rng.uniform(0, 0.03) * noise(shape, 5, rng)
    return np.clip(strip + grain + rng.uniform(-0.03, 0.06), 0, 1.5)


def sample(kinds: dict[str, Kind], rng: random.Random) -> Sample:
    """A strip, with the letter and the three flags at each step."""
    kind = rng.choices(list(SHARES), list(SHARES.values()))[0]
    typist = random_typist(kinds[kind], kind in ("typewriter", "italic", "typeball"), rng)
    # The reader widens narrow type, so a letter is never much under nine columns of the strip.
    narrowest = min(1.3 if typist.face.fixed_pitch else 1.12, typist.face.letter("n")[1] / 18)
    narrowing = narrowest * rng.uniform(0.62, 1)
    across = CAPITAL / network.CAPITAL / network.SQUEEZE * narrowing
    text, underlined, struck = random_line(rng)
    width = int(WIDTH * across)
    band, edges = typist.type(text, underlined, struck, width, rng)
    other = band
    if (oddity := rng.random()) < 0.015:
        # Upside down, about the middle of the small letters.
        band = other = np.roll(band[::-1, ::-1], 2 * (BASELINE - 11) - BAND, 0)
        text = "".join(char if char == " " else UPSIDE_DOWN for char in text[: len(edges) - 1])[::-1]
        edges = [width - edge for edge in reversed(edges)]
    elif oddity < 0.04:
        # No print at all: the grain of a picture or a scanner's lid, or only what shows through.
        blotches = noise(band.shape, rng.uniform(2, 25), rng) * rng.choice([0, 1, 1]) > rng.uniform(0.1, 1.8)
        band, text = blotches.astype(np.float32), " " * len(text)
    if oddity < 0.04:
        underlined = struck = [False] * len(text)
    back = np.roll(other, rng.choice([rng.randrange(BAND), rng.randint(-14, 14)]), 0)
    copied = rng.random() < (0.25 if kind == "typewriter" else 0.75)
    ink = (random_copier if copied else random_press)(rng).print(surround(band, other, rng), back, rng)
    if copied and rng.random() < 0.8:
        ink = cv2.GaussianBlur(in_one_bit(ink, rng.uniform(0.4, 1), rng), (0, 0), rng.uniform(0.4, 0.9))
    else:
        ink = cv2.GaussianBlur(ink, (0, 0), rng.choice([0.6, 0.7, 0.9, 1.2, 1.6, 2.0]))
    slant = rng.choice([0] * 9 + [rng.uniform(0.1, 0.25)]) if kind in ("typewriter", "printers", "dots") else 0
    strip = scan(ink, across, slant + rng.gauss(0, 0.02), rng)

    place = np.interp((np.arange(WIDTH // STEP) + 0.5) * STEP * across, edges, range(len(edges)), -1, -1)
    cell = np.minimum(place.astype(int), len(edges) - 2)
    cell[place < 0] = -1
    letters = np.array([*map(ALPHABET.index, text), 0])[cell]
    flags = np.stack([place % 1 >= 0.5, np.array([*underlined, False])[cell], np.array([*struck, False])[cell]], 1)
    letters[-3:] = IGNORED
    return strip, letters, flags.astype(np.float32)


class Network(nn.Module):
    """The twin of ingest.network, with batch normalisation that `export` folds away."""

    def __init__(self) -> None:
        super().__init__()

        def layer(before: int, after: int, size: tuple[int, int], **options: tuple[int, int]) -> nn.Sequential:
            return nn.Sequential(
                nn.Conv2d(before, after, size, bias=False, **options), nn.BatchNorm2d(after), nn.ReLU(True)
            )

        self.convs = nn.ModuleList(
            layer(CHANNELS[i], CHANNELS[i + 1], (size, size), stride=stride, padding=(size // 2, size // 2))
            for i, (stride, size) in enumerate(zip(network.STRIDES, (5, 3, 3, 3, 3), strict=True))
        )
        self.flatten = layer(CHANNELS[-1], FEATURES, (HEIGHT // 8, 1))
        self.contexts = nn.ModuleList(
            layer(FEATURES, FEATURES, (1, 3), dilation=(1, reach), padding=(0, reach)) for reach in network.DILATIONS
        )
        self.head = nn.Linear(FEATURES, 2 * (STRIKE + 1))

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        for conv in (*self.convs, self.flatten):
            image = conv(image)
        for context in self.contexts:
            image = image + context(image)
        return self.head(image[:, :, 0].transpose(1, 2)).reshape(len(image), -1, STRIKE + 1)

    def layers(self) -> dict[str, nn.Sequential]:
        convs = {f"conv{i}": layer for i, layer in enumerate(self.convs)}
        return convs | {"flatten": self.flatten} | {f"context{i}": layer for i, layer in enumerate(self.contexts)}

    @torch.no_grad()
    def start_from(self, path: Path, strips: torch.Tensor) -> None:
        """Takes exported weights, and sets each normalisation so that it changes nothing on strips like these."""
        with np.load(path) as stored:
            arrays = {name: torch.from_numpy(stored[name]).float() for name in stored.files}
        self.head.weight.copy_(arrays["head"].T)
        self.head.bias.copy_(arrays["head.bias"])
        for name, (conv, norm, _) in self.layers().items():
            after, before, rows, columns = conv.weight.shape
            conv.weight.copy_(arrays[name].reshape(rows, columns, before, after).permute(3, 2, 0, 1))

            def undo(norm: nn.BatchNorm2d, seen: tuple[torch.Tensor], name: str = name) -> None:
                norm.weight.copy_(seen[0].std((0, 2, 3)))
                norm.bias.copy_(seen[0].mean((0, 2, 3)) + arrays[f"{name}.bias"])

            with norm.register_forward_pre_hook(undo):
                self(strips)

    def export(self, path: Path) -> None:
        self.eval()
        arrays = {"head": self.head.weight.T, "head.bias": self.head.bias}
        for name, layer in self.layers().items():
            conv = fuse_conv_bn_eval(layer[0], layer[1])
            kernel = conv.weight.permute(2, 3, 1, 0)
            arrays |= {
                name: kernel if name.startswith("conv") else kernel.reshape(-1, FEATURES),
                f"{name}.bias": conv.bias,
            }
        np.savez_compressed(path, **{name: array.detach().numpy().astype(np.float16) for name, array in arrays.items()})
        self.train()


def loss_of(scores: torch.Tensor, letters: torch.Tensor, flags: torch.Tensor) -> torch.Tensor:
    by_flag = functional.binary_cross_entropy_with_logits(scores[..., LATE:], flags, reduction="none")
    # A space has no halves.
    halves = (by_flag[..., 0] * (letters > 0)).mean()
    return (
        functional.cross_entropy(scores[..., :LATE].flatten(0, 1), letters.flatten())
        + halves
        + by_flag[..., 1:].mean() * 2
    )


class Muon:
    """Keller Jordan's optimiser, which steps along the nearest orthogonal matrix to the gradient's running mean.

    Each filter is kept at unit length, since a normalisation follows it.
    """

    def __init__(self, kernels: list[torch.Tensor]) -> None:
        self._kernels = [(kernel, torch.zeros_like(kernel)) for kernel in kernels]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, mean in self._kernels:
            mean.lerp_(kernel.grad, 0.07)
            update = kernel.grad.lerp(mean, 0.93).flatten(1)
            update = update / (update.norm() + 1e-9)
            for _ in range(5):
                square = update @ update.T
                update = 3.4445 * update + (2.0315 * square @ square - 4.775 * square) @ update
            kernel /= torch.linalg.vector_norm(kernel, dim=(1, 2, 3), keepdim=True) + 1e-9
            kernel -= rate * update.reshape(kernel.shape)


def batch_of(samples: list[Sample]) -> tuple[torch.Tensor, ...]:
    parts = zip(*samples, strict=True)
    strips, letters, flags = (torch.from_numpy(np.stack(part)) for part in parts)
    return strips[:, None].contiguous(memory_format=torch.channels_last), letters, flags


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, action="append", default=[], help="a further folder of fonts")
    parser.add_argument("--steps", type=int, default=30000)
    parser.add_argument("--minutes", type=float, default=np.inf, help="finish by then, in fewer steps if need be")
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--output", type=Path, default=Path("ingest/ocr/network.npz"))
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(options.seed)
    rng = random.Random(options.seed)
    kinds = training_kinds(options.fonts, rng)
    model = Network().to(memory_format=torch.channels_last)
    if options.start:
        model.start_from(options.start, batch_of([sample(kinds, rng) for _ in range(96)])[0])
    muon = Muon([layer[0].weight for layer in model.layers().values()])
    adam = torch.optim.AdamW([one for one in model.parameters() if one.ndim < 4], weight_decay=0.01, fused=True)
    losses: list[float] = []
    earlier = deque((sample(kinds, rng) for _ in range(1000)), maxlen=20000)
    start, done = time.monotonic(), 0.0
    while done < 1:
        fresh = [sample(kinds, rng) for _ in range(FRESH)]
        earlier.extend(fresh)
        strips, letters, flags = batch_of(fresh + rng.choices(earlier, k=BATCH - FRESH))
        loss = loss_of(model(strips), letters, flags)
        model.zero_grad()
        loss.backward()
        losses.append(loss.item())
        rate = options.rate * min(len(losses) / 100, 1) * (1 - done)
        adam.param_groups[0]["lr"] = rate / 6
        adam.step()
        muon.step(rate)
        done = max(len(losses) / options.steps, (time.monotonic() - start) / 60 / options.minutes)
        if len(losses) % 250 == 0 or done >= 1:
            print(f"step {len(losses)}: loss {np.mean(losses[-250:]):.3f}, {time.process_time():.0f} s", flush=True)
            model.export(options.output)


if __name__ == "__main__":
    main()
