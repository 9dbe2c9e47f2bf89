# The language whose file has every message. Any other language falls back on it in the end.
source: en

# The languages that code can read without a model, by word lists. Their files have every message.
word_lists: [en, zh]

# The sections that only those files need. The shop's own language may have `console` and `error`.
optional_sections: [console, error, responder, terminal]

# The locales whose names for countries count first, where a name stands for two countries.
country_names: [en, zh, zh_Hant]
