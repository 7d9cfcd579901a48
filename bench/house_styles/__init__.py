"""Simulated zines in many house styles, with planted errors: a test of the reader and the replay.

It shares no code with either. Run from the checkout: python -m bench.house_styles --seed 1
"""

from bench.house_styles.reports import print_orders
from bench.house_styles.styles import STYLES, Style

__all__ = ["STYLES", "Style", "print_orders"]
