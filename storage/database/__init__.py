"""The SQL tables, and LangGraph's checkpointer and Store on SQLite and on PostgreSQL."""
