"""Sets that are joined a pair at a time."""

from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class DisjointSets(Generic[T]):
    """Each thing is in a set of its own until it is joined to another."""

    def __init__(self) -> None:
        self._parents: dict[T, T] = {}

    def __iter__(self) -> Iterator[T]:
        return iter(self._parents)

    def root(self, thing: T) -> T:
        """The member that stands for a thing's set."""
        parents = self._parents
        while (parent := parents.setdefault(thing, thing)) != thing:
            parents[thing], thing = parents[parent], parent
        return thing

    def join(self, *things: T) -> None:
        for thing in things:
            self._parents[self.root(thing)] = self.root(things[0])
