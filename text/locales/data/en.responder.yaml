answer:
  memory_on: turn memory on

notice:
  # There is no model, and code cannot read the language. `shall_we_pass_on` follows.
  cannot_help: We're sorry, but we can't help with this here just now.
  leave_contact: Please leave a phone number or an email address, so that our team can reach you.
  memory_on: Memory is on again.
  copy_requested: Our team will send you a copy of your data (ticket {ticket}).
  looking_into_it: Thank you for your patience. We are looking into this (ticket {ticket}).

# What the built-in responder says. A language with this section must have example phrases too.
responder:
  standing_in: (Our assistant can't answer just now, so this is an automatic reply.)
  hello: Hello!
  hello_by_name: Hello, {name}!
  can_help: We can help with your orders and parcels, and with questions about the shop.
  not_understood: Sorry, we're not sure what you need, so we haven't done anything yet.
  not_a_yes: We weren't sure that you meant yes. If you still want it, just tell us again.
  heard: Thank you for telling us. If you would like us to do something about it, just ask for a person.
  you_wrote: "You wrote: “{text}”"
  quoted: “{text}”

  # Each of these is named after the intent that it answers.
  thanks: You're welcome. Ask us any time.
  goodbye: Goodbye, and come again!
  agreement: Is there anything else we can help with?
  preamble: Of course. What can we do for you?
  solved: We're glad that's sorted out. Ask us any time.
  repeat: This is your first message in this conversation.
  upset: We're sorry. Please tell us what has gone wrong, or our team can look into it.
  for_staff: That is something for our team to look at.
  identity: >-
    This is the shop's automatic assistant, which gives set answers and is not a language model. We can look up orders, parcels and
    policies, cancel, change, exchange or return an order, arrange an invoice, suggest products, or pass you to a person.

  status:
    unpaid: Order {order} is awaiting payment.
    paid: Order {order} is paid and waiting to ship.
    shipped: Order {order} has shipped.
    delivered: Order {order} was delivered.
    cancelled: Order {order} was cancelled.
    refunded: Order {order} was refunded.
  order:
    all: "Here are your orders:"
    none: You have no such orders yet.
    choice: "{order}: {items}"
    items: It is for {items}.
    returning: You have asked for a return.
    placed: You placed it on {day}.
    total: It came to {total}.
    placed_and_total: You placed it on {day}, and it came to {total}.
    address: The delivery address is “{address}”.
    verified: Thank you, that matches.
    give_number: For a particular order, please give us its number, or our team can check.
  payment:
    made: You paid {amount}.
    made_by: You paid {amount} with {method}.
    pending: We will charge you {amount}.
    pending_by: We will charge {amount} to {method}.
  refund:
    made: We have refunded {amount}.
    made_by: We have refunded {amount} to {method}.
    pending: We will refund {amount}.
    pending_by: We will refund {amount} to {method}.
  # {name} is an action's `name`, or else `other`.
  change:
    other: your request for order {order}
    done: Our team has seen to {name}.
    requested: Our team has yet to deal with {name}.
    declined: Our team couldn't approve {name}.
    unknown: We are still checking whether {name} went through.
    closed: Our team has closed the ticket for {name}, but the order doesn't show the change yet.
  parcel:
    number: The tracking number is {number}.
    with_carrier: The tracking number is {number} ({carrier}).
    none: There is no tracking for it.
    latest: "Here is the latest:"
    event: "{at}: {text}"
    no_events: There are no updates yet.
    unreachable: We couldn't reach the carrier just now.
    as_of: We last heard from them on {at}.

  action:
    offer: Would you like us to {verb} your order?
    offer_for_account: Would you like us to {verb} your account?
    which_order: Which order would you like us to {verb}?
    no_order: We can't see an order of yours that we could {verb} now. If you have its number, please tell us.
    too_late: We're sorry, but that means we can't {verb} it.
    only_whole: Order {order} has more in it, and we can only {verb} all of it here. If that is what you want, ask us to {verb} {order}. Our team can {verb} a part of it.
    not_wanted: All right, we haven't changed anything. If you asked for it earlier, only our team can take that back.
    refused: We're sorry, but we can't do that for order {order}.
    return_it_later: You can ask for a return once it arrives.
  # The {verb} of the messages above, for each kind of action. `request` is for one that the shop defines.
  verb:
    address: change the address of
    cancel: cancel
    default_address: change the default address of
    exchange: exchange
    invoice: invoice
    items: change the size or colour in
    payment: change the payment method of
    return: return
    urge: speed up
    request: request “{title}” for
  # The question for a missing argument, by the kind of action and the argument's name.
  ask:
    address:
      address: What is the new address for order {order}, in full?
    default_address:
      address: What is your new default address, in full?
    exchange:
      items: Which item of order {order} would you like to exchange?
      new_items: Which size or colour would you like instead? We can also send a replacement.
    invoice:
      title: Whose name should be on the invoice?
      tax_number: What is the tax number?
      email: Which email address should we send the invoice to?
    items:
      items: Which item of order {order} would you like to change?
      new_items: Which size or colour would you like instead?
    payment:
      payment_method: Which of your payment methods would you like to use for order {order}?
    return:
      items: Which item of order {order} would you like to return?
      refund_to: Where should we send the refund?
    field: "Please tell us: {label}"
    field_of_request: "For your “{title}” request, please tell us: {label}"

  ticket:
    sorry: We're sorry about that.
    opened: We have opened ticket {ticket}, and our team will follow it up.
    opened_for_order: We have opened ticket {ticket} for order {order}, and our team will follow it up.
    added: We have added this to ticket {ticket}, and our team will follow it up.
    added_for_order: We have added this to ticket {ticket} for order {order}, and our team will follow it up.
    not_changed_yet: Your order stays as it is for now.
    open: Ticket {ticket} is open, and our team has it.
    closed: Ticket {ticket} is closed.
    reopened: Our team has reopened ticket {ticket}.
    staff_wrote: "Our team wrote: “{text}”"
    none: You have no tickets with us.

  page:
    passage: "{title}: {text}"
    answer: "{title} {text}"
    source: "(Source: {source})"
    doubt: We're not sure that this answers your question, but it may help.
    none: Sorry, we don't know, and our help pages don't say.

  product:
    suggestion: We'd suggest the {name}.
    with_price: "{name} ({price})"
    their_size: It comes in the right size, {size}.
    nearest: We can't find exactly that. The nearest is the {name}.
    nearest_option: We found nothing listed in the colour, size or material that you want. The nearest is the {name}.
    nothing: We found nothing suitable. Tell us more about what you want, or our team can advise.
    nothing_else: We found nothing else. Tell us more about what you want, or our team can advise.
    not_found: Sorry, we can't find that product. Please tell us its name, or our team can help.
    only_variant: The {name} is {price} ({stock}).
    variants: "Here are the prices and stock:"
    variant: "{name}: {price}, {stock}"
    more: There are more to choose from.
    too_many_variants: The {name} comes in more versions than we can check here.
    not_in: The {name} is not listed in {options}.
    sold_out: The {name} is sold out.
    size_sold_out: The {name} is sold out in size {size}.
    variant_sold_out: The {name} is sold out in the version that you want.
    size_not_made: The {name} is not made in size {size}.
    variant_not_made: The {name} doesn't come in the version that you want.
    over_budget: The {name} is outside your price range.
    made_of: "The {name} is listed as made of: {ingredients}."
    no_ingredients: Our listing of the {name} does not say what it is made of.
    unchecked: "Its ingredients are not listed, so we couldn't check it against what you told us: {needs}."
    has_allergen: Going by its listing, the closest match contains {allergen}, so it wouldn't suit. Our team can confirm that.
    unsuitable: Going by its listing, the closest match doesn't suit what you have told us. Our team can confirm that.
    some_left_out: We have left out what wouldn't suit.
  price:
    range: "{low}–{high}"
    reduced: "{price}, down from {was}"
    unknown: price not listed
  stock:
    units: "{units} in stock"
    in_stock: in stock
    sold_out: sold out
    on_back_order: on back order
    unknown: stock not known
    as_of: Our stock figures are from {at}.

  memory:
    you_said: You told us “{text}”.
    yours: Your {label} is {value}.
    theirs: Your {person}'s {label} is {value}.
    concluded: "{thought}, going by what you told us."
    disputed: Those don't agree. Which is right?
    no_record: We have no record of that.
    tell_us: Tell us, and we'll remember it.
    noted: We've noted {facts}.
    noted_for_now: We've noted {facts} for this conversation.
    changes_no_order: That doesn't change order {order}, so please tell us if you would like it changed too.
    all: "This is what we remember. You can ask us to forget any of it:"
    nothing_yet: We have nothing noted about you yet.
  issue:
    last_time: Last time you told us “{text}”.
    any_news: Is there any news on that?
    open: That is still open.
    unanswered: You didn't get an answer to that.
    settled: That has been settled.

  # Most are named after a tool's error.
  error:
    failed: Sorry, we couldn't finish that.
    guest: Please sign in, or give us the order's number together with its email address or the last four digits of its phone number.
    which_order: Could you tell us the order's number?
    sign_in: To change an order, please sign in to the account that placed it.
    unlinked: This chat isn't linked to your account yet. Please sign in on our website, get a link code in the chat there, and send it here.
    or_verify: Or give us the order's number together with its email address or the last four digits of its phone number.
    no_match: That doesn't match an order. Please check the number, and the email address or the last four digits.
    locked: There have been too many wrong tries. Please try again tomorrow.
    no_orders: There are no orders on your account yet.
    not_found: We can't find that order on your account. Please check the number.
    only_sees:
      one: We can see only the last day's orders here.
      other: We can see only the last {count} days of orders here.
    no_ticket: We can't find that ticket on your account. Please check the number.
    missing: We need a little more from you.
    bad_address: That doesn't look like a full address.
    bad_email: That email address doesn't look right.
    bad_tax_number: That tax number doesn't look right.
    bad_quantities: Please tell us the order, the item and how many of it, all in one message.
    too_many: Only {left} of that item can still go back from order {order}. Please tell us again what you would like to send back.
    no_such_item: We can't tell which item you mean. The order has {items}.
    which_variant: We can't find that one, but you could have {choices}.
    no_variant: We can't find that one, and we have no other in stock.
    no_such_method: "We can only use a payment method that is on your account: {methods}."
    secret: For your safety, please don't send us passwords, codes or card numbers. We have hidden it and won't keep it. What can we help with?
    memory_off: You have turned memory off, so that holds for this conversation only. To change that, say “{memory_on}”.
    refused: That is about our shop's rules, and noting it wouldn't change them.
    no_such_memory: We found no such memory, so nothing was erased. You can ask what we remember and name one thing at a time, or say “{forget_everything}”.
