"""Trains ingest/ocr/network.npz on simulated typewriting. Needs PyTorch and the fonts that docs/scans.md lists.

python -m bench.ocr_train --fonts FOLDER --steps 30000
"""

import argparse
import random
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

from bench import ocr_copy
from bench.ocr_typewriter import BAND, BASELINE, CAPITAL, Press, Typeface, Typist, find_font, noise
from ingest.ocr import network
from ingest.ocr.network import ALPHABET, HEIGHT, LATE, STEP, STRIKE, UPSIDE_DOWN, Floats

# Each font, with its share of the samples. Libertinus Mono, Go Mono and PT Mono are kept out, for testing.
FONTS = {
    "GNUTypewriter.ttf": 9, "special-elite*": 7, "cutive-mono*": 5, "cutive-latin*": 2, "Courier Prime.otf": 5,
    "Courier Prime Bold.otf": 2, "c0419bt_.pfb": 4, "c0583bt_.pfb": 2, "FreeMono.ttf": 3, "FreeMonoBold.ttf": 3,
    "NimbusMonoPS-Regular.otf": 2, "NimbusMonoPS-Bold.otf": 2, "TlwgTypist.ttf": 2, "TlwgTypewriter-Bold.ttf": 1,
    "LiberationMono-Regular.ttf": 3, "LiberationMono-Bold.ttf": 1, "cmuntt.ttf": 4, "lmmonolt10-regular.otf": 2,
    "xanh-mono*": 2, "ibm-plex*400*": 2, "Anonymous Pro.ttf": 2, "DejaVuSansMono.ttf": 2, "NotoMono-Regular.ttf": 1,
    "Inconsolata.otf": 1, "OCRB.otf": 1, "LeagueMono-Light.otf": 1, "Courier Prime Sans.otf": 1, "cmunbtl.ttf": 1,
    "FantasqueSansMono-Regular.otf": 1, "Courier Prime Italic.otf": 1, "cmunit.ttf": 1, "FreeMonoOblique.ttf": 1,
    "LiberationSerif-Regular.ttf": 2, "LiberationSerif-Bold.ttf": 1, "LiberationSerif-Italic.ttf": 1,
    "LiberationSans-Regular.ttf": 2, "LiberationSans-Bold.ttf": 1, "C059-Roman.otf": 1, "URWBookman-Light.otf": 1,
    "cmunorm.ttf": 1, "cmunvt.ttf": 1, "DejaVuSans.ttf": 1, "DejaVuSerif.ttf": 1, "P052-Roman.otf": 1,
}  # fmt: skip
WIDTH, BATCH, IGNORED = 320, 16, -100
CHANNELS, FEATURES = (1, 24, 48, 48, 64, 64), 160


def random_typist(faces: list[Typeface], rng: random.Random) -> Typist:
    face, other = rng.choices(faces, list(FONTS.values()), k=2)
    mixed = face.fixed_pitch and other.fixed_pitch and rng.random() < 0.25
    return Typist(
        face,
        spacing=rng.uniform(0.87, 1.1) if face.fixed_pitch else rng.uniform(0.98, 1.1),
        jitter=rng.choice([0.2, 0.6, 1, 1.5]) * (1 if face.fixed_pitch else 0.3),
        unevenness=rng.uniform(0, 0.45),
        clogging=rng.choice([0, 0, 0.04, 0.12]),
        rule_drop=rng.randint(2, 10),
        rule_weight=rng.choice([2, 2, 3, 3, 4]),
        ruled=rng.random() < 0.3,
        overtype=rng.choice(["/", "/", "/", "-", "x", "", ""]) if face.fixed_pitch else "",
        letter_for_one=face.fixed_pitch and rng.random() < 0.15,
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
    leading = rng.randint(39, 58)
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


def scan(ink: Floats, across: float, rng: random.Random) -> Floats:
    """The strip that the reader would cut from a scan. Column x of the strip shows column `x * across` of the ink."""
    ink = cv2.GaussianBlur(ink, (0, 0), rng.choice([0.6, 0.7, 0.9, 1.2, 1.6, 2.0]))
    shape, down = (HEIGHT, WIDTH), CAPITAL / network.CAPITAL * rng.uniform(0.84, 1.2)
    x, y = np.meshgrid(np.arange(WIDTH, dtype=np.float32), np.arange(HEIGHT, dtype=np.float32) - HEIGHT / 2)
    warp = rng.uniform(0, 0.7)
    map_x = x * across + y * rng.gauss(0, 0.06) + warp * noise(shape, 6, rng)
    map_y = y * down + BASELINE - 11 + rng.gauss(0, 1.8) + warp * noise(shape, 6, rng) + noise(shape, 100, rng)
    strip = cv2.remap(ink, map_x, map_y, cv2.INTER_LINEAR)
    strip = strip * (rng.uniform(0.6, 1.2) / max(float(strip.max()), 0.6))
    if rng.random() < 0.08:
        strip = np.clip((strip - rng.uniform(0.25, 0.45)) * 5 + 0.5, 0, 1)
    grain = rng.uniform(0, 0.05) * noise(shape, 1, rng) + rng.uniform(0, 0.03) * noise(shape, 5, rng)
    return np.clip(strip + grain + rng.uniform(-0.03, 0.06), 0, 1.5)


def sample(faces: list[Typeface], rng: random.Random) -> tuple[Floats, NDArray[np.int64], Floats]:
    """A strip, with the letter and the three flags at each step."""
    typist = random_typist(faces, rng)
    across = CAPITAL / network.CAPITAL / network.SQUEEZE * rng.uniform(0.85, 1.3)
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
    strip = scan(random_press(rng).print(surround(band, other, rng), back, rng), across, rng)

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

    def export(self, path: Path) -> None:
        self.eval()
        arrays = {"head": self.head.weight.T, "head.bias": self.head.bias}
        layers = {f"conv{i}": layer for i, layer in enumerate(self.convs)} | {"flatten": self.flatten}
        for name, layer in (layers | {f"context{i}": layer for i, layer in enumerate(self.contexts)}).items():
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, action="append", default=[], help="a further folder of fonts")
    parser.add_argument("--steps", type=int, default=30000)
    parser.add_argument("--rate", type=float, default=4e-3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--checkpoint", type=Path, help="where to keep PyTorch's state; training goes on from it")
    parser.add_argument("--output", type=Path, default=Path("ingest/ocr/network.npz"))
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(options.seed)
    rng = random.Random(options.seed)
    faces = [Typeface(find_font(name, options.fonts)) for name in FONTS]
    model = Network().to(memory_format=torch.channels_last)
    if options.checkpoint and options.checkpoint.exists():
        model.load_state_dict(torch.load(options.checkpoint))
    optimiser = torch.optim.AdamW(model.parameters(), options.rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, options.rate, options.steps, pct_start=0.04, anneal_strategy="linear"
    )
    losses = []
    for step in range(1, options.steps + 1):
        batch = zip(*(sample(faces, rng) for _ in range(BATCH)), strict=True)
        strips, letters, flags = (torch.from_numpy(np.stack(part)) for part in batch)
        with torch.autocast("cpu", torch.bfloat16):
            scores = model(strips[:, None].contiguous(memory_format=torch.channels_last))
        loss = loss_of(scores.float(), letters, flags)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 500 == 0 or step == options.steps:
            print(f"step {step}: loss {np.mean(losses[-500:]):.3f}", flush=True)
            model.export(options.output)
            if options.checkpoint:
                torch.save(model.state_dict(), options.checkpoint)


if __name__ == "__main__":
    main()
