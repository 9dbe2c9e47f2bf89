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

  memory_on: turn memory on

# How the goods of an order are named, as in "2 × Hoodie (colour: navy)" and "Boots: size 12 → 11, now £95".
# {name} is a product's or an option's, {item} is a product with its options, and {swap} is one of the four forms of a swap.
item:
  with_options: "{name} ({options})"
  option: "{name}: {value}"
  quantity: "{count} × {item}"
  more:
    one: one more item
    other: "{count} more items"
  everything: all of it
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

# What a change does with money.
#   {method}  "your Visa ending 4242", "your gift card", "your card" or "your original payment method", as in "We will refund £5 to {method}"
#   {name}    the shop's name for a method, of any gender: "Visa", "PayPal"
#   {amount}  "£89", "up to £89" or "the difference of £5"
#   {shares}  a list of `share`
money:
  method: your {name}
  gift_card: your gift card
  card: your card
  original_method: your original payment method
  card_ending: "{method} ending {digits}"
  up_to: up to {amount}
  the_difference: the difference of {amount}
  share: "{amount} to {method}"
  share_with_time: "{amount} to {method} ({time})"
  shares: "{first} and {last}"
  refund: We will refund {amount} to {method}.
  refund_on_return: Once your parcel is back with us, we will refund {amount} to {method}.
  split_refund: We will refund {shares}.
  split_refund_on_return: Once your parcel is back with us, we will refund {shares}.
  unknown_refund: We will work out your refund and send it to {method}.
  unknown_refund_on_return: Once your parcel is back with us, we will work out your refund and send it to {method}.
  refund_in_doubt: Our team will work out whether any money is due back to you, and how much.
  # One of these comes just before the sentence on the refund.
  fee: "We take a return fee of {fee} off the refund, and the amount here already allows for it."
  fee_to_come_off: "We take a return fee of {fee} off the refund."
  # {time} is from `refund_times` in the shop's rules, such as "in 3 to 5 working days".
  refund_time: You should then have it {time}.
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
#   name       what the change is called, as in "We couldn't go ahead with {name}" and "whether {name} went through"
#   noun       what it is called in "After this we can't offer {kinds} on this order"
#   for_staff  the first line of its ticket
# {order} is an order's number, {ticket} a ticket's, and {items} a list of goods.
# A kind may also have its own version of a shared sentence or a refusal.
action:
  how_to_confirm: Reply “{confirm}” to confirm, or “{decline}” to leave things as they are.
  asked_again: We haven't changed anything yet.
  order_with_items: "{order} ({items})"
  needs_approval: They need to approve it first, and we will let you know what they decide.
  reason: We will note the reason as “{reason}”.
  faulty: We will note that the item is faulty or not what you ordered.
  besides: "This is in addition to what you are already sending back: {items}."
  rules_out_kinds: Please note that after this we can't offer {kinds} on this order.
  requested: We have asked our team for {name} (ticket {ticket}). We will let you know as soon as they have decided.
  granted: Good news! Our team has approved {name} (ticket {ticket}).
  denied: We're sorry, but our team couldn't approve {name} (ticket {ticket}), so nothing has changed.
  taken_back: As you asked, we haven't gone ahead with {name} (ticket {ticket}), so nothing has changed.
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
    question: "We can arrange this return from order {order}: {items}."
    request: "We can ask our team for this return from order {order}: {items}."
    done: "We have registered your return from order {order}: {items}."
    next: We will contact you about how to send it back.
    name: a return from order {order}
    noun: a return
    for_staff: Return from order {order}

  exchange:
    question: "We can make this exchange on order {order}:"
    request: "We can ask our team for this exchange on order {order}:"
    done: "We have registered your exchange on order {order}:"
    next: We will contact you about how to send the original back.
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
    done: We have erased everything that we remembered about you, along with our conversations.
    name: the erasure of what we remember about you

  forget_memories:
    question: "We can erase this from our notes for good, along with the messages that mention it:"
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
  forgotten: "We have erased this from our notes:"

  handed_off:
    one: We have asked a colleague to answer you here (ticket {ticket}). If nobody is free within a minute, our assistant will be back to help.
    other: We have asked a colleague to answer you here (ticket {ticket}). If nobody is free within {count} minutes, our assistant will be back to help.
  transferred: We have asked a colleague to answer you here (ticket {ticket}).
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
  reopened: We have reopened ticket {ticket} and passed your message to our team. If you meant something else, just tell us.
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

  # There is no model, and code cannot read the language. `shall_we_pass_on` follows.
  cannot_help: We're sorry, but we can't help with this here just now.
  leave_contact: Please leave a phone number or an email address, so that our team can reach you.
  memory_on: Memory is on again.
  copy_requested: Our team will send you a copy of your data (ticket {ticket}).
  looking_into_it: Thank you for your patience. We are looking into this (ticket {ticket}).

# What code writes on a ticket, in the shop's own language.
ticket:
  charge: "Charge: {money}"
  refund: "Refund: {money}"
  difference: "Difference: {money}"
  due: "New total: {money}"
  amount_unknown: to be worked out
  fee: "Return fee, already taken off: {fee}"
  fee_to_take_off: "Return fee, still to take off: {fee}"
  faulty: Faulty or wrong item
  reason: "Reason: {reason}"
  title: "Made out to: {title}"
  tax_number: "Tax number: {tax_number}"
  email: "Email: {email}"
  reference: "Ref: {reference}"
  asked_again: "Asked again: {reason}"
  withdrawn: They have withdrawn this request.
  replaces: This replaces the request above.
  unconfirmed: The shop's system did not confirm this change, so look before you repeat it.
  photo: They sent a photo.
  answer: "Their answer: {message}"
  contact: "Contact: {message}"
  unverified_order: "(Order {order}, not verified)"
  export: Send the customer their data, which can be downloaded from their page in the console.

  not_answered: "Not answered: {message}"
  unreadable: "Part of their message of {at} UTC could not be read, so open the original: {message}"
  left_out: |-
    There is more in the subject, signature, quote or files of: {message}
    {words}
  answers_another: "An answer to somebody else's message: {message}"
  no_reply_to: "No Reply-To says who wrote this, so answer from the mailbox: {message}"
  maybe_a_form: 'Nothing was sent to its Reply-To ({address}). If it is from your contact form, answer from the mailbox, and ask whoever runs the server to list its From as a form''s: {message}'
  undelivered: A reply has not reached them. See the outbox.
  handed_over: Handed to the channel's own staff.
  session_lapsed: The channel's own staff did not answer before their session ran out. Answer from here.
  taken_back: No longer with the channel's own staff.
  # The heading above a customer's facts, in a note for those staff.
  remembered: "What we remember:"
  # What is posted to the staff's group chat.
  webhook:
    ticket_opened: "New ticket {ticket}: {note}"
    ticket_updated: "News on ticket {ticket}: {note}"
    hand_off: "A customer is waiting for a person (ticket {ticket}): {note}"

# The kinds of fact that memory knows by name.
attribute:
  reply_style: reply style
  contact: way to be contacted
  name: name
  allergy: allergy
  phone: phone number
  email: email
  tax_number: tax number
  invoice_title: invoice name
  birthday: birthday
  warranty: warranty
  bought: date bought
  arrived: date of arrival
  height: height
  weight: weight
  age: age
  ring_size: ring size
  trouser_size: trouser size
  shoe_size: shoe size
  size: clothing size
  carrier: carrier
  payment: way to pay
  delivery_time: delivery time
  address: delivery address
  city: place of residence
  skin: skin type
  diet: diet
  device: phone model
  job: job
  health: health
  budget: budget
  employer: employer
  school: school
  pet: pet
  colour: colour
  drink: drink
  food: food
  material: material
  scent: scent
  preference: preference

