# What the model is told of a refusal, where it needs more than the customer's sentence.
not_delivered: It has not been delivered. One that has not shipped can be cancelled or changed.
one_at_a_time: It cannot share a question with the other change to this order. Tell them to ask again once they have answered that.
already_shipped: It has shipped. It can be returned once it arrives.
already_delivered: It is recorded as delivered. If they do not have it, open a ticket.
already_requested: This has been requested already, and is with the shop.
was_exchanged: It was exchanged. Only staff can take back or exchange what was sent in its place, so offer a ticket.
outcome_unknown: An earlier change to it is still being checked with the shop.
window_closed: The return window has closed.{rule} If the item is faulty and you did not say so, try again; else offer a ticket.
rule: "The shop's rule, which you should tell them:{rule}"
turns_on_faulty: It turns on whether the item is faulty.
