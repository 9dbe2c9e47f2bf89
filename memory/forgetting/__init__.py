"""Forgetting: removing memories when a customer asks, and as they expire.

A request such as "forget my address" goes through these steps:

1. Find the targets (`targets`): the facts, or the clauses of turns and episodes, that it refers to.
   Unless it names them outright, the customer is shown them and confirms. Meanwhile they are held
   as keys that contain none of their text.
2. Delete them (`forget`), in one edit of the customer's records. The same edit redacts the request
   itself (`requests`), every clause that repeats a target (`repetitions` finds those, and
   `redaction` cuts them), and the replies, summaries and episodes written from the same turns.
3. Write a `Forgetting` marker, which records when something was forgotten but never what. Older
   text outside memory, and in imports, is held back by that time (`privacy_choices`).
4. Queue jobs with the edit (`regulars.memory.jobs`), to rewrite emptied episodes and scrub threads.
5. Redact any turn that was running meanwhile, as it is saved (`in_flight`).
6. Scrub the checkpoints. `scrub_messages` works out the updates that make a thread's messages match
   its redacted turns, and that drop older tool calls and results. The scrub job applies them and
   prunes the older checkpoints. A turn that comes before the job applies them itself. A host's own
   checkpoints get only those updates, at the thread's next turn.

`regulars.memory.service.forgetter` runs steps 2 to 4. Three modules need no request: `expiry` picks
the records that are too old or too many, `outdated` hides values that have since been replaced, and
`branches` undoes the abandoned branch of a forked conversation.
"""