# Whom a fact is about, as seen from the customer.
person:
  mother_in_law: mother-in-law
  father_in_law: father-in-law
  mother: mother
  father: father
  parents: parents
  grandmother: grandmother
  grandfather: grandfather
  wife: wife
  husband: husband
  partner: partner
  girlfriend: girlfriend
  boyfriend: boyfriend
  son: son
  daughter: daughter
  child: child
  elder_child: elder child
  younger_child: younger child
  grandson: grandson
  granddaughter: granddaughter
  sister: sister
  elder_sister: elder sister
  younger_sister: younger sister
  brother: brother
  elder_brother: elder brother
  younger_brother: younger brother
  nephew: nephew
  niece: niece
  aunt: aunt
  uncle: uncle
  cousin: cousin
  friend: friend
  colleague: colleague
  boss: boss
  roommate: roommate
  neighbour: neighbour
  godchild: godchild
  pet: pet
  cat: cat
  dog: dog

memory:
  # What replaces forgotten words in a stored text, in square brackets and with no punctuation.
  # Code must know it again, so only the files' own wording is used.
  forgotten: "[forgotten]"
  # A fact whose own words have been cut. {label} is an `attribute`.
  fact: "{label}: {value}"
  negated_fact: "{label}: not {value}"
  warranty_ends: The {thing}'s warranty ends in {month}
  # Why a correction was not saved.
  unclear: Nothing was changed, because it is not clear whether “{old}” still holds. Please word it the same way as that, or delete it.
  about_the_rules: That is about the shop's rules, which memory cannot change.

# The staff's working hours, a line for each run of days. {times} is like "09:00-18:00".
hours:
  source: "Our opening times"
  title: "Our team's hours"
  days: "{first} to {last}"
  open: "{days}: {times}"
  closed: "{days}: closed"
  closed_on: "Also closed on {dates}"
  zone: "Times are in {zone}."

# A card that a customer shares on a channel, as their message. The quotation marks set it apart from their own words.
card:
  order: "[Order number {details}]"
  product: "[Product] “{details}”"
  link: "[Link] “{details}”"
  mini_program: "[Mini program] “{details}”"
  location: "[Location] “{details}”"

source:
  # The source that is cited for answers which staff typed. Only the files' own wording is used.
  staff_answers: Our staff's answers

# The chat page. A short text is a button's label, so "Correct" and "Read" are verbs. A `status` describes an order.
chat:
  title: Customer service
  language: Language
  guest: Guest
  demo: Demo shop. Chat as
  built_in: Templates, not a language model
  assistant: AI assistant
  welcome: How can we help?
  welcome_more: Ask us about an order, a parcel or a return.
  remembers: We remember what you tell us, so that we can help you better next time. To see it or turn it off, tap the bookmark above.
  try_order: Where is my order?
  try_policy: What is your return policy?
  try_person: I want to talk to a person
  message: Write a message
  send: Send
  doing_orders: Looking up your order…
  doing_parcel: Tracking your parcel…
  doing_pages: Reading our help pages…
  doing_products: Looking through our products…
  doing_other: Working on it…
  new: New conversation
  attach: Add a photo
  photo: Photo
  remove_photo: Remove the photo
  bad_photo: We can take up to four JPEG, PNG, HEIC, WebP or GIF photos of 10 MB each. If one has over 25 megapixels, please make it smaller.
  photo_lost: Your photo didn't reach us. Please add it again.
  link: Get a link code
  link_help: If you would like us to recognise you on WeChat, WhatsApp or by email too, send us a link code there.
  link_code: The code works once, within ten minutes. Please keep it to yourself, as it gives access to your orders.
  unlink: Unlink ({channels})
  unlink_sure: Unlink them all? We will no longer recognise you there.
  channel_wechat: WeChat
  channel_email: email
  channel_chatwoot: chat app
  end: End the conversation
  end_sure: End this conversation and delete it? If you have an open ticket, our team will keep a copy, but can no longer answer you here.
  not_deleted: Your conversation is gone from this device, but we haven't been able to delete our copy yet. We will try again whenever this site is open and online.
  news: Our team has answered you in another conversation.
  open_news: Read
  unread: New reply
  cancel: Cancel
  go_ahead: Yes, go ahead
  delete_sure: Shall we forget “{memory}”? This can't be undone.
  allergy_sure: This removes an allergy from our notes, so we would no longer check products for {allergens}. Are you sure?
  unclear: We weren't sure what that means for this note, so we haven't changed it. Please say just what is true now, or cancel and delete the note.
  memory_gone: We have already forgotten that.
  not_changed: Sorry, we couldn't make that change. Please try again.
  unreachable: Sorry, our chat can't be reached just now.
  already_answered: That question has already been answered, or has expired.
  history: Conversations
  no_history: No conversations yet.
  memory: Memory
  memory_title: What we remember about you
  memory_on: Remember me between conversations
  changed_by_staff: Corrected by our team
  changed_by_customer: Corrected by you
  no_memory: We haven't noted anything yet.
  correct: Correct
  save: Save
  delete: Delete
  export: Download my data
  erase: Erase everything
  erase_sure: Shall we erase all your conversations and everything that we remember about you? This can't be undone. Your orders will stay.
  close: Close
  confirm: Confirm
  decline: No, leave it
  helpful: Helpful
  unhelpful: Not helpful
  source: "Source: {sources}"
  staff: Our team
  with_staff: Someone from our team will answer you here.
  retry: Try again
  failed: Sorry, that did not go through.
  too_fast: That is more than we can take at once. Please try again in a minute.
  signed_out: Your sign-in has expired. Please reload our shop's page.
  sold_out: Sold out
  as_of: As of {at}
  status_unpaid: Unpaid
  status_paid: Paid
  status_shipped: Shipped
  status_delivered: Delivered
  status_cancelled: Cancelled
  status_refunded: Refunded
  placed: Ordered on {date}
  exchange: Exchange – {swap}
  exchange_requested: Exchange requested
  exchange_registered: Exchange registered
  return: Return – {item}
  return_requested: Return requested
  return_registered: Return registered
  price_range: "{lowest}–{highest}"
  fact: "{name}: {value}"

# The button that opens the chat on the shop's site, and what shows until the chat has loaded.
widget:
  label: Customer service
  news: New reply
  wait: Connecting…
  down: Sorry, our chat can't be reached just now.
  not_deleted: Your conversation is gone from this device, but we haven't been able to delete our copy yet. We will try again whenever this site is open and online.
  retry: Try again
  close: Close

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
    items: It contains {items}.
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
    none: We have no change or return of yours on record here, but our team can check.
    exchange: Your exchange on order {order} is registered. We have no tracking for the replacement here, but our team can check.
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
    nothing: We found nothing suitable. Tell us more about what you want, or our team can advise.
    nothing_else: We found nothing else. Tell us more about what you want, or our team can advise.
    not_found: Sorry, we can't find that product. Please tell us its name, or our team can help.
    which: Which product do you mean? Tell us its name, or ask for a person.
    listing: "Our listing of the {name} says: “{text}”"
    not_said: We couldn't find that in our listing of the {name}.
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
    not_used: While memory is off, we don't use anything that you told us before. To change that, say “{memory_on}”.
    tell_us: Tell us, and we'll remember it.
    noted: We've noted {facts}.
    noted_for_now: We've noted {facts} for this conversation.
    changes_no_order: That doesn't change order {order}, so please tell us if you would like it changed too.
    all: "This is what we remember. You can ask us to forget any of it:"
    stored: "Memory is off, but we still have these notes from before. You can ask us to forget any of them:"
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

