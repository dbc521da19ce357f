-- Either engine: how many pairs of concepts each verb relates.
WITH
@related
SELECT verb, min(type) AS type, count(*) AS pairs FROM (SELECT DISTINCT verb, type, subject, object FROM related) AS pairs
GROUP BY verb ORDER BY pairs DESC, verb
