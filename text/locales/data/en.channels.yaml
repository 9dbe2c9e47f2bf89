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

source:
  # The source that is cited for answers which staff typed. Only the files' own wording is used.
  staff_answers: Our staff's answers

ticket:
  not_answered: "Not answered: {message}"
  unreadable: "Part of their message of {at} UTC could not be read, so open the original: {message}"
  left_out: |-
    There is more in the subject, signature, quote or files of: {message}
    {words}
  answers_another: "An answer to somebody else's message: {message}"
  no_reply_to: "No Reply-To says who wrote this, so answer from the mailbox: {message}"
  maybe_a_form: >-
    Nothing was sent to its Reply-To ({address}). If it is from your contact form, answer from the mailbox and add its From to
    REGULARS_EMAIL_FORMS: {message}
  undelivered: A reply has not reached them. See the outbox.
  handed_over: Handed to the channel's own staff.
  # The heading above a customer's facts, in a note for those staff.
  remembered: "What we remember:"
  # What is posted to the staff's group chat.
  webhook:
    ticket_opened: "New ticket {ticket}: {note}"
    ticket_updated: "News on ticket {ticket}: {note}"
    hand_off: "A customer is waiting for a person (ticket {ticket}): {note}"

error:
  memory:
    secret: Passwords, codes and card numbers are never kept.
    is_off: The customer has turned memory off, so nothing is remembered.
    allergy_stands: >-
      Nothing was changed: it could not be confirmed that the allergy has ended, so it stands. The customer can ask to have it
      forgotten, or staff can correct it.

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
      check_setting: check {setting}
      too_many_calls: too many calls
      not_allowed: list the app under 可调用接口的应用, and let it manage the account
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
      login: the {server} server refused the login. Check REGULARS_EMAIL_PASSWORD, which for most providers is an app password
      certificate: the {server} server's certificate is not trusted ({cause}). For a private one, set REGULARS_EMAIL_CA_FILE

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
