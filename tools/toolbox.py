"""All the tools, ours and the host's, by name."""

from collections.abc import Callable, Sequence

from langchain_core.tools import BaseTool

from regulars.llm.tools import Tool, Traits, traits_of


class Toolbox:
    """Finds tools and their traits. A host's tool replaces ours of the same name.

    `from_rules` gives the tools that the shop's rules define, which staff can edit at any time.
    """

    def __init__(
        self,
        ours: Sequence[BaseTool],
        hosts: Sequence[BaseTool],
        from_rules: Callable[[], dict[str, Tool]],
    ) -> None:
        self.fixed = {tool.name: tool for tool in (*ours, *hosts)}
        self._hosts = {tool.name for tool in hosts}
        self._from_rules = from_rules

    @property
    def may_interrupt(self) -> bool:
        """Whether a tool may pause the run to ask something. Only a host's can."""
        return bool(self._hosts)

    def get(self, name: str) -> BaseTool | None:
        """The tool of this name, whether or not it is offered."""
        return self.fixed.get(name) or self._from_rules().get(name)

    def traits(self, name: str) -> Traits:
        return traits_of(self.get(name))

    def is_the_hosts(self, name: str) -> bool:
        return name in self._hosts

    def servable(self) -> list[BaseTool]:
        """The tools that are worth offering: all but those whose data the shop does not have."""
        requests = [tool for name, tool in self._from_rules().items() if name not in self.fixed]
        tools = [*self.fixed.values(), *requests]
        conditions = {traits_of(tool).offered_if for tool in tools}
        unmet = {condition for condition in conditions if condition and not condition()}
        return [tool for tool in tools if traits_of(tool).offered_if not in unmet]
