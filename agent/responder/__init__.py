"""The built-in responder, which answers when no language model is set or the model is down.

`understanding` splits a message into parts and gives each an intent. `dialogue` and `planning` turn
the parts into steps, such as tool calls. `questions` searches the products and the pages.
`reporting` and `replies` put the results into words. `other_languages` serves a conversation that
none of this can read.

Terms:

- part: the clauses of a message that ask for one thing.
- intent: what a part asks for. `data/intents.yaml` has them all, with example phrases.
- mood: how a part is meant, such as a request, a question or a what-if. See `parts.Mood`.
- slots: the values that a text refers to, such as an order or a person.
- cue: a regex of the responder's own, from `data/cues.yaml`, which `find_cue` searches for. An
  intent's `cue` is a regex that a text must match to be given that intent.
- marker: a regex from the word lists that are shared with memory, which `has` searches for.
- step: what is done for one part: tool calls, text, or a question for the customer.
- closing: text that code adds after the reply, such as a request to confirm a change.
"""

from regulars.agent.responder.model import Responder

__all__ = ["Responder"]
