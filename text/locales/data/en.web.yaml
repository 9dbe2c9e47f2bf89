# The chat page.
chat:
  title: Customer service
  language: Language
  guest: Guest
  demo: Demo shop. Chat as
  built_in: Templates, not a language model
  assistant: AI assistant
  welcome: How can we help?
  welcome_more: Ask us about an order, a parcel or a return.
  remembers: We remember what you tell us, so that we can help you better next time. You can see it, or turn it off, under Memory.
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
  bad_photo: We can take up to four JPEG, PNG, WebP or GIF photos of 10 MB each. If one has over 25 megapixels, please make it smaller.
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
  news: Our team has answered you in another conversation.
  open_news: Read
  unread: New reply
  cancel: Cancel
  go_ahead: Yes, go ahead
  delete_sure: Shall we forget “{memory}”? This can't be undone.
  unclear: We didn't quite understand, so we haven't changed anything. Please tell us in a whole sentence about yourself.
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
  price_range: "{lowest}–{highest}"
  fact: "{name}: {value}"

# The button that opens the chat on the shop's site, and what shows until the chat has loaded.
widget:
  label: Customer service
  news: New reply
  wait: Connecting…
  down: Sorry, our chat can't be reached just now.
  retry: Try again
  close: Close

# The pages that staff use.
console:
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
  no_password: The console is closed. Run regulars staff add, or set REGULARS_STAFF_PASSWORD and start the server again.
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
  knowledge: Knowledge
  knowledge_help: "Policies, FAQs and product sheets: Markdown, text, HTML, PDF, Word, CSV or Excel."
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
  unanswered: Questions that went unanswered or got a thumbs down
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
  sure_forget: Forget “{memory}”? This cannot be undone.
  sure_remove: Remove “{name}”? The agent will no longer know it.
  done_reply: Sent.
  done_release: The agent has the conversation again.
  done_close: The ticket is closed.
  done_reopen: The ticket is open again.
  done_remark: The note is added.
  done_assign: Saved.
  done_granted: Marked done.
  done_denied: Marked declined.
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
  mark_granted: Mark done
  mark_denied: Decline
  sure_granted: Tell the customer that it is done? Any reply that you have typed is sent too. This cannot be undone.
  sure_denied: Tell the customer that it is declined? Any reply that you have typed is sent too. This cannot be undone.
  granted: Done
  denied: Declined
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
  the_transfer: (The transfer to the channel's own staff)
  asks_a_yes: This asks them to confirm a change. If you edit it, their yes will not carry that out.
  send_again: Send again
  drop: Discard
  sure_again: They may have it already. Send it again?
  sure_drop: Discard it? It will never be sent.
  done_send: It is on its way.
  done_drop: Discarded.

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
  act_corrected: "{who} corrected a memory"
  act_forgot: "{who} deleted a memory"
  act_erased: "{who} erased a customer"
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
  recent_guests: Guests' recent conversations
  old_index: An old index ({indexes}) may still hold their vectors. Run regulars doctor --clear-old-indexes.
  buyer_help: Not needed for a question of policy
  no_buyer_named: No known buyer

  # Shop data
  rules: Rules
  products: Products
  answers: Staff's answers
  uploaded: Done. The agent uses this from now on.
  checked: The file can be imported. Nothing was saved.
  data_as_of: Data as of {at}.
  options: Options
  option_exported_on: Exported on, if not the file's own date
  option_map: Columns, one on each line
  option_status: What each status means, one on each line
  option_default_status: Status of orders that have none
  option_dates: Order of dates
  option_decimal: Decimal mark
  option_currency: Currency, such as USD
  option_encoding: Encoding, such as gb18030
  example_map: id=Order no
  example_status: Packed=paid
  dmy: Day/month/year
  mdy: Month/day/year
  ymd: Year/month/day
  point: "Point: 1,234.50"
  comma: "Comma: 1.234,50"
  rules_help: The shop's rules, hours, guidance and requests, in YAML (see docs/rules.md). They are checked before they take effect.
  rules_example: "hours:\n  mon-fri: 09:00-18:00\nrules:\n  - for: [return, exchange]\n    days: 30"
  save_rules: Check and save
  search_products: Search as a customer would
  no_products: There are no products. Add a product sheet under Files.
  variant: Variant
  price: Price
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
  means_unanswered: The agent did not know, could not help, or got a thumbs down, and staff were not brought in.
  means_with_staff: It led to a ticket, a request or a hand-off.
  means_abandoned: The customer only greeted, or has not given the yes or the detail that was asked for.
  thumbs_down: Thumbs down
  held_back: Held back
  checks: "Replies with a sentence held back, since the records did not support it: {held_back}. Replies checked by code alone, since the model gave no verdict: {unchecked}."
  lesson_questions: The question, with each way to ask it on a line. Nothing personal
  lesson_answer: The answer, for every customer
  teach: Teach the agent
  dismiss: Dismiss
  sure_dismiss: Take it off the list without an answer?
  approve: Approve
  proposals: FAQ entries drawn from closed tickets
  new_answer: A new answer
  see_answers: Answers so far
  scenario: Save as an eval scenario
  all_scenarios: Save all as eval scenarios
