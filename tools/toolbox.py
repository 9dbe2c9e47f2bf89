"""The registry of all tools, built-in and the host's."""

from collections.abc import Callable, Sequence

from langchain_core.tools import BaseTool

from regulars.llm.tools import Tool, Traits, traits_of


class Toolbox:
    """Looks up tools and their traits by name.

    A host's tool replaces a built-in one of the same name. `from_rules` returns the tools that the
    shop's rules define. It is called at each look-up, since staff can edit the rules at any time.
    """

    def __init__(
        self,
        built_in: Sequence[BaseTool],
        host_tools: Sequence[BaseTool],
        from_rules: Callable[[], dict[str, Tool]],
    ) -> None:
        self.fixed = {tool.name: tool for tool in (*built_in, *host_tools)}
        self._host_tool_names = {tool.name for tool in host_tools}
        self._from_rules = from_rules

    @property
    def may_interrupt(self) -> bool:
        """Whether any tool might pause the run with a LangGraph interrupt. Only a host's can."""
        return bool(self._host_tool_names)

    def get(self, name: str) -> BaseTool | None:
        """Return the tool of this name, whether or not it is offered to the model."""
        return self.fixed.get(name) or self._from_rules().get(name)

    def traits(self, name: str) -> Traits:
        return traits_of(self.get(name))

    def is_host_tool(self, name: str) -> bool:
        return name in self._host_tool_names

    def is_the_shops_own(self, name: str) -> bool:
        """Whether a host or the shop's rules define the tool."""
        return self.is_host_tool(name) or name not in self.fixed

    def available_tools(self) -> list[BaseTool]:
        """Return the tools that can be offered: all but those that need data the shop lacks."""
        rule_tools = [tool for name, tool in self._from_rules().items() if name not in self.fixed]
        tools = [*self.fixed.values(), *rule_tools]
        conditions = {traits_of(tool).offered_if for tool in tools}
        unmet = {condition for condition in conditions if condition and not condition()}
        return [tool for tool in tools if traits_of(tool).offered_if not in unmet]
