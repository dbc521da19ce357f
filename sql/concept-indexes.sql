-- Keys and indexes of the tables that version 2 of the schema added.

ALTER TABLE headings ADD PRIMARY KEY (pmid, position);
CREATE INDEX ON headings (identifier, pmid);

ALTER TABLE articles ADD PRIMARY KEY (pmid);
ALTER TABLE passages ADD PRIMARY KEY (pmid, section);

ALTER TABLE mention_concepts ADD PRIMARY KEY (pmid, section, start_offset, end_offset, label, identifier);
CREATE INDEX ON mention_concepts (identifier, pmid);

ALTER TABLE relations ADD PRIMARY KEY (pmid, subject, object);
CREATE INDEX ON relations (subject);
CREATE INDEX ON relations (object);

ALTER TABLE concepts ADD PRIMARY KEY (identifier);

ALTER TABLE concept_parents ADD PRIMARY KEY (identifier, parent);
CREATE INDEX ON concept_parents (parent);

ALTER TABLE concept_names ADD PRIMARY KEY (identifier, name);
CREATE INDEX ON concept_names (key);

ALTER TABLE structures ADD PRIMARY KEY (name);
CREATE INDEX ON structures (inchikey);
