"""After a tap has acted, its hex may glow for the next army, and must not take the second half of the tap."""

from time import monotonic


class DoubleTap:
    def __init__(self, seconds: float = 0.35) -> None:
        self._seconds = seconds
        self._hex, self._until = "", 0.0

    def acted(self, name: str) -> None:
        self._hex, self._until = name, monotonic() + self._seconds

    def repeats(self, name: str) -> bool:
        return name == self._hex and monotonic() < self._until
