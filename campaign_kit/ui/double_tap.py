"""After a tap has acted, its hex may glow for the next army, and must not take the second half of the tap."""

from time import monotonic


class DoubleTap:
    def __init__(self, seconds: float = 0.35) -> None:
        self._seconds = seconds
        self._hex: str | None = ""
        self._until = 0.0

    def acted(self, name: str | None) -> None:
        """With None, whatever is tapped next is the second half: cards and buttons move under the finger."""
        self._hex, self._until = name, monotonic() + self._seconds

    def repeats(self, name: str | None) -> bool:
        return self._hex in (None, name) and monotonic() < self._until
