/** Formats that know neither Kubernetes nor the tree: bytes, diffs, regular expressions, times, cron and addresses. */
package dev.kubesim.engine.text;
