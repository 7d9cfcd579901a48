"""Reads a page image."""

import cv2
import numpy as np
from PIL import Image

from ingest.glyphs import Glyph, Phrase
from ingest.layout import arrange
from ingest.pages import Box, Line
from ingest.tesseract import ONE_BLOCK, Tesseract


def read_image(image: Image.Image, tesseract: Tesseract) -> tuple[Line, ...]:
    grey = np.asarray(image.convert("L"))
    height, width = grey.shape
    _, ink = cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    rules = cv2.morphologyEx(cv2.dilate(ink, np.ones((3, 1))), cv2.MORPH_OPEN, np.ones((1, width // 32 | 1)))
    phrases = []
    for words in tesseract.read(grey, ONE_BLOCK):
        glyphs: list[Glyph] = []
        size = float(np.median([word.bottom - word.top for word in words]))
        for word in words:
            under = float(rules[(word.top + word.bottom) // 2 : word.bottom + 8, word.left : word.right].any(0).mean())
            if glyphs:
                glyphs.append(Glyph(" ", word.left, word.left, underline=min(under, glyphs[-1].underline)))
            share = word.confidence ** (1 / len(word.text))
            glyphs += [Glyph(char, word.left, word.right, share, underline=under) for char in word.text]
        phrases.append(Phrase(tuple(glyphs), float(np.median([(w.top + w.bottom) / 2 for w in words])), size))
    return arrange(phrases, lambda x0, y0, x1, y1: Box.clipped(x0 / width, y0 / height, x1 / width, y1 / height))
