/**
 * The default scheduler: a queue of waiting Pods, and for each an attempt that filters, scores, and then binds or
 * preempts. The concerns themselves are in {@code plugins}.
 */
package dev.kubesim.engine.scheduler;
