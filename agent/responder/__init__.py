"""The built-in responder: the default without a key, and the stand-in during an outage."""

from regulars.agent.responder.model import Responder

__all__ = ["Responder"]
