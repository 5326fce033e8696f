-- In an attempt's lab, the real time of its student's latest work. A regrade tells from it when points were earned.
ALTER TABLE journal ADD COLUMN worked_millis BIGINT;

-- What worked_millis was when the cluster was last written to, or a question answered.
ALTER TABLE attempt_course ADD COLUMN changed_millis BIGINT;
UPDATE attempt_course SET changed_millis = earned_millis;

-- The attempt's worked_millis when it was judged, and the earned_millis that it is to get.
ALTER TABLE regraded_attempt ADD COLUMN worked_millis BIGINT;
ALTER TABLE regraded_attempt ADD COLUMN earned_millis BIGINT;
