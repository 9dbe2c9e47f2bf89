"""Reading what other systems know of a shop's customers: mem0's memories, a helpdesk's chats."""
