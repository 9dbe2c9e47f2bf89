# English, the source. README.md explains the format.

word:
  "true": "yes"
  "false": "no"
  date_and_time: "{date} at {time}"

# What customers type, which code reads. `|` separates alternatives, and each is a whole message.
answer:
  # The two words that a question asks for. A press of a button is saved as one of them.
  confirm: "yes"
  decline: "no"
  # Other ways to spell `confirm`. With STRICT_CONFIRMATION, nothing else agrees.
  confirm_spellings: "yes"
  also_confirm: yes please | confirm | confirmed | i confirm
  also_decline: no thanks | no thank you
  # These agree to a question, but may only acknowledge a remark.
  ok: ok | okay
  memory_off: turn memory off
  forget_everything: forget everything

# How the goods of an order are named.
item:
  with_options: "{name} ({options})"
  option: "{name}: {value}"
  quantity: "{count} × {item}"
  more:
    one: one more item
    other: "{count} more items"
  everything: everything
  swap: "{item}: {changes}"
  changed_option: "{name} {old} → {new}"
  other_item: "{item} → {new}"
  described: "{item} → “{description}”"
  replacement: "{item}: replaced like for like"
  new_price: "{swap}, now {price}"
  new_price_each: "{swap}, now {price} each"

# The usual names of options. Any other is shown as the shop wrote it.
option:
  size: size
  colour: colour
  material: material
  style: style
  weight: weight

# What a change does with money. A {method} is one of the first four.
money:
  method: your {name}
  gift_card: your gift card
  card: your card
  original_method: your original payment method
  up_to: up to {amount}
  the_difference: the difference of {amount}
  refund: We will refund {amount} to {method}.
  refund_on_return: Once your parcel is back with us, we will refund {amount} to {method}.
  unknown_refund: We will work out your refund and send it to {method}.
  unknown_refund_on_return: Once your parcel is back with us, we will work out your refund and send it to {method}.
  refund_in_doubt: Our team will work out whether any money is due back to you, and how much.
  # {time} is from `refund_times` in the shop's rules, such as "in 3 to 5 working days".
  refund_time: You should have it {time}.
  charge: We will charge {amount} to {method}.
  unknown_charge: We will charge the cost of the order to {method}.
  unknown_difference: Our team will work out any difference in price.
  unknown_difference_by: Our team will work out any difference in price, and settle it with {method}.
  no_difference: There is no difference in price.
  new_total: Your order will then come to {amount}.
  unknown_total: Our team will work out the new total.

