console:
  # The Languages page
  languages: Languages
  languages_help: These are the fixed messages, such as confirmations, notices and buttons. Open one to reword it, and keep its placeholders as they are. To add a language, run regulars languages add with its code.
  model_wrote: A model wrote messages in this language, so have somebody who speaks it read them.
  shops_language: The shop's
  not_in_use: Not in use
  messages_missing:
    one: One message is missing, and is shown in another language. Write it here, or run regulars languages add {code}.
    other: "{count} messages are missing, and are shown in another language. Write them here, or run regulars languages add {code}."
  language_unfinished:
    one: This language is not in use yet, since one message is missing. Write it here, or run regulars languages add {code}.
    other: This language is not in use yet, since {count} messages are missing. Write them here, or run regulars languages add {code}.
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
  section_chat: Chat page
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

error:
  language:
    no_words: The text must have a word that a customer can type.
    alternatives: Other messages quote this one, so it can't have alternatives (“|”).
    not_added: The language {code} has not been added. Run regulars languages add {code}.
    built_in: "{language} comes with Regulars, and can't be removed."
  translation:
    no_model: Translating needs a language model. Set REGULARS_MODEL.
    message_gone: That message is no longer in the conversation.
    empty: There is nothing to translate.
    too_long: A text of more than {most} characters can't be translated.
    budget_spent: Today's model tokens (REGULARS_DAILY_TOKENS) are spent, so the model can't translate until tomorrow.
    no_answer: The model didn't answer. Try again shortly.
    unusable: The model's answer couldn't be used.
    unchanged: The text is still in English.
