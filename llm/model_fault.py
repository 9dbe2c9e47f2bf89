"""The record of why the model fails for every customer, which the console shows to staff."""

from regulars.storage.database.marks import Marks


class ModelFault:
    """Keeps the provider's error in the home, for all processes, until the model answers again."""

    def __init__(self, marks: Marks, model_name: str) -> None:
        self._marks = marks
        self._name = f"model fault:{model_name}"

    def cause(self) -> str | None:
        return self._marks.get(self._name) or None

    def record(self, cause: str) -> None:
        """Keep the error, which must have none of a customer's words."""
        self._marks.set(self._name, cause)

    def clear(self) -> None:
        if self.cause():
            self._marks.set(self._name, "")
