package dev.kubesim.service.storage;

import dev.kubesim.engine.text.Bytes;

/** An encoded input, and the moment just before it was applied. */
public record JournalEntry(Moment before, Bytes input) {}