# Changes that a customer confirms. For each kind:
#   question   what a yes will do
#   request    the same, where staff have to approve it
#   done       what has happened
#   name       what the change is called in the shared sentences below
#   noun       what it is called in `rules_out_kinds`
#   for_staff  the first line of its ticket
# A kind may also have its own version of a shared sentence or a refusal.
action:
  how_to_confirm: Reply “{confirm}” to confirm, or “{decline}” to leave things as they are.
  asked_again: We haven't changed anything yet.
  order_with_items: "{order} ({items})"
  needs_approval: They need to approve it first, and we will let you know what they decide.
  reason: We will note the reason as “{reason}”.
  faulty: We will note that the item is faulty or not what you ordered.
  besides: "This is in addition to what you are already sending back: {items}."
  rules_out: "Please note: {rule}"
  rules_out_kinds: Please note that after this we can't offer {kinds} on this order.
  requested: We have asked our team for {name} (ticket {ticket}). We will let you know as soon as they have decided.
  granted: Good news! Our team has approved {name} (ticket {ticket}).
  denied: We're sorry, but our team couldn't approve {name} (ticket {ticket}), so nothing has changed.
  refused: We're sorry, but we couldn't go ahead with {name}.
  offer_a_person: If you would like our team to look at it, just ask.
  unknown: >-
    Our system didn't respond in time, so we can't tell yet whether {name} went through. We will check, and pass it
    to our team if it didn't. Please ask us again in a few minutes.
  expired: It has been over an hour since we asked, so we haven't changed anything. If you still want it, just tell us again.
  declined: All right, we'll leave everything as it is.
  left_out: We haven't gone ahead with {name}.

  refusal:
    rule_for_item: "{item}: {rule}"
    window_closed: The time for returns has passed.
    window_of_days_closed:
      one: The one day that we allow for returns has passed.
      other: The {count} days that we allow for returns have passed.
    not_delivered: The order hasn't been delivered yet.
    unpaid: The order hasn't been paid for yet.
    sold_out: What you asked for is out of stock.
    item_sold_out: "{item} is out of stock."
    few_left: We have only {count} left of {item}.
    low_balance: The balance is too low.
    balance_short: There is {balance} on {method}, and this needs {needed}.
    changed: The items or the amount have changed since we asked, so please tell us again what you would like.
    one_at_a_time: Another change to this order has to be settled first, so please ask again after that.
    withdrawn: We no longer offer that.
    same_address: The order is already going to that address.
    same_variant: That is the version that you ordered.
    same_method: That is how the order was paid.
    already_shipped: The order has already shipped.
    already_delivered: Our records show the order as delivered.
    already_closed: The order has already been cancelled or refunded.
    already_refunded: All that you paid for the order has been refunded, or soon will be.
    gift_card_only: The order was paid by gift card, so the money can only go back to a gift card.
    already_requested: We already have that request.
    already_on_ticket: We already have that request (ticket {ticket}).
    was_exchanged: That item was exchanged, and only our team can take back its replacement.
    outcome_unknown: We are still checking an earlier change to this order.
    not_found: The order is no longer on your account.
    unreachable: Our order system didn't respond.
    by_staff: Our team couldn't approve it.
    by_shop: Our order system didn't accept the change.

  cancel:
    question: We can cancel order {order}.
    request: We can ask our team to cancel order {order}.
    not_charged: You haven't been charged for it.
    final: A cancellation can't be undone.
    done: Order {order} is cancelled, and won't be sent.
    name: the cancellation of order {order}
    noun: a cancellation
    for_staff: Cancel order {order}

  address:
    question: We can send order {order} to “{address}” instead.
    request: We can ask our team to send order {order} to “{address}” instead.
    company: The company name will still be “{company}”.
    done: Order {order} will now go to “{address}”.
    name: the new address for order {order}
    noun: a change of address
    for_staff: "Change the address of order {order} to: {address}"

  default_address:
    question: We can change your default address to “{address}”. That won't affect orders that you have already placed.
    request: We can ask our team to change your default address to “{address}”. That won't affect orders that you have already placed.
    done: Your default address is now “{address}”, and we will use it for your next order.
    name: the change of your default address
    for_staff: "Change the default address to: {address}"
    refusal:
      same_address: That is already your default address.

  return:
    question: We can arrange the return of {items} from order {order}.
    request: We can ask our team to arrange the return of {items} from order {order}.
    done: We have registered the return of {items} from order {order}.
    next: Next, we will tell you how to send it back.
    name: a return from order {order}
    noun: a return
    for_staff: Return from order {order}

  exchange:
    question: "We can make this exchange on order {order}:"
    request: "We can ask our team for this exchange on order {order}:"
    done: "We have registered your exchange on order {order}:"
    next: Next, we will tell you how to send back what you have now.
    name: an exchange on order {order}
    noun: an exchange
    for_staff: Exchange in order {order}

  items:
    question: "We can change order {order} before it ships:"
    request: "We can ask our team to change order {order} before it ships:"
    done: "We have changed order {order}, and will send it like this:"
    name: the change of items in order {order}
    noun: a change of items
    for_staff: Change items in order {order} before it ships

  payment:
    question: We can change the payment method for order {order}.
    request: We can ask our team to change the payment method for order {order}.
    done: We have changed the payment method for order {order}.
    name: the change of payment method for order {order}
    noun: a change of payment method
    for_staff: Change the payment method of order {order}

  invoice:
    question: We can issue an invoice for order {order}, made out to “{title}”, and send it to {email}.
    request: We can ask our team for an invoice for order {order}, made out to “{title}” and sent to {email}.
    tax_number: It will show the tax number {tax_number}.
    done: We have your request for an invoice for order {order}.
    next: We will send it to {email}.
    requested: We have asked our team for an invoice for order {order} (ticket {ticket}). It will go to {email} once it is ready.
    name: an invoice for order {order}
    noun: an invoice
    for_staff: Invoice for order {order}

  urge:
    question: We can ask our team to speed up order {order}.
    done: We have asked for order {order} to be sped up, though we can't promise a date.
    requested: We have asked our team to speed up order {order} (ticket {ticket}), though we can't promise a date.
    granted: Our team has chased up order {order} for you (ticket {ticket}).
    name: the request to speed up order {order}
    for_staff: Hurry order {order}

  forget:
    question: We can erase everything that we remember about you, along with our conversations. That can't be undone. Your orders and tickets will stay.
    done: We have erased everything that we remembered about you.
    name: the erasure of what we remember about you

  forget_memories:
    question: "We can erase this from what we remember, along with your request and any message that repeats it. That can't be undone:"
    done: We have erased it.
    name: the erasure of that memory
    refusal:
      changed: That memory has changed since we asked, so please tell us again what to forget.

  memory_off:
    question: We can turn memory off. We would then keep nothing new about you, and use nothing from before.
    done: Memory is off. If you would also like us to erase what we already have, say “{forget_everything}”.
    name: the request to turn memory off

  # A kind of request that the shop's rules define.
  request:
    name: your “{title}” request
    name_with_order: your “{title}” request for order {order}
    question: We can pass {name} to our team.
    requested: We have passed {name} to our team (ticket {ticket}), and will let you know what they decide.
    done: We have taken care of {name}.
    field: "{label}: {value}"

  # An action of a program that embeds Regulars. Its `question` and `done` are that program's own.
  host:
    name: this change
    name_with_order: this change to order {order}
    needs_approval: Our team needs to approve this first, and we will let you know what they decide.

