"""Working with text: words, sentences, dates, secrets and tokens."""
