"""What a door asks of the running home as a whole, and not of any one customer."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from regulars.llm.choose import ChatModel
from regulars.llm.judge import Judge
from regulars.memory.learning.dropped import dropped_counts
from regulars.shop.catalog.stock_levels import Level, set_stock
from regulars.shop.demo import serves_demo
from regulars.storage.database.marks import random_mark
from regulars.storage.home import Home

if TYPE_CHECKING:
    from regulars.shop.importing.options import Options
    from regulars.shop.importing.orders.importer import Summary


class Operations:
    def __init__(
        self,
        home: Home,
        model: ChatModel | None,
        reflection_model: ChatModel | None,
        judge: Judge | None,
    ) -> None:
        self.model = model
        self.reflection_model = reflection_model
        self._home = home
        self._judge = judge

    @property
    def demo(self) -> bool:
        """Whether the demo shop is served. Another process may end that at any time."""
        return serves_demo(self._home)

    def notices(self) -> list[str]:
        """What whoever starts the agent should know: what will answer, and any old index."""
        notices = []
        if self.demo:
            notices.append("This home has no shop data of its own, so it serves the demo shop.")
        if self.model is None:
            notices.append("No model is set: the built-in responder answers, not a language model.")
        elif self.model.chosen_by.endswith("_KEY"):
            notices.append(f"{self.model.chosen_by} is set, so the model is {self.model.name}.")
        indexes = self._home.indexes
        return [*notices, *map(indexes.what_is_in, indexes.old())]

    def start_trial(self) -> None:
        """Try the model in the background if it is new, so that no customer waits for that."""
        if self._judge:
            self._judge.start_trial()

    def check_database(self) -> None:
        self._home.check_health()

    def failing_jobs(self) -> int:
        return len(self._home.jobs.failing())

    def dropped_from_learning(self) -> dict[str, int]:
        return dropped_counts(self._home)

    def shared_secret(self, name: str) -> str:
        """A random value that every server on the home has the same."""
        return random_mark(self._home.database, name)

    def import_orders(self, files: Sequence[Path], options: "Options") -> "Summary":
        from regulars.shop.importing.orders.importer import (
            import_orders,  # most runs import nothing
        )

        return import_orders(self._home, files, options)

    def set_stock(self, levels: Sequence[Level]) -> int:
        return set_stock(self._home, levels)