# What else code tells a customer.
notice:
  nothing_pending: There is nothing waiting for your confirmation.
  as_of: Our information on your order is from {at}, so it may have moved on since.
  remembers: By the way, we remember what you tell us so that we can help you better next time. If you would rather we didn't, just say “{memory_off}”.
  remembers_at_start: Welcome back. We remember what you tell us so that we can help you better. If you would rather we didn't, just say “{memory_off}”.
  forgotten: "This is what we have erased:"

  handed_off:
    one: We have passed you to our team (ticket {ticket}), and they will answer you here. If nobody is free within a minute, the assistant will be back to help.
    other: We have passed you to our team (ticket {ticket}), and they will answer you here. If nobody is free within {count} minutes, the assistant will be back to help.
  transferred: We have passed you to our team (ticket {ticket}), and they will answer you here.
  passed_on: We have passed this to a colleague (ticket {ticket}), who will get back to you.
  # {back} is one of the next three.
  staff_are_away: >-
    Our team is away just now, and will be back {back}. We have left them your message (ticket {ticket}), and they will answer you here.
    You are welcome to leave a phone number or an email address too. In the meantime, the assistant can go on helping.
  back_today: at {time} today
  back_tomorrow: at {time} tomorrow
  back_on: on {day} at {time}
  just_missed: >-
    We're sorry that nobody from our team could answer in time. If you leave a phone number or an email address, we will add it to
    ticket {ticket} so that they can reach you. In the meantime, the assistant can go on helping.
  contact_taken: Thank you. We have added your contact details to ticket {ticket}, so that our team can get back to you.
  answers_staff: Thank you. We have passed your answer to our team (ticket {ticket}). If you meant something else, just tell us.
  asks_too: Our team has your message too (ticket {ticket}).
  given_back: Our colleague has left the conversation, and the assistant is here to help again. Ticket {ticket} stays open.
  closed: We have closed ticket {ticket}. If anything is still not right, just tell us.
  photo: Thank you for the photo. Our team will take a look at it (ticket {ticket}).

  unconfirmed: There is something here that we can't confirm.
  shall_we_pass_on: Shall we pass it on to our team?
  ask_for_a_person: You can ask for a person at any time.

  # {product} may be `some_versions`, and {need} may be `whose_need`.
  unsuitable_allergy: "Please note: {product} would not suit the allergy that you told us about ({need})."
  unsuitable_diet: "Please note: {product} may not suit the diet that you told us about ({need})."
  unsuitable_avoided: "Please note: {product} may have what you asked to avoid ({need})."
  some_versions: some versions of {product}
  whose_need: "{person}: {need}"

  linked: This chat is now linked to your account, so we can see your orders and what you have told us. You can undo that in our web chat.
  not_linked: That code is wrong, has been used or has expired. Please sign in and get a new one in our web chat.
  not_read: Sorry, we can't open what you sent. Please put it in writing, or send a JPEG or PNG photo of up to 10 MB.
  passed_on_unread: Your email has something that we can't open automatically, so we have passed it to our team (ticket {ticket}).
  passed_on_answer: You have replied to a message from a colleague, so we have passed your answer to our team (ticket {ticket}).
  no_condition: |-
    Your email also says:
    “{words}”
    That isn't part of this change, or a condition of it. If you confirm, we will make the change just as we describe it, even if your email says this again.
  passed_on_left_out: "{no_condition} We have passed that part to our team (ticket {ticket})."

# What code writes on a ticket, in the shop's own language.
ticket:
  charge: "Charge: {money}"
  refund: "Refund: {money}"
  difference: "Difference: {money}"
  due: "New total: {money}"
  amount_unknown: to be worked out
  faulty: Faulty or wrong item
  reason: "Reason: {reason}"
  title: "Made out to: {title}"
  tax_number: "Tax number: {tax_number}"
  email: "Email: {email}"
  reference: "Ref: {reference}"
  asked_again: "Asked again: {reason}"
  replaces: This replaces the request above.
  unconfirmed: The shop's system did not confirm this change, so look before you repeat it.
  photo: They sent a photo.
  answer: "Their answer: {message}"
  contact: "Contact: {message}"
  unverified_order: "(Order {order}, not verified)"
  export: Send the customer their data (regulars memory export).

error:
  language:
    no_such_language: "{code} is not a language's code. Give one such as de, it or pt-BR."
    no_such_message: There is no message called {key}.
    in_message: "{key}: {fault}"
    empty: The text is empty.
    too_long: A text may have {most} characters.
    missing: The text must have {placeholders}.
    unknown: Nothing fills in {placeholders} in this message.
    yes_and_no: “{word}” would be both a yes and a no.
