"""`medline-mm vocabulary`: fetching the publishers' files, and making a vocabulary of them."""
