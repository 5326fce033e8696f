/**
 * Keeps simulations in memory and serves them, each by one task at a time on a shared pool.
 *
 * <p>A simulation works in turns: it moves its clock for a bounded slice, serves the calls that have come, commits
 * what that changed, and only then answers. It does nothing while a commit is under way, so whatever anyone sees has
 * been stored.
 */
package dev.kubesim.service.hosting;
