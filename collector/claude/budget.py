"""What a call costs, and the limit on a run's spending."""

import threading
from contextlib import suppress

import genai_prices


def price(model: str, fresh: int, output: int, cache_read: int = 0, cache_write: int = 0) -> float | None:
    """Dollars for these tokens, or None for a model whose price is unknown."""
    usage = genai_prices.Usage(
        input_tokens=fresh + cache_read + cache_write,  # the API counts these three apart, and the library together
        output_tokens=output,
        cache_read_tokens=cache_read,
        cache_write_tokens=cache_write,
    )
    with suppress(LookupError):
        return float(genai_prices.calc_price(usage, model, provider_id="anthropic").total_price)
    return None


class Budget:
    """A call first sets aside the most that it could cost, so that calls made at once cannot pass the limit."""

    def __init__(self, limit: float | None):
        self.limit = limit
        self.spent = 0.0
        self._held: list[float] = []
        self._changed = threading.Condition()

    def hold(self, most: float) -> bool:
        """False when the call might not fit. It waits while calls in flight may still leave room."""
        with self._changed:
            while self.limit is not None and self.spent + sum(self._held) + most > self.limit:
                if self.spent + most > self.limit:
                    return False
                self._changed.wait()
            self._held.append(most)
            return True

    def settle(self, most: float, cost: float | None) -> None:
        """A call whose cost never came back counts as all that it could have cost."""
        with self._changed:
            self._held.remove(most)
            self.spent += most if cost is None else cost
            self._changed.notify_all()
