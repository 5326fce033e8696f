-- Version 5, EventPacking, has copied both.
DROP TABLE classroom_event;
DROP TABLE event;
