"""Doctor's check of a model. It sends what a customer's turn would, and runs no tool."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import add

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage
from langchain_core.tools import BaseTool, tool

from regulars.agent.model.caller import bind_tools
from regulars.agent.model.repair import repaired
from regulars.agent.model.tool_selection import ToolSelector
from regulars.agent.prompting.builder import PromptBuilder
from regulars.agent.settings import Settings
from regulars.app.cli.check import Check
from regulars.llm.choose import ChatModel
from regulars.llm.cut_off import CutOffError, require_complete
from regulars.storage.errors import one_line
from regulars.tools.toolbox import Toolbox

_REQUEST = (
    "Hello\n\n<shop_context>\nThe shop is testing your tools. Call the tool named ping now, and"
    " then say what it returned.\n</shop_context>"
)
_REMEDIES = {
    "quota": "Add credit with its provider.",
    "invalid": "The provider takes no such request from any customer. Mend what it names, in"
    " REGULARS_EXTRA_BODY, REGULARS_TEMPERATURE, REGULARS_OUTPUT_TOKENS or a tool of yours, or"
    " choose another model.",
    "overflow": "Set REGULARS_CONTEXT_TOKENS to the model's window, or shorten what it names.",
    "refused": "Its filter refuses the shop's own text. Check REGULARS_INSTRUCTIONS and the rules.",
    "outage": "Check the network, REGULARS_BASE_URL and REGULARS_TIMEOUT.",
}


@tool
def ping() -> str:
    """Show that you can call a tool."""
    return "pong"


def check_chat_model(model: ChatModel, settings: Settings, tools: Sequence[BaseTool]) -> Check:
    """Check that the model calls a tool and takes its result, with the shop's prompt and tools."""
    prompts = PromptBuilder(settings)
    selector = ToolSelector(Toolbox([*tools, ping], (), dict))
    offered = selector.within(model.room - prompts.instruction_tokens).tools
    prompt: list[AnyMessage] = [prompts.system]
    prompt += [HumanMessage("Hi"), AIMessage("Hello."), HumanMessage(_REQUEST)]
    check = _call_and_answer(model, offered, prompt)
    if check.remedy == _REMEDIES["invalid"] and model.cache_hints:
        without_hints = _call_and_answer(replace(model, cache_hints=None), offered, prompt)
        if without_hints.ok:
            remedy = f"Its server refuses our hints on caching, so turns cost more. {check.detail}"
            return replace(without_hints, remedy=remedy, warns=True)
    return check


def check_reflection_model(model: ChatModel) -> Check:
    """Check that the model answers. It is given no tools."""
    try:
        model.client.invoke("Say OK.")
    except Exception as error:
        return _failure("reflection", model, "failed", error)
    return _success("reflection", model, "answers")


def _call_and_answer(
    model: ChatModel, tools: Sequence[BaseTool], prompt: Sequence[AnyMessage]
) -> Check:
    """Ask for a call and send its result back. Turns may stream or not, so each is tried once."""
    client, hints = bind_tools(model, tools), model.cache_hints

    def ask(messages: Sequence[AnyMessage], *, stream: bool) -> AIMessage:
        options = hints.options(messages) if hints else {}
        messages = hints.marked(messages) if hints else messages
        if stream:
            answer = reduce(add, client.stream(messages, **options))
        else:
            answer = client.invoke(messages, **options)
        return repaired(require_complete(answer), ())

    try:
        answer = ask(prompt, stream=True)
    except Exception as error:
        return _failure("model", model, "failed", error)
    if not answer.tool_calls:
        remedy = "Set REGULARS_MODEL to a model that calls tools, or turn them on in its server."
        return Check("model", False, f"{model.name} answers, but did not call a tool", remedy)
    results = [ToolMessage("pong", tool_call_id=c["id"], name=c["name"]) for c in answer.tool_calls]
    try:
        ask([*prompt, answer, *results], stream=False)
    except Exception as error:
        return _failure("model", model, "calls tools, but failed when sent a tool's result", error)
    return _success("model", model, "calls a tool and takes its result")


def _success(name: str, model: ChatModel, what: str) -> Check:
    return Check(name, True, f"{model.name} {what}; a prompt may have {model.room:,} tokens")


def _failure(name: str, model: ChatModel, what: str, error: Exception) -> Check:
    if mistake := model.misconfiguration(error):
        return Check(name, False, str(mistake))
    if isinstance(error, CutOffError):
        remedy = "If the reason is its length, raise REGULARS_OUTPUT_TOKENS. Otherwise try again."
    else:
        remedy = _REMEDIES[model.failure(error)]
    return Check(name, False, f"{model.name} {what}: {one_line(error)}", remedy)
