"""Options that several commands share. Each module adds them to a parser and reads them back."""
