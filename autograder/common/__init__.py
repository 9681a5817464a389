"""What every layer shares: errors, messages, text and files."""
