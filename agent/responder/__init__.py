"""The built-in responder, which answers when no language model is set or the model is down.

`understanding` splits a message into parts and gives each an intent. `dialogue` and `planning` turn
the parts into steps, such as tool calls. `reporting` and `wording` put the results into words.
"""

from regulars.agent.responder.model import Responder

__all__ = ["Responder"]
