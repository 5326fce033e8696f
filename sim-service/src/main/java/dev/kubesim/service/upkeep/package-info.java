/** Keeps the database small and safe: retention, compaction and backup. */
package dev.kubesim.service.upkeep;
