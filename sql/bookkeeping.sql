-- What a schema holds besides the tables of store/tables.py.

-- The citations of each year, so that a trend need not count them all.
CREATE TABLE medline_mm_years (year integer NOT NULL, citations bigint);

-- One row: which run this is.
CREATE TABLE medline_mm_run (
    schema_version integer NOT NULL,
    run_id text NOT NULL,
    location text NOT NULL,
    loaded_at timestamptz NOT NULL
);

-- What earlier loads sent: a part's PMIDs and versions, its stamp, or the digest of a whole table's files.
CREATE TABLE medline_mm_sent (
    kind text NOT NULL,
    name text NOT NULL,
    content bytea NOT NULL,
    PRIMARY KEY (kind, name)
);
