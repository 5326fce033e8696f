/** Notices silent nodes, turns node conditions into taints, and evicts the Pods that do not tolerate them. */
package dev.kubesim.engine.controller.nodelifecycle;
