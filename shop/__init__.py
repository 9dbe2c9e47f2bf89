"""The shop: its orders, products, pages, rules, tickets and staff, and the changes it allows."""
