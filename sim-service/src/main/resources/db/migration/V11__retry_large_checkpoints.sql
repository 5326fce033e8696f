-- These labs are sound. Their checkpoints were only past a limit on reading, which is gone.
UPDATE head SET failure = NULL WHERE failure LIKE '%unpacks to more than 256 MiB%';
