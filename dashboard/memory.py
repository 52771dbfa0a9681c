"""Results that are remembered across visitors."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

Result = TypeVar("Result")


class Memory:
    """Streamlit's own cache would replay progress bars, and make one visitor wait on another."""

    def __init__(self, most: int) -> None:
        self.most, self.lock = most, threading.Lock()
        self.results: OrderedDict[Hashable, Any] = OrderedDict()

    def __call__(self, key: Hashable, work: Callable[[], Result]) -> Result:
        with self.lock:
            if key in self.results:
                self.results.move_to_end(key)
                return cast(Result, self.results[key])
        result = work()
        with self.lock:
            self.results[key] = result
            if len(self.results) > self.most:
                self.results.popitem(last=False)
        return result
