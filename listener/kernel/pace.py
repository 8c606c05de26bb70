"""How much of each frame the listener may take."""

from __future__ import annotations

from collections import deque

FRAME_BUDGET = 0.008
LINGER = 0.004
THROTTLED_GAP = 0.05
THROTTLED_BUDGET = 0.1
THROTTLED_LINGER = 0.025
# With no frames to protect, a "frame" only sets how often the heartbeat and undo steps happen.
TICKLESS_BUDGET = 1.0
TICKLESS_LINGER = 0.05


class Pace:
    def __init__(self, has_ticks: bool, now: float) -> None:
        self.has_ticks = has_ticks
        self.started = now
        self.ended = now
        self.periods: deque[float] = deque(maxlen=15)

    def begin_frame(self, now: float) -> None:
        self.periods.append(now - self.started)
        self.started = now

    def allowance(self) -> tuple[float, float]:
        """Seconds for this whole frame, and seconds to wait for a follow-up call."""
        if not self.has_ticks:
            return TICKLESS_BUDGET, TICKLESS_LINGER
        gap = self.started - self.ended
        # Missing a slow frame costs the caller far more than holding it costs the editor.
        if gap > THROTTLED_GAP:
            return min(THROTTLED_BUDGET, gap / 2), THROTTLED_LINGER
        return FRAME_BUDGET, LINGER

    def tick_hz(self) -> float | None:
        if not self.has_ticks or len(self.periods) < 3:
            return None
        # The median, so that one long call does not read as throttling.
        return 1 / max(sorted(self.periods)[len(self.periods) // 2], 1e-4)
