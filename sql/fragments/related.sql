-- The relations with an end in $own, and the other end in $others. Either may be any concept.
related AS (
    SELECT * FROM relations
    WHERE (($any_own OR subject = ANY($own)) AND ($any_other OR object = ANY($others)))
    OR (($any_own OR object = ANY($own)) AND ($any_other OR subject = ANY($others)))
)
