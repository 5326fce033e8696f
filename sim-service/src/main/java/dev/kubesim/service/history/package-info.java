/** A simulation's events: the stored history, and the stream that follows it. */
package dev.kubesim.service.history;
