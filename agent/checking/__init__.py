"""Checking what a language model writes, before a customer sees any of it.

Terms:

- draft: one answer from the model, before it has been checked.
- claim: a sentence which says that something was done, such as "I have cancelled it".
- written call: a tool call that the model wrote out as text, and did not make.
- held text: text beside a tool call that is not shown until the call has made its claim true.
- closing: text that code adds after the reply, such as a request to confirm a change.
- host's tool: a tool added by the program that embeds Regulars. Its effects are unknown to us.
"""
