"""The web application: the HTTP API, the chat page and its widget, and the staff's console."""
