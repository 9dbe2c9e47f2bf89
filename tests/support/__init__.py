"""What the tests share: scripted servers, shops and processes."""
