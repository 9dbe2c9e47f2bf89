"""Actions: changes that the model proposes, the customer confirms, and code carries out once.

The terms of this package:

- action: one kind of change, such as a cancellation or a return. Its name is its `kind`.
- proposal: the stored record of one use of an action, from the tool call to the outcome.
- case: what an action's methods are given: a proposal, its parsed arguments and its order.
- direct: made by the action itself. Any other change goes to staff in a ticket, as a request.
- refusal: why a change is not allowed. A tool call that makes no sense is rejected instead.
- unit: one piece of an ordered item. "Coat ×2" is two units.
- line: some units of one item that a change concerns, with the new item if they are swapped.
- swap: other units for the ordered ones, before shipping (kind "items") or after ("exchange").
- transfer: a charge or a refund that a change makes.
- promise: the money, units and stock that a change commits the shop to.
- commitment: an earlier change whose promise still counts against the order.
- net paid: what the customer paid, minus refunds made or promised. No refund may exceed it.
"""
