-- Those of some strings that the catalog has as names.
SELECT DISTINCT name FROM names WHERE name IN ($names)
