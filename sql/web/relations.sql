-- Either engine: the ready query of the same name, without its sentences.
WITH
@ranked
SELECT * FROM ranked ORDER BY support DESC, documents DESC, subject, object, type
