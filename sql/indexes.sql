-- Keys and indexes. A later load matches rows by their primary key.

ALTER TABLE citations ADD PRIMARY KEY (pmid) INCLUDE (year);
CREATE INDEX ON citations (year);

ALTER TABLE mentions ADD PRIMARY KEY (pmid, section, start_offset, end_offset, label);
-- A common name's rows lie all over the table, so its questions are answered from the index alone.
CREATE INDEX ON mentions (name, pmid) INCLUDE (label, section, start_offset, end_offset);

ALTER TABLE names ADD PRIMARY KEY (name, label);
CREATE INDEX ON names (folded(name));
CREATE INDEX ON names USING gin (name gin_trgm_ops);
CREATE INDEX ON names USING gin (letters(name) gin_trgm_ops);

ALTER TABLE definitions ADD PRIMARY KEY (pmid, section, start_offset, end_offset, acronym);
CREATE INDEX ON definitions (acronym);
CREATE INDEX ON definitions (definition);

ALTER TABLE acronyms ADD PRIMARY KEY (acronym, definition);
CREATE INDEX ON acronyms (folded(acronym));

ALTER TABLE variants ADD PRIMARY KEY (acronym, variant);
CREATE INDEX ON variants (folded(acronym));
CREATE INDEX ON variants (folded(variant));

ALTER TABLE links ADD PRIMARY KEY (name, identifier, lexicon);
CREATE INDEX ON links (identifier);

ALTER TABLE medline_mm_years ADD PRIMARY KEY (year);
