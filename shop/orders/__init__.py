"""Orders: what a shop must provide, who may see one, and the tools that read them."""
