"""What one request may ask for."""

BODY_BYTES = 10 << 20
CHARACTERS = 1_000_000  # of all the texts in a request
DOCUMENTS = 1000
PMIDS = 200
NAME_CHARACTERS = 1000
PAGE_SIZE = 200
LAST_PAGE = 1_000_000
CONCEPTS = 20  # in a selection
CHOICES, TERM_CHARACTERS = 150, 150  # terms kept or dropped in a strategy
DOWNLOADED_CITATIONS = 50_000  # as CSV or RIS; a list of PMIDs has no limit
