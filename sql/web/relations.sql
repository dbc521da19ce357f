-- Either engine: the ready query of the same name, without its sentences.
WITH
@related
,
@claims
,
@ranked
SELECT * FROM ranked ORDER BY support DESC, documents DESC, subject, object, type
