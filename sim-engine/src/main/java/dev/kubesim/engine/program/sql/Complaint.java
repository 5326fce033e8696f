package dev.kubesim.engine.program.sql;

import java.util.List;

/**
 * An error as a server reports it.
 *
 * @param code MySQL's, as in "1146 (42S02)"; for PostgreSQL the severity
 * @param more PostgreSQL's DETAIL and HINT lines
 * @param position in the statement, or -1
 */
public record Complaint(String code, String message, List<String> more, int position) {}
