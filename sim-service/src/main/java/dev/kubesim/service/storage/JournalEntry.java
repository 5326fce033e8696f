package dev.kubesim.service.storage;

import dev.kubesim.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * An encoded input, and the moment just before it was applied.
 *
 * @param workedMillis in a class's lab, the real time of the student's latest work since the lab was loaded
 */
public record JournalEntry(
        Moment before, Bytes input, @Nullable Long workedMillis) {}
