-- How like $key a row's `key` is: the same, starting so, holding each word, misspelt, or null.
-- A misspelt one must have one of the pieces whole, which spares nearly every name the costly comparison.
CASE
    WHEN key = $key AND key <> '' THEN 0
    WHEN starts_with(key, $key) THEN 1
    WHEN contains(key, $word0) AND contains(key, $word1) AND contains(key, $word2) AND contains(key, $word3)
     AND contains(key, $word4) AND contains(key, $word5) AND contains(key, $word6) AND contains(key, $word7)
    THEN 2
    WHEN $slips = 0 OR abs(letters - length($key)) > $slips THEN NULL
    WHEN contains(key, $piece0) OR contains(key, $piece1) OR contains(key, $piece2) OR contains(key, $piece3)
    THEN CASE WHEN damerau_levenshtein(key, $key) <= $slips THEN 3 END
END
