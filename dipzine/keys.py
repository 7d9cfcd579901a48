"""The hash that says whether a stored result still holds, and that makes permanent ids."""

import hashlib

import msgspec


def key_of(*inputs: object) -> str:
    """A hash of the inputs as JSON. Ids made from it are stored in the decisions log, so it must never change."""
    return hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()[:32]
