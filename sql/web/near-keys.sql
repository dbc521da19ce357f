-- The catalog's names whose search key is a letter or two from this one.
SELECT name FROM keys
WHERE starts_with(key, left($key, 2)) AND abs(length(key) - length($key)) <= 2 AND levenshtein(key, $key) <= 2
ORDER BY name