# `regulars chat`.
terminal:
  customer: "{customer}, thread {thread}"
  guest: A guest, thread {thread}
  guest_prompt: guest
  welcome: Type /help for commands.
  try_the_demo: Try "I love jasmine tea", then /new, then "recommend something to drink" or "where is my order?".
  # Shown to those who read another language, so it names its own.
  switch_to: For English, type /customer {customer}
  help: |-
    /new            start a new thread
    /customer [ID]  be another customer, or a guest
    /photo FILE     send a photo; words may follow
    /memories       what is remembered of this customer
    /export         all of it, as JSON
    /help           this list
    /quit           leave, as does Ctrl-D
  from_staff: "[staff] {text}"
  recalled: "recalled {kind}: {text}"
  ran: ran {call}
  built_in: answered by the built-in responder
  with_staff: the agent is silent until staff give the thread back; see `regulars tickets`
  date: date
  text: text
  nothing_remembered: Nothing is remembered.
  stopped: Stopped.
  error: "Error: {error}"
  no_such_command: There is no command {command}.
  no_file: "Name a file: /photo FILE, and then any words."
  unreadable_file: "{path} cannot be read: {cause}."

# The pages that staff use.
console:
  # The Languages page
  languages: Languages
  languages_help: These are the fixed messages, such as confirmations, notices and buttons. Open one to reword it, and keep its placeholders as they are.
  add_language: Add a language
  language_code: Its code, such as it or pt-BR
  write_missing: Have the model write them
  done_writing: The model is writing the missing messages, which takes a few minutes. Reload to see how far it is.
  model_wrote: A model wrote messages in this language, so have somebody who speaks it read them.
  shops_language: The shop's
  not_in_use: Not in use
  messages_missing:
    one: One message is missing, and is shown in another language. Write it below.
    other: '{count} messages are missing, and are shown in another language. Write them below.'
  language_unfinished:
    one: This language is not in use yet, since one message is missing. Write it below.
    other: This language is not in use yet, since {count} messages are missing. Write them below.
  search_messages: Search the messages
  message_section: Section
  all_sections: All sections
  which_messages: Which messages
  view_reworded: Reworded
  view_to_fix: Missing or not in use
  section_word: Single words
  section_answer: What customers type
  section_item: Items
  section_option: Items' options
  section_money: Money
  section_action: Confirmations
  section_notice: Notices
  section_ticket: Tickets' notes
  section_attribute: Kinds of fact
  section_person: People
  section_memory: Memory
  section_source: Sources
  section_chat: Chat page
  section_widget: Widget
  section_console: Console
  section_error: Errors
  section_responder: Built-in responder
  section_terminal: Terminal
  message_missing: Missing
  saved_text_unused: Saved text not in use
  why_unused: The text below is not in use, since an upgrade changed this message. {fault}
  source_text: English
  original_text: Original
  placeholders: Placeholders
  answer_words_help: A customer's message that is only one of these words counts as their answer, and a yes carries out a change. A “|” separates alternatives.
  restore: Go back to the original
  sure_restore: Discard your wording of this message?
  done_restore: Your wording is discarded.
  remove_language: Remove this language
  sure_remove_language: Remove {language}, with all that you have reworded in it? This cannot be undone.
  act_reworded: "{who} reworded the message {about}"
  act_restored: "{who} went back to the original of the message {about}"
  act_removed_language: "{who} removed the language {about}"

  # Translating on a ticket. {language} is a language's name, such as "German".
  translate: Translate
  translate_into: Translate into {language}
  model_translation: The model's translation into {language}
  your_original: What you wrote
  read_before_sending: The model has translated your reply into {language}. It has not been sent.
  figures_lost: "Please check: the translation does not have {figures} from the original."
  figures_added: "Please check: the translation has {figures}, which the original does not."

  # A request's items
  new_item: Change to
  like_for_like: The same again
  item_wanted: In the customer's words
  price_each: "{price} each"

  title: Console
  language: Language
  queue: Inbox
  customers: Customers
  draft: Draft
  data: Shop data
  insights: Insights
  sign_in: Sign in
  sign_out: Sign out
  password: Password
  wrong_password: The name or the password is wrong.
  no_password: The console is closed, since nobody has a password yet. Ask whoever runs the server to give you one. It tells them how as it starts.
  failed: That did not work
  back: Go back
  empty_queue: There are no tickets here.
  guest: Guest
  erased_customer: Erased customer
  waiting: Waiting for you
  answered: With staff
  missed: Missed
  open: Open
  closed: Closed
  settled: Settled
  complaint: Complaint
  request: Request
  question: Question
  order: Order
  summary: Summary
  conversation: Conversation
  conversations: Conversations
  thread_gone: The conversation has been deleted.
  reply: Reply to the customer
  send: Send
  release: Give back to the agent
  close: Close ticket
  user: Customer
  assistant: Agent
  staff: Staff
  how: How this was answered
  recalled: Recalled
  tools: Tools
  model: Model
  none: None
  since_forgotten: (since forgotten)
  customer_id: Customer id
  recent: Recent conversations
  nothing_yet: Nothing yet.
  profile: Profile
  name: Name
  complaints: Complaints
  tickets: Tickets
  orders: Orders
  memory_off: Memory is off
  changed_by_staff: Corrected by staff
  changed_by_customer: Corrected by the customer
  no_answer: Unanswered
  facts: Facts
  fact: Fact
  save: Save
  forget: Forget
  from: From
  was: Was “{text}”
  until: until {at}
  episodes: Episodes
  graph: People and things
  self: Customer
  erase: Erase this customer
  erase_help: This removes their conversations, memories and tickets' text for good. Their orders stay. Type their id to confirm.
  erased: "Erased. Memories and messages: {memories}. Conversations: {conversations}. Tickets' texts: {tickets}. Orders kept: {orders}."
  draft_help: For buyers on Taobao, JD and the like. Paste their message, and copy the reply into the marketplace's chat.
  buyer: Buyer's id or an order number
  their_message: Their message
  make_draft: Draft a reply
  copy_reply: Copy
  copied: Copied
  demo: This is the demo shop. The first file that you add replaces it for good.
  orders_help: CSV, Excel or JSON from Shopify, WooCommerce, Taobao, JD, Pinduoduo, Douyin, or your own sheet.
  dry_run: Only check, and change nothing
  import: Import
  imported:
    one: "{count} order: {added} new, {updated} updated, {unchanged} unchanged."
    other: "{count} orders: {added} new, {updated} updated, {unchanged} unchanged."
  accounts_imported: "Customers' accounts: {count}"
  not_saved: Nothing was saved.
  no_buyer: "With no customer id: {count}"
  unidentifiable: "With no way to identify the buyer: {count}"
  options_help: Fill in the marked option below, and send the file again.
  notes_help: To change how it was read, fill in the marked option below, and send the file again.
  knowledge: Knowledge
  knowledge_help: "Policies, FAQs and product sheets: Markdown, text, HTML, PDF, Word, CSV, Excel or a Google Merchant feed."
  files: Files
  add: Add
  remove: Remove
  read_questions:
    one: "{count} question"
    other: "{count} questions"
  read_sections:
    one: "{count} section"
    other: "{count} sections"
  read_tables:
    one: "{count} table"
    other: "{count} tables"
  read_products:
    one: "{count} product"
    other: "{count} products"
  read_variants:
    one: "{count} variant"
    other: "{count} variants"
  read_not_for_sale: "{count} not for sale"
  skipped: Skipped {what}
  withheld:
    one: "{count} row of personal data, withheld. Please remove it."
    other: "{count} rows of personal data, withheld. Please remove it."
  passages:
    one: "{count} passage"
    other: "{count} passages"
  last_days: The last 14 days
  satisfaction: Satisfaction
  memory_use: Replies that used memory
  tokens: Model tokens in replies
  unanswered: Questions that went unanswered, got a thumbs down or had a sentence held back
  unpaid: Unpaid
  paid: Paid
  shipped: Shipped
  delivered: Delivered
  cancelled: Cancelled
  refunded: Refunded

  # Every page
  the_owner: Owner
  your_name: Name
  name_help: Leave empty for the shared password
  owners_only: Only an owner can change this.
  unsaved: Not saved or sent yet.
  saved_now: "What is saved now:"
  discard_changes: Discard my changes
  sure_discard: Discard what you have typed here?
  left_over: You typed this in a form that is no longer on this page. It was not saved.
  model_fault: "The language model's provider rejects our requests, so customers get only simple automatic replies. Tell whoever runs this server that it says: {cause}"
  lost: The server is not answering, so this page may be out of date. What you have typed is kept.
  expired: Your sign-in has ended. What you have typed is kept.
  cancel: Cancel
  go_ahead: Yes, go ahead
  search: Search
  no_match: Nothing matches.
  pages: Pages
  page: Page {number}
  previous: Previous
  next: Next
  drop_allergy: Save, and remove the allergy
  sure_forget: Forget “{memory}”? This cannot be undone.
  sure_remove: Remove “{name}”? The agent will no longer know it.
  done_reply: Sent.
  done_repeat: That reply had just been sent, so it was not sent again.
  done_release: The agent has the conversation again.
  done_close: The ticket is closed.
  done_reopen: The ticket is open again.
  done_remark: The note is added.
  done_assign: Saved.
  done_granted: Marked done.
  done_denied: Marked declined.
  done_withdrawn: Marked withdrawn.
  done_save: Saved.
  done_forget: Forgotten.
  done_remove: Removed.
  done_rules: The rules are in force.
  done_teach: The agent knows this now.
  done_dismiss: It is off the list.

  # The inbox and a ticket
  view_open: Open
  view_to_answer: To answer
  view_mine: Mine
  view_unassigned: Unassigned
  view_closed: Closed
  view_all: All
  search_tickets: Ticket, customer, order or words
  search_all: Search all tickets
  kind: Kind
  any_kind: Any kind
  customer_spoke: Customer spoke last
  staff_spoke: Staff spoke last
  assignee: Assigned to
  assign: Assign
  reopen: Reopen
  remarks: Internal notes
  remark_help: The customer never sees these
  add_remark: Add note
  kept_story: The guest's conversation, kept when it ended
  another_thread: In another conversation
  not_read_yet: The customer has not read this yet.
  in_a_marketplace: This buyer writes in a marketplace. Copy replies and decisions into its chat.
  out_of_reach: This guest has ended their conversation, so they can be reached only by a contact in the summary or the notes.
  sure_typed: The reply that you have typed will be sent first. Go ahead?
  decide_help: Do it in the shop's own system first. The customer is told, after any reply that you have typed.
  overtaken: The order has gone from “{then}” to “{now}” since they asked. Check that this can still be done.
  maybe_withdrawn: "The customer may have withdrawn or changed this. Read it before you act:"
  written_since: "Since asking, the customer has written (latest first):"
  status_now: Status now
  status_unknown: The shop did not give this order, so look it up there.
  mark_granted: Mark done
  mark_granted_anyway: Mark done anyway
  mark_denied: Decline
  mark_withdrawn: Mark withdrawn
  sure_granted: Tell the customer that it is done? Any reply that you have typed is sent too. This cannot be undone.
  sure_denied: Tell the customer that it is declined? Any reply that you have typed is sent too. This cannot be undone.
  sure_withdrawn: Tell the customer that it is withdrawn, as they asked? Any reply that you have typed is sent too. This cannot be undone.
  granted: Done
  denied: Declined
  withdrawn: Withdrawn
  kind_cancel: Cancel the order
  kind_address: Change the address
  kind_default_address: Change the default address
  kind_return: Return
  kind_exchange: Exchange
  kind_items: Change items
  kind_payment: Change the payment method
  kind_invoice: Invoice
  kind_urge: Hurry the order
  field_items: Items
  field_address: New address
  field_reason: Reason
  field_faulty: Faulty
  field_title: Made out to
  field_tax_number: Tax number
  field_email: Email
  field_phone: Phone
  field_payment_method: Payment method
  field_refund_to: Refund to
  money_charge: To charge
  money_refund: To refund
  money_difference: Difference
  money_due: New total
  to_work_out: To be worked out

  # Channels
  outbox: Outbox
  photo: The customer's photo
  channel_wechat: WeChat
  channel_email: Email
  channel_chatwoot: Chatwoot
  goes_by: Replies go out by {channel}.
  handed_over: WeChat's own staff have this conversation. Answer there, since a reply from here waits until they end it.
  unsent:
    one: "{count} message was not delivered. See the outbox."
    other: "{count} messages were not delivered. See the outbox."
  all_sent: Everything has gone out.
  out_draft: To approve
  out_held: Goes when they next write
  out_unsure: May not have arrived
  out_failed: Not delivered
  out_dropped: Discarded from the outbox
  the_transfer: (The transfer to the channel's own staff)
  asks_a_yes: This asks them to confirm a change. If you edit it, their yes will not carry that out.
  send_again: Send again
  drop: Discard
  sure_again: They may have it already. Send it again?
  sure_drop: Discard it? It will never be sent.
  done_send: It is on its way.
  done_drop: Discarded.
  passed_over: Not answered in the last {days} days
  passed_over_help: These messages are still in the mailbox or inbox where they arrived. Each line has the time of the latest.
  passed_auto_reply: Automatic replies, such as "out of office"
  passed_bounce: Reports of mail that was not delivered
  passed_list: Newsletters, mailing lists and other bulk mail
  passed_notice: Notices from programs and no-reply addresses
  passed_own: Mail from the shop's own address or staff
  passed_no_author: Mail with no sender, or with several
  passed_before_start: Mail that was there before the agent was connected
  passed_too_old: Old mail that was moved into the inbox
  passed_unreadable: Messages that could not be read
  passed_not_fetched: Mail that the server kept refusing to hand over. It is answered if it comes within six days
  passed_with_staff: Mail that staff have answered in the mailbox, and replies to them, left for them
  passed_too_many: Messages over a sender's hourly limit, which went on a ticket

  # Who did what
  act_released: "{who} sent a message from the outbox"
  act_dropped: "{who} discarded a message"
  activity: Activity
  act_replied: "{who} replied"
  act_assigned: "{who} assigned it to {about}"
  act_unassigned: "{who} left it unassigned"
  act_gave_back: "{who} gave it back to the agent"
  act_closed: "{who} closed it"
  act_reopened: "{who} reopened it"
  act_granted: "{who} marked the request done"
  act_denied: "{who} declined the request"
  act_withdrawn: "{who} marked the request withdrawn"
  act_corrected: "{who} corrected a memory"
  act_forgot: "{who} deleted a memory"
  act_erased: "{who} erased a customer"
  act_exported: '{who} downloaded a customer''s data'
  act_added_language: '{who} added messages in {about}'
  act_imported: "{who} imported {about}"
  act_added: "{who} added {about}"
  act_removed: "{who} removed {about}"
  act_set_rules: "{who} changed the rules"
  act_taught: "{who} taught an answer"
  act_untaught: "{who} removed an answer"

  # Customers and drafts
  search_customers: Name, id, email, phone or order number
  order_count:
    one: "{count} order"
    other: "{count} orders"
  orders_without_customer: Orders whose buyer has no id
  more_orders_match: More orders match. Narrow the search to see them.
  recent_guests: Guests' recent conversations
  old_index: An old index ({indexes}) may still hold their vectors. Ask whoever runs the server to clear the old indexes.
  download_data: Download their data
  buyer_help: Not needed for a question of policy
  maybe_an_order: There is an order {order}. If the message is about it, give that number as the buyer and draft again.
  no_buyer_named: No known buyer

  # Shop data
  rules: Rules
  products: Products
  answers: Staff's answers
  uploaded: Done. The agent uses this from now on.
  checked: The file can be imported. Nothing was saved.
  data_as_of: Data as of {at}.
  source_added: Added {at}
  source_saved: File dated {at}
  source_overlaps: Overlaps {names}
  remove_source: Remove {name}
  read_as_before: 'Its columns and statuses were read as they were last time: {lines}.'
  options: Options
  option_exported_on: Exported on, if not the file's own date
  option_map: Columns
  option_map_help: 'One on each line: a field, then = and the header of its column.'
  option_status: Statuses
  option_status_help: 'One on each line: the file''s word, then = and what it means.'
  option_default_status: Status of orders that have none
  option_dates: Order of dates
  option_decimal: Decimal mark
  option_currency: Currency, such as USD
  option_encoding: Encoding, such as gb18030
  option_overwrite: Use this file even if it looks older
  example_map: id=Order no
  example_status: Packed=paid
  example_product_map: price=Prix TTC
  example_product_status: En pause=not_for_sale
  dmy: Day/month/year
  mdy: Month/day/year
  ymd: Year/month/day
  point: "Point: 1,234.50"
  comma: "Comma: 1.234,50"
  rules_example: |-
    rules:
      # Faulty items have a year. Special cases go first.
      - if: {request.faulty: yes}
        days: 365
      # VIP customers pay no return fee.
      - if: {customer.tags: vip}
        for: return
        fee: 0
      # Staff decide refunds of over 500.
      - for: [return, cancel]
        if: {request.refund: {over: 500}}
        then: staff

    # How soon a refund arrives.
    refund_times:
      card: in 3 to 5 working days

    # What the agent should do in a situation.
    guidance:
      - when: a parcel is late
        do: Apologise, and offer the code SORRY10.
  rules_help: All of the rules, with those that the form cannot show. They are checked before they take effect.
  rules_yaml: The rules as text (YAML)
  rules_examples: Examples to copy from
  rules_of_the_demo: These are the demo shop's rules. Once you save, all of them are yours and stay, so delete from the text any that you do not want.
  rules_window: Return window
  rules_final_sale: Final sale
  rules_final_sale_help: Products with one of these tags cannot be returned or exchanged. Put commas between the tags, as in final-sale, clearance.
  rules_fee: Return fee
  rules_hours: Staff's hours
  rules_hours_help: Write 09:00-18:00, or 09:00-12:00, 13:00-18:00. Leave a day off empty. With no hours at all, staff count as always there.
  rules_more_in_yaml:
    one: The text has {count} more rule on this (line {lines}), which the form cannot show and leaves alone.
    other: The text has {count} more rules on this (lines {lines}), which the form cannot show and leaves alone.
  rules_only_in_yaml:
    one: This is set by {count} rule that the form cannot show (line {lines}). Change it in the text.
    other: This is set by {count} rules that the form cannot show (lines {lines}). Change it in the text.
  rules_say_in_yaml: What customers are told is written by language, which the form cannot show and leaves alone. Change it in the text.
  rule_is: "{name}: {value}"
  rule_days: Days after delivery to return or exchange
  rule_days_if_empty: "{days} if left empty"
  rule_no_limit: No time limit
  rule_final_tags: Tags of final-sale products
  rule_final_say: What customers are told
  rule_final_even_if_faulty: Refuse faulty final-sale items too
  rule_fee: Amount taken off each return's refund
  rule_fee_if_empty: No fee if left empty
  rule_fee_even_if_faulty: Charge the fee for faulty items too
  rule_closed: Dates off, as in 2027-12-25, 2028-01-01
  rule_monday: Monday
  rule_tuesday: Tuesday
  rule_wednesday: Wednesday
  rule_thursday: Thursday
  rule_friday: Friday
  rule_saturday: Saturday
  rule_sunday: Sunday
  section_hours: Staff's hours
  save_rules: Check and save
  search_products: Name, tag or SKU, or as a customer would ask
  no_products: There are no products. Add a product sheet under Files.
  variant: Variant
  price: Price
  usual_price: Usual price
  tags: Tags
  sale_from: '{price} from {at}'
  sale_until: until {at}
  variants_shown: The first {shown} of {total} variants.
  all_variants: Show all
  all_products: All products
  stock: Stock
  sold_out: Sold out
  not_for_sale: Not for sale

  # Insights, and teaching
  conversation_count:
    one: "{count} conversation"
    other: "{count} conversations"
  ended_resolved: Resolved
  ended_unanswered: Unanswered
  ended_with_staff: Passed to staff
  ended_abandoned: Abandoned
  means_resolved: The agent answered or acted, and none of the other three applies.
  means_unanswered: The agent found no answer, or got a thumbs down, and staff were not brought in.
  means_with_staff: It led to a ticket, a request or a hand-off.
  means_abandoned: The customer only greeted, or has not given the yes or the detail that was asked for.
  thumbs_down: Thumbs down
  held_back: Held back
  checks: "Replies with a sentence held back, since the records did not support it: {held_back}. Replies checked by code alone, since the model gave no verdict: {unchecked}."
  lesson_questions: The question, with each way to ask it on a line. Nothing personal
  lesson_answer: The answer, for every customer
  teach: Teach the agent
  publish_anyway: 'It is not personal: publish it'
  gap_help: “…” stands for something that looked personal. If it is not, such as a brand or a coupon code, type it back in.
  dismiss: Dismiss
  sure_dismiss: Take it off the list without an answer?
  approve: Approve
  proposals: FAQ entries drawn from closed tickets
  new_answer: A new answer
  see_answers: Answers so far
  scenario: Save as an eval scenario
  all_scenarios: Save all as eval scenarios

error:
  language:
    no_such_language: "{code} is not a language's code. Give one such as de, it or pt-BR."
    no_such_message: There is no message called {key}.
    in_message: "{key}: {fault}"
    empty: The text is empty.
    too_long: A text may have {most} characters.
    missing: The text must have {placeholders}.
    unknown: Nothing fills in {placeholders} in this message.
    braces: Braces are only for the placeholders that are listed.
    yes_and_no: “{word}” would be both a yes and a no.

    no_words: The text must have a word that a customer can type.
    alternatives: Other messages quote this one, so it can't have alternatives (“|”).
    not_added: The language {code} has not been added. Add it under Shop data > Languages.
    built_in: "{language} comes with Regulars, and can't be removed."

  memory:
    secret: Passwords, codes and card numbers are never kept.
    is_off: The customer has turned memory off, so nothing is remembered.
    allergy_stands: >-
      Nothing was changed: it could not be confirmed that the allergy has ended, so it stands. The customer can ask to have it
      forgotten, or staff can correct it.

    gone: There is no such memory.
    empty: 'There is nothing to remember: the text is empty.'

  # Why a message has not gone out by its channel.
  outbox:
    dealt_with: That message has been dealt with already.
    stopped: the server stopped while sending it
    not_delivered: not delivered
    too_many:
      one: one message has been sent since they last wrote
      other: "{count} messages have been sent since they last wrote"
    too_late:
      one: they last wrote over an hour ago
      other: they last wrote over {count} hours ago
    status: "{service} answered {status}"
    no_json: "{service} answered {status}, and no JSON"
    unreachable: "{service} cannot be reached: {cause}"
    silent: "{service} did not answer: {cause}"
    wechat:
      error: "WeChat's error {code}: {cause}"
      busy: it is busy
      check_setting: ask whoever runs the server to check its WeChat settings
      too_many_calls: too many calls
      not_allowed: list the app under 可调用接口的应用
      not_managed: let the app manage this account, under 通过API管理微信客服账号
      quota: the company has served as many customers as an unverified one may, so have it verified in 企业微信
      no_account: the account has been deleted, or is another company's
      other_edition: the secret is of the other edition of 微信客服 (the one in 企业微信, or the stand-alone one), so ask whoever runs the server to check it
      api_off: turn the API on in the settings of 微信客服
      no_staff: the WeChat account has no staff (接待人员), so answer from the ticket
      untrusted_address: add this server's address to the app's trusted IPs
      ended: the session has ended
      with_staff: WeChat's own staff have the session, or it has ended
      unknown: see its list of codes
    mail:
      no_reply_to: the form gave no Reply-To, so answer from the mailbox
      not_ascii: the address is not in ASCII
      status: the SMTP server answered {status}
      silent: "the SMTP server fell silent: {cause}"
      failed: "the {server} server failed: {cause}"
      login: the {server} server refused the login. Ask whoever runs our server to check the mailbox's password, which for most providers is an app password
      certificate: the {server} server's certificate is not trusted ({cause}). If it is a private one, ask whoever runs our server to add it
      no_host: the {server} server {host} was not found. Ask whoever runs our server to check its name
      needs_oauth: the {server} server refused the password. Microsoft 365 takes none, not even an app password. Ask whoever runs our server to set up OAuth
      no_token: "Microsoft's sign-in refused our app: {cause}"
      no_access: the {server} server refused the app's token. The app needs the permission {permission} with an administrator's consent, a service principal in Exchange, and full access to the mailbox, for which {server} must be switched on
      smtp_off: Microsoft 365 has SMTP switched off for this mailbox. Turn on "Authenticated SMTP" for it in the admin center

  at: '{place}: {cause}'

  place:
    sheet: '{file}, sheet {title}'
    row: '{table}, row {number}'
    line: '{file}, line {number}'
    order: '{file}, order {number}'
    row_alone: row {number}
    order_alone: order {number}
    with_path: '{line} ({path})'

  option:
    wrong_form: The line {given} needs a name, then = and its meaning, as in the box's example.
    currency: Currency takes a code such as USD, not {given}.
    no_such_choice: '{given} is not one of the choices: {choices}.'
    encoding: No encoding is called {given}. Use one such as gb18030, big5 or cp1252.
    no_such_field: No field is called {field}. Begin each line under Columns with one of {choices}.
    no_such_column: '{files}: there is no column {header}. Correct or delete the line for {field} under Columns.'

  encoding:
    wrong: the text is not {encoding}. Correct or empty the box Encoding.
    unknown: the text is damaged, or in an unknown encoding. Save it as UTF-8, or fill in Encoding.
    cut_off: the file is cut off inside a character. Export it again.
    guessed: '{file}: read as {guess}. If that is wrong, fill in Encoding.'
    one_of_two: '{file}: read as {guess}. It could also be {other}. If that is wrong, fill in Encoding.'
    with_sample: '{encoding}, which gives {word}'

  file:
    not_a_file: '{file} is not a file.'
    empty: '{file} is empty.'
    too_large: '{file} is larger than {most}. Split it.'
    unreadable: '{file} cannot be read: {cause}.'
    too_large_unpacked: '{file} unpacks to more than {most}. Split it.'
    binary: '{file} is neither text nor a workbook.'
    damaged: '{file} is damaged or cut off ({cause}). Save it again.'
    markup: '{file} is a web page or XML. Open it in Excel and save it as xlsx.'
    no_delimiter: '{file}: its sep= line names no usable delimiter.'
    cut_off: '{place}: the file is cut off, after {found} of {expected} cells. Export it again.'
    open_quote: '{place}: a quote is never closed, so the file is cut off or damaged. Export it again.'
    none: Name at least one file to import.

  workbook:
    unreadable: '{file} cannot be read as a workbook ({cause}). Unpack it if it is a zip, or save it again as xlsx with no password.'
    vast_comment: '{file} has a comment on a vast range of cells. Delete it.'
    stray_cell: '{file} is damaged, or has a cell far from the rest. Delete what lies outside the table, or copy the table into a new xlsx workbook.'
    sparse: '{file} is nearly all blank, but reaches as far as cell {cell}. Delete what lies outside the table, or copy the table into a new xlsx workbook.'
    long_merge: Sheet {sheet} has a long text merged over {rows} rows. Split it.

  skipped:
    hidden_sheet: the hidden sheet {sheet}
    file_is_large: the file is large
    formats: its formats ({reason}), so hidden rows and struck-out text are read like any other
    struck_cells: struck-out text in sheet {sheet}, {cells}
    hidden_rows: 'hidden rows of sheet {sheet}: {rows}'
    hidden_columns: 'hidden columns of sheet {sheet}: {columns}'
    and_more: '{listed} and {more} more'
    blank_pages: p. {pages}, with no text. If that is a scan, run OCR first
    struck_text: struck-out text
    hidden_text: hidden text
    unknown_signs: some signs on p. {page}, whose font does not say what they are
    boilerplate: menus, banners and footers
    comments: comments
    draft: all of it, since it is marked as a draft
    unpublished_row: row {row}, which is not published
    empty_sheet: the sheet {sheet}, which has no rows under its header
    unused_sheet: the sheet {sheet}, whose name says that it is not in use
    above_header: row {row} of {sheet} ({text}), above the header
    unheaded_cells: the cells of {sheet} that have no header
    columns: the columns {columns}
    no_product: row {row} ({text}), which is no product
    json_keys: its {keys}
    orphan_variation: row {row}, a variation of {parent}, which is not in the file
    store_view: the rows of the store view {view}
    private_columns: the columns {columns}, which customers should not see

  note:
    more: There are more notes like these, which are not shown.
    date_assumed: the date {cell} was read as {day}. If that is wrong, choose the Order of dates.
    no_order_header: '{sheet}: left out, since it has no header of orders.'
    sign_assumed: amounts in {sign} were taken to be {currency}. If that is wrong, fill in Currency.
    currency_assumed: amounts with no currency were taken to be {currency}. If that is wrong, fill in Currency.
    several_phones: 'Customer ids with several phones, which may be several people: {ids}, such as {example}.'
    undone: 'Orders that staff marked done, but this file has otherwise: {orders}.'
    older_file: 'it looks older than what is known, which was kept ({total} in all): {orders}. If the file is right, tick “Use this file even if it looks older”.'
    status_assumed: the status {cell} was read as {status}. If that is wrong, say what it means under Statuses.
    repeated_rows: 'rows left out as repeats: {rows}.'
    other_rows: 'rows left out as not orders: {rows}.'
    unreadable_detail: '{field} was left out where it could not be read'
    with_example: '{problem} ({total} in all), as in {row}: {cause}'
    refund_or_sum: it could be {once} or {sum}. Write each refund once, as a sum.
    total_left_out: a total that may be from before a discount was left out
    before_discount: '{column} gives {amount}. If a column has what was paid, write “total=” and its header under Columns.'
    repeated_refund: a refund on all an order's rows was counted once
    excess_payments: payments over the total were left out
    excess_refunds: refunds over the total were left out
    excess: '{amount} of {total}.'
    unruled_table: A table has no ruled lines, so its columns are guessed. Word or HTML is surer.
    column_shown: Customers are shown the column {column}. To hide it, head it Internal or 内部.
    column_as_text: '{column} is not read as a price, stock or status, but shown as text.'
    stock_column: '{column} is taken to be the stock.'
    unknown_price: The price {cell} is not read as an amount.
    unknown_stock: The stock {cell} is taken as unknown.
    heading_obeyed: The goods under {heading} cannot be bought. If they can, reword that heading.
    note_obeyed: The goods with the note {cell} cannot be bought. If notes should change nothing, write “text={column}” under Columns.
    no_prices: '{table} has no known column of prices, so its products have none. If it has one, write “price=” and its header under Columns.'
    may_be_a_page: '{table} was read as products. If it lists services or fees, write “page={column}” under Columns.'
    discount_taken: '{column} is taken off the price. If the price already has it, write “ignore={column}” under Columns.'
    surcharge_added: '{column} is added to the price. If the price already has it, write “ignore={column}” under Columns.'
    expires_later: Some items have an expiration date that is still to come. They stay for sale until the feed is added again after it.
    prices_on_a_page: '{table} has prices, and was read as a page. If it lists products, write “name=” and the header of their names under Columns.'

  cell:
    keep_as_text: Export the file again, and do not save it from Excel unless that column is text.
    name:
      order_number: order number
      tracking_number: tracking number
      customer_id: customer id
      id: id
    scientific: 'the {name} {cell} is in scientific notation: it was stored as a number, and its digits are lost. {advice}'
    not_an_id: '{cell} cannot be the {name}.'
    not_a_quantity: the quantity {cell} is not a whole number.
    not_an_amount: '{cell} is not an amount that an order can have.'
    ambiguous_amount: 'the amount {cell} is ambiguous: it could be {low} or {high}. Choose the Decimal mark.'
    not_a_date: '{cell} is not a date. Write it as 2026-10-31 14:05, or leave it blank.'
    ambiguous_date: 'the date {cell} is ambiguous: it could be {days}. Choose the Order of dates.'
    not_a_price: '{cell} is not a price. Write it as a number, such as 12.50, or leave it blank.'

  orders:
    unequal_lists: there are {items} items but {quantities} quantities.
    no_item_name: an item has no name.
    json_too_deep: '{file} is nested more than {most} levels deep.'
    not_an_object: it is not a JSON object.
    none: '{file} has no orders.'
    json_cut_off: the JSON is cut off.
    json_broken: the JSON is broken or cut off ({cause}).
    no_status: order {order} has no status, and no such order has been imported. Import its order file too, write “status=” and a column's header under Columns, or choose the Status of orders that have none.
    of_another_customer: order {order} was imported for another customer, from a {platform} file. Give one shop's order numbers a prefix, or correct the customer.
    unknown_status: the status {cell} is unknown. Say what it means under Statuses, as in {example} ({choices}).
    no_header: '{file}: no header has an order number and something about the order (found {found}). Under Columns, write “id=” and the header of the order numbers, and on the next line “status=” and that of the statuses.'
    no_columns: nothing
    only_header: '{file} has a header but no orders.'
    too_many_cells: '{place}: it has {found} cells and the header has {expected}. Put quotes around a value that contains {delimiter}.'
    rounded_number: '{place}: the order number {order} has lost its last digits, as the others have. {advice}'
    no_number: the order number is missing.
    other_status: order {order} has another status in {first_row}. Keep one.
    other_customer: order {order} has another customer in {first_row}. Keep one.
    other_total: order {order} has another total in {first_row}. Keep one.

  document:
    no_text: The file has no text. Add one that has.
    old_word: Word's old .doc format cannot be read. Save it as .docx.
    unknown_kind: This kind of file cannot be read. Save it as one of {kinds}.
    unopened: The file cannot be opened ({cause}). Check the path.
    empty: The file is empty. Add one that has text.
    damaged: The file is damaged, or is not really {kind} ({cause}). Export it again.
    encrypted_pdf: The PDF is encrypted. Save a copy without its password.
    scanned_pdf: The PDF has no text, so it is probably scanned. Run OCR on it first.
    unknown_fonts: The fonts of p. {page} do not say which letters they draw. Export the PDF again, or run OCR on it.
    encrypted_word: The file is encrypted, or a renamed .doc. Save it as a plain .docx.
    not_text: The file is not text in a known encoding. Save it as UTF-8.
    too_deep: Its blocks nest more than {most} deep. Close the tags that are left open.

  personal_data:
    this_file: The file
    a_table: A table
    table_under: The table under {heading}
    orders: an order export
    people: a list of people or their orders
    platform_orders: an order export from {platform}
    has_people: '{name} looks like {kind}, and any visitor could be told what is in it. If these are the shop''s own contacts, head them Branch or Department (门店, 部门).'
    has_orders: '{name} looks like {kind}, and any visitor could be told what is in it. Upload orders under Orders.'
    it: It

  knowledge:
    no_question: '{place} has no question.'
    no_answer: '{place} has no answer.'
    same_name: Two files are named {file}. Rename one.
    empty_folder: '{folder} holds no file of a kind that can be added.'
    only_header: '{file} has no rows under its header.'
    answer_runs_on: '{place}: the answer seems to run on into the next column. Put it in double quotes, or end it with a full stop.'
    too_many_cells: '{place} has more cells than the header. Put a cell that holds {delimiter} in double quotes, or give the column a header.'
    no_such_source: There is no source {name}. It may have been removed already.

  products:
    no_name: '{place} has no product name.'
    shopify_inventory: '{file} looks like Shopify''s inventory export, which has no prices. Export the products instead.'
    too_many_in_row: '{place} ({product}) lists {variants} variants, and a row may have {most}. List fewer options, or split the row.'
    too_many_in_table: '{place}: the lists so far make over {most} variants. Split the file.'
    invalid_json: '{file} is not valid JSON ({cause}).'
    other_json: '{file}: of JSON files, only the products of tau2''s db.json are read. Export products as CSV, and upload orders under Orders.'
    invalid_xml: '{file} is not valid XML ({cause}). Export it again.'
    other_xml: '{file}: of XML files, only a Google Merchant or Facebook feed with products in it is read. Export products as that, or as CSV.'
    no_name_column: '{table} looks like a list of products, but no column is known to have their names. Write “name=” and its header under Columns. {how} If it is no list of products, write “page={column}” there.'
    no_header: '{table} looks like a list of products with no header. Add a first row that names the columns, such as Name and Price. If it is no list of products, write “page={column}” under Columns.'
    unclear_columns: '{table} has columns that are not understood, and may change a price or what is for sale. {how}'
    how_to_map: 'Under Columns, give each of these a line with its field, then = and its header: {columns}. The fields are {fields}. The field “text” shows a column to customers as it is, and “ignore” leaves it out. The line “ignore=*” leaves out the rest, except those that may change a price or what is for sale, which must each be named.'
    no_parent_column: '{table} has variations whose products cannot be found. Under Columns, write “parent=” and “sku=”, each with the header of a column that joins them.'
    unknown_statuses: '{table}: {column} has statuses that are not known: {words}. Under Statuses, give each a line with its word, then =for_sale, =sold_out or =not_for_sale.'
    unknown_kind: '{table} has rows of the kind {kind}, which are not read and may change a price or what is for sale. Delete them, or add the shop''s Google Merchant feed instead.'
    unclear_discount: it is unclear what {cell} under {column} takes off the price. Under Columns, write “discount_percent={column}”, “discount_amount={column}” or “ignore={column}”.
    unusable_amount: no price can be worked out with {cell} under {column}. Change it to the form 25% or 5.00, or write “text={column}” or “ignore={column}” under Columns.
    columns_disagree: '{first} and {second} disagree about the discount. If {first} is right, write “ignore={second}” under Columns. If {second} is, write “ignore={first}”.'
    listed_twice: '{file} lists {item} twice, with different prices or stock (in {sheets}). Delete or hide the row or sheet that is out of date. If they are different goods, give each its own name and SKU, or write “option=” and the header that tells them apart under Columns.'
    side_by_side: '{table} seems to have tables side by side, since its header has the name or the price again. Put one below the other, or if it is one table, give each column its own header.'
    mapped_twice: '{table}: only one column can be the {field}, and Columns names {columns}. Keep one, and give the others the field “text” or “ignore”.'
    reserved: '{table}: it is unclear whether the stock includes the goods under {column}. To take them off it, write “reserved={column}” under Columns. If it is what is left, write “ignore={column}”.'
    unclear_note: '{place}: the note {cell} may change the price or what is for sale. Put what it says in a Status or Sale ends column. Then, or if it changes nothing, write “text={column}” under Columns to show the notes, or “ignore={column}”.'
    yes_or_no: '{cell} under {column} is neither yes nor no. Change it to one of those, or if every reduced price holds, write “ignore={column}” under Columns.'

  warning:
    live_catalog: These products are kept, but customers are shown the live catalogue.
    mixed_currencies: '{file}: {product} has prices in {currencies}. Use one currency.'
    prices_with_sign: prices in {sign}
    bare_prices: prices with no currency
    no_shop_currency: '{file}: {prices} could be in any of several currencies, so staff will work out price differences. Add a Currency column with a code such as USD, or ask whoever runs the server to set the shop''s currency.'
    unknown_currency: '{file}: {prices} could be in any of several currencies, so staff will work out price differences. Add a Currency column with a code such as USD.'
    currency_assumed: '{file}: {prices} are taken to be in {currency}.'
    other_return_period: '{file} says "{sentence}", but returns are accepted for {days} days. Make it {stated} days under Rules, or change the page.'
    rules_return_period: '{file} says "{sentence}", but the rules accept returns for {days} days. Make it {stated} days under Rules, or change the page.'
    rare_return_period: '{file} says "{sentence}", but the rules give that only in some cases, and otherwise {days} days. Check that the page says so.'
    no_return_period: '{file} says "{sentence}", but the rules set no limit on returns. Change the rules or the page.'
    no_returns: '{file} says "{sentence}", but the rules refuse every return. Change the rules or the page.'
    added_on: '{name} (added on {date})'
    new_version: '{new} looks like a new version of {old}. The agent answers from both until one is removed.'
    same_products: '{new} has most of the products of {old}, and replaces those. Any others stay on offer until the old file is removed.'
    two_return_periods: '{new} gives {new_days} days for returns, and {old} gives {old_days}. The agent may answer from either.'
    same_subject: '{new} and {old} both cover “{subject}”, in different words. The agent may answer from either.'

  photo:
    not_a_photo: A photo must be a whole JPEG, PNG, HEIC, WebP or GIF file.
    too_costly: This photo takes too much memory or time to read. Send a smaller copy.
    too_large: A photo may have {most} MB, and this has more.
    unreadable: This photo could not be read. Send another copy.
    progressive_jpeg: progressive JPEG
    too_many_pixels: A {kind} photo may have {most} megapixels, and this is {width} by {height} pixels. Send a smaller copy.
    too_long: A photo may have {most} pixels on a side, and this is {width} by {height} pixels. Send a smaller copy.
    gone: There is no such photo.

  faq:
    incomplete: Give both a question and its answer.
    too_long: A question may have {question} characters, and an answer {answer}.
    personal: 'This looks personal: {details}. Every visitor may be told it. Take it out, or publish it if it is something else, such as a brand or a coupon code.'
    theirs: The customer's own records have {theirs}. {warning}

  console:
    no_such_member: No member of staff is called {name}.
    changed_meanwhile: Nothing was changed, because somebody has saved another version. Compare yours with what is saved now, and try again if yours should replace it.
    memory_changed: Nothing was changed, because that memory has been corrected or forgotten meanwhile. This page shows what is remembered now.
    too_many_passwords: Too many wrong passwords have been tried. Try again in {minutes} minutes.
    no_such_page: There is no such page.
    no_such_customer: No customer has that id.
    nobody_to_erase: 'Nothing was erased: no customer has that id.'
    drops_an_allergy: Nothing was changed yet. This would remove an allergy, and the agent would no longer check products for {allergens}. If that is right, confirm it beside the fact.
    wrong_id_typed: 'Nothing was erased: the id that you typed is not this customer''s.'
    stale_form: That form is not this console's. Reload the page.
    owners_only: Only an owner can do that.
    no_such_thread: There is no thread {id}.

  request:
    unavailable: The shop's assistant is unavailable. Try again shortly.
    unstorable_id: An id holds a character that cannot be stored.
    no_such_conversation: There is no such conversation.
    too_many: Too many requests. Wait a little, and try again.
    too_large: The request is larger than {most} MB.

  rules:
    is_a_number: '{input} is a number. Compare it, as in {over: 100}.'
    is_text: '{input} takes a word, a list, {not: ...} or {contains: ...}.'
    impossible_value: '{input} is never {given}. It is one of {choices}.'
    no_such_condition: there is no condition {given}. Did you mean {choices}?
    hours_form: 'give days and their times, as in mon-fri: 09:00-18:00.'
    dates_off_alone: give at least one day its hours, or empty the dates off too.
    no_hours: no day has any hours.
    no_such_day: '{given} is no day. Write mon, sat-sun or daily.'
    not_a_span: '{given} is no span of time. Write it as 09:00-18:00.'
    ambiguous_span: '{given} is ambiguous. Use the 24-hour clock, with two digits.'
    days_form: days is a whole number, or unlimited.
    no_effect: a rule needs `then`, `days` or `fee`.
    fee_is_for_returns: 'a fee needs `for: return` alone, and a rule that does not refuse.'
    fee_unreachable: an earlier rule sets the fee for every return. Put this one above it.
    not_an_amount: '{given} is no amount. Write only the number, as in 6.95.'
    not_days: '{given} is no number of days. Write a whole number, as in 30.'
    not_a_date: '{given} is no date. Write it as 2027-12-25.'
    days_or_no_limit: give the days or tick “No time limit”, but not both.
    no_tags: give at least one tag.
    say_form: write a sentence, of up to {most} characters.
    in_field: 'Nothing was saved. “{field}”: {cause}'
    cannot_edit: Nothing was saved, because the form cannot make this change without touching other rules. Make it in the text.
    no_kinds: 'say which changes it is for, as in `for: [return, exchange]`.'
    refuses_with_days: a rule cannot both refuse and give `days`.
    no_say: 'a refusal needs `say`: what the customer is told.'
    no_trigger: guidance needs `when` or `if`. For every turn, ask whoever runs the server to add it to the shop's instructions.
    not_for_guidance: guidance can test the customer and their orders, not {input}.
    too_long: '{file} is longer than {most} characters.'
    broken_yaml: this is not YAML ({cause}). Indent with spaces, and put quotes round a text that has a colon in it.
    not_yaml: '{file} is not YAML text.'
    too_many_values: it has more than {most} values.
    lost_comment: 'all from its # would be lost as a comment. Put it in quotes.'
    given_twice: this is given twice. Is a `- ` missing?
    no_such_name: nothing is called that here. A text with a comma needs quotes inside { }.
    missing: '`{name}` is missing.'
    no_value: 'it has no value. One that starts with # needs quotes.'
    not_a_mapping: '`name: value` is expected, with an ASCII colon and a space after it.'
    not_a_list: a list is expected, with `- ` before each entry.
    not_a_text: a text is expected.
    name_form: a name has only small English letters, digits and _.
    not_a_choice: it should be {choices}.
    action_exists: the agent has such an action already.
    name_taken: that name is taken. Choose another.
    no_such_change: no change is called {given}. Did you mean {choices}?
    has_no_window: only a return or an exchange has a window.
    window_unreachable: a rule above gives everybody a window. Put this one first.
    lifts_nothing: '`allow` only lifts the rules below it. For a window, give `days`.'
    no_such_country: no country is called {given}. Give its two-letter code, such as DE.

  ticket:
    empty_note: The note is empty.
    request_changed: The customer has changed that request, so nothing was done or sent. Read it again.
    already_decided: That request has already been decided another way, so your reply, if any, was not sent.
    unseen_news: Nothing was done or sent, because the order has changed or the customer has written. Read the request again.
    undecided: Mark its request done or declined first.
    would_be_masked: 'This was not sent: a number in it looks like a card''s or an id, and would be masked. If it is a voucher, write “voucher” just before it.'
    conversation_deleted: The conversation of {ticket} has been deleted.
    customer_erased: The customer of {ticket} has been erased.
    empty_reply: The reply is empty.
    no_such_ticket: There is no ticket {id}.

  draft:
    no_message: Paste the buyer's message.
    several_buyers: Several buyers are called {name}. Give an order's number.
    no_such_buyer: No buyer or order is called {name}. Import their orders first, or leave it empty.

  translation:
    no_model: Translating needs a language model. Ask whoever runs the server to set one up.
    message_gone: That message is no longer in the conversation.
    empty: There is nothing to translate.
    too_long: A text of more than {most} characters can't be translated.
    budget_spent: Today's model tokens are spent, so the model can't translate until tomorrow.
    no_answer: The model didn't answer. Try again shortly.
    unusable: The model's answer was no usable translation. Please try again.
    unchanged: The text is still in English.
