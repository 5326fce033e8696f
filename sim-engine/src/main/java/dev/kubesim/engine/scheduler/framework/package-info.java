/** What scheduler plugins implement, and the running sums over nodes and Pods that they read. */
package dev.kubesim.engine.scheduler.framework;
