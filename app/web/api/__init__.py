"""The HTTP API, which the chat page and the widget use too."""
