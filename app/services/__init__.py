"""Services that only the web and the command line use."""
