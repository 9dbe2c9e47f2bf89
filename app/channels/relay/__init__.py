"""The relay, which connects channels to the agent through a durable queue in each direction.

A contact is one sender's conversation on a channel. An incoming message goes through `arrivals` to
`processing`, and its reply through `sending` to the `outbox`.
"""
