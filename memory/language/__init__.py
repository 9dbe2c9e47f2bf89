"""Reading Chinese and English text: words, clauses, dates, secrets and tokens. No storage."""
