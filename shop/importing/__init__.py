"""Reading a merchant's files: orders, products, documents and chat histories."""
