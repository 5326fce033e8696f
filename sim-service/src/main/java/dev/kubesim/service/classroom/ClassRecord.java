package dev.kubesim.service.classroom;

import java.util.UUID;

/** A class, without its members and assignments. */
public record ClassRecord(UUID id, String tenant, String name, long createdMillis) {}
