"""Checking what a language model writes, before a customer sees any of it.

`reviewer.py` puts a draft through two checks against the turn's `records.py`: code's check of its
`figures.py`, and a narrow `question.py` to a model. `reply_checker.py` asks again if it fails.

Terms:

- draft: one answer from the model, before it has been checked.
- finding: a sentence of a draft that failed a check, with the reason.
- written call: a tool call that the model wrote out as text, and did not make.
- held text: text beside a tool call that is not shown until the call has its result.
- closing: text that code adds after the reply, such as a request to confirm a change.
- host's tool: a tool added by the program that embeds Regulars.
"""
