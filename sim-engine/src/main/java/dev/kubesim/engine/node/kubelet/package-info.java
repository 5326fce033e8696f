/**
 * The kubelets. Each Pod has a worker, and a pass over it is level-triggered: it compares the Pod with what the runtime
 * has, takes the steps that are due, reports the status and says when to come back.
 */
package dev.kubesim.engine.node.kubelet;
